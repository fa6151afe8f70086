"""Larch's schemas, applied by validators that share no code with it: jsonschema and xmllint."""
import json
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import jsonschema
from tap import BUILD, SOURCE, run

COMMITTED = {"brain": "brain.schema.json", "catalog": "catalog.schema.json", "scenario": "scenario.schema.json",
             "xml": "groot.xsd"}

_scratch = tempfile.TemporaryDirectory()


def larch(*words, **options):
    return run(BUILD / "larch", *words, **options)


def saved(name, content):
    """The path of a temporary file. A content that is not a string is written as JSON."""
    path = Path(_scratch.name, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return path


def without_repeats(members):
    assert len(dict(members)) == len(members), f"a member is repeated: {[name for name, _ in members]}"
    return dict(members)


class JsonSchema:
    def __init__(self, text):
        self.content = json.loads(text, object_pairs_hook=without_repeats)
        self.validator = jsonschema.Draft7Validator(self.content)
        self.validator.check_schema(self.content)

    def objection(self, path):
        """Why the file is not valid, or None."""
        error = next(self.validator.iter_errors(json.loads(path.read_text("utf-8"))), None)
        return error and f"{list(error.absolute_path)}: {error.message[:300]}"


class XmlSchema:
    def __init__(self, text):
        self.path = saved(f"{id(self)}.xsd", text)

    def objection(self, path):
        invalid = 3  # any other failure means a broken schema, or a file that is no XML
        done = subprocess.run(["xmllint", "--noout", "--nonet", "--schema", self.path, path], capture_output=True,
                              encoding="utf-8", errors="replace")
        assert done.returncode in (0, invalid), done.stderr
        return done.stderr[:600] if done.returncode else None


@cache
def schema(kind, catalog=None):
    """The committed schema, or the one for a catalog."""
    if catalog:
        text = larch("schema", kind, "--catalog", catalog).stdout
    else:
        text = (SOURCE / "schemas" / COMMITTED[kind]).read_text("utf-8")
    return XmlSchema(text) if kind == "xml" else JsonSchema(text)


def assert_valid(kind, path, catalog=None):
    """By the generic schema, and by the catalog's if there is one."""
    for knowing in {None, catalog}:
        objection = schema(kind, knowing).objection(path)
        assert not objection, f"{path} with the catalog {knowing}: {objection}"


def groot(nodes):
    return f'<root BTCPP_format="4"><BehaviorTree ID="Main">{nodes}</BehaviorTree></root>'
