"""Hex tactics as a program, and the files in trees/hex_tactics."""
import contextlib
import json
import shutil
import sys
import tempfile
from pathlib import Path

from recordings import check_unwritable, record_unchanged
from tap import BUILD, SOURCE, main, run

GAME = BUILD / "samples/hex_tactics"
LARCH = BUILD / "larch"
TREES = SOURCE / "trees/hex_tactics"


def events(*arguments):
    return [json.loads(line) for line in run(GAME, "--events", "-", *arguments).stdout.splitlines()]


@contextlib.contextmanager
def edited(name, old, new):
    """A trees folder in which one file has `new` for the first `old`."""
    with tempfile.TemporaryDirectory() as folder:
        file = shutil.copytree(TREES, Path(folder, "hex_tactics")) / name
        text = file.read_text("utf-8")
        assert old in text, old
        file.write_text(text.replace(old, new, 1), "utf-8")
        yield folder


def test_a_whole_game_is_drawn_and_written_as_json_lines():
    with tempfile.TemporaryDirectory() as folder:
        done = run(GAME, "--seed", 3, "--events", "events.jsonl", cwd=folder)
        log = [json.loads(line) for line in Path(folder, "events.jsonl").read_text("utf-8").splitlines()]
    assert {event["event"] for event in log} == {"deploy", "turn", "move", "strike", "death", "end"}
    winner = log[-1]["winner"]
    assert done.stdout.endswith(f"The {winner} wins.\n" if winner else "It is a draw.\n")
    assert "&" in done.stdout and done.stderr == ""


def test_one_seed_always_gives_the_same_events():
    assert events("--seed", 5) == events("--seed", 5) != events("--seed", 6)


def test_the_work_budget_does_not_change_play():
    with edited("commander.json", '"default": 200', '"default": 1') as trees:
        assert events("--trees", trees) == events()


def test_judging_a_plan_may_take_more_than_one_tick():
    judge = '<Sequence name="Keep the best">'
    with edited("commander.xml", judge, judge + '<Repeat num_cycles="2"><AlwaysSuccess/></Repeat>') as trees:
        assert events("--trees", trees) == events()


def test_reordering_rows_changes_play_with_no_rebuild():
    def rows(*names):
        return "\n          ".join(f'<SubTree ID="{name}" _autoremap="true"/>' for name in names)

    def strikes(*arguments):
        return [event for event in events(*arguments) if event["event"] == "strike"]

    with edited("commander.xml", rows("Attack", "Rest", "Advance"), rows("Advance", "Attack", "Rest")) as trees:
        assert strikes() and not strikes("--trees", trees)


def test_a_bad_file_is_reported_with_its_place_and_cause():
    for name, old, new, message in [
        ("troops.json", '"hp": 28', '"hp": 0', "troops.json: troops[1].hp: expected a whole number from 1 to 99"),
        ("troops.json", '"blows": 3, ', "", "troops.json: troops[0].weapons[0]: 'blows' is missing"),
        ("troops.json", '"hp": 38,', '"hp": 38,,', "troops.json:3: this is not valid JSON"),
        ("troops.json", "archer", "лучник", "troops[1]: the name must begin with a letter from a to z"),
        ("troops.json", "attack_weight", "attack_wieght", "weapons[2].attack_wieght: this key has no meaning here"),
        ("troops.json", '"hp": 38,', '"hp": 38, "hp": 50,', "troops[0].hp: this key is given twice"),
        ("battlefield.json", '"symbol": "^"', '"symbol": "&"', "terrains[2]: terrains[1] already has the symbol '&'"),
        ("battlefield.json", "& & . ~", "& ? . ~", "battlefield.json: map[0]: no terrain has the symbol '?'"),
        ("battlefield.json", "# . . . ~", "# ~", "map[1]: expected 12 hexes as in the first row, found 9"),
        ("commander.json", '"default": 200', '"default": 0', "work must be 1 or more"),
        ("commander.xml", "<OrderStrike ", "<OrderStrik ", "commander.xml:"),
    ]:
        with edited(name, old, new) as trees:
            assert message in run(GAME, "--trees", trees, status=1).stderr, message


def test_a_turn_that_never_ends_is_reported():
    for old, new in [
        ('<OrderStrike strike="{strike}"/>', "<AlwaysFailure/>"),
        ('<SubTree ID="Attack" _autoremap="true"/>', "<AlwaysSuccess/>"),
    ]:
        with edited("commander.xml", old, new) as trees:
            assert "commander.json: the turn does not end" in run(GAME, "--trees", trees, status=1).stderr


def test_a_missing_table_is_reported():
    with tempfile.TemporaryDirectory() as trees:
        assert "troops.json: cannot read the table" in run(GAME, "--trees", trees, status=1).stderr


def test_wrong_usage_exits_with_2():
    assert "'--sed' is no option" in run(GAME, "--sed", status=2).stderr
    assert "'--seed' needs a whole number" in run(GAME, "--seed", "x", status=2).stderr


def test_the_catalog_matches_the_c_definitions():
    assert run(GAME, "--catalog").stdout == (TREES / "larch.json").read_text("utf-8")


def test_the_editors_models_match_the_catalog():
    run(sys.executable, SOURCE / "trees/refresh_models.py", "--check", LARCH, TREES)


def test_the_brain_passes_the_strict_check_and_its_scenarios():
    run(LARCH, "check", "--strict", TREES / "commander.json")
    run(LARCH, "test", TREES, "--min-coverage", 100)


def test_a_recording_has_the_commanders_the_battlefield_and_the_troops():
    log, recording = record_unchanged(GAME, "--seed", 7)
    assert recording.title == "Hex tactics"
    assert sorted(recording.unit_names.values()) == ["east commander", "west commander"]
    assert len(set(recording.frames)) > len(recording.all("run")) > 10

    field = json.loads((TREES / "battlefield.json").read_text("utf-8"))
    labels = {t["symbol"]: t["description"] for t in field["terrains"][1:]}
    assert [s["label"] for s in recording.shapes("spot")] == [labels.get(c, "") for c in " ".join(field["map"]).split()]

    troops = {e["troop"]: f"{e['kind']} {e['troop']}" for e in log if e["event"] == "deploy"}
    assert {int(f["id"]): f["name"] for f in recording.all("figure") if not f["unit"]} == troops
    assert {id for id, path in recording.paths().items() if len(path) > 1} == {e["troop"] for e in log if e["event"] == "move"}
    assert set(troops) - set(recording.last_figures()) == {e["troop"] for e in log if e["event"] == "death"}
    assert recording.keeps_figures_on_the_map()


def test_an_unwritable_recording_is_an_error():
    check_unwritable(GAME)


main(globals())
