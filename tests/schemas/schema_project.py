"""The project's own files fit the schemas, as do those that Larch writes."""
import gzip
import json
import re
from xml.etree import ElementTree

from tap import SOURCE, main
from validators import assert_valid, larch, saved

FOLDERS = "trees", "samples", "bench", "tests/game/fixtures"
# A sample's data tables have none of these.
OWN_MEMBERS = {"larch", "stubs", "ticks", "tree", "trees", "include", "extends", "on", "answers", "nodes", "keys"}
STOCK_CATALOG = SOURCE / "trees/larch.json"


def files(pattern):
    found = sorted(path for folder in FOLDERS for path in (SOURCE / folder).rglob(pattern))
    assert found, pattern
    return found


def catalog_of(path):
    nearest = (folder / "larch.json" for folder in path.parents if SOURCE in folder.parents)
    return next((catalog for catalog in nearest if catalog.exists()), None)


def kind_of(document):
    if document.keys() & {"stubs", "ticks"}:
        return "scenario"
    return "brain" if document.keys() & {"tree", "trees", "include", "extends", "on", "answers"} else "catalog"


def recorded_cases(step):
    for path in sorted(SOURCE.glob("tests/conformance/*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            yield from map(json.loads, list(lines)[::step])


def assert_conversion_valid(path, target, catalog=None):
    output = saved(f"converted/{target}", "")
    larch("convert", path, "--to", target, "-o", output)
    assert_valid({"larch": "brain", "groot": "xml"}[target], output, catalog)


def test_json_files():
    for path in files("*.json"):
        document = json.loads(path.read_text("utf-8"))
        if path.name == "larch.json" or isinstance(document, dict) and document.keys() & OWN_MEMBERS:
            assert_valid(kind_of(document), path, catalog_of(path))


def test_xml_files():
    for path in files("*.xml") + files("*.btproj"):
        if ElementTree.parse(path).getroot().tag == "root":  # a sample also has data of its own
            assert_valid("xml", path, catalog_of(path))


def test_whole_files_in_the_docs():
    kinds = set()
    for page in [SOURCE / "README.md", *SOURCE.glob("docs/*.md")]:
        for language, text in re.findall(r"^```(json|xml)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S):
            if language == "xml":
                kind = text.startswith('<root BTCPP_format="4"') and "xml"
                text = re.sub(r'="[^"]*"', lambda value: value[0].replace("<", "&lt;"), text)  # as Groot2 saves it
            else:
                kind = re.match(r'\{\s*"(larch|stubs|extends|tree)"', text) and kind_of(json.loads(text))
            if kind:
                assert_valid(kind, saved(f"example in {page.name}", text))
                kinds.add(kind)
    assert kinds >= {"brain", "catalog", "scenario", "xml"}, kinds


def test_recorded_scenarios():
    for case in recorded_cases(step=5):
        assert_valid("scenario", saved(f"{case['name']}.json", case["scenario"]))


def test_converted_stock_brains():
    for path in STOCK_CATALOG.parent.glob("*.json"):
        if json.loads(path.read_text("utf-8")).get("main"):
            assert_conversion_valid(path, "larch", STOCK_CATALOG)


def test_converted_recorded_cases():
    for case in recorded_cases(step=40):
        paths = {name: saved(f"{case['name']}/{name}", text) for name, text in case["files"].items()}
        for target in "larch", "groot":
            assert_conversion_valid(paths[case["main"]], target)


main(globals())
