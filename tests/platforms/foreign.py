"""Every platform plays the same game as the native build, and carries on from any other's snapshot."""
import re
import tempfile
from pathlib import Path

from builds import BUILDERS, wine_server
from table import NATIVE, PATHS, Table, assert_pinned
from tap import main, run

folder = tempfile.TemporaryDirectory()
root = Path(folder.name)
table = Table(root)
usual = table.play(NATIVE, "auto", "save", "native.saved")
commands = {"native": NATIVE}


def assert_usual(outcome, where):
    assert outcome.printed == usual.printed, f"{where}: {outcome.printed}, but natively {usual.printed}"
    assert outcome.recording == usual.recording, f"{where}: the recording differs"


def test_the_native_build_gives_the_pinned_hash():
    assert_pinned(usual)


def add_test(build):
    def test():
        name = build.__name__
        (root / name).mkdir()
        command = build(root / name)
        for path in PATHS:
            where = f"{name}, on the {path} path"
            assert_usual(table.play(command, path, "save", f"{name}.saved"), where)
            assert table.snapshot(f"{name}.saved") == table.snapshot("native.saved"), f"{where}: the snapshot differs"
        commands[name] = command

    test.__name__ = f"test_{build.__name__}_plays_and_saves_alike_on_each_path"
    globals()[test.__name__] = test


for builder in BUILDERS:
    add_test(builder)


def test_each_restores_the_snapshot_of_each_other():
    assert len(commands) == len(BUILDERS) + 1, f"only these got this far: {list(commands)}"
    for reader, command in commands.items():
        for writer in commands.keys() - {reader}:
            assert_usual(table.play(command, "auto", "restore", f"{writer}.saved"), f"{reader} after {writer}")


def test_the_dll_exports_only_the_interface():
    (dll,) = root.glob("windows/bin/*.dll")
    listing = run("x86_64-w64-mingw32-objdump", "-p", dll).stdout
    exported = re.findall(r"\] (\w+)$", listing.split("[Ordinal/Name Pointer] Table")[1].split("\n\n")[0], re.M)
    assert "larch_world_step" in exported and "larch_open_file" not in exported, exported
    assert all(name.startswith("larch_") for name in exported), exported
    assert set(re.findall(r"DLL Name: (\S+)", listing)) == {"KERNEL32.dll", "msvcrt.dll"}


with wine_server(root):
    main(globals())
