"""What the command line makes of the files of Behavior3 workspaces."""
import json

from tap import main
from workspaces import assert_messages, call, folder, leaf, let, node, tree, workspace

YES, NO = node("JustSuccess"), node("JustFailure")


def test_constants_keep_their_json_types():
    values = {"number": 2.5, "truth": True, "digits": "12", "word": "true", "braces": "{hp}", "empty": "", "list": [1, 2]}
    with workspace({"tree.json": tree(node("Sequence", *(let(*each) for each in values.items())))}) as here:
        assert here.tick()["blackboard"] == values


def test_a_variable_comes_before_the_constant():
    root = node("Sequence", let("a", 1), let("b", 2, input=["a"]), let("c", 3, input=[""]))
    with workspace({"tree.json": tree(root)}) as here:
        assert here.tick()["blackboard"] == {"a": 1, "b": 1, "c": 3}


def test_older_names():
    tries = node("RepeatUntilSuccess", node("Not", node("Try")), args={"maxLoop": 2})
    listen = node("Listen", node("Note"), args={"builtin": "afterRun"})
    root = node("Selector", node("AlwaysFail", listen), node("Inverter", node("Loop", YES, args={"count": 2})), tries)
    with workspace({"tree.json": {"name": "old", "root": root}}, leaf("Try"), leaf("Note")) as here:
        assert here.tick(Try="F", Note="S")["calls"] == ["Try:F", "Note:S"]


def test_each_layout_of_a_workspace():
    files = {"trees/deep/tree.json": tree(call("parts/one.json")), "trees/parts/one.json": tree(node("Bark"))}
    old_index = {"nodeConfPath": "conf/nodes.json", "workdir": "trees", "isRelative": True}
    for layout in ({"trees/a.b3-workspace": {}, "trees/node-config.b3-setting": [leaf("Bark")]},
                   {"trees/a.b3-workspace": {}, "shared.b3-setting": {"nodes": [leaf("Bark")]}},
                   {"workspace.json": old_index, "conf/nodes.json": [leaf("Bark")]},
                   {"node-config.json": [leaf("Bark")]}):
        with folder({**files, **layout}) as here:
            assert_messages(here.check("trees/deep/tree.json"))
            assert here.tick(within="trees/deep", Bark="S")["calls"] == ["Bark:S"]


def test_subtrees_share_variables_and_may_have_one_name():
    files = {"tree.json": tree(node("Sequence", call("a/Sequence.json"), call("b/Sequence.json"))),
             "a/Sequence.json": tree(let("x", 1)), "b/Sequence.json": tree(node("Let", input=["x"], output=["y"]))}
    with workspace(files) as here:
        assert here.tick()["blackboard"] == {"x": 1, "y": 1}


def test_a_built_tree_needs_no_other_file():
    with folder({"tree.json": tree(node("Selector", NO, node("Sequence", let("x", 1), path="gone.json")))}) as here:
        assert_messages(here.check())
        assert here.tick()["blackboard"] == {"x": 1}


def test_missing_and_circular_subtrees():
    files = {"tree.json": tree(node("Sequence", call("gone.json"), call("a.json"))), "a.json": tree(call("tree.json"))}
    with workspace(files) as here:
        messages = sorted(here.check(status=1))
        assert_messages(messages, "a.json:7:13: recursion: 'tree.json'", "tree.json:11:17: unreadable-file")


def test_overrides_apply_in_version_2_and_the_outermost_wins():
    inner = tree(node("Sequence", let("x", 1, uuid="x"), let("y", 1, uuid="y"), let("z", 1, uuid="z")))
    middle = tree(call("inner.json"), overrides={"x": {"args": {"value": 2}}, "y": {"args": {"value": 2}}})
    patches = {"x": {"args": {"value": 3}, "output": ["w"]}, "z": {"disabled": True}}
    files = {"inner.json": inner, "middle.json": middle,
             "tree.json": tree(call("middle.json"), version="2.2.0", overrides=patches),
             "desktop.json": tree(call("inner.json"), **{"$override": patches})}
    with workspace(files) as here:
        assert here.tick()["blackboard"] == {"w": 3, "y": 2}
        assert here.tick("desktop.json")["blackboard"] == {"x": 1, "y": 1, "z": 1}


def test_disabled_nodes_are_not_checked_and_later_children_move_up():
    unfinished = [node(name, disabled=True) for name in ("Unknown", "GetField")] + [call("gone.json", disabled=True)]
    root = node("IfElse", *unfinished, node("Selector"), let("x", 1), let("x", 2), disabled=True)
    with workspace({"tree.json": tree(root)}) as here:
        assert_messages(here.check(), "unreachable: Let never runs, because JustFailure before it never succeeds")
        assert here.tick()["blackboard"] == {"x": 2}


