"""The card_table program and its files, as a user meets them."""
import contextlib
import json
import shutil
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from recordings import check_unwritable, record_unchanged
from tap import BUILD, SOURCE, main, run

STOCK = SOURCE / "trees/card_table"
PROGRAM = BUILD / "samples/card_table"
QUESTIONS = json.loads((STOCK / "larch.json").read_text("utf-8"))["questions"]


def play(seed, *more):
    return [json.loads(line) for line in run(PROGRAM, "--seed", seed, "--events", "-", *more).stdout.splitlines()]


@contextlib.contextmanager
def copy_of_stock():
    with tempfile.TemporaryDirectory() as trees:
        yield Path(shutil.copytree(STOCK, Path(trees, "card_table")))


def cast_only(folder, sheet):
    """Adds a character and gives it every seat."""
    brain = {"include": ["../player.json"], "main": "ReadTheTable", **sheet}
    (folder / "characters/lookout.json").write_text(json.dumps(brain), "utf-8")
    box = json.loads((folder / "box.json").read_text("utf-8"))
    (folder / "box.json").write_text(json.dumps({**box, "cast": ["lookout"] * 5}), "utf-8")


def test_a_seed_always_gives_the_same_whole_game():
    events = play(1)
    assert all("event" in event for event in events) and events[-1]["event"] == "end"
    assert events == play(1) != play(2)


def test_the_table_is_drawn():
    picture = run(PROGRAM, "--random", 2).stdout
    assert picture.count("MUTINEER") == 2 and " win" in picture, picture


def test_games_ask_all_twelve_questions():
    asked = {event["kind"] for seed in (1, 2, 3) for event in play(seed) if event["event"] == "question"}
    assert asked == set(QUESTIONS) and len(asked) == 12, set(QUESTIONS) - asked


def test_the_readme_lists_the_topics_that_games_ask():
    rows = (SOURCE / "samples/card_table/README.md").read_text("utf-8").split("| question | topics |")[1].splitlines()
    listed = {(names[0], topic) for row in rows for names in [row.split("`")[1::2]] for topic in names[1:]}
    games = [play(seed) for seed in range(1, 21)]
    assert listed == {(event["kind"], event["topic"]) for game in games for event in game if "topic" in event}


def test_the_catalog_matches_the_c_definitions():
    assert run(PROGRAM, "--catalog").stdout == (STOCK / "larch.json").read_text("utf-8"), "run ./dev docs"


def test_the_brains_pass_the_strict_check_and_their_scenarios():
    run(BUILD / "larch", "check", "--strict", STOCK)
    run(BUILD / "larch", "test", STOCK / "scenarios", "--min-coverage", 80)


def test_reordering_rows_changes_play():
    with copy_of_stock() as folder:
        file = ElementTree.parse(folder / "player.xml")
        file.write(folder / "player.xml")
        assert play(1, "--trees", folder.parent) == play(1)
        rows = file.find("BehaviorTree[@ID='WeighEnmity']/Fallback")
        rows[:] = reversed(rows)
        file.write(folder / "player.xml")
        assert play(1, "--trees", folder.parent) != play(1)


def test_a_new_character_needs_only_a_data_file():
    with copy_of_stock() as folder:
        cast_only(folder, {
            "defaults": {"skills": ["NIGHT_WATCH"], "conversions": [{"suit": "BELLS", "as": "PLUNDER"}]},
            "answers": {"invoke_skill": {"topics": {"night_watch": {"constant": {"invoke": True}}}}}})
        events = play(1, "--trees", folder.parent)
    assert {event["by"] for event in events if event.get("topic") == "night_watch"} == {"topic_constant"}
    assert {event["card"] for event in events if event.get("converted")} == {"PLUNDER"}


def test_mistakes_in_a_character_are_reported():
    for sheet, complaint in [
        ({"answers": {"use_card": {"default": {"constant": {"pick": 999}}}}}, "no legal answer to use_card"),
        ({"defaults": {"max_life": 0}}, "max_life above 0"),
        ({"defaults": {"conversions": [{"suit": "BELLS"}]}}, "`as` in each conversion"),
        ({"defaults": {"skills": ["FLYING"]}}, "FLYING"),
    ]:
        with copy_of_stock() as folder:
            cast_only(folder, sheet)
            stderr = run(PROGRAM, "--trees", folder.parent, status=1).stderr
        assert complaint in stderr and "lookout.json" in stderr, stderr


def test_a_deck_holds_only_printed_cards():
    for kind, complaint in [("ANY_KIND", "is not one of: STRIKE"), ("MEND", "only a skill makes a MEND")]:
        with copy_of_stock() as folder:
            box = folder / "box.json"
            box.write_text(box.read_text("utf-8").replace("FLARE", kind), "utf-8")
            stderr = run(PROGRAM, "--trees", folder.parent, status=1).stderr
        assert "box.json: deck[9]" in stderr and complaint in stderr, stderr


def test_a_missing_box_is_reported():
    with tempfile.TemporaryDirectory() as empty:
        assert "box.json" in run(PROGRAM, "--trees", empty, status=1).stderr


def test_a_recording_has_each_seat_and_each_question():
    log, recording = record_unchanged(PROGRAM, "--seed", 7)
    seats = [f"seat {e['player']}: {e['character']}, {e['role']}" for e in log if e["event"] == "seat"]
    assert recording.title == "The card table" and list(recording.unit_names.values()) == seats
    asked = [(seats[e["player"]], f"{e['kind']}/{e['topic']}") for e in log if e["event"] == "question"]
    assert [(recording.unit_names[r["unit"]], r["name"]) for r in recording.all("run") if r["cause"] == "question"] == asked
    assert recording.frames[-1] == len(asked)


def test_an_unwritable_recording_is_an_error():
    check_unwritable(PROGRAM)


main(globals())
