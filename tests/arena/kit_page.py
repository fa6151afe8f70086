"""docs/kit.md and trees/larch.json are up to date, and the page's program does what the page says."""
import re
import sys

from tap import BUILD, SOURCE, main, run

sys.dont_write_bytecode = True
sys.path.append(str(SOURCE / "docs"))
import kit_tables  # noqa: E402

PAGE = (SOURCE / "docs/kit.md").read_text("utf-8")


def test_the_catalog_is_up_to_date():
    saved = (SOURCE / "trees/larch.json").read_text("utf-8")
    assert saved == run(BUILD / "samples/kit_catalog").stdout, "trees/larch.json is stale: run ./dev docs"


def test_the_tables_of_keys_and_leaves_are_up_to_date():
    assert PAGE == kit_tables.fresh_page(), "docs/kit.md is stale: run ./dev docs"


def test_every_stock_brain_has_its_keys_listed():
    assert {path.stem for path in (SOURCE / "trees").glob("*.json")} == {"larch", *kit_tables.KEY_SECTIONS}


def test_the_program_prints_what_the_page_shows():
    (shown,) = re.findall(r"^```text\n(.*?)^```$", PAGE, re.M | re.S)
    done = run(BUILD / "tests/arena/chase", cwd=SOURCE)
    assert (done.stdout, done.stderr) == (shown, ""), done


main(globals())
