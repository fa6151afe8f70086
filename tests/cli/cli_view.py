"""`larch run --record` and `larch view`. tests/page has the page itself."""
import base64
import json
import random
import re
import zlib
from xml.etree import ElementTree

from scratch import folder_of, groot, tree
from tap import SOURCE, main

COWARD = groot(tree("Main", """
<ReactiveFallback>
<ReactiveSequence name="Run away"><ScriptCondition code="hp &lt; 20 &amp;&amp; !(brave || hp / 2 &gt; 50)"/><Flee/></ReactiveSequence>
<SubTree ID="Rest" _skipIf="brave" wanted="60"/>
</ReactiveFallback>"""), tree("Rest", """<Sequence><ScriptCondition code="@hp &lt; wanted"/><Sleep msec="500"/></Sequence>"""),
               """<TreeNodesModel><Action ID="Flee"/></TreeNodesModel>""", main="Main")
SCARE = {"stubs": {"Flee": "R"}, "ticks": [{"set": {"hp": 35, "brave": False}}, {"set": {"hp": 10}, "advance_ms": 100}]}
HOSTILE = ["</script><img src=x onerror=alert(1)>", "追击 & 返回", "]]><!-- \"'"]
SVG = "{http://www.w3.org/2000/svg}"
RESULTS = ["FAILURE", "SUCCESS", "RUNNING", "SKIPPED"]


def lines_of(folder, name="run"):
    folder.larch("view", name, "-o", "out.jsonl")
    return [json.loads(line) for line in (folder.path / "out.jsonl").read_text(encoding="utf-8").splitlines()]


def record(folder, brain, status=0):
    folder.larch("run", brain, "--scenario", "s.json", "--record", "run", status=status)
    return lines_of(folder)


def of_kind(lines, kind):
    return [line for line in lines if line["is"] == kind]


def story(brain, run):
    """A trace in words, without the entries."""
    told, marks = [], iter(run["trace"])
    for code in marks:
        subject = next(marks)
        if code <= 3 or code == 5:
            node = brain["nodes"][subject]
            told.append(f"{node.get('label', node['type'])} {RESULTS[code] if code <= 3 else 'halted'}")
        elif code == 10:
            told.append(f"fault {subject['code']}")
        elif code != 4:
            probe = brain["probes"][subject]
            ending = {6: " is false", 7: " is true", 9: ""}.get(code)
            told.append(f"{probe.get('hook', probe['kind'])} {probe['text']}" + (f" = {next(marks)}" if ending is None else ending))
    return told


def stories(brain, ticks, status=0, **members):
    with folder_of({"tree.json": brain, "s.json": {**members, "ticks": ticks}}) as folder:
        lines = record(folder, "tree.json", status)
    return [story(of_kind(lines, "brain")[0], run) for run in of_kind(lines, "run")], lines


def test_a_function_of_a_timer_shows_the_timer():
    brain = {"keys": {"rest": "timer"}, "tree": {"Sequence": [{"Do": "rest := after(300)"}, {"Test": "expired(rest)"}]}}
    (told,), _ = stories(brain, [{}])
    assert told[1:3] == ["value rest = 300000", "test expired(rest) is false"], told


def test_an_absolute_path_does_not_name_the_folders_above_its_own():
    with folder_of({"ai/tree.json": {"keys": {"hp": "float"}, "tree": {"Test": "hp < 1"}}, "s.json": {"ticks": [{}]}}) as folder:
        lines = record(folder, str(folder.path / "ai/tree.json"), status=1)
        assert folder.path.name not in json.dumps(lines) and folder.path.name.encode() not in (folder.path / "run").read_bytes()
    assert of_kind(lines, "brain")[0]["file"] == "ai/tree.json"
    assert '"file": "ai/tree.json"' in json.dumps(of_kind(lines, "run")), lines


def test_a_recording_has_what_each_guard_compared_and_what_was_halted():
    with folder_of({"tree.xml": COWARD, "s.json": SCARE}) as folder:
        lines = record(folder, "tree.xml")
    brain, (calm, scared) = of_kind(lines, "brain")[0], of_kind(lines, "run")
    assert story(brain, calm) == [
        "value hp = 35", "test hp < 20 is false", "guard hp < 20 && !(brave || hp / 2 > 50) is false",
        "ScriptCondition FAILURE", "Run away FAILURE", "test brave is false", "_skipIf brave is false",
        "value @hp = 35", "value wanted = 60", "test @hp < wanted is true", "guard @hp < wanted is true",
        "ScriptCondition SUCCESS", "value end = 500000", "remark its wait had not ended", "Sleep RUNNING",
        "Sequence RUNNING", "SubTree RUNNING", "ReactiveFallback RUNNING"], story(brain, calm)
    assert story(brain, scared)[2:] == [
        "test brave is false", "value hp / 2 = 5", "test hp / 2 > 50 is false",
        "guard hp < 20 && !(brave || hp / 2 > 50) is true", "ScriptCondition SUCCESS", "Sleep halted", "Flee RUNNING",
        "Run away RUNNING", "ReactiveFallback RUNNING", "Sequence halted", "SubTree halted"], story(brain, scared)
    names = [key["name"] for key in brain["keys"]]
    assert of_kind(lines, "keys")[-1]["set"] == [names.index("hp"), 10]
    assert of_kind(lines, "frame")[-1]["time"] == 100000


