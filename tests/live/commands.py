"""What each command does to a game."""
from rig import attached, of_kind, started, until
from tap import main


def test_only_watched_units_are_sent():
    with attached() as (game, tab):
        assert tab.units() == ["0.1", "1.1", "2.1"] and tab.units("watched") == ["0.1"] and tab.status["can_reload"]
        assert [(unit["name"], unit["brain"]) for unit in tab.status["units"][1:]] == [
            ("Orc 1", "orc"), ('</script>"狼"\n2', "orc")]
        game("step", 6)
        assert [run["unit"] for run in of_kind(tab.settle(), "run")] == ["0.1"] * 3
        assert (tab.status["frame"], tab.status["time"], tab.value("0.1", "ticks")) == (6, 60000, 3)
        [gone] = of_kind(tab.do("watch", unit="0.1", on=False), "gone")
        game("step", 6)
        assert not gone["despawned"] and not of_kind(tab.settle(), "run") and not tab.units("watched")


def test_watching_pausing_and_stepping_leave_the_hash_alone():
    with started(units=200, patience_ms=0) as plain, attached(units=200) as (game, tab):
        for unit in tab.units()[::17]:
            tab.do("watch", unit=unit, on=True)
        played = game("step", 20)
        tab.do("break", **tab.place_of("idle"), unit="0.1", pause=True, on=True)
        played += game("step", 20)
        tab.do("step", unit="0.1")
        played += game("step", 20)
        assert 20 < played < 25 and tab.settle() and tab.status["paused"]
        assert plain("step", played) == played and plain("hash") == game("hash")


def test_find_narrows_a_crowd_by_name_brain_or_handle():
    with attached(units=30000) as (game, tab):
        assert tab.status["unit_count"] == 30000 and len(tab.units()) == 500
        for text, found in ("oRC 2999", [2999, *range(29990, 30000)]), ("狼", [2]), ("12345.1", [12345]), ("elf", []):
            tab.do("find", text=text)
            until(lambda: tab.poll() and tab.units() == [f"{index}.1" for index in found])
        tab.do("watch", unit="29999.1", on=True)
        tab.do("find", text="orc")
        assert tab.units() == [f"{index}.1" for index in (*range(499), 29999)]


def test_a_breakpoint_holds_its_unit_after_the_run_and_the_others_go_on():
    with attached() as (game, tab):
        flee = tab.place_of("flee")
        tab.do("break", **flee, unit="1.1", pause=False, on=True)
        assert tab.status["breakpoints"] == [{**flee, "unit": "1.1", "pause": False}]
        for unit in "0.1", "1.1":
            assert game("step", 2) == 2 and not of_kind(tab.settle(), "hit")
            tab.do("set", unit=unit, key=tab.key("hp"), value=5)
        assert game("step", 10) == 10 and game.ticks() == [7, 3, 7]
        lines = tab.settle()
        [hit] = of_kind(lines, "hit")
        before = lines[lines.index(hit) - 1]
        assert hit == {"is": "hit", "unit": "1.1", **flee} and (before["is"], before["unit"]) == ("run", "1.1")
        assert tab.units("held") == ["1.1"] and not tab.status["paused"]
        assert of_kind(lines, "unit")[-1]["state"] == "held"

        tab.do("break", **flee, unit="1.1", pause=False, on=False)
        tab.do("continue")
        game("step", 10)
        assert game("ticks", 1) >= 8 and not tab.status["breakpoints"] and not tab.units("held")


def test_a_breakpoint_for_any_unit_takes_the_watched_ones():
    with attached() as (game, tab):
        tab.do("watch", unit="2.1", on=True)
        for _ in range(2):
            tab.do("break", **tab.place_of("idle"), unit=None, pause=False, on=True)
        game("step", 10)
        assert sorted(hit["unit"] for hit in of_kind(tab.settle(), "hit")) == tab.units("held") == ["0.1", "2.1"]
        assert game.ticks() == [1, 5, 1] and len(tab.status["breakpoints"]) == 1


def test_a_breakpoint_can_pause_the_game_and_a_step_pauses_it_again():
    with attached() as (game, tab):
        place = tab.place_of("count")
        tab.do("break", **place, unit=None, pause=True, on=True)
        assert game("step", 10) <= 2 and game("step", 10) == 0 and game("ticks", 0) == 1
        tab.do("break", **place, unit=None, on=False)
        assert tab.status["paused"] and not tab.units("held")
        tab.do("step", unit="0.1")
        assert game("step", 10) == 2 and game("ticks", 0) == 2
        tab.do("continue")
        assert game("step", 10) == 10
        tab.do("pause")
        assert game("step", 10) == 0 and tab.status["paused"]


