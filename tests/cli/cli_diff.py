"""`larch diff` on two files."""
import json
import shutil
import time

from diffing import changes, diff, report
from scratch import folder_of, groot, same, tree
from tap import SOURCE, main

CATALOG = {"enums": {"Mood": ["CALM", "ANGRY"]}, "nodes": {"Walk": {"ports": {
    "speed": {"type": "float", "default": 1}, "to": {"type": "vector", "optional": True},
    "mood": {"type": "Mood", "optional": True}, "run": {"type": "bool", "optional": True},
    "say": {"type": "string", "default": "hi"}, "steps": {"type": "list<int>", "optional": True}}}}}


def between(old, new):
    files = {"old.xml": groot(tree("Main", old)), "new.xml": groot(tree("Main", new)), "larch.json": CATALOG}
    with folder_of(files) as folder:
        return changes(folder, "old.xml", "new.xml")


def between_brains(old, new):
    with folder_of({"old.json": old, "new.json": new}) as folder:
        return changes(folder, "old.json", "new.json")


def row(*children):
    return f"<Sequence>{''.join(children)}</Sequence>"


def test_the_report_has_paths_lines_and_notes():
    old = '<Fallback>\n<Sequence name="flee">\n<Hurt/>\n<Run speed="2"/>\n</Sequence>\n<Sing/>\n<Idle/>\n</Fallback>'
    new = '<Fallback>\n<Sequence name="run">\n<Hurt/>\n<Run speed="3"/>\n</Sequence>\n<Idle/>\n</Fallback>'
    with folder_of({"a.xml": groot(tree("Main", old)), "b.xml": groot(tree("Main", new))}) as folder:
        same(folder.larch("diff", "a.xml", "b.xml").stdout.splitlines(), [
            "removed   Main > Fallback > Sing #2  [old line 7]",
            'changed   Main > Fallback > Sequence "run" > Run #2  [line 5]',
            "            speed: 2 -> 3",
            "2 changes of behaviour.",
            "",
            "Without effect on behaviour:",
            'changed   Main > Fallback > Sequence "run"  [line 3]',
            '            title: "flee" -> "run"'])


def test_spelling_is_no_change():
    for old, new in [('speed="2" run="true"', 'run="1" speed="2.0"'), ("", 'speed="1.0" say="hi"'),
                     ("", 'speed="" to="" _skipIf=""'), ('to="1;2"', 'to="1.0, 2, 0"'), ('mood="1"', 'mood="ANGRY"'),
                     ('steps="1;2"', 'steps="1; 0x2;"'), ('speed="{=}"', 'speed="{ speed }"'),
                     ('speed="{=a+b+1}"', 'speed="{= (a + b) + 1.0 }"'), ('_larch_id="1"', '_larch_id="2"'),
                     ("_while=\"a&lt;1||b=='x'\"", "_while='(a &lt; 1) || b == \"x\"'")]:
        same(between(f"<Walk {old}/>", f"<Walk {new}/>"), [])


def test_what_only_looks_like_spelling_is_a_change():
    for port, old, new in [("say", "1", "1.0"), ("say", "hi", ""), ("speed", "{a}", "a"), ("to", "1;2", "2;1"),
                           ("_post", "a:='x y'", "a:='x  y'"), ("_post", "a:=1", "a=1"), ("_while", "a-(b-c)", "a-b-c"),
                           ("_while", "a||b", "b||a"), ("_while", "f(a,b)", "f(a)"), ("_while", "a +", "b +"),
                           ("unknown", "12345678901234567", "12345678901234568")]:
        same(len(between(f'<Walk {port}="{old}"/>', f'<Walk {port}="{new}"/>')), 1)
    same(between("<Walk/>", '<Walk speed="2"/>'), ["changed Main > Walk: speed: 1 (default) -> 2"])


