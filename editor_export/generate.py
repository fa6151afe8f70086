#!/usr/bin/env python3
"""Writes the palettes, and the stock brains for the Behavior3 editors. `./dev export` runs it."""
import argparse
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CATALOG = "trees/larch.json"
PALETTES = {"groot": "palette.xml", "behavior3": "palette.json", "b3-workspace": "node-config.b3-setting"}


def stock_brains() -> list[Path]:
    """Those that a unit can run: not the catalog, nor what the brains only share."""
    return [path.relative_to(ROOT) for path in sorted(ROOT.glob("trees/*.json"))
            if json.loads(path.read_text("utf-8")).get("main")]


def run(larch: Path, *words: object) -> None:
    done = subprocess.run([larch, *words, "--catalog", CATALOG], cwd=ROOT, capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(done.stderr)


def generate(larch: Path, folder: Path) -> None:
    shutil.copyfile(ROOT / CATALOG, folder / "larch.json")
    for editor, name in PALETTES.items():
        run(larch, "palette", "--to", editor, "-o", folder / editor / name)
    for brain in stock_brains():
        for editor in "behavior3", "b3-workspace":
            run(larch, "convert", brain, "--to", editor, "-o", folder / editor / brain.name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("larch", type=Path)
    parser.add_argument("folder", type=Path, help="its subfolder for each editor is replaced")
    args = parser.parse_args()
    # From nothing, so that a file that is no longer written goes, and a failure changes nothing.
    with tempfile.TemporaryDirectory() as scratch:
        fresh = Path(scratch, "export")
        fresh.mkdir()
        generate(args.larch.resolve(), fresh)
        for editor in PALETTES:
            shutil.rmtree(args.folder / editor, ignore_errors=True)
        shutil.copytree(fresh, args.folder, copy_function=shutil.copyfile, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