def test_a_held_unit_steps_one_tick_at_a_time():
    with attached() as (game, tab):
        for unit in "0.1", "1.1":
            tab.do("hold", unit=unit)
        for steps in range(3):
            assert game("step", 10) == 10 and game.ticks() == [0, steps, 5 * steps + 5]
            tab.settle()
            assert tab.units("held") == ["0.1", "1.1"]
            tab.do("step", unit="1.1")
        tab.do("continue", unit="1.1")
        game("step", 10)
        assert game("ticks", 0) == 0 and game("ticks", 1) >= 7
        tab.do("watch", unit="0.1", on=False)
        game("step", 2)
        assert game("ticks", 0) > 0


def test_each_type_can_be_set_even_while_paused():
    values = {
        "awake": [False], "ticks": [-2 ** 31, 2 ** 31 - 1], "hp": [0.1, -3, "inf", "nan"], "motto": ['<b>"狼"\n', "", "inf"],
        "mood": ["ANGRY"], "home": [[1, 2.5, -3], None], "foe": [str(2 ** 64 - 1), None], "handle": ["7"],
        "alarm": [2 ** 60 + 1],
    }
    with attached() as (game, tab):
        tab.do("pause")
        for name in values:
            for value in values[name]:
                tab.do("set", unit="0.1", key=tab.key(name), value=value)
                assert tab.value("0.1", name) == value, name
        tab.do("set", unit="0.1", key=tab.key("mood"), value=0)
        assert tab.value("0.1", "mood") == "CALM" and game.ticks() == [2 ** 31 - 1, 0, 0]


def test_a_key_of_another_brain_is_not_set():
    with attached() as (game, tab):
        tab.do("set", unit="0.1", brain=tab.brain()["brain"], key=tab.key("ticks"), value=7)
        edit = {"do": "set", "unit": "0.1", "key": tab.key("ticks"), "value": 9}
        assert "swapped or reloaded" in tab.refusal({**edit, "brain": tab.brain()["brain"] + 1})
        assert "must be a number" in tab.refusal({**edit, "brain": "0"})
        assert game.ticks() == [7, 0, 0]


def test_setting_counts_as_a_write_even_of_a_subtrees_own_key():
    with attached() as (game, tab):
        assert tab.brain()["keys"][tab.key("secret")]["node"] is not None
        game("step", 4)
        for name, counter in ("hp", "news"), ("secret", "whispers"):
            tab.settle()
            before = tab.value("0.1", counter)
            tab.do("set", unit="0.1", key=tab.key(name), value=tab.value("0.1", name))
            game("step", 6)
            tab.settle()
            assert tab.value("0.1", counter) == before + 1, name


def test_a_bad_value_is_a_notice_and_changes_nothing():
    values = {
        "awake": [1, "true", None], "ticks": [1.5, 2 ** 31, "1", [1], None], "hp": ["1", 1e39, True, {}], "motto": [1],
        "mood": ["SAD", 7, 0.5], "home": [[1, 2], [1, 2, "x"], 3], "foe": ["-1", str(2 ** 64), "", 1.5],
        "alarm": ["soon", 2 ** 63], "bag": [[1]], "card": [[1], None],
    }
    with attached() as (game, tab):
        before = game("hash")
        for name in values:
            for value in values[name]:
                assert name in tab.refusal({"do": "set", "unit": "0.1", "key": tab.key(name), "value": value})
        assert game("hash") == before and game("faults") == 0


def test_a_bad_command_is_a_notice():
    with attached() as (game, tab):
        idle = {"do": "break", **tab.place_of("idle")}
        game("despawn", 1)
        game("disable", 2)
        for command, reason in [
            ([], "`do`"), ({"do": 1}, "`do`"), ({"do": "%n%s"}, '"%n%s"'), ({"do": "hold"}, "needs a `unit`"),
            *(({"do": "hold", "unit": unit}, "no unit") for unit in ("1.1", "1.2", "0", "0.1x", "4294967296.1", 0.1, {})),
            ({"do": "watch", "unit": "0.1", "on": 1}, "`on`"), ({"do": "step", "unit": "2.1"}, "disabled"),
            ({"do": "find"}, "`text`"), ({"do": "find", "text": "x" * 129}, "128"),
            ({**idle, "brain": 9}, "brain"), ({**idle, "node": 999}, "no such node"), ({**idle, "node": -1}, "`node`"),
            ({**idle, "node": 0}, "top"), ({**idle, "pause": "yes"}, "`pause`"),
            ({"do": "set", "unit": "0.1", "key": 99, "value": 1}, "no such key"),
            ({"do": "set", "unit": "0.1", "key": 0}, "`value`"),
        ]:
            assert reason in tab.refusal(command), command
        assert game("faults") == 0 and not tab.status["breakpoints"] and not tab.units("held")


