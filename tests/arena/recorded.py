"""The arena's --record, and the replay that `./dev demo` leaves."""
import json
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from recordings import Recording, check_unwritable, record, record_unchanged
from tap import BUILD, SOURCE, main, run

ARENA = BUILD / "samples/arena"


def scene_in(folder, text):
    Path(folder, "monsters.xml").write_text('<monsters><monster id="1" name="wolf"/></monsters>')
    Path(folder, "scene.xml").write_text(text)
    return Path(folder, "scene.xml")


def test_the_units_and_figures_are_those_of_the_events():
    log, recording = record_unchanged(ARENA)
    spawns = [e for e in log if e["event"] == "spawn"]
    monsters = {f"{e['name']} {e['unit']}" for e in spawns if e["rank"] != "player"}
    assert recording.title == "The arena" and set(recording.unit_names.values()) == monsters
    assert {line["unit"] for line in recording.all("run")} == set(recording.unit_names)

    paths, figures = recording.paths(), recording.all("figure")
    assert set(paths) == {e["unit"] for e in spawns} and recording.keeps_figures_on_the_map()
    assert all(paths[e["unit"]][0] == (e["x"], e["y"]) for e in spawns if e["frame"] == 0)
    assert sum(len(set(path)) > 5 for path in paths.values()) > len(paths) / 2
    assert all(f["name"].startswith(recording.unit_names[f["unit"]]) for f in figures if f["unit"])

    dead = [f for f in figures if f["name"].endswith(" (dead)")]
    assert {int(f["id"]) for f in dead} == {e["unit"] for e in log if e["event"] == "death"}
    assert not {f["team"] for f in dead} & {f["team"] for f in figures if f not in dead}


def test_the_map_has_the_scene_s_walls_spawn_points_and_route():
    _, recording = record(ARENA, "--frames", 0)
    scene = (SOURCE / "samples/arena/scene.xml").read_text("utf-8")
    assert len(recording.shapes("wall")) == scene.count("<wall ")
    assert [s["label"] for s in recording.shapes("area")] == ["wolf", "kobold", "gatekeeper", "raider", "ogre"]
    route = "; ".join(f"{s['x'] + 0.5:g},{s['y'] + 0.5:g}" for s in recording.shapes("spot"))
    assert f'route="{route}"' in scene, route


def test_a_recorded_game_saves_the_same_bytes_and_resumes():
    with tempfile.TemporaryDirectory() as folder:
        plain, recorded = Path(folder, "plain"), Path(folder, "recorded")
        run(ARENA, "--frames", 3000, "--save", plain)
        _, first = record(ARENA, "--frames", 3000, "--save", recorded)
        assert plain.read_bytes() == recorded.read_bytes()
        _, rest = record_unchanged(ARENA, "--resume", recorded, "--frames", 600)
    assert (rest.frames[0], rest.frames[-1]) == (3000, 3600)
    assert all(rest.paths()[figure][0] == first.paths()[figure][-1] for figure in first.last_figures())


def test_a_reload_brings_the_new_brain_and_the_new_map():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        scene = scene_in(folder, '<scene width="9" height="9"><spawn id="1" monster_id="1" x="4" y="4"/>'
                                 '<player name="Ann" x="5" y="4" hp="1000000"/></scene>')
        tree = shutil.copytree(SOURCE / "trees", folder / "trees") / "monster.xml"
        command = [ARENA, scene, *"--trees trees --speed 50 --frames 100000 --events - --record game.rec".split()]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                              encoding="utf-8") as game:
            try:
                states = (json.loads(line).get("to") for line in game.stdout)
                assert "ATTACK" in states
                for file, old, new in (scene, 'x="4"', 'x="1"'), (tree, "health &lt; flee_below", "true"):
                    (folder / "edited").write_text(file.read_text("utf-8").replace(old, new), "utf-8")
                    (folder / "edited").replace(file)
                assert "FLEE" in states
            finally:
                game.send_signal(signal.SIGINT)
                game.communicate()
        recording = Recording(folder / "game.rec")
    maps = recording.all("map")
    assert game.returncode == 0 and len({line["brain"] for line in recording.all("unit")}) > 1
    assert maps[-1]["shapes"][0]["x"] == maps[0]["shapes"][0]["x"] - 3


def test_a_ring_keeps_the_end_of_a_long_game():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.rec")
        run(ARENA, "--frames", 30000, "--record", path, "--record-last", 1)
        assert path.stat().st_size < 1.5 * 2**20
        recording = Recording(path)
    assert 0 < recording.frames[0] < 29985 < recording.frames[-1] and recording.all("map") and recording.paths()
    assert "needs --record" in run(ARENA, "--record-last", 1, status=2).stderr


def test_only_the_first_of_a_crowd_are_recorded():
    with tempfile.TemporaryDirectory() as folder:
        scene = scene_in(folder, '<scene width="99" height="99">'
                                 '<spawn id="1" monster_id="1" x="49" y="49" radius="45" count="2500"/></scene>')
        _, recording = record(ARENA, scene, "--frames", 30)
    assert (len(recording.unit_names), len(recording.paths())) == (200, 2000)


def test_an_unwritable_recording_is_an_error():
    check_unwritable(ARENA, "--frames", 60)
    with tempfile.TemporaryDirectory() as folder:
        check_unwritable(ARENA, scene_in(folder, '<scene width="9" height="9"/>'), "--record-last", 1)


# ---- ./dev demo ----


def checkout_in(name):
    """`dev` beside a build folder that needs no building."""
    folder = Path(name).resolve()
    shutil.copy(SOURCE / "dev", folder)
    (folder / "build/samples").mkdir(parents=True)
    (folder / "build/build.ninja").write_text("")
    (folder / "build/dev-options").write_text("-Dbuildtype=release -Dtests=disabled")
    for program in "larch", "samples/arena":
        (folder / "build" / program).symlink_to(BUILD / program)
    return folder / "dev", folder / "build/arena.html"


def test_the_demo_leaves_a_page_only_of_a_game_that_it_played():
    with tempfile.TemporaryDirectory() as folder:
        dev, page = checkout_in(folder)
        for arguments in ["--frames", 600, "--events", "-"], ["--frames", 0, "--record", Path(folder, "my own.rec")]:
            done = run(dev, "demo", *arguments)
            assert Path(folder, "my own.rec").exists() == ("--record" in arguments)
            assert done.stdout == run(ARENA, *arguments).stdout and done.stderr.endswith(f"Replay: {page}\n"), done
            page.unlink()
        for argument, status in ("--help", 0), ("absent.xml", 1), ("--fast", 2):
            assert "Replay" not in run(dev, "demo", argument, status=status).stderr and not page.exists()


def test_the_demo_leaves_a_page_after_ctrl_c():
    with tempfile.TemporaryDirectory() as folder:
        dev, page = checkout_in(folder)
        with subprocess.Popen([dev, "demo", *"--speed 10 --frames 100000 --events -".split()], start_new_session=True,
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") as demo:
            assert any(json.loads(line)["frame"] > 0 for line in demo.stdout)
            os.killpg(demo.pid, signal.SIGINT)
            _, notices = demo.communicate()
        assert demo.returncode == 0 and notices.endswith(f"Replay: {page}\n") and page.exists(), notices


main(globals())
