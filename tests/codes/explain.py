"""`larch explain` knows exactly the codes that the sources give, and docs/codes.md is what it prints."""
import re

from entries import read_entries, read_page
from tap import BUILD, SOURCE, main, run

ENTRIES = read_entries()

# A code is any literal with a dash, in a file that reports, or a plain word in the place of a reporting call's code.
WITH_DASH = re.compile(r'"([a-z]+(?:-[a-z]+)+)"')
PLAIN_WORD = re.compile(r'\b(?:larch_error|larch_warn|larch_emit_fault|larch_fault_site)\([^;"]*"([a-z]+)",')
FILES_WITHOUT_CODES = ("src/cli/schemas/", "src/runtime/ops.h", "src/cli/testing/junit.c")
NO_CODES = {"node-config", "font-family", "font-size", "font-weight", "stroke-dasharray"}


def codes_in_sources():
    codes = set()
    for path in (SOURCE / "src").rglob("*.[ch]"):
        if not path.relative_to(SOURCE).as_posix().startswith(FILES_WITHOUT_CODES):
            text = path.read_text("utf-8")
            codes.update(WITH_DASH.findall(text), PLAIN_WORD.findall(text))
    return codes - NO_CODES


def explain(*words, status=0):
    return run(BUILD / "larch", "explain", *words, status=status)


def test_every_code_has_an_entry():
    missing = codes_in_sources() - ENTRIES.keys()
    assert not missing, f"add {sorted(missing)} to src/cli/codes.txt, or to NO_CODES if they are no codes"


def test_every_entry_has_a_code():
    stale = ENTRIES.keys() - codes_in_sources()
    assert not stale, f"nothing gives {sorted(stale)}, which src/cli/codes.txt lists"


def test_the_page_is_up_to_date():
    assert (SOURCE / "docs/codes.md").read_text("utf-8") == read_page(), "docs/codes.md is stale: run ./dev docs"


def test_the_list_has_every_code():
    listed = re.findall(r"^  (\S+) +(\w+) +(.+)$", explain().stdout, re.M)
    assert listed == [(entry.code, entry.severity, entry.summary) for entry in ENTRIES.values()]


def test_an_entry_is_printed_whole():
    for code in "unreachable", "no-value", "stale-unit":
        printed = explain(code).stdout
        assert all(part in printed for part in ENTRIES[code] if part), printed
        assert ("Example" in printed) == bool(ENTRIES[code].example)
        assert explain(f"[{code}]").stdout == printed
        assert explain(code, "--format", "markdown").stdout in read_page()


def test_an_unknown_code_gets_the_nearest():
    assert "unknown code 'unreachible'; did you mean `unreachable`?" in explain("unreachible", status=2).stderr
    for far in "zebra", "", "[", "[]":
        assert "'larch explain' lists them all" in explain(far, status=2).stderr


def test_usage():
    assert explain("--help").stdout.startswith("Usage: larch explain [CODE]")
    assert "takes one CODE" in explain("lost", "limit", status=2).stderr
    assert "expected text or markdown" in explain("--format", "json", status=2).stderr


main(globals())