def test_objects_are_refused_unless_the_game_has_the_node():
    nodes = [node("GetField", input=["unit"], args={"field": "hp"}, output=["hp"]), let("x", {"a": 1}),
             node("Listen", YES, args={"event": "hit"}, input=["unit"])]
    with workspace({"tree.json": tree(node("Sequence", *nodes))}) as here:
        assert_messages(here.check(status=1), *(f"supply {name} as a game leaf" for name in ("GetField", "Let", "Listen")))
        ports = {"field": "string", "unit": "entity", "result": {"type": "float", "direction": "out"}}
        here.write("larch.json", {"nodes": {"GetField": {"kind": "action", "ports": ports}}})
        here.write("tree.json", tree(nodes[0]))
        assert_messages(here.check())


def test_a_definition_can_take_a_built_in_name():
    definitions = leaf("Wait", args=[{"name": "frames", "type": "int"}]), leaf("Sleep"), leaf("Cooldown")
    root = node("Sequence", node("Wait", args={"frames": 3}), node("Sleep"), node("Cooldown"))
    with workspace({"tree.json": tree(root)}, *definitions) as here:
        assert here.tick(Wait="S", GameSleep="S", Cooldown="S")["calls"] == ["Wait:S", "GameSleep:S", "Cooldown:S"]


def test_a_setting_is_a_catalog():
    shoot = leaf("Shoot", input=["目标", "range?"], output=["hit", "{damage}"],
                 args=[{"name": "name", "type": "string"}, {"name": "reach", "type": "float?", "oneof": "range"}])
    xml = ('<root BTCPP_format="4"><BehaviorTree ID="Main">'
           '<Shoot arg_name="bow" reach="2" input1="{foe}" hit="{hit}" damage="{damage}"/></BehaviorTree></root>')
    with folder({"game.b3-setting": [shoot, {"name": "Timeout", "type": "Decorator"}], "tree.xml": xml}) as here:
        assert_messages(here.check("tree.xml", "--catalog", "game.b3-setting"))


def test_nodes_without_a_definition():
    root = node("Sequence", node("Find", args={"range": 3}, output=["foe"]), node("Hit", input=["foe"]))
    with folder({"tree.json": tree(root)}) as here:
        assert_messages(here.check(status=1), "unknown node 'Find'", "unknown node 'Hit'")
        assert_messages(here.check("tree.json", "--infer-nodes"))


def test_undeclared_variables_and_missing_imports_are_warnings():
    files = {"tree.json": tree(node("Sequence", let("hp", 1), let("hq", 1)), variables={"imports": ["a.json"]}),
             "a.json": tree(YES, **{"import": ["b.json"]}),
             "b.json": tree(YES, vars=[{"name": "hp"}], **{"import": ["a.json"]})}
    with workspace(files) as here:
        assert_messages(here.check(), "undeclared-variable: the variable 'hq'")
        (here.path / "b.json").unlink()
        assert_messages(here.check(), "missing-import")


def test_errors_point_into_expressions():
    with workspace({"tree.json": '{"root": {"name": "Check",\n "args": {"value": "\\u0061 > > 2"}}}'}) as here:
        assert_messages(here.check(status=1), "tree.json:2:30: ")


def test_malformed_nodes():
    for root, part in (({}, "no type"), (node("Sequence", 3), "expected a node"), (node("Let", output="x"), "an array"),
                       (node("Let", output=[1]), "a variable's name"), (node("Wait", args=[1]), "an object of constants"),
                       (node("LarchHooks"), "exactly one child")):
        with workspace({"tree.json": tree(root)}) as here:
            assert_messages(here.check(status=1), part)


def test_ordinary_variations_of_a_file():
    content = tree(node("Sequence", let("血量", "满"), node("巡逻"), desc="Привет"))
    text = json.dumps(content, indent=2, ensure_ascii=False)
    variants = [text, "\ufeff" + text, text.replace("\n", "\r\n"), text.replace("\n", "\r"), text.replace("  ", "\t"),
                f"\n\n {text} \n\n", json.dumps(content, separators=(",", ":")), text.encode("utf-16")]
    setting = "\ufeff" + json.dumps([leaf("巡逻")], indent=4).replace("\n", "\r\n")
    for variant in variants:
        with workspace({"my trees/怪物 1.json": variant, "node-config.b3-setting": setting}) as here:
            tick = here.tick("my trees/怪物 1.json", **{"巡逻": "R"})
            assert (tick["calls"], tick["blackboard"]) == (["巡逻:R"], {"血量": "满"})


main(globals())
