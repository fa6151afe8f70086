"""What `larch convert` and `larch palette` write for the Behavior3 workspace editor."""
import json

from tap import main
from workspaces import assert_messages, call, folder, leaf, let, node, tree, workspace


def convert(here, name, to="out/tree.json", status=0, within="."):
    return here.larch("convert", name, "--to", "b3-workspace", "-o", to, status=status, within=within).stderr


def save_as_the_editor(here, name="out"):
    """It sorts the members of every object."""
    for path in (here.path / name).glob("*.json"):
        path.write_text(json.dumps(json.loads(path.read_text("utf-8")), sort_keys=True))


def assert_comes_back(here, name, ticks=({}, {}, {}), **stubs):
    """It runs alike, and writing it again gives the same files."""
    assert convert(here, name) == ""
    written = {path.name: path.read_text("utf-8") for path in (here.path / "out").iterdir()}
    save_as_the_editor(here)
    assert here.play("out/tree.json", ticks, **stubs) == here.play(name, ticks, **stubs)
    convert(here, "out/tree.json", "again/tree.json")
    for each, text in written.items():
        assert not each.endswith(".json") or here.text(f"again/{each}") == text, (text, here.text(f"again/{each}"))


def names(root):
    return [root["name"], *(name for child in root.get("children", []) for name in names(child))]


def groot(trees, model=""):
    return f'<root BTCPP_format="4" main_tree_to_execute="Main">{trees}<TreeNodesModel>{model}</TreeNodesModel></root>'


def test_the_editors_own_nodes_go_out_as_they_came():
    root = node("Sequence", let("x", "12"), let("list", [1, 2]), node("Wait", args={"time": 1.5}, debug=True),
                node("Math", args={"op": "sum"}, input=["a", "", "b"], output=["c"], disabled=True), desc="note", mine=[1])
    declared = [{"name": "x", "desc": "hit"}, {"name": "list"}]
    with workspace({"tree.json": tree(root, prefix="m", custom={"team": 2}, vars=declared)}) as here:
        convert(here, "tree.json", "copy.json")
        copy = here.read("copy.json")
        assert (copy["prefix"], copy["custom"]["team"], copy["vars"][0]["desc"]) == ("m", 2, "hit")
        assert {each["name"] for each in copy["vars"]} == {"x", "list", "a", "b", "c"}
        assert (copy["root"]["desc"], copy["root"]["mine"]) == ("note", [1])
        for before, after in zip(root["children"], copy["root"]["children"], strict=True):
            assert all(after[member] == before[member] for member in before if member != "id"), after


def test_hooks_calls_and_odd_ports_come_back():
    xml = groot('<BehaviorTree ID="Main"><Sequence name="top" _post="n := 5"><Script code="n := 1"/>'
                '<SubTree ID="Part" name="first" goal="{n}" _skipIf="n == 2"/><SubTree ID="Part" _autoremap="true"/>'
                '<IfThenElse><Go speed="{=n * 2}" seen="{@seen}"/><Go speed="0x10"/></IfThenElse></Sequence></BehaviorTree>'
                '<BehaviorTree ID="Part"><Script code="goal := step"/></BehaviorTree>'
                '<BehaviorTree ID="part"><AlwaysSuccess/></BehaviorTree>',
                '<Action ID="Go"><input_port name="speed" type="int"/><output_port name="seen" type="bool"/></Action>'
                '<SubTree ID="Part"><input_port name="step" default="7"/><output_port name="goal"/></SubTree>')
    with folder({"tree.xml": xml}) as here:
        assert_comes_back(here, "tree.xml", [{"set": {"step": 3}}, {}], Go="RS")
        assert {"LarchHooks", "LarchSubTree", "LarchPorts", "IfThenElse"} <= set(names(here.read("out/tree.json")["root"]))
        assert len({path.name.lower() for path in (here.path / "out").glob("*.json")}) == 3
        here.larch("convert", "out/tree.json", "--to", "groot", "-o", "back.xml")
        for part in 'name="top"', 'name="first"', 'ID="part"', 'type="int"', 'default="7"':
            assert part in here.text("back.xml"), part


def test_a_whole_brain_comes_back():
    brain = {"every_frames": 4, "records": {"Card": {"z": "int", "a": "int"}}, "events": {"hit": {"damage": "float"}},
             "keys": {"hp": {"type": "float", "default": 9}, "card": {"type": "Card", "default": "1,2"}},
             "on": {"hit": {"Do": "hp -= damage"}}, "main": "Boss",
             "trees": {"Boss": {"ChooseTree": {"tree": "Calm", "among": "Calm"}}, "Calm": {"Do": "first := card.z"}}}
    with folder({"boss.json": brain}) as here:
        assert_comes_back(here, "boss.json", [{}, {"send": {"event": "hit", "payload": {"damage": 2}}}, {}])


