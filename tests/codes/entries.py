"""The entries of `larch explain`, as it prints them."""
import re
from collections import namedtuple

from tap import BUILD, run

Entry = namedtuple("Entry", "code severity summary meaning example fix")

FORM = re.compile(r"(\S+)\n\n\*(\w+)\*: (.+?)\n\n(.+?)\n\n(?:```diff\n(.+?)```\n\n)?(Fix: .+?)\n(?:\n## .*)?", re.S)


def read_page():
    return run(BUILD / "larch", "explain", "--format", "markdown").stdout


def read_entries():
    entries = {}
    for section in read_page().split("\n### ")[1:]:
        parts = FORM.fullmatch(section)
        assert parts, f"expected a severity, a summary, a meaning and a fix in: {section}"
        assert parts[1] not in entries, f"{parts[1]} has two entries"
        entries[parts[1]] = Entry(*parts.groups())
    return entries
