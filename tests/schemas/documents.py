"""Documents for one small game, in three groups for each kind of file.

GOOD ones load. BAD ones are wrong for any game. WRONG_FOR_THE_GAME ones could suit another game."""
from validators import groot

GAME = {
    "enums": {"Mood": {"description": "How it feels.", "constants": ["CALM", "ANGRY"]}},
    "records": {"Card": {"level": "int", "mood": "Mood"}},
    "keys": {"hp": 100, "foe": "entity", "mood": "Mood", "hand": "list<Card>", "home": "vector"},
    "functions": {"distance": {"parameters": {"to": "entity"}, "result": "float"}},
    "events": {"provoked": {"attacker": "entity"}},
    "questions": {"bid": {"price": "int", "amount": {"type": "int", "direction": "out"}}},
    "nodes": {
        "Patrol": "action",
        "Hurt": "condition",
        "Shuffle": "composite",
        "Quietly": "decorator",
        "MoveTo": {"description": "Walks there.", "ports": {
            "target": "vector", "speed": {"type": "float", "default": 1.5, "description": "Metres a second."}}},
        "Say": {"ports": {"text": "string", "mood": "Mood"}},
        "Play": {"ports": {"cards": "list<Card>", "loud": {"type": "bool", "optional": True}}},
        "Scan": {"kind": "condition", "ports": {"found": {"type": "entity", "direction": "out"}}},
        "Interrupt": {"ports": {"spell": "string"}},
    },
}


def trees(*nodes):
    return [{"tree": node} for node in nodes]


def brains(*members):
    return [{"tree": "Patrol", **each} for each in members]


def ticks(*members):
    return [{"ticks": [each]} for each in members]


def in_section(name, *entries):
    return [{name: {"Thing": entry}} for entry in entries]


def in_tree(*nodes):
    return [groot(each) for each in nodes]


def in_root(*parts):
    return [f'<root BTCPP_format="4" main_tree_to_execute="Main">{each}</root>' for each in parts]


MAIN = '<BehaviorTree ID="Main"><Patrol/></BehaviorTree>'
WEIGHT = {"Weight": 2, "child": "Patrol"}