def test_watches_and_breakpoints_have_limits():
    with attached(units=501) as (game, tab):
        idle = {"do": "break", **tab.place_of("idle")}
        for index in range(500):
            until(lambda: tab.post({**(idle if index < 256 else {"do": "watch"}), "unit": f"{index}.1"}) == 202)
        assert not of_kind(tab.settle(), "notice") and len(tab.units("watched")) == 500
        assert "500" in tab.refusal({"do": "hold", "unit": "500.1"}) and "256" in tab.refusal(idle)
        game("step", 2)
        assert len(of_kind(tab.settle(), "hit")) == len(tab.units("held")) == 256


def test_a_reload_keeps_the_breakpoints_whose_nodes_remain():
    with attached() as (game, tab):
        old = tab.place_of("idle")
        for label in "idle", "flee":
            tab.do("break", **tab.place_of(label), unit=None, pause=False, on=True)
        game.edit(', {"AlwaysSuccess": {}, "name": "flee"}', "")
        dropped, reloaded = (notice["text"] for notice in of_kind(tab.do("reload"), "notice"))
        fresh = tab.place_of("idle")
        assert "flee" in dropped and "reloaded" in reloaded and all(fresh[part] != old[part] for part in old)
        assert tab.status["breakpoints"] == [{**fresh, "unit": None, "pause": False}]
        game("step", 4)
        assert of_kind(tab.settle(), "hit") == [{"is": "hit", "unit": "0.1", **fresh}]
        assert "brain" in tab.refusal({"do": "break", **old})


def test_a_failed_reload_says_why():
    with attached() as (game, tab):
        game.edit("ScriptCondition", "ScriptConditon")
        tab.post({"do": "reload"})
        cause, outcome = of_kind(tab.settle(), "notice")
        assert cause["error"] and "orc.json:" in cause["text"] and "ScriptConditon" in cause["text"]
        assert outcome["error"] and game("step", 4) == 4 and game.ticks() == [2, 2, 2]


def test_a_despawn_ends_the_units_breakpoints_and_its_step():
    with attached() as (game, tab):
        tab.do("break", **tab.place_of("flee"), unit="0.1", pause=False, on=True)
        tab.do("pause")
        tab.do("step", unit="0.1")
        game("despawn", 0)
        assert [gone["despawned"] for gone in of_kind(tab.settle(), "gone")] == [True]
        assert tab.status["paused"] and not tab.status["breakpoints"] and tab.units() == ["1.1", "2.1"]


def test_a_restore_ends_watches_and_keeps_the_breakpoints_of_brains_that_remain():
    with attached() as (game, tab):
        game("save")
        tab.do("break", **tab.place_of("idle"), unit=None, pause=False, on=True)
        game("step", 4)
        assert game("restore") and game("step", 4) and game.ticks() == [2, 2, 2]
        tab.do("watch", unit="1.1", on=True)
        game("step", 4)
        assert tab.settle() and tab.units("watched") == tab.units("held") == ["1.1"]
        game.edit("hp < 20", "hp < 30")
        assert game("restore", 1)
        [notice] = of_kind(tab.settle(), "notice")
        assert "dropped" in notice["text"] and not tab.status["breakpoints"] and game("faults") == 0


def test_the_world_may_end_first():
    with attached() as (game, tab):
        tab.do("hold", unit="0.1")
        tab.do("pause")
        game("destroy")
        assert tab.post({"do": "step", "unit": "0.1"}) == 202 and game("figures", 3) and tab.poll()["is"] == "live"


def test_stopping_lets_go_of_held_units():
    with attached() as (game, tab):
        tab.do("hold", unit="0.1")
        game("step", 4)
        tab.do("pause")
        game("stop")
        assert game("step", 4) == 4 and game("ticks", 0) >= 2


main(globals())
