"""`larch convert` and `larch palette`. What each format holds is tested with its writer."""
import json
import os

from scratch import folder_of, groot, same, tree
from tap import main

WALKS = groot(tree("Main", '<Walk speed="2"/>'))
TARGETS = {"groot": "out/t.xml", "behavior3": "out/t.json", "b3-workspace": "out/t.json", "larch": "out/t.json"}


def test_undeclared_nodes_are_declared_when_there_is_no_catalog():
    for target, path in TARGETS.items():
        with folder_of({"a.xml": WALKS}) as folder:
            folder.larch("convert", "a.xml", "--to", target, "-o", path)
            same(json.loads(folder.larch("run", path, "--format=jsonl").stdout)["calls"], ["Walk:S"])


def test_with_a_catalog_they_are_errors_unless_inferred():
    with folder_of({"a.xml": WALKS, "larch.json": {}}) as folder:
        assert "[unknown-node]" in folder.larch("convert", "a.xml", "--to=groot", "-o", "b.xml", status=1).stderr
        folder.larch("convert", "a.xml", "--to=groot", "-o", "b.xml", "--infer-nodes")


def test_a_variant_is_written_with_its_base():
    files = {"base.json": {"keys": {"hp": 1}, "tree": "AlwaysSuccess"},
             "strong.json": {"extends": "base.json", "defaults": {"hp": 2}}}
    with folder_of(files) as folder:
        folder.larch("convert", "strong.json", "--to=larch", "-o", "out/t.json")
        same(json.loads(folder.larch("run", "out/t.json", "--format=jsonl").stdout)["blackboard"], {"hp": 2})


def test_a_failed_conversion_changes_nothing():
    with folder_of({"a.xml": groot(tree("Main", "<Sequence/>")), "b.xml": "old"}) as folder:
        folder.larch("convert", "a.xml", "--to=groot", "-o", "b.xml", status=1)
        same((folder.names(), (folder.path / "b.xml").read_text()), (["a.xml", "b.xml"], "old"))


def test_if_one_file_cannot_be_written_none_is():
    calls = groot(tree("Main", '<SubTree ID="Sub" _autoremap="true"/>'), tree("Sub", "<Walk/>"), main="Main")
    with folder_of({"a.xml": calls, "out/t.json": "old"}) as folder:
        folder.larch("convert", "a.xml", "--to=b3-workspace", "-o", "trial/t.json")
        blocked = max(path for path in (folder.path / "trial").rglob("*.json") if path.name != "t.json")
        (folder.path / "out" / blocked.relative_to(folder.path / "trial")).mkdir(parents=True)
        before = folder.names()
        folder.larch("convert", "a.xml", "--to=b3-workspace", "-o", "out/t.json", status=1)
        same((folder.names(), (folder.path / "out/t.json").read_text()), (before, "old"))


def test_permissions_and_links_are_kept():
    with folder_of({"a.xml": WALKS, "real/b.xml": "old"}) as folder:
        real, link = folder.path / "real/b.xml", folder.path / "b.xml"
        real.chmod(0o640)
        link.symlink_to("real/b.xml")
        folder.larch("convert", "a.xml", "--to=groot", "-o", "b.xml")
        assert link.is_symlink() and "<Walk" in real.read_text()
        same((real.stat().st_mode & 0o777, folder.names()), (0o640, ["a.xml", "b.xml", "real", "real/b.xml"]))


def test_a_new_file_follows_the_umask():
    earlier = os.umask(0o027)
    with folder_of({}) as folder:
        folder.larch("palette", "--to=groot", "-o", "p.xml")
        os.umask(earlier)
        same((folder.path / "p.xml").stat().st_mode & 0o777, 0o640)


def test_a_palette_goes_to_standard_output_or_a_file():
    with folder_of({"larch.json": {"nodes": {"Walk": {"kind": "action"}}}}) as folder:
        for editor in "groot", "behavior3", "b3-workspace":
            printed = folder.larch("palette", "--to", editor).stdout
            folder.larch("palette", "--to", editor, "-o", "palette")
            same((folder.path / "palette").read_text("utf-8"), printed)
            assert '"Walk"' in folder.larch("palette", "--to=groot", "--catalog=palette").stdout


def test_an_output_of_any_type_need_not_be_connected():
    model = '<TreeNodesModel><Action ID="P"><output_port name="o"/></Action></TreeNodesModel>'
    with folder_of({"a.xml": groot(tree("Main", "<P/>"), model), "s.json": {"outputs": {"P": {"o": 1}}}}) as folder:
        folder.larch("run", "a.xml", "--scenario", "s.json")


def test_a_port_without_a_name_fits_a_node_of_larchs_own():
    brain = {"tree": {"editor": "groot", "root": {"RetryWithinTick": 4, "child": "Go"}}}
    with folder_of({"a.json": brain}) as folder:
        assert not folder.larch("convert", "a.json", "--infer-nodes", "--to", "larch", "-o", "b.json").stderr
        same(list(json.loads((folder.path / "b.json").read_text())["nodes"]), ["Go"])


def test_a_workspace_node_without_a_definition_may_write_any_port():
    scan = {"id": "1", "name": "Scan", "input": ["seen"], "output": ["found"]}
    files = {"a.json": {"name": "a", "version": "1.9.0", "root": scan},
             "top.json": {"include": ["a.json"], "tree": {"SubTree": "a"}}}
    with folder_of(files) as folder:
        same(folder.check("top.json", "--infer-nodes"), [])


main(globals())