GOOD = {
    "brain": trees(
        "Patrol", "AlwaysSuccess", "Scan", {"Patrol": {}}, {"Patrol": []}, {"Sequence": ["Hurt", "Patrol"]},
        {"Inverter": ["Hurt"]}, {"Inverter": {}, "child": "Hurt"}, {"Shuffle": {}, "children": ["Hurt", "Patrol"]},
        {"Quietly": ["Patrol"]}, {"Repeat": 3, "child": "Patrol"}, {"Repeat": ["Patrol"], "ports": {"num_cycles": -1}},
        {"Parallel": {"success_count": 1}, "children": ["Hurt", "Patrol"]}, {"Parallel": ["Patrol"]},
        {"IfThenElse": ["Hurt", "Patrol", "Patrol"]}, {"Sleep": 500}, {"Sleep": "0x10"}, {"Sleep": "{hp}"},
        {"Sleep": "{=hp * 2}"}, {"Sleep": "ANGRY"}, {"Script": "x := 1"}, {"MoveTo": {"target": [1, 2]}},
        {"MoveTo": "1;2;3", "ports": {"speed": 2}}, {"MoveTo": {"target": "{home}", "speed": ""}},
        {"Say": "Halt!", "ports": {"mood": "ANGRY"}}, {"Say": {"text": 12, "mood": 1}},
        {"Say": {"text": "", "mood": "{=}"}},
        {"Play": {"cards": [{"level": 3}], "loud": True}}, {"Play": {"cards": "level=3;level=4"}}, {"Scan": "{foe}"},
        {"Precondition": {"if": "hp > 0", "else": "RUNNING"}, "child": "Patrol"}, {"WeightedChoice": [WEIGHT, WEIGHT]},
        {"Patrol": {}, "name": "walk", "id": 7, "description": "Round.", "_while": "hp > 0", "_onHalted": "x := 1"},
        {"Patrol": {}, "drawn_at": [0, 1.5], "extras": [["colour", "red"]]},
        {"Inverter": [{"Gone": {"x": 1}, "disabled": True}, "Hurt"]}, {"Sequence": [], "may_be_empty": True},
        {"root": "Patrol", "description": "Walks.", "name": "Walk", "loose": ["Gone"], "editor": "behavior3"},
    ) + brains(
        {"$schema": "brain.schema.json", "larch": 1, "description": "Walks.", "name": "walker", "every_frames": 5},
        {"every_ms": 100, "start_after_ms": 0},
        {"keys": {"rage": 0.5}, "defaults": {"hp": 5, "mood": "CALM", "rage": 1}},
        {"on": {"provoked": [{"Script": "hp := 1"}], "add": {"Script": "hp := 2"}}},
        {"answers": {"bid": {"topics": {"sword": {"constant": {"amount": 1}}}, "default": {"tree": {"Hurt": {}}}}}},
    ) + [
        {"main": "Top", "trees": {"Top": {"SubTree": "Fight", "ports": {"enemy": "{foe}"}, "autoremap": True},
                                  "Fight": {"ports": {"enemy": "entity"}, "root": "Patrol"}}},
        {"main": None, "keys": {"alarm": False}},
        {"extends": "base.json", "$schema": "brain.schema.json", "defaults": {"hp": 1}, "every_frames": 2},
    ],
    "catalog": [{}, GAME, {"$schema": "catalog.schema.json", "larch": 1, "description": "Nothing yet."}]
    + in_section("enums", ["A"], {"LEFT": -1, "description": "Ways."}, {"constants": {"Ж": 1}})
    + in_section("records", {"fields": {"x": "int"}, "description": "One."}, {"fields": "int"})
    + in_section("keys", True, 3.0, "list<int>", {"default": "Sir"}, {"type": "int", "default": "0x1F"},
                 {"type": "list<float>", "capacity": 2, "default": [1]}, {"type": "vector", "default": None})
    + in_section("events", {}, {"who": {"type": "list<entity>", "optional": True}})
    + in_section("nodes", {}, {"access": "batch", "ports": {"in-range": "any"}}),
    "scenario": [
        {}, {"$schema": "scenario.schema.json", "larch": 1, "description": "Nothing."},
        {"stubs": {"Patrol": "RRS", "Hurt": "F"}, "can_start": {"Patrol": "NY"}},
        {"outputs": {"Scan": {"found": [4, None]}}, "functions": {"distance": [3, 12.5]}},
        {"values": {"hand": [{"level": 1, "mood": "CALM"}], "foe": None, "home": [1, "inf"]}},
        {"group": {"alarm": False}, "ticks": [{"group": {"alarm": True}}]},
        {"ticks": [{"save": "a"}, {"restore": "a", "reload": "base.json"}]},
    ] + ticks(
        {}, {"set": {"hp": 3, "mood": 1}, "advance_ms": 0.5}, {"frames": 3, "every_frames": 2},
        {"tick": False, "wake": True},
        {"status": "SUCCESS", "calls": ["Patrol:halt"], "blackboard": {"hp": 100}}, {"swap": "base.json"},
        {"swap": {"brain": "base.json", "values": {"hp": 1}}, "enabled": True}, {"send": "provoked"},
        {"send": [{"event": "provoked", "payload": {"attacker": 7}}]},
        {"ask": {"kind": "bid", "topic": "sword", "given": {"price": 3}, "answers": {"amount": None}, "by": "nobody"}},
    ),
    "xml": in_tree(
        "<Patrol/>", "<Patrol>\n</Patrol>", '<Action ID="MoveTo" target="1;2"/>', '<Condition ID="Hurt"/>',
        '<Control ID="Shuffle"><Hurt/><Patrol/></Control>', '<Decorator ID="Quietly"><Patrol/></Decorator>',
        "<IfThenElse><Hurt/><Patrol/></IfThenElse>", "<IfThenElse><Hurt/><Patrol/><Patrol/></IfThenElse>",
        '<Sleep msec=" 0x10 "/>', '<Sleep msec="{=hp * 2}"/>', '<Sleep msec="ANGRY"/>', '<Scan found=""/>',
        '<Parallel success_count="" failure_count="{hp}"><Patrol/></Parallel>',
        '<MoveTo target="1, 2, 3" speed="-.5e1"/>',
        '<Say text="" mood="1"/>', '<Play cards="level=3" loud="True"/>', '<Scan found="{foe}"/>',
        '<Patrol name="walk" _description="Round." _skipIf="hp &lt; 1" _id="7" _drawn_at="0 1"/>',
        '<WeightedChoice><Weight weight="1"><Patrol/></Weight></WeightedChoice>',
    ) + in_root(
        '<TreeNodesModel><Action ID="Patrol" editable="true"/><SubTree ID="Walk"><input_port name="to" default="1">'
        'Where.</input_port></SubTree></TreeNodesModel><BehaviorTree ID="Walk"><Patrol/></BehaviorTree>'
        '<BehaviorTree ID="Main"><SubTree ID="Walk" to="{hp}" _autoremap="true"/></BehaviorTree>',
        '<BehaviorTree ID="Start"><OnEvent event="add"><Hurt/></OnEvent></BehaviorTree>' + MAIN,
    ),
}

