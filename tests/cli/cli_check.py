"""`larch check`."""
import csv
import json

from scratch import folder_of, groot, same, tree
from tap import BUILD, SOURCE, main, run

FINE = tree("Main", "<AlwaysSuccess/>")
ILL_TYPED = """<Script code="a := 'text' * 2"/>"""
CATALOG = {"nodes": {"Walk": {"kind": "action"}}}


def check_one(text, *options):
    with folder_of({"a.xml": text}) as folder:
        return folder.check("a.xml", *options)


def test_the_stock_trees_pass():
    assert run(BUILD / "larch", "check", SOURCE / "trees").stdout.startswith("0 errors, 0 warnings in ")


def test_every_tree_is_compiled_and_none_need_be_the_main_one():
    same(check_one(groot(FINE, tree("Other", "<AlwaysFailure/>"))), [])
    same(check_one(groot(FINE, tree("Other", ILL_TYPED), main="Main")),
         ["a.xml:3 warning unused-tree", "a.xml:3 error type-conflict"])
    same(check_one(groot(FINE, main="Absent")), ["a.xml:1 error unknown-tree"])
    same(check_one(groot()), ["a.xml:1 error no-main-tree"])


def test_unrelated_trees_do_not_share_keys():
    same(check_one(groot(tree("A", '<Script code="x := 1"/>'), tree("B", """<Script code="x := 'a'"/>"""))), [])


def test_a_subtree_is_checked_with_what_its_caller_gives():
    same(check_one(groot(tree("Sub", '<Script code="{text}"/>'), tree("A", '<SubTree ID="Sub" text="x := 1"/>'))), [])


def test_the_json_has_the_place_and_keeps_text_as_text():
    name = 'a "\x1b[31m%s.json'
    with folder_of({name: '{"tree":\n  "No\\u001bde"}'}) as folder:
        found = json.loads(folder.larch("check", name, "--format=json", status=1).stdout)["diagnostics"]
        same(list(found[0])[:6], ["file", "line", "column", "severity", "code", "message"])
        same([found[0][field] for field in ("file", "line", "column")], [name, 2, 3])
        assert "\x1b" not in folder.larch("check", name, status=1).stderr


def test_the_nearest_catalog_counts_unless_one_is_named():
    walks = groot(tree("Main", "<Walk/>"))
    with folder_of({"game/larch.json": CATALOG, "game/ai/a.xml": walks, "other/a.xml": walks}) as folder:
        same(folder.check("game", "other"), ["other/a.xml:2 error unknown-node"])
        same(folder.check("other", "--catalog", "game/larch.json"), [])


def test_a_catalog_or_a_palette_may_declare_nothing():
    with folder_of({"larch.json": {}, "palette.json": [], "tree.json": {}}) as folder:
        same(folder.check("larch.json", "palette.json", "tree.json"), ["tree.json:1 error no-main-tree"])


def test_a_faulty_catalog_is_reported_once():
    with folder_of({"larch.json": {"nodes": 3}, "a.xml": groot(tree("A", "<Walk/>")), "b.xml": groot(FINE)}) as folder:
        same([line.split()[0] for line in folder.check(".")], ["./larch.json:1"])


def test_a_folder_may_hold_other_files():
    files = {"a.xml": groot(FINE), "package.xml": "<package/>", "package.json": {"name": "x"}, "notes.txt": "",
             ".hidden/b.xml": "<", "run.json": {"stubs": {"Walk": "S"}, "ticks": [{}]}}
    with folder_of(files) as folder:
        same(folder.larch("check", ".").stdout, "0 errors, 0 warnings in 2 files; 2 other files passed over\n")
        same(folder.check("package.xml"), ["package.xml:1 error bad-root"])
    with folder_of({"broken.json": "{", "run.json": {"stubs": {"Walk": "X"}}}) as folder:
        same({line.split(":")[0] for line in folder.check(".")}, {"./broken.json", "./run.json"})


def test_finding_nothing_is_an_error():
    with folder_of({"docs/package.json": {"name": "x"}}) as folder:
        same(folder.check("docs", "absent.xml"), ["docs:0 error no-files", "absent.xml:0 error unreadable-file"])


def test_a_project_is_checked_as_a_part_of_the_brain_that_includes_it():
    with folder_of({"a.xml": groot(tree("Main", "<Howl/>")), "all.btproj": groot('<include path="a.xml"/>'),
                    "wolf.json": {"include": ["all.btproj"], "nodes": {"Howl": "action"}}}) as folder:
        same(folder.check("."), [])
        same(folder.check("all.btproj"), ["a.xml:2 error unknown-node"])


def test_an_undeclared_key_that_is_only_read_as_a_list_is_one():
    for body in ('<ForEach list="{hand}" item="{card}"><Sleep msec="{card}"/></ForEach>',
                 '<ForEach list="{hand}" item="{card}"><ScriptCondition code="card.level > 1"/></ForEach>',
                 '<Sequence><ScriptCondition code="count(hand) > 0"/><PickBest list="{hand}" scores="it * 2" item="{card}"/></Sequence>',
                 '<ScriptCondition code="count(hand) > 0"/>', '<Do code="first := hand[0]"/>', '<Do code="clear(hand)"/>'):
        with folder_of({"a.xml": groot(tree("Main", body))}) as folder:
            same((body, folder.check("a.xml")), (body, []))
    with folder_of({"a.xml": groot(tree("Main", '<Do code="hand := 1; n := count(hand)"/>'))}) as folder:
        same(folder.check("a.xml"), ["a.xml:2 error type-conflict"])


