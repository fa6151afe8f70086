"""Writes the end of kit.md, its keys and leaves, from the stock brains and the kit's catalog. `./dev docs` runs it."""
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

PAGE = Path(__file__).with_name("kit.md")
TREES = PAGE.parent.parent / "trees"
MARK = "<!-- generated from here -->\n"

KEY_SECTIONS = {
    "common": "Keys of every brain",
    "monster": "Keys of the monster",
    "skirmisher": "Keys of the guard, the route walker and the summon",
    "guard": "Keys of the guard",
    "route_walker": "Keys of the route walker",
    "summon": "Keys of the summon",
}


def read(name: str) -> Any:
    return json.loads((TREES / f"{name}.json").read_text("utf-8"))


def literal(value: object) -> str:
    if isinstance(value, list):
        return ";".join(map(literal, value))
    return f"{value:g}" if isinstance(value, float) else json.dumps(value).strip('"')


def table(heading: str, declarations: dict[str, Any]) -> Iterator[str]:
    yield f"| {heading} | type | default | meaning |\n|---|---|---|---|"
    for name, given in declarations.items():
        given = {"type": given} if isinstance(given, str) else given
        direction = f" ({given['direction']})" if "direction" in given else ""
        if "default" in given:
            default = f"`{literal(given['default'])}`".replace("``", "empty")
        else:
            default = "none" if given.get("optional") else "-"
        yield f"| `{name}`{direction} | `{given['type']}` | {default} | {given.get('description', '')} |"
    yield ""


def lines() -> Iterator[str]:
    for name, title in KEY_SECTIONS.items():
        brain = read(name)
        yield f"### {title}\n"
        yield from table("key", brain["keys"])
        for key, value in brain.get("defaults", {}).items():
            yield f"Its `{key}` is {literal(value)} by default.\n"
    catalog = read("larch")
    yield "## Leaves\n"
    for name, leaf in catalog["nodes"].items():
        yield f"### {name}\n\n{leaf.get('kind', 'action').capitalize()}. {leaf['description']}\n"
        if leaf.get("ports"):
            yield from table("port", leaf["ports"])
    for heading, section, parts in ("function", "functions", "parameters"), ("event", "events", "fields"):
        yield f"## {section.capitalize()}\n\n| {heading} | meaning |\n|---|---|"
        for name, given in catalog[section].items():
            yield f"| `{name}({', '.join(given[parts])})` | {given['description']} |"
        yield ""


def fresh_page() -> str:
    return PAGE.read_text("utf-8").split(MARK)[0] + MARK + "\n" + "\n".join(lines())


if __name__ == "__main__":
    PAGE.write_text(fresh_page(), "utf-8")
