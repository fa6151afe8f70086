"""`larch test`."""
import gzip
import json
from xml.etree import ElementTree

from scratch import folder_of, groot, same, tree
from tap import SOURCE, main

SENTRY = groot(tree("Main", """
<ReactiveFallback>
<Sequence name="Fight">
<Sees who="{enemy}"/>
<Attack target="{enemy}"/>
</Sequence>
<Patrol/>
</ReactiveFallback>"""), """<TreeNodesModel>
<Condition ID="Sees"><output_port name="who" type="int"/></Condition>
<Action ID="Attack"><input_port name="target" type="int"/></Action>
<Action ID="Patrol"/>
</TreeNodesModel>""")
STUBS = {"stubs": {"Sees": "FS", "Patrol": "R"}, "outputs": {"Sees": {"who": [0, 7]}}}
SHOP = {"keys": {"gold": 0, "zero": 0, "speed": 0.1, "home": {"type": "vector", "default": [1, 2, 0]}},
        "nodes": {"Thank": {"kind": "action"}},
        "events": {"paid": {"amount": "int"}},
        "questions": {"price": {"fields": {"cost": {"type": "int", "direction": "out"}}}},
        "on": {"paid": "Paid"}, "answers": {"price": {"default": "Price"}}, "main": "Main",
        "trees": {"Main": "AlwaysSuccess", "Price": {"Do": "cost := gold + 1"},
                  "Paid": {"Sequence": [{"Do": "gold += amount"}, "Thank"]}}}
FAULTY = {"keys": {"a": {"type": "int", "optional": True}}, "tree": {"Test": "a + 1 > 0"}}
SUCCEEDS = {"ticks": [{"status": "SUCCESS"}]}


def sentry(*ticks):
    return folder_of({"tree.xml": SENTRY, "s.json": {**STUBS, "ticks": list(ticks)}})


def output(brain, ticks, status, **members):
    with folder_of({"tree.json": brain, "s.json": {**members, "ticks": ticks}}) as folder:
        done = folder.larch("test", ".", status=status)
        return done.stdout + done.stderr


def updated(brain, text):
    with folder_of({"tree.json": brain}) as folder:
        (folder.path / "s.json").write_bytes(text.encode())
        folder.larch("test", "s.json", "--update")
        result = (folder.path / "s.json").read_bytes().decode()
        assert "1 passed, 0 failed\n" in folder.larch("test", "s.json").stdout
        return result


def test_only_a_made_up_main_tree_is_left_out_of_the_coverage():
    for brain, counted in (({"trees": {"NoTree": "AlwaysSuccess"}}, True), ({"keys": {"hp": 1}}, False),
                           ({"main": None, "trees": {"NoTree": "AlwaysFailure"}}, False)):
        with folder_of({"tree.json": brain, "s.json": SUCCEEDS}) as folder:
            shown = folder.larch("test", "s.json").stdout
            assert ("1 of 1 node" in shown) if counted else ("coverage" not in shown), shown


def test_the_first_differing_tick_is_shown_with_its_path():
    with sentry({"status": "RUNNING"}, {"calls": ["Sees:S"]}, {"status": "SKIPPED"}) as folder:
        text = folder.larch("test", "s.json", status=1).stdout
    assert 'tick 1 differs in calls\n  expected ["Sees:S"]\n  got      ["Sees:S", "Attack:S", "Patrol:halt"]' in text, text
    assert """path of tick
  ReactiveFallback -> SUCCESS  [tree.xml:3]
    Sequence "Fight" -> SUCCESS  [tree.xml:4]
      Sees -> SUCCESS  [tree.xml:5]
      Attack -> SUCCESS  [tree.xml:6]
""" in text and "tick 2" not in text, text


def test_inputs():
    for inputs, status in [({"target": 7}, 0), ([{"target": 7}], 0), ({}, 0), ({"target": 8}, 1), ([], 1),
                           ([{}, {}], 1), ({"targte": 7}, 1), (7, 1)]:
        with sentry({}, {"inputs": {"Attack": inputs}}) as folder:
            folder.larch("test", ".", status=status)
    for inputs, status in [({"Attack": []}, 0), ({"Attack": {}}, 1), ({"Atack": []}, 1)]:
        with sentry({"inputs": inputs}) as folder:
            folder.larch("test", ".", status=status)


def test_values_are_compared_by_type():
    for keys in {"gold": 0.0}, {"speed": 0.10000001}, {"home": [1, 2]}:
        output(SHOP, [{"blackboard": keys}], 0)
    for keys in {"gold": "0"}, {"gold": None}, {"gold": False}, {"speed": 0.1001}, {"home": [1, 2, 3]}:
        assert "differs in blackboard" in output(SHOP, [{"blackboard": keys}], 1)
    output(SHOP, [{"set": {"gold": 2000000001}, "blackboard": {"gold": 2000000000}}], 1)
    assert "[unknown-member]" in output(SHOP, [{"blackboard": {"glod": None}}], 1)