def test_an_included_file_is_checked_as_a_part_of_its_project():
    project = groot('<include path="a.xml"/><include path="b.xml"/>',
                    '<TreeNodesModel><Action ID="Walk"/></TreeNodesModel>')
    files = {"p.btproj": project, "a.xml": groot(tree("A", '<SubTree ID="B"/>')), "b.xml": groot(tree("B", "<Walk/>"))}
    with folder_of(files) as folder:
        same(folder.check("."), [])
        same(folder.check("a.xml"), ["a.xml:2 error unknown-tree"])
    with folder_of({**files, "b.xml": groot(tree("B", "<Run/>")), "q.btproj": project}) as folder:
        same(folder.check("."), ["b.xml:2 error unknown-node"])


def test_a_variant_is_checked_against_its_base():
    files = {"base.json": {"keys": {"hp": 1}, "tree": {"Test": "hp > 0"}}, "self.json": {"extends": "self.json"},
             "good.json": {"extends": "base.json", "defaults": {"hp": 2}},
             "bad.json": {"extends": "good.json", "defaults": {"mp": 2}}}
    with folder_of(files) as folder:
        same(folder.check("."), ["./bad.json:1 error unknown-key",
                                 "self.json:1 error include-cycle"])


def test_nodes_are_inferred_from_their_uses():
    uses = groot(tree("Main", '<Both><Wrap><Go to="{a}"/></Wrap><Both><Go speed="2"/></Both></Both>'))
    same(check_one(uses, "--infer-nodes"), [])
    assert "a.xml:2 error unknown-node" in check_one(uses)
    same(check_one(groot(tree("Main", "<Go><Go/></Go>")), "--infer-nodes"), ["a.xml:2 error child-count"])


def test_a_name_of_larchs_own_is_inferred_only_where_it_does_not_fit():
    same(check_one(groot(tree("Main", '<Cooldown turns="2"/>')), "--infer-nodes"), ["a.xml:2 warning inferred-node"])
    same(check_one(groot(tree("Main", '<Cooldown msec="soon"><Go/></Cooldown>')), "--infer-nodes"),
         ["a.xml:2 error bad-literal"])
    same(check_one(groot(tree("Main", '<Sleep msec="1" turns="2"/>')), "--infer-nodes"), ["a.xml:2 error unknown-port"])


def test_a_subtree_may_be_in_a_neighbouring_file():
    files = {"a.xml": groot(tree("Main", '<SubTree ID="B"/>')), "c.xml": groot(tree("C", "<Go/>")),
             "b.xml": groot(tree("B", '<SubTree ID="C"/>'), tree("Main", ILL_TYPED))}
    with folder_of(files) as folder:
        same(folder.check("a.xml", "--infer-nodes"), [])
        same(folder.check("a.xml"), ["a.xml:2 error unknown-tree"])


def test_inferring_forgives_what_only_a_tick_would_find():
    model = '<TreeNodesModel><Action ID="Scan"><output_port name="n" type="int"/></Action></TreeNodesModel>'
    for body, code in [('<Scan n="1"/>', "output-needs-key"), ('<SetBlackboard output_key="" value="1"/>', "bad-port"),
                       ('<Parallel failure_count="2"><Scan/></Parallel>', "impossible-threshold")]:
        same(check_one(groot(tree("Main", body), model)), [f"a.xml:2 error {code}"])
        same(check_one(groot(tree("Main", body), model), "--infer-nodes"), [f"a.xml:2 warning {code}"])


def test_a_node_with_the_name_of_a_tree_is_inferred_to_call_it():
    same(check_one(groot(tree("A", "<Main/>"), FINE), "--infer-nodes"), ["a.xml:2 warning inferred-node"])


def test_older_habits_load_with_a_warning():
    same(check_one(groot(tree("Open Door", "<AlwaysSuccess/>"))), ["a.xml:2 warning bad-name"])
    with folder_of({"a.xml": groot(tree("Main", '<SetBlackboard output_key="{k}" value="on"/>'))}) as folder:
        same(folder.check("a.xml"), ["a.xml:2 warning bad-port"])
        same(json.loads(folder.larch("run", "a.xml", "--format=jsonl").stdout)["blackboard"], {"k": "on"})


def test_real_groot_files_where_they_are_at_hand():
    corpus = SOURCE.parent / "shared/corpus/groot"
    if corpus.is_dir():
        for row in csv.DictReader((corpus / "SOURCES.tsv").read_text("utf-8").splitlines(), delimiter="\t"):
            refused = row["expect"] != "loads"
            run(BUILD / "larch", "check", "--infer-nodes", corpus / row["file"], status=int(refused))


main(globals())