BAD = {
    "brain": trees(
        3, None, ["Patrol"], {}, {"name": "walk"}, "Two words", "Sequence", "Sleep", "SubTree",
        {"Sequence": []}, {"Sequence": "Patrol"}, {"Sequence": ["Patrol"], "Fallback": ["Patrol"]},
        {"Sequence": ["Patrol"], "child": "Patrol"}, {"Shuffle": {}, "child": "Patrol", "children": ["Patrol"]},
        {"Inverter": ["Hurt", "Hurt"]}, {"Inverter": {}}, {"IfThenElse": {}, "child": "Hurt"},
        {"AlwaysSuccess": ["Patrol"]}, {"Sleep": 5, "child": "Patrol"}, {"Sleep": {}}, {"Sleep": {"msec": 5, "ms": 5}},
        {"Sleep": "{hp"}, {"Sleep": ""}, {"Sleep": 5, "ports": {"msec": 5}}, {"Sleep": {"msec": 5}, "ports": {}},
        {"Sleep": 2 ** 31}, {"Repeat": ["Patrol"]}, {"Repeat": 3, "num_cycles": 3, "child": "Patrol"},
        {"SetBlackboard": "x"}, {"RunOnce": "maybe", "child": "Patrol"}, {"Patrol": {"_while": "true"}},
        {"Precondition": {"if": "true", "else": "FAIL"}, "child": "Patrol"},
        {"LoopInt": {"queue": [1], "value": "x"}, "child": "Patrol"}, {"Sleep": 5, "_skipif": "true"},
        {"Patrol": {}, "_while": True}, {"Patrol": {}, "autoremap": True}, {"SubTree": {"ID": "Main"}},
        {"WeightedChoice": ["Patrol"]}, {"Sequence": [WEIGHT]}, {"Sequence": [{"OnEvent": "add", "child": "Hurt"}]},
        {"Shuffle": [{"Quietly": [{"Sleep": {}}]}]}, {"Patrol": {}, "disabled": True}, {"Patrol": {}, "drawn_at": [1]},
        {"root": "Patrol", "port": {}},
    ) + brains(
        {"larch": 2}, {"evry_frames": 5}, {"every_frames": 0}, {"every_frames": 5, "every_ms": 5}, {"main": "Main"},
        {"name": ""}, {"include": "base.json"}, {"extends": "base.json"}, {"defaults": {"hp": None}}, {"editor": "vi"},
        {"keys": {"rage": [1]}}, {"on": {"add": 3}}, {"answers": {"bid": {"default": {}}}},
        {"answers": {"bid": {"topic": {}}}},
    ),
    "catalog": [3, {"node": {}}, {"larch": "1"}, {"nodes": []}, {"nodes": {"Two words": "action"}},
                {"keys": {"@hp": 1}}, {"enums": {"int": ["A"]}}, {"functions": {"2d": {"result": "int"}}}]
    + in_section("enums", [], ["A", "A"], ["not one"], {"A": 1.5}, "A")
    + in_section("records", {}, {"x": "list<int>"}, {"x": {"type": "int", "optional": True}}, {"x": "any"})
    + in_section("keys", [1], {}, "any", "list<", {"type": "int", "default": 1.5}, {"type": "bool", "default": 1},
                 {"type": "int", "capacity": 3}, {"type": "int", "direction": "out"}, {"type": "int", "defualt": 1})
    + in_section("functions", {}, {"result": "int", "access": "batch"})
    + in_section("events", {"x": {"type": "int", "direction": "out"}})
    + in_section("nodes", "leaf", {"kind": "Action"}, {"ports": {"name": "int"}}, {"ports": {"x": {"default": 1}}},
                 {"ports": {"x": {"type": "int", "direction": "output"}}}, {"kind": "composite", "access": "batch"}),
    "scenario": [{"tick": []}, {"ticks": {}}, {"stubs": {"Patrol": "running"}}, {"stubs": {"Patrol": ""}},
                 {"can_start": {"Patrol": "S"}}, {"outputs": {"Scan": 4}}, {"values": {"@hp": 1}}, {"group": 3}]
    + ticks(
        3, {"advance": 5}, {"advance_ms": -1}, {"frames": 0}, {"frames": 2, "tick": True},
        {"frames": 2, "status": "SUCCESS"},
        {"tick": False, "status": "SUCCESS"}, {"status": "success"}, {"calls": ["Patrol"]},
        {"every_frames": 1, "every_ms": 1},
        {"group": {"alarm": True}}, {"send": "add"}, {"send": {"payload": {}}}, {"ask": {"kind": "bid", "by": "me"}},
        {"swap": {"values": {}}}, {"save": ""},
    ),
    "xml": in_tree(
        "", "<Patrol/><Patrol/>", "<Sequence/>", "<Inverter><Hurt/><Hurt/></Inverter>",
        "<IfThenElse><Hurt/></IfThenElse>",
        "<IfThenElse><Hurt/><Hurt/><Hurt/><Hurt/></IfThenElse>", "<AlwaysSuccess><Patrol/></AlwaysSuccess>", "<Sleep/>",
        '<Sleep msec=""/>', '<Sleep msec="{hp"/>', '<Sleep msec="5" ms="5"/>', '<Sleep ID="nap" msec="5"/>',
        "<Action/>",
        "<SubTree/>", '<SubTree ID="Main" _autoremap="yes"/>', '<RunOnce then_skip="maybe"><Patrol/></RunOnce>',
        '<Precondition if="true" else="FAIL"><Patrol/></Precondition>',
        '<LoopInt queue="1" value="x"><Patrol/></LoopInt>',
        '<Chance probability="0,5"><Patrol/></Chance>', "<WeightedChoice><Patrol/></WeightedChoice>",
        "<Shuffle><Quietly><Sleep/></Quietly></Shuffle>", '<Decorator ID="Quietly"/>',
    ) + in_root(MAIN + "<include/>", MAIN + "<TreeNodesModel/><TreeNodesModel/>") + [MAIN],
}