def test_a_brain_without_a_main_tree():
    with folder({"idle.json": {"main": None, "on": {"add": {"Do": "ready := true"}}}}) as here:
        assert_comes_back(here, "idle.json")


def test_game_nodes_with_names_that_the_editor_uses():
    used = "Wait", "Not", "GetField", "Selector", "Cooldown"
    brain = {"nodes": {name: {"kind": "action"} for name in used}, "tree": {"Sequence": list(used)}}
    with folder({"brain.json": brain}) as here:
        assert_comes_back(here, "brain.json", **dict.fromkeys(used, "S"))


def test_an_existing_workspace_keeps_its_definitions():
    setting = ('[\n    {"name": "Wait", "type": "Action", "args": [{"name": "time", "type": "int"}], "icon": "w"},\n'
               '    {"name": "Hit", "type": "Action", "input": ["目标"], "group": ["Combat"]}\n]')
    brain = {"nodes": {"Hit": {"kind": "action", "ports": {"victim": {"type": "entity", "optional": True}}}}, "main": "Main",
             "trees": {"Main": {"SubTree": "Part"},
                       "Part": {"Sequence": [{"Hit": "{foe}"}, {"B3Wait": {"time": 1}}, {"B3Wait": {"time": 0.5}}]}}}
    with workspace({"node-config.b3-setting": setting, "a/b/brain": brain}) as here:
        convert(here, "brain", "new.json", within="a/b")
        assert here.text("node-config.b3-setting").endswith(setting[1:])
        assert here.read("a/b/new.json")["root"]["children"][0]["path"] == "a/b/new.Part.json"
        part = here.read("a/b/new.Part.json")
        assert names(part["root"]) == ["Sequence", "Hit", "Wait", "B3Wait"]
        assert (part["group"], part["root"]["children"][0]["input"]) == (["Combat"], ["foe"])
        assert [path.name for path in here.path.rglob("*.b3-workspace")] == ["game.b3-workspace"]
        assert here.play("a/b/new.json", Hit="S") == here.play("a/b/brain", Hit="S")


def test_two_brains_may_declare_one_node_differently():
    def brain(port):
        return {"nodes": {"Go": {"kind": "action", "ports": {port: "int"}}}, "tree": {"Go": 1}}

    with folder({"one.json": brain("speed"), "two.json": brain("distance")}) as here:
        for name in "one.json", "two.json":
            convert(here, name, f"out/{name}")
        assert_messages(here.check("out/one.json") + here.check("out/two.json"))


def test_a_name_that_the_workspace_has_taken_is_an_error():
    with workspace({"brain": {"tree": {"Cooldown": 5, "child": "AlwaysSuccess"}}}, leaf("Cooldown")) as here:
        assert "another node by the name of 'Cooldown'" in convert(here, "brain", "new.json", status=1)
        assert not (here.path / "new.json").exists()


def test_a_disabled_call_stays_only_where_its_file_is():
    files = {"in/a.b3-workspace": {}, "in/node-config.b3-setting": [], "in/draft.json": tree(node("Unknown")),
             "in/tree.json": tree(node("Sequence", call("draft.json", disabled=True)))}
    with folder(files) as here:
        assert convert(here, "in/tree.json", "in/copy.json") == ""
        assert here.read("in/copy.json")["root"]["children"][0]["path"] == "draft.json"
        assert "[lost]" in convert(here, "in/tree.json")


def test_a_palette_reads_back_as_its_catalog():
    ports = {"mood": {"type": "Mood", "default": "CALM", "description": "How."}, "path": "list<vector>",
             "found": {"type": "entity", "direction": "out"}, "count": {"type": "int", "direction": "inout"}}
    catalog = {"enums": {"Mood": {"constants": {"CALM": 2, "ANGRY": 5}}},
               "nodes": {"Log": {"kind": "action", "description": "Prints.", "ports": ports}}}
    with folder({"game.json": catalog}) as here:
        here.larch("palette", "--to", "b3-workspace", "--catalog", "game.json", "-o", "game.b3-setting")
        entries = {entry["name"]: entry for entry in here.read("game.b3-setting")}
        assert {"Sequence", "Cooldown", "LarchTimeout", "LarchHooks"} <= set(entries)
        assert (entries["Log"]["args"][0]["default"], entries["Log"]["output"]) == ("CALM", ["found?"])
        again = here.larch("palette", "--to", "b3-workspace", "--catalog", "game.b3-setting").stdout
        assert again == here.text("game.b3-setting")


main(globals())
