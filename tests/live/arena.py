"""`arena --live`."""
import contextlib
import re
import shutil
import signal
import tempfile
from pathlib import Path

from rig import Tab, of_kind, running, until
from tap import BUILD, SOURCE, main, run

ARENA = BUILD / "samples/arena"


def open_tab(process):
    return Tab(next(line for line in process.stdout if line.startswith("http://")).strip()).attach()


@contextlib.contextmanager
def live_arena(*arguments):
    with running([ARENA, "--live", *arguments], lambda process: process.send_signal(signal.SIGINT)) as process:
        tab = open_tab(process)
        tab.do("watch", unit=tab.units()[0], on=True)
        yield tab, tab.units()[0]


def test_it_shows_its_map_and_pauses_at_a_breakpoint():
    with live_arena() as (tab, wolf):
        assert re.fullmatch(r"wolf \d+", tab.status["units"][0]["name"]) and of_kind(tab.lines, "map")[0]["shapes"]
        until(lambda: tab.poll() and any(each["cause"] == "tick" for each in of_kind(tab.lines, "run")))
        first_node = next(each for each in of_kind(tab.lines, "run") if each["cause"] == "tick")["trace"][1]
        tab.do("break", brain=tab.brain()["brain"], node=first_node, unit=wolf, pause=True, on=True)
        frame = until(lambda: tab.poll()["paused"] and tab.status["frame"])

        late = Tab(f"http://{tab.host}:{tab.port}/?token={tab.token}").attach()
        until(lambda: late.poll() and any(figure["unit"] == wolf for figure in of_kind(late.lines, "figure")))
        assert late.status["frame"] == frame
        tab.do("step", unit=wolf)
        until(lambda: tab.poll()["paused"] and tab.status["frame"] > frame)
        assert len(of_kind(tab.lines, "hit")) == 2


def test_reload_takes_edited_trees_and_tells_of_mistakes():
    with tempfile.TemporaryDirectory() as folder:
        trees = Path(shutil.copytree(SOURCE / "trees", Path(folder, "trees")))
        with live_arena("--trees", trees) as (tab, _):
            tab.do("pause")  # so that the arena does not look at its files by itself
            brain, before = trees / "monster.json", tab.brain()["brain"]
            sound = brain.read_text()
            brain.write_text(sound + "]")
            for _ in range(2):
                tab.post({"do": "reload"})
                notices = of_kind(tab.settle(), "notice")
                assert "monster.json" in notices[0]["text"] and notices[-1]["error"], notices
            brain.write_text(sound + "\n")
            tab.do("reload")
            assert of_kind(tab.lines, "unit")[-1]["brain"] != before


def test_watching_changes_nothing_in_the_game():
    with tempfile.TemporaryDirectory() as folder:
        plain, watched = Path(folder, "plain"), Path(folder, "watched")
        with running([ARENA, "--live", "--speed", 10, "--save", watched], lambda _: None) as process:
            tab = open_tab(process)
            for unit in tab.units():
                tab.post({"do": "watch", "unit": unit, "on": True})
            until(lambda: tab.poll() and len(of_kind(tab.lines, "run")) > 500)
            tab.do("pause")
            process.send_signal(signal.SIGINT)
        run(ARENA, "--frames", tab.status["frame"], "--save", plain)
        assert plain.read_bytes() == watched.read_bytes()


def test_its_port_must_be_free_and_needs_live():
    assert "needs --live" in run(ARENA, "--port", 8123, status=2).stderr
    with live_arena() as (tab, _):
        assert "cannot start" in run(ARENA, "--live", "--port", tab.port, status=1).stderr
    assert f"http://127.0.0.1:{tab.port}/?token=" in run(ARENA, "--live", "--port", tab.port, "--frames", 2).stdout


main(globals())
