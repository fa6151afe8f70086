"""editor_export/ is what `./dev export` writes, and Larch reads it back."""
import sys
import tempfile
from pathlib import Path

from tap import BUILD, SOURCE, main, run

EXPORT = SOURCE / "editor_export"


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.glob("*/**/*") if path.is_file()}


def test_the_folder_is_up_to_date():
    with tempfile.TemporaryDirectory() as folder:
        run(sys.executable, EXPORT / "generate.py", BUILD / "larch", folder)
        fresh, saved = contents(Path(folder)), contents(EXPORT)
    stale = sorted(str(path) for path in fresh.keys() | saved.keys() if fresh.get(path) != saved.get(path))
    assert not stale, f"editor_export/ is stale: run ./dev export ({', '.join(stale)})"


def test_every_file_passes_the_check():
    run(BUILD / "larch", "check", EXPORT, "--catalog", SOURCE / "trees/larch.json")


def test_each_palette_serves_as_a_catalog():
    for palette in "groot/palette.xml", "behavior3/palette.json", "b3-workspace/node-config.b3-setting":
        assert '"MoveTo"' in run(BUILD / "larch", "palette", "--to", "groot", "--catalog", EXPORT / palette).stdout


main(globals())
