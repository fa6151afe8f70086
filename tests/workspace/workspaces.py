"""Builds small workspaces in a temporary folder, and runs the command line on them."""
import itertools
import json
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tap import BUILD, run

IDS = itertools.count(1)


def node(name, *children, **members):
    return {"id": str(next(IDS)), "name": name, **({"children": list(children)} if children else {}), **members}


def call(path, **members):
    return node("Sequence", path=path, **{"$id": f"call{next(IDS)}", **members})


def let(variable, value, **members):
    return node("Let", args={"value": value}, output=[variable], **members)


def tree(root, **members):
    return {"version": "1.9.0", "name": "tree", "root": root, **members}


def leaf(name, **members):
    return {"name": name, "type": "Action", **members}


class Folder:
    def __init__(self, path):
        self.path = Path(path)

    def write(self, name, content):
        text = content if isinstance(content, (str, bytes)) else json.dumps(content, indent=2, ensure_ascii=False)
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_bytes(text if isinstance(text, bytes) else text.encode())

    def text(self, name):
        return (self.path / name).read_text("utf-8")

    def read(self, name):
        return json.loads(self.text(name))

    def larch(self, *words, status=0, within="."):
        return run(BUILD / "larch", *words, status=status, cwd=self.path / within)

    def check(self, name="tree.json", *options, status=0):
        """Each message as "file:line:column: code: text"."""
        found = json.loads(self.larch("check", name, "--format", "json", *options, status=status).stdout)
        return ["{file}:{line}:{column}: {code}: {message}".format(**each) for each in found["diagnostics"]]

    def play(self, name="tree.json", ticks=({},), within=".", **stubs):
        self.write("scenario", {"stubs": stubs, "ticks": list(ticks)})
        done = self.larch("run", name, "--scenario", self.path / "scenario", "--format", "jsonl", within=within)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def tick(self, name="tree.json", **options):
        return self.play(name, **options)[0]


@contextmanager
def folder(files):
    with tempfile.TemporaryDirectory() as path:
        made = Folder(path)
        for name, content in files.items():
            made.write(name, content)
        yield made


def workspace(files, *definitions):
    return folder({"game.b3-workspace": {}, "node-config.b3-setting": list(definitions), **files})


def assert_messages(messages, *parts):
    assert len(messages) == len(parts) and all(part in message for part, message in zip(parts, messages)), messages
