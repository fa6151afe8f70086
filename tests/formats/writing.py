"""What `larch convert` and `larch palette` write for Groot2 and as Larch JSON."""
import json
import tempfile
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

from tap import BUILD, SOURCE, main, run

SUFFIXES = {"groot": ".xml", "larch": ".json"}


@contextmanager
def files(contents):
    with tempfile.TemporaryDirectory() as folder:
        for name, content in contents.items():
            Path(folder, name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        yield Path(folder)


def larch(folder, *words, status=0):
    return run(BUILD / "larch", *words, status=status, cwd=folder)


def convert(folder, name, target, *options):
    """The new file's name and text, and the warnings. Converting that file again must change nothing."""
    new = Path(name).name + SUFFIXES[target]
    warnings = larch(folder, "convert", name, "--to", target, "-o", new, *options).stderr
    larch(folder, "convert", new, "--to", target, "-o", "again", *options)
    text = (folder / new).read_text("utf-8")
    assert text == (folder / "again").read_text("utf-8"), text
    return new, text, warnings


def assert_runs_alike(folder, first, second, scenario):
    (folder / "scenario").write_text(json.dumps(scenario))
    traces = [larch(folder, "run", name, "--scenario", "scenario", "--format", "jsonl").stdout for name in (first, second)]
    assert traces[0] == traces[1] and traces[0], traces


ANNOTATED = """<?xml version="1.0"?>
<!-- licence -->
<root BTCPP_format="4" main_tree_to_execute="A" author="Ann">
  <!-- the tree -->
  <BehaviorTree ID="A" _colour="red" _description="Top &amp; only">
    <Sequence name="all" _uid="7">
      <!-- first -- really -->
      <Say text="&lt;b&gt; &quot;引用&quot; &amp;amp;&#10;&#9;]]&gt;"/>
      <!-- <Say text="off"/> -->
    </Sequence>
  </BehaviorTree>
  <Notes kind="todo"><Note>more</Note></Notes>
  <TreeNodesModel>
    <Action ID="Say" editable="true">
      <MetadataFields><Metadata group="talk"/></MetadataFields>
      <input_port name="text" type="std::string">What &lt;to&gt; say</input_port>
    </Action>
  </TreeNodesModel>
</root>"""


def test_groot_keeps_what_larch_does_not_use():
    with files({"a.xml": ANNOTATED}) as folder:
        _, text, warnings = convert(folder, "a.xml", "groot")
        root = ElementTree.fromstring(text)
        assert "[lost]" not in warnings and root.get("author") == "Ann"
        assert root.find("BehaviorTree").attrib == {"ID": "A", "_colour": "red", "_description": "Top & only"}
        assert root.find(".//Sequence").attrib == {"name": "all", "_uid": "7"}
        assert root.find(".//Say").get("text") == '<b> "引用" &amp;\n\t]]>'
        assert root.findtext("Notes/Note") == "more" and root.findtext(".//input_port") == "What <to> say"
        assert root.find(".//Action[@editable='true']/MetadataFields/Metadata").get("group") == "talk"
        order = ["licence", "<root", "the tree", "<BehaviorTree", "first - - really", "<Say", '"off"', "</Sequence>"]
        assert sorted(order, key=text.index) == order
        as_json, _, _ = convert(folder, "a.xml", "larch")
        assert convert(folder, as_json, "groot")[1] == text


def test_extended_scripts_go_where_groot_does_not_parse_them():
    brain = {"nodes": {"Work": "action"}, "tree": {"Sequence": [
        {"Script": "n := 7"},
        {"Script": "r := n % 4"},
        {"ScriptCondition": "max(r, 1) == 3"},
        {"Precondition": {"if": "r % 2 == 0", "else": "SUCCESS"}, "child": "Work"},
        {"Work": {}, "_while": "n % 2 == 1", "_onHalted": "r := 0", "_post": 'word := "done"'},
        {"Work": {}, "_skipIf": "n > 1"}]}}
    with files({"a.json": brain}) as folder:
        new, text, _ = convert(folder, "a.json", "groot")
        root = ElementTree.fromstring(text)
        assert [node.tag for node in root.find(".//Sequence")] == [
            "Script", "Do", "Test", "LarchPrecondition", "LarchHooks", "Work"]
        assert [entry.get("ID") for entry in root.find("TreeNodesModel")] == [
            "Do", "LarchHooks", "LarchPrecondition", "Test", "Work"]
        for ticks in [{}, {}], [{}, {"set": {"n": 2}}]:
            assert_runs_alike(folder, "a.json", new, {"stubs": {"Work": "RS"}, "ticks": ticks})
        assert "Larch" not in convert(folder, new, "larch")[1]


def test_a_format_3_file_runs_alike_in_both_formats():
    old = """<root main_tree_to_execute="A"><BehaviorTree ID="A"><Root><Sequence>
      <Repeat num_cycles="2"><Action ID="Work"/></Repeat>
      <SubTree ID="B" __shared_blackboard="true"/><SubTree ID="C" out="copy"/></Sequence></Root></BehaviorTree>
      <BehaviorTree ID="B"><SetBlackboard output_key="seen" value="yes"/></BehaviorTree>
      <BehaviorTree ID="C"><SetBlackboard output_key="out" value="too"/></BehaviorTree>
      <TreeNodesModel><Action ID="Work"/></TreeNodesModel></root>"""
    with files({"a.xml": old}) as folder:
        for target in SUFFIXES:
            assert_runs_alike(folder, "a.xml", convert(folder, "a.xml", target)[0], {"ticks": [{}, {}]})


def test_handlers_keep_their_order_and_payload():
    base = {"events": {"hit": {"damage": "int"}}, "on": {"hit": "Count"}, "trees": {"Count": {"Do": "log := log .. 'a'"}}}
    brain = {"include": ["base.json"], "main": "Top",
             "on": {"add": {"Do": "log := ''"}, "hit": [{"Do": "log := log .. damage"}]},
             "trees": {"Late": {"OnEvent": "hit", "child": {"Do": "log := log .. 'z'"}},
                       "Top": {"SubTree": "Count", "autoremap": True}}}
    with files({"base.json": base, "a.json": brain}) as folder:
        for target in SUFFIXES:
            scenario = {"ticks": [{}, {"send": {"event": "hit", "payload": {"damage": 3}}}, {}]}
            assert_runs_alike(folder, "a.json", convert(folder, "a.json", target)[0], scenario)


WHOLE = {
    "larch": 1, "name": "whole", "every_ms": 250, "start_after_ms": 10, "main": "Top",
    "trees": {
        "Top": {"name": "Title", "description": "Text", "id": "t1", "loose": [{"Unknown": {"a": 1}, "disabled": True}],
                "root": {"id": "n1", "drawn_at": [-12.5, 96], "Sequence": [
                    {"Work": {"speed": 2.5}, "disabled": True},
                    {"may_be_empty": True, "Sequence": []},
                    {"SubTree": "Part", "ports": {"size": 1}},
                    {"SubTree": "Part", "name": "again", "shares_keys": True}]}},
        "Part": {"ports": {"size": "int"}, "root": {"Work": {"speed": "{hp}"}}}},
    "on": {"add": ["Part", {"Do": "hp := 1"}]},
    "answers": {"bid": {"topics": {"sword": {"tree": "Part", "constant": {"amount": 1}}},
                        "default": [{"constant": {"amount": 2}}, {"constant": {"amount": 0}}]}},
    "defaults": {"hp": 5},
    "keys": {"hp": {"type": "float", "default": 100}},
    "nodes": {"Work": {"kind": "action", "ports": {"speed": "float"}}},
    "questions": {"bid": {"fields": {"amount": {"type": "int", "direction": "out"}}}},
}


def test_json_holds_everything():
    with files({"a.json": WHOLE}) as folder:
        _, text, warnings = convert(folder, "a.json", "larch")
        assert json.loads(text) == WHOLE and "[lost]" not in warnings, text


def test_groot_says_what_it_loses():
    brain = {name: value for name, value in WHOLE.items() if name != "defaults"} | {"keys": {"hp": "float"}}
    with files({"a.json": brain}) as folder:
        new, text, warnings = convert(folder, "a.json", "groot")
        for lost in "keys, questions, timing or name", "disabled Work", "Unknown is not connected":
            assert lost in warnings, warnings
        assert len(ElementTree.fromstring(text).findall(".//Answer")) == 4
        top = json.loads(convert(folder, new, "larch")[1])["trees"]["Top"]
        assert (top["name"], top["id"], top["root"]["id"], top["root"]["drawn_at"]) == ("Title", "t1", "n1", [-12.5, 96])


def test_groot_refuses_what_would_run_differently():
    call = {"trees": {"A": {"SubTree": "B", "ports": {"name": 1}}, "B": "AlwaysSuccess"}, "main": "A"}
    bell = {"tree": {"Say": {"text": "a\u0007"}}}
    hook = {"tree": {"Say": {}, "_post": "a := '\u0007'"}}
    with files({"port.json": call, "bell.json": bell, "hook.json": hook}) as folder:
        for name in "port.json", "bell.json", "hook.json":
            assert "[lost]" in larch(folder, "convert", name, "--to", "groot", "-o", "out.xml", status=1).stderr
        assert not (folder / "out.xml").exists()


def test_characters_that_xml_forbids_are_replaced_in_notes():
    game = {"nodes": {"Say": {"description": "a\u0001b"}}}
    with files({"larch.json": game, "a.json": {"tree": {"Say": {}, "name": "c\u001b\uffffd"}}}) as folder:
        _, text, warnings = convert(folder, "a.json", "groot")
        assert ElementTree.fromstring(text).find(".//Say").get("name") == "c\ufffd\ufffdd" and "U+FFFD" in warnings
        palette = larch(folder, "palette", "--to", "groot")
        assert ElementTree.fromstring(palette.stdout).find(".//*[@ID='Say']").get("_description") == "a\ufffdb"
        assert "U+FFFD" in palette.stderr


def test_stock_brains_lose_nothing_as_json():
    with files({}) as folder:
        for name in "guard", "monster", "route_walker", "summon":
            brain = SOURCE / f"trees/{name}.json"
            _, _, warnings = convert(folder, brain, "larch", "--catalog", SOURCE / "trees/larch.json")
            assert not warnings, warnings


def test_a_palette_comes_back_as_a_catalog():
    ports = {"to": {"type": "vector", "default": "1;2;3", "description": "<Where> & how"},
             "speeds": {"type": "list<float>", "default": "{pace}"}, "word": {"type": "string", "default": ""},
             "seen": {"type": "entity", "direction": "out"}, "other": {"type": "any", "direction": "inout"}}
    nodes = {"Move": {"description": 'Say "go"', "ports": ports}, "Near": "condition", "Each": "composite", "Action": "decorator"}
    tree = {"Cooldown": 100, "child": {"Action": ["Near"]}}
    with files({"game.json": {"nodes": nodes}, "a.json": {"tree": tree}}) as folder:
        palette = larch(folder, "palette", "--to", "groot", "--catalog", "game.json").stdout
        (folder / "palette.xml").write_text(palette, "utf-8")
        assert larch(folder, "palette", "--to", "groot", "--catalog", "palette.xml").stdout == palette
        model = ElementTree.fromstring(palette).find("TreeNodesModel")
        assert model.find("Action[@ID='Move']/input_port").text == "<Where> & how"
        assert model.find("Decorator[@ID='Cooldown']") is not None and model.find("*[@ID='Sequence']") is None
        new, text, _ = convert(folder, "a.json", "larch", "--catalog", "palette.xml")
        assert sorted(json.loads(text)["nodes"]) == ["Action", "Near"]
        assert '<Decorator ID="Action">' in convert(folder, new, "groot")[1]


main(globals())
