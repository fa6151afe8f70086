"""`larch schema`, and what its schemas tell a text editor."""
from xml.etree import ElementTree

from documents import GAME
from tap import SOURCE, main
from validators import COMMITTED, assert_valid, groot, larch, saved, schema

CATALOG = saved("game.json", GAME)
XS = {"xs": "http://www.w3.org/2001/XMLSchema"}


def documentation(element):
    return element.findtext("xs:annotation/xs:documentation", namespaces=XS)


def test_the_committed_schemas_are_up_to_date():
    assert sorted(path.name for path in (SOURCE / "schemas").iterdir()) == sorted(COMMITTED.values())
    for kind, name in COMMITTED.items():
        # A larch.json nearby plays no part.
        fresh = larch("schema", kind, cwd=SOURCE / "trees").stdout
        assert (SOURCE / "schemas" / name).read_text("utf-8") == fresh, f"schemas/{name} is stale: run ./dev export"


def test_a_file_is_replaced_only_on_success():
    path = saved("out.json", "old")
    failed = larch("schema", "brain", "--catalog", saved("bad.json", {"nodes": {"Run": "leaf"}}), "-o", path, status=1)
    assert "bad.json:1:" in failed.stderr and path.read_text() == "old"
    assert not larch("schema", "brain", "-o", path).stdout
    assert path.read_text("utf-8") == larch("schema", "brain").stdout


def test_wrong_usage():
    assert "expected brain, catalog, scenario or xml" in larch("schema", "tree", status=2).stderr
    larch("schema", status=2)


def test_a_brain_schema_describes_the_games_nodes():
    definitions = schema("brain", CATALOG).content["definitions"]
    assert definitions["nodeObject"]["properties"]["MoveTo"]["description"] == "Walks there."
    speed = definitions["ports-MoveTo"]["properties"]["speed"]
    assert (speed["description"], speed["default"]) == ("Metres a second. (float)", 1.5)
    assert {"enum": ["CALM", "ANGRY"]} in definitions["type-Mood"]["anyOf"]


def test_a_catalog_schema_offers_the_games_types():
    offered = schema("catalog", CATALOG).content["definitions"]["type"]["anyOf"]
    assert {"const": "Mood", "description": "How it feels."} in offered and {"const": "Card"} in offered


def test_an_xsd_describes_the_games_nodes():
    root = ElementTree.parse(schema("xml", CATALOG).path)
    assert documentation(root.find(".//xs:element[@name='MoveTo']", XS)) == "Walks there."
    speed = root.find("xs:complexType[@name='node-MoveTo']/xs:attribute[@name='speed']", XS)
    assert documentation(speed) == "Metres a second. (float) Default: 1.5"


def test_an_editors_palette_serves_as_the_catalog():
    palette = saved("palette.xml", larch("palette", "--to", "groot", "--catalog", CATALOG).stdout)
    assert_valid("xml", palette, palette)
    assert_valid("xml", saved("tree.xml", groot('<Cooldown msec="5"><MoveTo target="1;2"/></Cooldown>')), palette)
    assert schema("xml", palette).objection(saved("tree.xml", groot("<Cooldown><Patrol/></Cooldown>")))


def test_a_games_text_stays_text():
    text = '"}, </xs:documentation> <!-- @nodes --> & \\ %s @game ]]> é\n'
    ports = {"a%b": {"type": "string", "default": text, "description": text}, "count": {"type": "int", "default": "?"},
             "description": {"type": "Настрой", "optional": True}, "xmlns": {"type": "int", "optional": True}}
    names = ["走", "3~1#%41", "@game", "name", "Action", "include", "{x}", "🗡"]
    catalog = saved("odd.json", {
        "enums": {"Настрой": {"ТИХО": 1, "SAME": 1}, "🙂": ["SAME"]},
        "keys": {text: 1},
        "events": {"add": {}},
        "nodes": {"Bell": {"description": "\a\uffff"},
                  **{name: {"description": text, "ports": ports} for name in names}}})
    nodes = names + [{name: {"a%b": "x", "description": "ТИХО"}} for name in names if name != "name"]
    assert_valid("brain", saved("odd_brain.json", {"tree": {"Sequence": nodes}}), catalog)
    scenario = {"stubs": dict.fromkeys(names, "S"), "values": {text: 2}}
    assert_valid("scenario", saved("odd_scenario.json", scenario), catalog)
    assert_valid("catalog", catalog, catalog)
    elements = '<走 description="ТИХО"/><include/>' + "".join(f'<Action ID="{name}"/>' for name in names)
    assert not schema("xml", catalog).objection(saved("odd.xml", groot(f"<Sequence>{elements}</Sequence>")))
    assert schema("brain", catalog).content["definitions"]["nodeObject"]["properties"]["走"]["description"] == text
    assert documentation(ElementTree.parse(schema("xml", catalog).path).find(".//xs:element[@name='走']", XS)) == text


main(globals())
