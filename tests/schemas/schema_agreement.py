"""The schemas accept and refuse the same documents as Larch itself."""
import subprocess

from documents import BAD, GAME, GOOD, WRONG_FOR_THE_GAME
from tap import BUILD, main
from validators import groot, saved, schema

CATALOG = saved("game/larch.json", GAME)
BASE = saved("game/base.json",
             {"tree": {"Sequence": ["Hurt", "Scan", "Patrol", {"Do": "hp > 100 && distance(foe) > 1"}]}})


def loads(kind, path):
    words = {"catalog": ["schema", "catalog", "--catalog", path], "scenario": ["run", BASE, "--scenario", path]}
    done = subprocess.run([BUILD / "larch", *words.get(kind, ["check", path])], capture_output=True, encoding="utf-8")
    assert done.returncode in (0, 1) and "Sanitizer" not in done.stderr and "runtime error" not in done.stderr, done
    return done.returncode == 0


def verdicts(kind, document):
    """Of Larch, the game's schema and the generic one."""
    path = saved("game/document", document)
    return loads(kind, path), not schema(kind, CATALOG).objection(path), not schema(kind).objection(path)


def agree(kind):
    groups = (GOOD, (True, True, True)), (BAD, (False, False, False)), (WRONG_FOR_THE_GAME, (False, False, True))
    wrong = [f"{document}: {got}, expected {expected}" for documents, expected in groups for document in documents[kind]
             if (got := verdicts(kind, document)) != expected]
    assert not wrong, "\n" + "\n".join(wrong)


def test_brains():
    agree("brain")


def test_catalogs():
    agree("catalog")


def test_scenarios():
    agree("scenario")


def test_xml():
    agree("xml")


def test_a_games_node_replaces_a_built_in_one_of_its_name():
    assert verdicts("brain", {"tree": {"Interrupt": {"spell": "bolt"}}})[:2] == (True, True)
    assert verdicts("xml", groot('<Interrupt spell="bolt"/>'))[:2] == (True, True)


def test_a_games_schema_refuses_stubs_that_larch_only_warns_of():
    for document in {"stubs": {"Patrl": "S"}}, {"stubs": {"Shuffle": "S"}}, {"can_start": {"Hurt": "Y"}}:
        assert verdicts("scenario", document) == (True, False, True), document


def test_a_deep_tree_is_walked_once():
    node = "Patrol"
    for _ in range(25):
        node = {"Inverter": [node]}
    assert verdicts("brain", {"tree": node}) == (True, True, True)


main(globals())