def test_each_change_of_structure_is_one_entry():
    a, b, c = "<A/>", "<B/>", "<C/>"
    same(between(row(a, c), row(a, row(b, '<D x="1"/>'), c)), ["added Main > Sequence > Sequence #2: B; D  x: 1"])
    same(between(row(a, b, c), row(c, a, b)), ["reordered Main > Sequence > C #1: from place 3 to place 1 (old line 2)"])
    same(between(row(a, b), row(a, f"<Inverter>{b}</Inverter>")), ["wrapped Main > Sequence > Inverter #2: put around B"])
    same(between(row(row(a, b), c), row(a, b, c)), ["unwrapped Main > Sequence > Sequence #1: was around A, B"])
    same(between(row(a, b), f"<Inverter>{row(a, b)}</Inverter>"), ["wrapped Main > Inverter: put around Sequence"])
    same(between(row(a, b), f"<Fallback>{a}{b}</Fallback>"), ["changed Main > Fallback: node type: Sequence -> Fallback"])
    same(between(row(row(a, b), row(c)), row(row(a), row(c, b))),
         ["moved Main > Sequence > Sequence #2 > B #2: from Main > Sequence > Sequence #1 > B #2 (old line 2)"])
    same(between(row(a, a, b, a), row(a, b, a)), ["removed Main > Sequence > A #2"])


def test_edits_among_many_equal_siblings_reorder_nothing():
    old = [f'<A n="{i * i % 7 % 3}"/>' for i in range(300)]
    new = old[:5] + ["<B/>"] + old[5:150] + old[151:290] + ["<C/>"] + old[290:]
    same(sorted(each.split()[0] for each in between(row(*old), row(*new))), ["added", "added", "removed"])


def test_a_branch_that_is_wrapped_and_edited_is_still_known():
    found = between(row("<A/>", row("<B/>", '<C x="1"/>')), row("<A/>", "<Inverter>" + row("<B/>", '<C x="2"/>') + "</Inverter>"))
    same([each.split()[0] for each in found], ["wrapped", "changed"])


def test_what_is_disabled_does_not_behave():
    def brain(disabled, speed):
        return {"tree": {"Sequence": ["A", {"Walk": {"speed": speed}, "disabled": disabled}]}}
    same(between_brains(brain(False, 1), brain(True, 1)), ["disabled Main > Sequence > Walk #2"])
    same(between_brains(brain(True, 1), brain(False, 1)), ["enabled Main > Sequence > Walk #2"])
    same(between_brains(brain(True, 1), brain(True, 2)), [])
    same(between_brains(brain(True, 1), {"tree": {"Sequence": ["A"]}}), [])


def test_trees_are_added_removed_renamed_and_extracted():
    body = {"Sequence": ["A", "B", "C"]}
    old = {"tree": {"Fallback": [{"SubTree": "Old"}, "D"]}, "trees": {"Old": body}}
    same(between_brains(old, json.loads(json.dumps(old).replace("Old", "New"))), ["renamed tree New: from Old"])
    same(between_brains({"tree": "A", "trees": {"X": "B"}}, {"tree": "A", "trees": {"Y": "C"}}),
         ["added tree Y: C", "removed tree X: B"])
    found = between_brains({"tree": {"Fallback": [body, "D"]}}, old)
    same([each.split()[0] for each in found], ["added", "moved", "added"])


def test_a_brains_keys_handlers_interval_and_nodes():
    old = {"every_frames": 15, "keys": {"hp": 1.0, "gone": "int", "same": 2.0}, "tree": "A", "trees": {"X": "B", "Y": "C"},
           "on": {"hit": ["X", "Y"]}, "answers": {"bid": {"default": {"constant": {"amount": 1}}}},
           "nodes": {"A": {"ports": {"n": {"type": "int", "default": 1}}}}}
    new = {**old, "every_frames": 30, "keys": {"hp": 1.0, "same": "float"}, "defaults": {"hp": 2, "same": 2},
           "on": {"hit": ["Y"]}, "answers": {"bid": {"default": {"constant": {"amount": 2}}}},
           "nodes": {"A": {"ports": {"n": {"type": "int", "default": 2}}}, "B": "condition"}}
    same(between_brains(old, new), [
        "changed brain: interval: 15 frames -> 30 frames",
        "changed key hp: default: 1.0 -> 2",
        "changed answer to bid: first: the constant amount = 1 -> the constant amount = 2",
        "changed handler of hit: first: X -> Y; then (2): Y -> (none)",
        "changed node type A: port n, default: 1 -> 2",
        "added node type B: access: ordered; kind: condition",
        "removed key gone: type: int"])
    same(between_brains({"extends": "a.json", "defaults": {"hp": 1}}, {"extends": "b.json", "defaults": {"hp": 2}}),
         ["changed brain: extends: a.json -> b.json", "changed default of hp: value: 1 -> 2"])


