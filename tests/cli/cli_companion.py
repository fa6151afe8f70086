"""The brain that `larch convert` writes beside a file whose format holds no keys, defaults or timing."""
import json

from scratch import folder_of, same
from tap import SOURCE, main

OUTPUTS = {"groot": "wolf.xml", "behavior3": "wolf.json"}
WOLF = {
    "name": "wolf", "every_ms": 250, "main": "Hunt",
    "enums": {"Mood": ["calm", "angry"]},
    "keys": {"hp": {"type": "int", "default": 100}, "mood": "Mood"}, "defaults": {"mood": "angry"},
    "events": {"hit": {"damage": "int"}},
    "nodes": {"Howl": {"kind": "action", "ports": {"how": "Mood"}}},
    "trees": {"Hunt": {"Sequence": [{"Do": "hp := hp * 3"}, {"Howl": "{mood}"}]}, "Spare": "AlwaysFailure"},
    "on": {"hit": {"Do": "hp -= damage"}},
}
SCENARIO = {"ticks": [{}, {"send": {"event": "hit", "payload": {"damage": 3}}}, {}]}


def trace(folder, name):
    (folder.path / "scenario").write_text(json.dumps(SCENARIO))
    return folder.larch("run", name, "--scenario", "scenario", "--format", "jsonl").stdout


def read(folder, name):
    return json.loads((folder.path / name).read_text("utf-8"))


def test_it_includes_the_file_and_runs_alike():
    for target, name in OUTPUTS.items():
        with folder_of({"a.json": WOLF}) as folder:
            assert "'out/wolf.brain.json'" in folder.larch("convert", "a.json", "--to", target, "-o", f"out/{name}").stderr
            kept = read(folder, "out/wolf.brain.json")
            same([kept[member] for member in ("include", "name", "every_ms", "main")], [[name], "wolf", 250, "Hunt"])
            same(trace(folder, "out/wolf.brain.json"), trace(folder, "a.json"))


def test_a_variant_keeps_its_own_defaults():
    for target, name in OUTPUTS.items():
        with folder_of({"a.json": WOLF, "b.json": {"extends": "a.json", "defaults": {"hp": 900}}}) as folder:
            folder.larch("convert", "b.json", "--to", target, "-o", name)
            same(trace(folder, "wolf.brain.json"), trace(folder, "b.json"))


def test_a_brain_without_a_main_tree_stays_idle():
    for target, name in OUTPUTS.items():
        for trees in {}, {"Spare": {"Do": "hp := 0"}}:
            with folder_of({"a.json": WOLF | {"main": None, "trees": trees}}) as folder:
                folder.larch("convert", "a.json", "--to", target, "-o", name)
                same(trace(folder, "wolf.brain.json"), trace(folder, "a.json"))


def test_an_idle_brain_of_trees_alone_needs_none():
    brain = {"main": None, "trees": {"Spare": {"Do": "n := 1"}}, "on": {"add": {"Do": "n := 2"}}}
    for target, name in (OUTPUTS | {"b3-workspace": "wolf.json"}).items():
        with folder_of({"a.json": brain}) as folder:
            folder.larch("convert", "a.json", "--to", target, "-o", name)
            assert "wolf.brain.json" not in folder.names()
            same(json.loads(folder.larch("run", name, "--format=jsonl").stdout)["blackboard"], {"n": 2})


def test_it_replaces_only_an_earlier_companion_of_the_same_file():
    with folder_of({"wolf.brain.json": WOLF}) as folder:
        for _ in range(2):
            folder.larch("convert", "wolf.brain.json", "--to", "groot", "-o", "wolf.xml")
            same(folder.names(), ["wolf.brain.json", "wolf.xml", "wolf.xml.brain.json"])
        same(read(folder, "wolf.brain.json"), WOLF)
    with folder_of({"wolf.brain.json": WOLF, "wolf.xml.brain.json": "notes", "wolf.xml": "old"}) as folder:
        folder.larch("convert", "wolf.brain.json", "--to", "groot", "-o", "wolf.xml", status=1)
        same([(folder.path / name).read_text() for name in ("wolf.xml", "wolf.xml.brain.json")], ["old", "notes"])


def test_it_does_not_go_beside_a_stream():
    with folder_of({"a.json": WOLF}) as folder:
        (folder.path / "stream").symlink_to("/dev/null")
        assert "2 files" in folder.larch("convert", "a.json", "--to", "groot", "-o", "stream", status=1).stderr
        same(folder.names(), ["a.json", "stream"])


def test_the_stock_brains_convert():
    catalog = "--catalog", SOURCE / "trees/larch.json"
    for target, name in OUTPUTS.items():
        for brain in "guard", "monster", "route_walker", "summon":
            with folder_of({}) as folder:
                folder.larch("convert", SOURCE / f"trees/{brain}.json", "--to", target, "-o", name, *catalog)
                folder.larch("check", "wolf.brain.json", *catalog)


main(globals())
