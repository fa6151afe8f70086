"""The stream, with browsers that are several, slow or gone."""
import contextlib
from concurrent.futures import ThreadPoolExecutor

from rig import Tab, attached, of_kind, started, until
from tap import main


def ticks_seen(tab):
    changes = (run["set"] for run in of_kind(tab.lines, "run"))
    return [dict(zip(each[::2], each[1::2]))[tab.key("ticks")] for each in changes]


def assert_whole(tab):
    """The tab has all that it needs to show the first unit."""
    assert tab.lines[0] == {"is": "recording", "version": 1, "title": "Orcs"} and len(of_kind(tab.lines, "recording")) == 1
    assert of_kind(tab.lines, "map")[0]["width"] == 40 and tab.value("0.1", "hp") == 100
    assert of_kind(tab.lines, "unit")[-1]["brain"] == tab.brain()["brain"]


def test_a_second_tab_starts_afresh_and_the_first_carries_on():
    with attached() as (game, first):
        game.edit("hp < 20", "hp < 30")
        first.do("reload")
        game("step", 4)
        second = Tab(game.url).attach()
        game("step", 4)
        for tab in first, second:
            tab.settle()
            assert_whole(tab)
        assert first.brain() == second.brain() and first.brain()["brain"] == 1
        assert (ticks_seen(first), ticks_seen(second)) == ([1, 2, 3, 4], [3, 4]) and first.fresh_starts == 1


def test_tabs_that_poll_side_by_side_each_get_every_run():
    def follow(tab):
        until(lambda: tab.poll() and ticks_seen(tab)[-1:] == [300])
        return ticks_seen(tab)

    with attached() as (game, first), ThreadPoolExecutor(3) as pool:
        seen = pool.map(follow, [first, Tab(game.url).attach(), Tab(game.url).attach()])
        for _ in range(12):
            game("step", 50)
            Tab(game.url).attach()
        assert list(seen) == [list(range(1, 301))] * 3


def test_a_poll_whose_answer_was_lost_can_be_repeated():
    with attached() as (game, tab):
        place = tab.since
        game("step", 4)
        runs = of_kind(tab.settle(), "run")
        tab.since = place
        assert of_kind(tab.settle(), "run") == runs and len(runs) == 2 and tab.fresh_starts == 1


def test_an_unknown_session_or_place_starts_afresh():
    with attached() as (game, tab):
        tab.session += 5
        assert_whole(tab.attach())
        tab.since += 1000
        assert_whole(tab.attach())


def test_a_poll_is_answered_while_the_game_is_stalled():
    with started() as game:
        game("freeze", 1)
        tab = Tab(game.url)
        assert not tab.poll()["fresh"] and tab.status["units"] == tab.lines == [] and tab.session == 0
        game("freeze", 0)
        assert len(tab.attach().units()) == 3


def test_when_nobody_keeps_up_the_stream_starts_afresh():
    with attached() as (game, tab):
        tab.do("break", **tab.place_of("flee"), unit=None, pause=False, on=True)
        game("step", 400000)
        until(lambda: tab.poll() and tab.fresh_starts > 1 and tab.value("0.1", "ticks") == 200000)
        assert_whole(tab)
        assert len(tab.status["breakpoints"]) == 1
        game("step", 2)
        tab.settle()
        assert ticks_seen(tab)[-1] == 200001


def test_a_slow_tab_starts_afresh_and_a_quick_one_does_not():
    with attached() as (game, quick):
        slow = Tab(game.url).attach()
        for _ in range(12):
            game("step", 20000)
            assert len(of_kind(quick.settle(), "run")) == 10000
            quick.lines.clear()
        assert_whole(slow.attach())
        assert slow.value("0.1", "ticks") == 120000 and not quick.settle() and quick.fresh_starts == 1


def test_figures_are_sent_only_while_there_is_a_browser_and_again_to_a_new_one():
    with started() as game:
        game("figures", 5)
        first = Tab(game.url).attach()
        game("figures", 2)
        assert [line["is"] for line in first.settle() if line["is"] != "frame"] == ["figure"] * 2
        game("figures", 2)
        assert of_kind(first.settle(), "moves") == [{"is": "moves", "to": ["0", 3, 0, "1", 3, 1], "gone": []}]
        second = Tab(game.url).attach()
        game("figures", 2)
        assert [figure["x"] for figure in of_kind(second.settle(), "figure")] == [4, 4]


def test_when_the_browser_vanishes_everything_is_let_go():
    with attached(patience_ms=2000) as (game, tab):
        tab.do("break", **tab.place_of("idle"), unit=None, pause=True, on=True)
        tab.do("find", text="1")
        tab.do("hold", unit="1.1")
        tab.do("pause")
        until(lambda: not game("browser"))
        assert game("step", 10) == 10 and game.ticks() == [5, 5, 5]
        tab.attach()
        assert len(tab.units()) == 3 and not tab.units("watched") and not tab.status["breakpoints"]
        assert "let go" in of_kind(tab.lines, "notice")[0]["text"] and not tab.status["paused"]


def test_clients_that_stall_or_hang_up_keep_nobody_waiting():
    with attached() as (game, tab), contextlib.ExitStack() as stalled:
        poll = tab.head_of("GET", f"/poll?session={tab.session}&since={tab.since}") + "\r\n"
        for first_bytes in ["", "GET /po", poll, tab.head_of("POST", "/command") + "Content-Length: 50\r\n\r\n{"] * 4:
            stalled.enter_context(tab.connect(first_bytes))
            tab.connect(first_bytes).close()
        assert game("step", 20000) == 20000
        tab.settle()
        assert ticks_seen(tab) == list(range(1, 10001))


def test_stopping_ends_polls_and_frees_the_port():
    with attached() as (game, tab):
        poll = tab.head_of("GET", f"/poll?session={tab.session}&since={tab.since}") + "\r\n"
        with tab.connect(poll) as waiting, tab.connect("GET /po"):
            assert tab.request("GET", "/other").status == 404
            game("stop")
            while waiting.recv(65536):
                pass
        with started(port=tab.port, more=[tab.token]):
            assert tab.attach().fresh_starts == 2 and not tab.units("watched")


main(globals())