def test_gates_and_choices_give_their_reasons():
    def reasons(node, count=2):
        return [[said for said in told if said.startswith(("value", "remark"))]
                for told in stories({"keys": {"x": 3}, "tree": node}, [{}] * count)[0]][-1]

    done = "AlwaysSuccess"
    assert reasons({"Cooldown": {"msec": 40}, "child": done}) == ["value ready = 40000", "remark its cooldown had not ended"]
    assert reasons({"Limit": {"uses": 1}, "child": done}) == ["value used = 1", "remark it had reached its limit"]
    assert reasons({"Chance": {"probability": 0}, "child": done})[1:] == ["remark its roll was not below the probability"]
    options = [{"Score": "x * 2", "child": done, "name": "Bold"}, {"Score": "1", "child": done}]
    assert reasons({"UtilitySelector": options}) == ["value score of Bold = 6", "value score of AlwaysSuccess = 1"]


def test_a_loop_says_when_it_has_no_rounds_left():
    for loop in {"RetryUntilSuccessful": 2}, {"ClassicRepeatUntilSuccess": 2}:
        told, _ = stories({"tree": {**loop, "child": "AlwaysFailure"}}, [{}, {}])
        assert any(run[-3:-1] == ["value rounds = 2", "remark it had no rounds left"] for run in told), told


def test_a_title_shows_the_ports_that_it_names():
    _, lines = stories({"tree": {"Sleep": 500, "name": "Nap <msec> ms <other>"}}, [{}])
    assert of_kind(lines, "brain")[0]["nodes"][1]["label"] == "Nap 500 ms <other>"


def test_events_questions_faults_and_changes_are_recorded():
    shop = {"keys": {"gold": 0, "bag": "list<string>", "debt": {"type": "int", "optional": True}},
            "events": {"paid": {"amount": "int"}, "waved": {"hand": "int"}},
            "questions": {"price": {"fields": {"cost": {"type": "int", "direction": "out"}}}},
            "on": {"paid": "Paid"}, "answers": {"price": {"default": "Price"}}, "main": "Main",
            "trees": {"Main": {"Test": "debt + 1 > 0"}, "Price": {"Do": "cost := gold + 1"},
                      "Paid": {"Do": "gold += amount; bag := ['coin', 'ü']"}}}
    tick = {"send": [{"event": "paid", "payload": {"amount": 4}}, "waved"], "ask": [{"kind": "price", "topic": "ale"}]}
    told, lines = stories(shop, [tick, {}], status=1)
    runs = of_kind(lines, "run")
    assert [(run["cause"], run.get("name")) for run in runs if run["cause"] != "tick"] == [
        ("event", "paid"), ("event", "waved"), ("question", "price/ale")]
    by_name = {run.get("name"): (words, run["set"]) for words, run in zip(told, runs)}
    keys = [key["name"] for key in of_kind(lines, "brain")[0]["keys"]]
    changes = [keys.index("bag"), ["coin", "ü"], keys.index("gold"), 4]
    assert by_name["paid"] == (["field amount = 4", "Do SUCCESS"], changes), by_name
    assert by_name["waved"] == ([], [])
    assert by_name["price/ale"][0] == ["Do SUCCESS", "answer cost = 5"]
    assert told[-1] == ["fault no-value", "Test FAILURE"], "a fault is recorded each time, though it is reported once"


def test_recording_changes_no_stock_scenario():
    for scenario in sorted((SOURCE / "trees/scenarios").glob("*.json")):
        with folder_of({}) as folder:
            command = ["run", SOURCE / "trees" / (scenario.name.split(".")[0] + ".json"), "--scenario", scenario]
            assert folder.larch(*command).stdout == folder.larch(*command, "--record", "run").stdout
            assert of_kind(lines_of(folder), "run")


