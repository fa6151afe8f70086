#!/usr/bin/env python3
"""Rewrites the <TreeNodesModel> of each tree file and project, and nothing else. `./dev export` runs it.

It covers every folder that has a larch.json of its own.
Nodes come from larch.json and the built-in table. A <SubTree> entry decides how its tree is called, so it is taken from
the file that defines the tree; where that has none, it gets the ports that every call gives."""
import argparse
import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from xml.etree import ElementTree

MODEL = re.compile(r"\s*<TreeNodesModel(?:/>|>.*?</TreeNodesModel>)", re.DOTALL)
ENTRY = re.compile(r'^    <(\w+) ID="([^"]+)"[^\n]*?(?:/>|>\n.*?^    </\1>)\n', re.DOTALL | re.MULTILINE)


def with_model(text: str, entries: list[str]) -> str:
    before, after = MODEL.sub("", text).rsplit("</root>", 1)
    model = f"\n  <TreeNodesModel>\n{''.join(entries)}  </TreeNodesModel>\n" if entries else ""
    return f"{before.rstrip()}\n{model}</root>{after}"


def own_subtree_entries(text: str) -> list[str]:
    root = ElementTree.fromstring(text)
    defined = {tree.get("ID") for tree in root.iterfind("BehaviorTree")}
    return [ElementTree.tostring(entry, "unicode")
            for entry in root.iterfind("TreeNodesModel/SubTree") if entry.get("ID") in defined]


def names_in(text: str) -> set[str]:
    """The node types that a file uses, and the trees that it defines or calls."""
    trees = ElementTree.fromstring(text).iterfind("BehaviorTree")
    return {element.get("ID", element.tag) for tree in trees for element in tree.iter()}


def brains_with_xml(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.glob("*.json"))
            if any(name.endswith(".xml") for name in json.loads(path.read_text("utf-8")).get("include", []))]


def fresh_entries(larch: Path, folder: Path, texts: dict[str, str]) -> dict[str, str]:
    """All of the palette and the subtrees' entries, by name."""
    # Trees that need their brain's keys have no project, because it would not load.
    sources = list(folder.glob("*.btproj")) or brains_with_xml(folder)
    with tempfile.TemporaryDirectory() as scratch:
        for path in folder.glob("*.json"):
            shutil.copy(path, scratch)
        for name, text in texts.items():
            Path(scratch, name).write_text(with_model(text, own_subtree_entries(text)), "utf-8")
        entries: dict[str, str] = {}
        for command in ["palette"], *(["convert", source.name] for source in sources):
            words = [str(larch), *command, "--to", "groot", "--catalog", "larch.json", "-o", "written"]
            done = subprocess.run(words, cwd=scratch, capture_output=True, text=True)
            if done.returncode != 0:
                raise SystemExit(done.stderr)
            model = MODEL.findall(Path(scratch, "written").read_text("utf-8"))[0]
            entries |= {match[2]: match[0] for match in ENTRY.finditer(model)}
    return entries


def stale_files(larch: Path, folder: Path) -> dict[Path, str]:
    """What each should hold instead."""
    texts = {path.name: path.read_text("utf-8") for path in [*folder.glob("*.btproj"), *folder.glob("*.xml")]}
    entries = fresh_entries(larch, folder, texts)
    stale = {}
    for name, text in sorted(texts.items()):
        wanted = entries.keys() if name.endswith(".btproj") else entries.keys() & names_in(text)
        fresh = with_model(text, [entries[each] for each in sorted(wanted)])
        if fresh != text:
            stale[folder / name] = fresh
    return stale


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if a file is stale")
    parser.add_argument("larch", type=Path)
    parser.add_argument("folder", type=Path, nargs="?", default=Path(__file__).parent)
    args = parser.parse_args()
    catalogs = sorted(args.folder.rglob("larch.json"))
    if not catalogs:
        raise SystemExit(f"there is no larch.json in {args.folder} or below")
    stale: dict[Path, str] = {}
    for catalog in catalogs:
        stale |= stale_files(args.larch.resolve(), catalog.parent)
    if stale and args.check:
        raise SystemExit(f"the models in {', '.join(map(str, stale))} are stale: run this without --check")
    for path, text in stale.items():
        path.write_text(text, "utf-8")


if __name__ == "__main__":
    main()