def test_events_and_questions():
    paid = {"event": "paid", "payload": {"amount": 4}}
    output(SHOP, [{"send": {**paid, "calls": ["Thank:S"]}, "calls": [],
                   "ask": {"kind": "price", "answers": {"cost": 5}, "by": "default_tree"}}], 0)
    assert "path of send paid" in output(SHOP, [{"send": {**paid, "calls": []}}], 1)
    assert "answer to price: cost" in output(SHOP, [{"ask": {"kind": "price", "answers": {"cost": 5}}}], 1)
    assert "who answers price" in output(SHOP, [{"ask": {"kind": "price", "by": "nobody"}}], 1)


def test_frames_and_groups():
    output(SHOP, [{"every_frames": 1, "frames": 2, "ticked": [1, 2], "group_blackboard": {"n": 1}}], 0, group={"n": 1})
    assert "differs in ticked" in output(SHOP, [{"every_frames": 1, "frames": 2, "ticked": [1]}], 1)
    assert "group_blackboard n" in output(SHOP, [{"group_blackboard": {"n": 2}}], 1, group={"n": 1})
    assert "and 500 more nodes" in output(SHOP, [{"every_frames": 1, "frames": 1500, "ticked": []}], 1)


def test_only_expected_faults_pass():
    assert "differs in faults" in output(FAULTY, [{"status": "FAILURE"}], 1)
    output(FAULTY, [{"faults": ["no-value"]}, {"fault_count": 1}], 0)
    assert "tick 1 differs in fault_count" in output(FAULTY, [{"faults": ["no-value"]}, {}], 1)
    assert "differs in faults" in output(SHOP, [{"faults": ["no-value"]}], 1)


def test_nothing_passes_silently():
    for ticks in [], [{}], [{"blackboard": {}}]:
        assert "[no-expectations]" in output(SHOP, ticks, 1)
    files = {"good/tree.json": SHOP, "good/s.json": SUCCEEDS, "bare/tree.json": SHOP, "lost/s.json": SUCCEEDS,
             "cut/tree.json": SHOP, "cut/s.json": SUCCEEDS, "cut/t.json": '{"ticks": [',
             "bad/tree.json": {"tree": "Nonsense"}, "bad/s.json": SUCCEEDS}
    with folder_of(files) as folder:
        assert "1 passed, 0 failed" in folder.larch("test", "good", "good/s.json").stdout
        for path, message in [("bare", "[no-files]"), ("bare/tree.json", "[no-files]"), ("lost", "[no-brain]"),
                              ("cut", "t.json"), ("bad", "[unknown-node]"), ("absent.json", "absent.json")]:
            assert message in folder.larch("test", "good", path, status=1).stderr, path


def test_wrong_usage():
    with sentry({"status": "RUNNING"}) as folder:
        folder.larch("test", status=2)
        for percent in "101", "-1", "most", "9x":
            folder.larch("test", ".", f"--min-coverage={percent}", status=2)


def test_how_the_tree_is_found():
    yes, no = {"tree": "AlwaysSuccess"}, {"tree": "AlwaysFailure"}
    files = {"tree.json": no, "orc.json": yes, "orc.wins.json": SUCCEEDS, "other.json": SUCCEEDS,
             "two.json": {"main": "A", "trees": {"A": "AlwaysFailure", "B": "AlwaysSuccess"}},
             "deep/named.json": {"brain": "../two.json", "main": "B", **SUCCEEDS}}
    with folder_of(files) as folder:
        folder.larch("test", "orc.wins.json", "deep")
        folder.larch("test", "other.json", status=1)
        folder.larch("test", "other.json", "deep", "--brain", "orc.json")


def test_update_keeps_the_rest_of_the_file():
    before = '\ufeff{ "description":"caf\\u00e9",\r\n"ticks" : [\r\n\t{\r\n\t\t"advance_ms":1e1%s\r\n\t},\r\n%s ] }\r\n'
    same(updated(SHOP, before % ("", '{"status" : "FAILURE", "blackboard":{"zero":0.0,"gold":[ ]}}')),
         before % (',\r\n\t\t"status": "SUCCESS",\r\n\t\t"calls": []',
                   '{"status" : "SUCCESS", "blackboard":{"zero":0.0,"gold":0}}'))


