"""The merge duel as a user runs it, and its files in trees/."""
import json
import shutil
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from recordings import check_unwritable, record_unchanged
from tap import BUILD, SOURCE, main, run

DUEL = BUILD / "samples/merge_duel"
TREES = SOURCE / "trees/merge_duel"


def events(*options):
    return [json.loads(line) for line in run(DUEL, "--events", "-", *options).stdout.splitlines()]


def actions(*options):
    return [event for event in events(*options) if event["event"] == "action"]


@contextmanager
def edited(file, edit):
    """Options for a copy of the trees in which one file's text is edited, or gone if `edit` is None."""
    with tempfile.TemporaryDirectory() as folder:
        path = shutil.copytree(TREES, Path(folder, TREES.name)) / file
        if edit:
            path.write_text(edit(path.read_text("utf-8")), "utf-8")
        else:
            path.unlink()
        yield "--trees", folder


def test_a_seed_always_gives_the_same_whole_game():
    first = events("--seed", 5)
    assert first == events("--seed", 5) != events("--seed", 6)
    assert first[-1]["event"] == "end"


def test_the_board_and_the_winner_are_shown():
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "events")
        screen = run(DUEL, "--seed", 3, "--random", 0, "--events", log).stdout
        assert json.loads(log.read_text("utf-8").splitlines()[-1])["winner"] == 1
    assert screen.count(" bag ") == 2 and "###" in screen and screen.endswith("Player 1 wins.\n")


def test_each_player_acts_once_a_second_at_most():
    moments = [(action["time_ms"], action["player"]) for action in actions("--seed", 2)]
    assert moments[:2] == [(2000, 0), (2000, 1)] and len(set(moments)) == len(moments)
    assert all(time % 1000 == 0 for time, _ in moments)


def test_reordering_rows_changes_play():
    def refresh_first(text):
        merge, refresh = '<SubTree ID="MergePair" _autoremap', '<SubTree ID="RefreshBag" _autoremap'
        return text.replace(merge, "\0").replace(refresh, merge).replace("\0", refresh)

    assert actions()[0]["action"] != "refresh"
    with edited("planner.xml", refresh_first) as options:
        assert actions(*options)[0]["action"] == "refresh"


def test_each_missing_table_is_reported():
    for table in sorted(TREES.glob("tables/*.json")):
        with edited(f"tables/{table.name}", None) as options:
            errors = run(DUEL, *options, status=1).stderr.splitlines()
        assert len(errors) == 1 and table.name in errors[0], errors


def test_bad_tables_are_reported_with_their_place():
    for file, change, message in [
        ("ranks", lambda t: t["ranks"][1].update(dig_weights=[0, 0, 0]), "ranks[1].dig_weights: the weights are all 0"),
        ("ranks", lambda t: t["ranks"][0].update(policy_weights=[1]), "ranks[0].policy_weights"),
        ("pieces", lambda t: t["pieces"][2].update(quality=5), "pieces[2].quality"),
        ("pieces", lambda t: t["pieces"].pop(), "no piece is a shovel"),
        ("level", lambda t: t["map"].append("?"), "expected rows of one length"),
        ("level", lambda t: t.update(entrance=1), "no path leads from the entrance"),
        ("level", lambda t: t.update(map=["==.==", "....."]), "map[0]: the path forks or breaks"),
        ("level", lambda t: t.update(map=["===..", ".=..."]), "map[0]: the path forks or breaks"),
        ("buffs", lambda t: t["Fire"].pop("amount"), "Fire: 'amount' is missing"),
        ("buffs", lambda t: t["Promote"].update(amount=2), "Promote.amount: this key has no meaning here"),
        ("buffs", lambda t: t.update(Frost={"weight": 10}), "Frost: this key has no meaning here"),
        ("level", lambda t: t.update(peaches=0), "too few peaches for a first bag"),
    ]:
        def edit(text):
            table = json.loads(text)
            change(table)
            return json.dumps(table)

        with edited(f"tables/{file}.json", edit) as options:
            errors = run(DUEL, *options, status=1).stderr
            assert f"{file}.json" in errors and message in errors, errors


def test_the_catalog_matches_the_definitions():
    saved = (TREES / "larch.json").read_text("utf-8")
    assert saved == run(DUEL, "--catalog").stdout, "larch.json is stale: save merge_duel --catalog over it"


def test_the_trees_pass_the_strict_check_and_their_scenarios():
    run(BUILD / "larch", "check", "--strict", TREES)
    run(BUILD / "larch", "test", TREES, "--min-coverage", 100)


def test_the_trees_carry_their_groot_models():
    run(sys.executable, SOURCE / "trees/refresh_models.py", "--check", BUILD / "larch", TREES)


def test_a_recording_has_both_camps_with_their_boards_pieces_and_monsters():
    log, recording = record_unchanged(DUEL, "--seed", 7, "--random", 1)
    names = {f"player {player} {brain}" for player in (0, 1) for brain in ("camp", "reflexes", "planner")}
    assert recording.title == "Merge duel" and set(recording.unit_names.values()) == names - {"player 1 planner"}
    assert [s["label"] for s in recording.shapes("area") if s["label"]] == ["gate", "gate"]
    assert len(recording.all("map")[-1]["shapes"]) < len(recording.all("map")[0]["shapes"])  # tiles were dug

    figures, paths = recording.all("figure"), recording.paths()
    assert [recording.unit_names[f["unit"]] for f in figures if f["unit"]] == ["player 0 planner"]
    monsters = {int(f["id"]) for f in figures if f["name"].startswith("monster ")}
    assert len(monsters - set(recording.last_figures())) == sum(e["event"] in ("kill", "breach", "blocked") for e in log)
    lane = {(s["x"] + 0.5, s["y"] + 0.5) for s in recording.shapes("area")}
    assert all(set(paths[id]) <= lane for id in monsters) and max(len(paths[id]) for id in monsters) == len(lane) / 2
    assert len(paths) > len(monsters) + 10 and recording.keeps_figures_on_the_map()


def test_an_unwritable_recording_is_an_error():
    check_unwritable(DUEL)


main(globals())
