"""Makes one self-contained page of the template, its style sheet, its modules and d3, and writes it as a C array.

Usage: embed.py OUTPUT DEPFILE [TEMPLATE D3_PACKAGE...]
Without a template the array is empty.
"""

import base64
import hashlib
import re
import sys
from pathlib import Path
from typing import Optional

# ESLint keeps the modules to these two forms.
IMPORT = re.compile(r"^import (\{[^}]*\}) from '\./([\w-]+\.js)';$", re.M)
EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.M)

sources: list[Path] = []


def read(path: Path) -> str:
    sources.append(path)
    return path.read_text(encoding="utf-8")


def library(folder: Path) -> str:
    """A d3 package under its licence, which npm keeps in the package and Debian with its documents."""
    places = (folder / "LICENSE", Path(f"/usr/share/doc/node-{folder.name}/copyright"))
    notices = [path for path in places if path.is_file()]
    if not notices:
        sys.exit(f"{folder} has no LICENSE, and the page must carry it")
    notice = "".join(f"// {line}\n" for line in [folder.name, *read(notices[0]).splitlines()])
    return notice + read(folder / "dist" / f"{folder.name}.min.js") + "\n;"


def program(entry: Path) -> str:
    """The modules as one script, each in a scope of its own, so that the page's policy can name it by its hash."""
    linked: dict[str, str] = {}

    def link(name: str) -> str:
        if name not in linked:
            text = read(entry.with_name(name))
            exports = ", ".join(match[2] for match in EXPORT.finditer(text))
            body = EXPORT.sub(r"\1", IMPORT.sub(lambda match: f"const {match[1]} = {link(match[2])};", text))
            linked[name] = f"modules['{name}'] = (() => {{\n{body}return {{ {exports} }};\n}})();\n"
        return f"modules['{name}']"

    link(entry.name)
    return "const modules = {};\n" + "".join(linked.values())


def page(template: Path, packages: tuple[Path, ...]) -> bytes:
    parts = {
        "STYLE": read(template.with_suffix(".css")),
        "LIBRARIES": "".join(map(library, packages)),
        "PROGRAM": program(template.with_name("main.js")),
    }
    for name, text in list(parts.items()):
        if re.search(r"</script|</style|<!--|@LARCH_DATA@", text, re.I):
            sys.exit(f"the page's {name.lower()} would break out of its element, or repeat the marker")
        parts[f"{name}_HASH"] = "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
    return re.sub(r"\{\{(\w+)\}\}", lambda match: parts[match[1]], read(template)).encode()


def c_array(data: bytes) -> str:
    numbers = [*map(str, data), "0"]
    rows = ",\n".join(",".join(numbers[start:start + 32]) for start in range(0, len(numbers), 32))
    return (f"#include <stddef.h>\n\nconst unsigned char larch_page[] = {{\n{rows}}};\n"
            "const size_t larch_page_size = sizeof larch_page - 1;\n")


def main(output: Path, depfile: Path, template: Optional[Path] = None, *packages: Path) -> None:
    output.write_text(c_array(page(template, packages) if template else b""), encoding="ascii")
    target, *needs = (path.as_posix().replace(" ", "\\ ") for path in (output, *sources))
    depfile.write_text(f"{target}: {' '.join(needs)}\n", encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
