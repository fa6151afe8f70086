#!/usr/bin/env python3
"""Writes the palettes, and the brains for the Behavior3 editors, of each folder in trees/ that has a larch.json.

`./dev export` runs it."""
import argparse
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TREES = ROOT / "trees"
PALETTES = {"groot": "palette.xml", "behavior3": "palette.json", "b3-workspace": "node-config.b3-setting"}


def brains_beside(catalog: Path) -> list[Path]:
    """Those that a unit can run: not the catalog, nor data tables, nor what the brains only share."""
    return [path.relative_to(ROOT) for path in sorted(catalog.parent.glob("*.json"))
            if any(json.loads(path.read_text("utf-8")).get(member) for member in ("main", "on", "answers"))]


def run(larch: Path, catalog: Path, *words: str | Path) -> None:
    done = subprocess.run([larch, *words, "--catalog", catalog], cwd=ROOT, capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(done.stderr)


def generate(larch: Path, catalog: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(catalog, folder / "larch.json")
    for editor, name in PALETTES.items():
        run(larch, catalog, "palette", "--to", editor, "-o", folder / editor / name)
    for brain in brains_beside(catalog):
        for editor in "behavior3", "b3-workspace":
            run(larch, catalog, "convert", brain, "--to", editor, "-o", folder / editor / brain.name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("larch", type=Path)
    parser.add_argument("folder", type=Path, help="its subfolder for each editor and each game is replaced")
    args = parser.parse_args()
    # From nothing, so that a file that is no longer written goes, and a failure changes nothing.
    with tempfile.TemporaryDirectory() as scratch:
        fresh = Path(scratch, "export")
        for catalog in TREES.rglob("larch.json"):
            generate(args.larch.resolve(), catalog, fresh / catalog.parent.relative_to(TREES))
        for written in filter(Path.is_dir, fresh.iterdir()):
            shutil.rmtree(args.folder / written.name, ignore_errors=True)
        shutil.copytree(fresh, args.folder, copy_function=shutil.copyfile, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
