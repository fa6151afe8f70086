"""The arena as a program: its command line, its files and its terminal."""
import contextlib
import json
import os
import pty
import shutil
import subprocess
import tempfile
from pathlib import Path

from tap import BUILD, SOURCE, main, run

ARENA = BUILD / "samples/arena"
DUEL = """<scene width="9" height="9">
  <spawn id="1" monster_id="1" x="4" y="4"/>
  <player name="NAME" x="5" y="4" hp="1000000"/>
</scene>"""


@contextlib.contextmanager
def scratch():
    with tempfile.TemporaryDirectory() as name:
        Path(name, "monsters.xml").write_text('<monsters><monster id="1" name="wolf"/></monsters>')
        yield Path(name)


def events(folder, *arguments):
    run(ARENA, *arguments, "--events", "events.jsonl", cwd=folder)
    return [json.loads(line) for line in (folder / "events.jsonl").read_text("utf-8").splitlines()]


def test_the_default_scene_runs_from_any_folder_and_ends_with_a_summary():
    with scratch() as folder:
        done = run(ARENA, cwd=folder)
    assert done.stderr == "" and "\x1b" not in done.stdout and len(done.stdout.splitlines()) < 10, done
    for fact in "10000 frames", "kills", "time to kill", "stuck", "evade", "no target", "faults 0":
        assert fact in done.stdout, fact


def test_events_are_json_lines_of_the_six_kinds():
    with scratch() as folder:
        log, detailed = events(folder), events(folder, "--all-events")
    assert all({type(e["frame"]), type(e["unit"])} == {int} for e in log)
    assert [e["frame"] for e in log] == sorted(e["frame"] for e in log)
    kinds = {"spawn", "state", "skill", "death", "boss", "loot"}
    assert {e["event"] for e in log} == kinds
    assert len({e["to"] for e in log if e["event"] == "state"}) == 8
    assert [e for e in detailed if e["event"] in kinds] == log != detailed


def test_a_saved_and_resumed_game_gives_the_events_of_an_unbroken_one():
    with scratch() as folder:
        first = events(folder, "--seed", 9, "--frames", 4321, "--save", "game")
        rest = events(folder, "--resume", "game", "--frames", 5679, "--save", "game")
        assert first + rest == events(folder, "--seed", 9) != events(folder, "--seed", 10)
        restarted = events(folder, "--resume", "game", "--restart", "--frames", 0)
        assert sum(e["event"] == "spawn" for e in restarted) == 10, restarted


def test_files_that_cannot_be_used_are_named():
    with scratch() as folder:
        run(ARENA, "--frames", 10, "--save", "game", cwd=folder)
        (folder / "cut").write_bytes((folder / "game").read_bytes()[:-9])
        (folder / "empty").write_bytes(b"")
        (folder / "bad.xml").write_text(DUEL.replace('y="4"/>', 'y="9"/>'))
        for arguments, complaint in [
            (["--resume", "cut"], "cut: this is no save of the arena, or it is damaged"),
            (["--resume", "empty"], "empty: this is no save"),
            (["--resume", "absent"], "absent: "),
            (["--events", "absent/events"], "absent/events: "),
            (["--frames", 1, "--save", "absent/game"], "absent/game: "),
            (["absent.xml"], "absent.xml: the scene cannot be read"),
            (["."], ".: the scene cannot be read"),
            (["bad.xml"], "bad.xml:2: 'y' must be a whole number from 0 to 8"),
        ]:
            assert complaint in run(ARENA, *arguments, status=1, cwd=folder).stderr, arguments


def test_byte_order_marks_crlf_and_declared_encodings():
    for name, declared, codec in [
        ('Zoë "\\', "UTF-8", "utf-8-sig"),
        ("狼人", "UTF-16", "utf-16"),
        ("狼人", "GB2312", "gb2312"),
        ("Zoë", "ISO-8859-1", "latin-1"),
    ]:
        text = f'<?xml version="1.0" encoding="{declared}"?>\n{DUEL}'.replace("\n", "\r\n")
        text = text.replace("NAME", name.replace('"', "&quot;"))
        with scratch() as folder:
            (folder / "scene.xml").write_bytes(text.encode(codec))
            assert events(folder, "scene.xml", "--frames", 0)[0]["name"] == name, codec
            (folder / "scene.xml").write_bytes(text.replace(' hp="', '\r\n hq="').encode(codec))
            assert run(ARENA, "scene.xml", status=1, cwd=folder).stderr.startswith("scene.xml:5: "), codec


def test_a_stock_tree_edited_on_disk_changes_the_running_game():
    with scratch() as folder:
        (folder / "scene.xml").write_text(DUEL)
        tree = shutil.copytree(SOURCE / "trees", folder / "trees") / "monster.xml"
        command = [ARENA, "scene.xml", "--trees", "trees", "--speed", "50", "--frames", "100000", "--events", "-"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as game:
            try:
                states = (json.loads(line).get("to") for line in game.stdout)
                assert "ATTACK" in states
                (folder / "edited").write_text(tree.read_text("utf-8").replace("health &lt; flee_below", "true"), "utf-8")
                (folder / "edited").replace(tree)
                assert next(states) == "FLEE"
            finally:
                game.kill()


def test_in_a_terminal_it_draws_the_map():
    ours, theirs = pty.openpty()
    with subprocess.Popen([ARENA, "--frames", "30"], stdout=theirs) as game:
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):  # how a terminal says that the program has ended
            while chunk := os.read(ours, 65536):
                shown += chunk
    os.close(ours)
    assert game.returncode == 0 and b"#" * 72 in shown and shown.count(b"m@") >= 5, shown
    assert b"30 frames" in shown.split(b"\x1b")[-1], shown


def test_help_and_wrong_usage():
    assert "--resume FILE" in run(ARENA, "--help").stdout
    for arguments in ["--fast"], ["--seed"], ["--seed", "-1"], ["--frames", "1x"], ["--speed", "1001"], ["--restart"]:
        assert f"'{arguments[0]}'" in run(ARENA, *arguments, status=2).stderr
    assert "second scene" in run(ARENA, "one.xml", "two.xml", status=2).stderr


def test_the_benchmark_plays_without_a_fault():
    assert set(json.loads(run(BUILD / "bench/arena", 40, 1200).stdout)) >= {"us_per_frame", "ns_a_monster"}


main(globals())
