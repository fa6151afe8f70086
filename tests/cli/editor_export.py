"""editor_export/ is what `./dev export` writes, and Larch reads it back."""
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tap import BUILD, SOURCE, main, run

EXPORT = SOURCE / "editor_export"


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*")
            if path.is_file() and path.name not in ("README.md", "generate.py")}


def test_the_folder_is_up_to_date():
    with tempfile.TemporaryDirectory() as folder:
        run(sys.executable, EXPORT / "generate.py", BUILD / "larch", folder)
        fresh, saved = contents(Path(folder)), contents(EXPORT)
    stale = sorted(str(path) for path in fresh.keys() | saved.keys() if fresh.get(path) != saved.get(path))
    assert not stale, f"editor_export/ is stale: run ./dev export ({', '.join(stale)})"


def test_every_file_passes_the_check():
    run(BUILD / "larch", "check", EXPORT)


def test_the_brains_run_as_the_stock_ones_do():
    def trace(path):
        """Stubs sense nothing, so there may be faults; those name their own file."""
        done = subprocess.run([BUILD / "larch", "run", path, "--ticks=3", "--format=jsonl"], capture_output=True)
        ticks = [{**json.loads(line), "faults": None} for line in done.stdout.splitlines()]
        assert len(ticks) == 3, done.stderr
        return ticks

    for classic in EXPORT.glob("behavior3/*.brain.json"):
        name = classic.name.replace(".brain", "")
        assert trace(classic) == trace(EXPORT / "b3-workspace" / name) == trace(SOURCE / "trees" / name), name


def test_each_palette_serves_as_a_catalog():
    for palette in "groot/palette.xml", "behavior3/palette.json", "b3-workspace/node-config.b3-setting":
        assert '"MoveTo"' in run(BUILD / "larch", "palette", "--to", "groot", "--catalog", EXPORT / palette).stdout


main(globals())