def test_update_records_ticks_that_expect_nothing():
    ticks = [{}, {"send": {"event": "paid", "payload": {"amount": 4}}, "ask": ["price"], "tick": False}]
    same(json.loads(updated(SHOP, json.dumps({"ticks": ticks})))["ticks"],
         [{"status": "SUCCESS", "calls": []},
          {"send": {**ticks[1]["send"], "calls": ["Thank:S"]}, "tick": False, "blackboard": {"gold": 4},
           "ask": [{"kind": "price", "answers": {"cost": 5}, "by": "default_tree"}]}])
    same(json.loads(updated(FAULTY, '{"ticks": [{"calls": []}, {"calls": []}]}'))["ticks"],
         [{"calls": [], "faults": ["no-value"]}, {"calls": [], "fault_count": 1}])


def test_update_replaces_the_file_in_one_step_or_not_at_all():
    with sentry({"inputs": {"Attack": {"target": 1}}}, {"inputs": {"Attack": {"target": 1}}}) as folder:
        path = folder.path / "s.json"
        path.chmod(0o640)
        old = path.stat().st_ino
        folder.larch("test", ".", "--update")
        same([tick["inputs"]["Attack"] for tick in json.loads(path.read_text())["ticks"]], [[], {"target": 7}])
        assert path.stat().st_ino != old and path.stat().st_mode & 0o777 == 0o640
        same(folder.names(), ["s.json", "tree.xml"])
        for content in b'{"ticks": [{}, {"blackboard": {"nope": 1}}]}', '{"ticks": [{}]}'.encode("utf-16"):
            path.write_bytes(content)
            folder.larch("test", ".", "--update", status=1)
            same(path.read_bytes(), content)


def test_junit_keeps_text_as_text():
    odd = '<a b="&">]]>\x01\uffff'
    files = {"tree.json": {"keys": {"word": "string"}, "tree": "AlwaysSuccess"}, "a.json": SUCCEEDS, "c.json": {"ticks": []},
             f"b{odd}.json": {"ticks": [{"set": {"word": odd}, "status": "FAILURE"}]}}
    with folder_of(files) as folder:
        folder.larch("test", ".", "--junit", "out/junit.xml", status=1)
        suite = ElementTree.parse(folder.path / "out/junit.xml").find("testsuite")
    same([suite.get(name) for name in ("tests", "failures", "errors")], ["3", "1", "1"])
    same([[part.tag for part in case] for case in suite], [[], ["failure"], ["error"]])
    same(suite[1].get("name"), './b<a b="&">]]>\\x01\ufffd.json')
    assert "differs in status" in suite[1][0].get("message") and "]]>" in suite[1][0].text


def test_coverage():
    with sentry({"status": "RUNNING"}) as folder:
        text = folder.larch("test", "s.json", "--coverage", "--lcov", "out.info", "--min-coverage=80").stdout
        assert "coverage: 4 of 5 nodes (80.0%)" in text and "tree.xml:6:1: Attack was never ticked" in text, text
        assert "Sees never gave SUCCESS\n" in text, text
        lines = (folder.path / "out.info").read_text().splitlines()
        same([line for line in lines if line[:2] in ("SF", "DA", "LF", "LH")],
             ["SF:tree.xml", "DA:3,1", "DA:4,1", "DA:5,1", "DA:6,0", "DA:8,1", "LF:5", "LH:4"])
        assert {"BRDA:5,0,0,1", "BRDA:5,0,1,0", "BRDA:6,0,1,-", "end_of_record"} <= set(lines), lines
        folder.larch("test", ".", "--min-coverage=80.1", status=1)
        folder.larch("test", ".", "--min-outcomes=80", status=1)


def test_shared_nodes_count_once_and_untested_brains_count():
    files = {"a.json": {"main": "A", "trees": {"A": {"Sequence": [{"SubTree": "B"}, {"SubTree": "B"}]},
                                               "B": "AlwaysSuccess"}},
             "a.1.json": SUCCEEDS, "in/s.json": {"brain": "../a.json", **SUCCEEDS},
             "keys.json": {"main": None, "include": []}, "untested.json": {"tree": "AlwaysFailure"}}
    with folder_of(files) as folder:
        assert "4 of 5 nodes" in folder.larch("test", ".", "--min-coverage=100", status=1).stdout


def test_recorded_cases_run_as_they_are_extracted():
    files = {}
    for path in SOURCE.glob("tests/conformance/*.jsonl.gz"):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for case in map(json.loads, list(lines)[::10]):
                content = {**case["files"], "scenario.json": case["scenario"]}
                files.update({f"{case['name']}/{name}": text for name, text in content.items()})
    with folder_of(files) as folder:
        count = sum(name.endswith("/scenario.json") for name in files)
        assert f"\n{count} passed, 0 failed" in folder.larch("test", ".").stdout


main(globals())
