"""The crowd sample, run from the top of the checkout."""
import functools
import re
import tempfile
from pathlib import Path

from recordings import check_unwritable, record
from tap import BUILD, SOURCE, main, run

TREE = (SOURCE / "samples/crowd.xml").read_text("utf-8")


def crowd(*arguments, status=0):
    return run(BUILD / "samples/crowd", *arguments, status=status, cwd=SOURCE)


def crowd_with_tree(text, *arguments, status=0):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "edited.xml")
        path.write_text(text, "utf-8")
        return crowd("--tree", path, *arguments, status=status)


@functools.cache
def default_output():
    done = crowd()
    assert done.stderr == ""
    return done.stdout


def census(output):
    """Rows of patrol, chase, attack, flee, return and blows."""
    return [[int(count) for count in row.split()] for row in re.findall(r"^ *[\d.]+ s((?: +\d+){6})$", output, re.M)]


def decisions(output):
    return re.findall(r" m  (\w+) +(.*) \(line (\d+)\)$", output, re.M)


def test_every_monster_is_counted_and_every_activity_occurs():
    rows = census(default_output())
    assert [sum(row[:5]) for row in rows] == [10_000] * 10, rows
    assert all(rows[-1]), rows


def test_the_watched_monster_goes_through_the_whole_story():
    story = " ".join(activity for activity, _, _ in decisions(default_output()))
    assert re.fullmatch(r"patrol (chase attack )+flee return patrol", story), story


def test_each_reason_is_on_its_line_of_the_tree():
    found = decisions(default_output())
    assert found
    for _, reason, line in found:
        assert f'name="{reason}"' in TREE.splitlines()[int(line) - 1], (reason, line)


def test_each_monster_ticks_every_15_frames():
    assert re.match(r"2400000 ticks in 3600 frames: \d+ ns a tick", default_output().splitlines()[-1])


def test_all_but_the_timing_repeats():
    assert crowd().stdout.splitlines()[:-1] == default_output().splitlines()[:-1]


def test_an_edited_tree_changes_the_behaviour():
    fearless = crowd_with_tree(TREE.replace("hp &lt; 30", "false"), "--seconds", 20)
    *_, attacking, fleeing, _, _ = census(fearless.stdout)[-1]
    assert attacking and not fleeing, fearless.stdout


def test_a_broken_tree_is_reported_with_its_place():
    done = crowd_with_tree(TREE.replace("<Chase ", "<Chose "), status=1)
    assert re.search(r"edited\.xml:\d+:\d+: .*Chose", done.stderr) and done.stdout == "", done


def test_help_and_wrong_usage():
    assert "--watch N" in crowd("--help").stdout
    for arguments in ["--fast"], ["--watch"], ["--watch", "10000"], ["--seconds", "0"], ["--seconds", "1x"]:
        assert f"'{arguments[0]}'" in crowd(*arguments, status=2).stderr


def test_a_recording_has_the_watched_monster_its_neighbours_and_the_hero():
    done, recording = record(BUILD / "samples/crowd", cwd=SOURCE)
    assert done.stdout.splitlines()[:-1] == default_output().splitlines()[:-1]
    names = {f"monster {2420 + across + down}" for across in (-1, 0, 1) for down in (-100, 0, 100)}
    assert set(recording.unit_names.values()) == names
    assert {figure["name"] for figure in recording.all("figure")} == names | {"hero"}
    assert all(len(set(path)) > 10 for path in recording.paths().values()) and recording.keeps_figures_on_the_map()
    _, corner = record(BUILD / "samples/crowd", "--watch", 0, "--seconds", 1, cwd=SOURCE)
    assert set(corner.unit_names.values()) == {"monster 0", "monster 1", "monster 100", "monster 101"}


def test_an_unwritable_recording_is_an_error():
    check_unwritable(BUILD / "samples/crowd", "--seconds", 1, cwd=SOURCE)


main(globals())