def test_a_file_that_is_cut_or_damaged_opens_up_to_there():
    with folder_of({"tree.xml": COWARD, "s.json": {**SCARE, "ticks": SCARE["ticks"] * 10}}) as folder:
        whole = record(folder, "tree.xml")
        data = (folder.path / "run").read_bytes()
        chance, most = random.Random(8), 0
        for size in sorted(chance.sample(range(60, len(data)), 30)) + [len(data) - 1]:
            (folder.path / "cut").write_bytes(data[:size] + chance.choice([b"", bytes(4096)]))
            lines = [line for line in lines_of(folder, "cut") if line["is"] != "cut"]
            assert lines == whole[:len(lines)] and len(lines) >= most
            most = len(lines)
        assert len(of_kind(lines, "run")) >= 19
        (folder.path / "cut").write_bytes(data[:-3])
        assert "[cut-recording]" in folder.larch("view", "cut", "-o", "out.html").stderr
        assert lines_of(folder, "cut")[-1] == {"is": "cut", "why": "the file ends in the middle of a block"}
        (folder.path / "cut").write_bytes(data[:8] + b"\x63" + data[9:])
        assert "later version of Larch [bad-recording]" in folder.larch("view", "cut", "-o", "x.html", status=1).stderr
        assert not (folder.path / "x.html").exists()


def test_a_recording_of_the_first_version_opens():
    kept = SOURCE / "tests/cli/version_1.recording"
    with folder_of({}) as folder:
        lines = lines_of(folder, kept)
    expected = kept.with_suffix(".jsonl").read_text(encoding="utf-8").splitlines()
    assert lines == [json.loads(line) for line in expected]


def test_names_stay_text_in_the_picture_and_the_page():
    brain = {"tree": {"Sequence": [{"Do": "x := 1", "name": name, "description": name} for name in HOSTILE]}}
    with folder_of({"tree.json": brain}) as folder:
        folder.larch("view", "tree.json", "-o", "tree.svg")
        folder.larch("view", "tree.json", "-o", "tree.html")
        picture = ElementTree.parse(folder.path / "tree.svg")
        page = (folder.path / "tree.html").read_text(encoding="utf-8")
    assert {element.tag for element in picture.iter()} == {SVG + tag for tag in ("svg", "g", "rect", "path", "text", "title")}
    assert set(HOSTILE) <= {element.text for element in picture.iter(SVG + "text")}
    assert "onerror=alert" not in page
    packed = re.search(r">(eF[A-Za-z0-9+/=\s]+)</script>", page).group(1)
    described = json.loads(zlib.decompress(base64.b64decode(packed)).splitlines()[1])
    assert [node["label"] for node in described["nodes"][2:]] == HOSTILE


def boxes_of(path):
    return [[int(box.get(side)) for side in ("x", "y", "width", "height")]
            for box in ElementTree.parse(path).iter(SVG + "rect") if box.get("x")]


def test_no_boxes_of_a_picture_overlap():
    with folder_of({}) as folder:
        folder.larch("view", SOURCE / "trees/monster.json", "-o", "all.svg")
        folder.larch("view", SOURCE / "trees/monster.json", "--tree", "IsValid", "-o", "one.svg")
        boxes = boxes_of(folder.path / "all.svg")
        assert len(boxes) > 100 and len(boxes_of(folder.path / "one.svg")) == 2
    for i, (x, y, width, height) in enumerate(boxes):
        assert not any(x < u + w and u < x + width and y < v + h and v < y + height for u, v, w, h in boxes[:i])


def test_mistakes_change_no_file():
    with folder_of({"tree.xml": COWARD, "bad.xml": groot(tree("Main", "<Sequence/>")), "old.svg": "kept"}) as folder:
        assert "needs -o" in folder.larch("view", "tree.xml", "-o", "tree.png", status=2).stderr
        assert "bad.xml:" in folder.larch("view", "bad.xml", "-o", "old.svg", status=1).stderr
        assert "no tree 'Nap'" in folder.larch("view", "tree.xml", "--tree", "Nap", "-o", "old.svg", status=1).stderr
        folder.larch("cook", "tree.xml", "-o", "cooked")
        assert "is a cooked program" in folder.larch("view", "cooked", "-o", "old.svg", status=1).stderr
        assert "no such file" in folder.larch("view", "gone", "-o", "old.svg", status=1).stderr
        assert "is to be read" in folder.larch("run", "tree.xml", "--record", "./tree.xml", status=2).stderr
        assert "[cannot-record]" in folder.larch("run", "tree.xml", "--record", "no/run", status=1).stderr
        assert (folder.path / "old.svg").read_text() == "kept" and (folder.path / "tree.xml").read_text() == COWARD


main(globals())