WRONG_FOR_THE_GAME = {
    "brain": trees(
        "Patrl", {"Sequence": [{"Patrl": {}}]}, "MoveTo", "Shuffle", {"Patrol": {"speed": 1}}, {"Patrol": 1},
        {"Patrol": ["Hurt"]}, {"Quietly": ["Hurt", "Hurt"]}, {"MoveTo": {"speed": 1}}, {"MoveTo": {"target": [1]}},
        {"MoveTo": {"target": "home"}}, {"MoveTo": {"target": [1, 2], "sped": 1}}, {"Sleep": "hp"}, {"Say": "Halt!"},
        {"Say": {"text": "", "mood": "SAD"}}, {"Say": {"text": "", "mood": 2}}, {"Scan": "foe"}, {"Scan": "{=foe}"},
        {"Play": {"cards": [{"levl": 1}]}}, {"Patrol": {}, "Hurt": {}}, "Interrupt",
    ) + brains({"defaults": {"mood": "SAD"}}, {"on": {"provoked": {"Patrl": {}}}}),
    "catalog": [],
    "scenario": [{"outputs": {"Scan": {"fond": 4}}}, {"outputs": {"Scan": {"found": "far"}}},
                 {"values": {"hand": [{"level": 1}]}}]
    + ticks({"set": {"hp": 1.5}}, {"set": {"mood": "SAD"}}, {"send": {"event": "provoked", "payload": {"by": 7}}},
            {"ask": {"kind": "bid", "given": {"amount": 1}}}),
    "xml": in_tree(
        "<Patrl/>", '<Action ID="Patrl"/>', '<Action ID="Patrol" sped="1"/>', '<Patrol speed="1"/>', "<MoveTo/>",
        "<Patrol><Hurt/></Patrol>", "<Shuffle/>", '<MoveTo target="home"/>', '<Say text="" mood="SAD"/>',
        '<Scan found="foe"/>', '<Sleep msec="hp"/>', '<Sequence><Weight weight="1"><Patrol/></Weight></Sequence>',
        '<Sequence><OnEvent event="add"><Hurt/></OnEvent></Sequence>', "<Interrupt/>",
    ),
}