def test_included_files_are_compared_unless_one_is_missing():
    def brain(path, mood):
        return {"include": [path], "keys": {"mood": {"type": "Mood", "default": mood}}}
    files = {"a.json": brain("x.json", "CALM"), "b.json": brain("y.json", "CALM"), "c.json": brain("lost.json", "ANGRY"),
             "x.json": {"enums": CATALOG["enums"], "trees": {"T": "A"}},
             "y.json": {"enums": CATALOG["enums"], "trees": {"T": {"A": {"n": 1}}}}}
    with folder_of(files) as folder:
        assert "T > A  [line 1 of y.json]" in folder.larch("diff", "a.json", "b.json").stdout
        assert "changed key mood: default: CALM -> ANGRY" in changes(folder, "a.json", "c.json")
        assert not report(folder, "a.json", "c.json")["complete"]


def test_a_copy_is_read_as_if_it_lay_beside_the_other_version():
    files = {"game/a.json": {"include": ["t.xml"]}, "game/t.xml": groot(tree("T", '<Scan found="{x}"/>')),
             "tmp/a.json": {"include": ["t.xml"]}}
    with folder_of(files) as folder:
        same(report(folder, "tmp/a.json", "game/a.json"), {"changes": [], "notes": [], "complete": True})
        folder.larch("convert", "game/a.json", "--to=b3-workspace", "-o", "space/t.json")
        shutil.copy(folder.path / "space/t.json", folder.path / "tmp/copy.json")
        same(changes(folder, "tmp/copy.json", "space/t.json"), [])


def test_the_stock_brains_mean_the_same_in_each_format():
    catalog = "--catalog", SOURCE / "trees/larch.json"
    for name in "guard", "monster", "route_walker", "summon":
        for target in "groot", "behavior3", "b3-workspace", "larch":
            with folder_of({}) as folder:
                written = "out.xml" if target == "groot" else "out.json"
                folder.larch("convert", SOURCE / f"trees/{name}.json", "--to", target, "-o", written)
                whole = next(folder.path.glob("*.brain.json"), written)
                same(changes(folder, SOURCE / f"trees/{name}.json", whole, *catalog), [])


def test_exit_status():
    files = {"a.json": {"tree": "A"}, "b.json": {"tree": "B"}, "titled.json": {"tree": {"A": {}, "name": "x"}},
             "cut.xml": "<root><BehaviorTree", "other.json": {"version": 1}, "flawed.json": {"tree": {"A": {"n": None}}}}
    with folder_of(files) as folder:
        diff(folder, "a.json", "b.json")
        diff(folder, "--exit-code", "a.json", "titled.json")
        diff(folder, "--exit-code", "a.json", "b.json", status=1)
        assert "may have been missed" in diff(folder, "--exit-code", "a.json", "flawed.json", status=1).stdout
        for bad in "cut.xml", "other.json", "lost.xml":
            done = diff(folder, "a.json", bad, status=1)
            assert done.stderr.startswith(bad) and not done.stdout, done
        diff(folder, "a.json", status=2)
        diff(folder, *["a.json"] * 7, status=2)


def test_time_grows_in_step_with_size():
    def seconds(count):
        rows = [row(f'<A n="{i}"/>', "<B/>", f'<C n="{i % 7}"/>') for i in range(count)]
        edited = [each.replace("<B/>", '<B x="1"/>') for each in reversed(rows)]
        with folder_of({"a.xml": groot(tree("T", row(*rows))), "b.xml": groot(tree("T", row(*edited)))}) as folder:
            start = time.perf_counter()
            assert f"{2 * count - 1} changes" in diff(folder, "a.xml", "b.xml").stdout
            return time.perf_counter() - start
    small, large = seconds(2500), seconds(25000)
    assert large < 40 * small, (small, large)


main(globals())
