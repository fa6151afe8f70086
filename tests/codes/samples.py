"""A sample is a mistake and its near miss in one text. This turns samples into files, and asks `larch` about them.

Each line starts with "- " if only the mistake has it, "+ " if only the near miss does, or two spaces. The text is a
whole file, or a fragment of XML: one node, or <BehaviorTree> elements of which the first is the main tree. A fragment
is also tried as Larch JSON, with each node on the same line.
"""
import json
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path
from subprocess import run as run_process
from xml.parsers import expat

from tap import BUILD

CATALOG = {
    "enums": {"Stance": ["STANDING", "CROUCHED"]},
    "events": {"alarm": {}},
    "nodes": {
        "Attack": "action", "Flee": "action", "Patrol": "action", "SeesEnemy": "condition",
        "Adopt": {"ports": {"stance": "Stance"}},
        "FindEnemy": {"ports": {"found": {"type": "entity", "direction": "out"}}},
        "MoveTo": {"ports": {"target": "vector", "speed": {"type": "float", "default": 1}}},
    },
}

# Each sample has a folder of its own, beside these.
SURROUNDINGS = {
    "larch.json": json.dumps(CATALOG),
    "guard.json": '{"keys": {"health": 100}, "tree": {"Test": "health < 20"}}',
    "fight.xml": '<root BTCPP_format="4"><BehaviorTree ID="Fight"><Attack/></BehaviorTree></root>',
}


@dataclass
class Sample:
    code: str
    text: str
    at: str = None  # text on the line that is reported, where that is not the first "- " line
    files: dict = field(default_factory=dict)  # beside it; only what is reported for the sample's own file counts
    opened: str = None  # the one of those files that is checked, if it includes the sample
    command: tuple = ("check",)
    entails: str = None  # the code of a consequence, which may be reported as well
    has_twin: bool = True  # false for a fragment whose mistake cannot be made in JSON
    as_json: bool = False

    @property
    def is_fragment(self):
        return bool(re.match(r"..<(?!root|\?)", self.text))

    @property
    def format(self):
        if self.as_json:
            return "json"
        if re.search(r"^..<", self.text, re.M):
            return "xml"
        return "workspace" if '"version"' in self.text else "classic" if '"root": "a"' in self.text else "json"

    @property
    def line(self):
        lines = [line for line in self.text.splitlines() if line[0] != "+"]
        return next(n for n, line in enumerate(lines, 1) if (self.at in line if self.at else line[0] == "-"))

    def with_twin(self):
        return [self, replace(self, as_json=True)] if self.is_fragment and self.has_twin else [self]

    def file(self, side):
        """`side` is "-" or "+"."""
        text = "\n".join(line[2:] for line in self.text.splitlines() if line[0] in (side, " "))
        if not self.is_fragment:
            return text
        if not text.startswith("<BehaviorTree"):
            text = f'<BehaviorTree ID="Main">{text}</BehaviorTree>'
        main = re.search('ID="(.*?)"', text)[1]
        text = f'<root BTCPP_format="4" main_tree_to_execute="{main}">{text}</root>'
        return JsonTwin(text).text if self.as_json else text


class JsonTwin:
    def __init__(self, xml):
        self.text, self.child_counts = "", [0]
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler, self.parser.EndElementHandler = self.open, self.close
        self.parser.Parse(xml, True)

    def open(self, name, attributes):
        depth = len(self.child_counts)
        self.text += "," if self.child_counts[-1] else ', "children": [' if depth > 3 else ""
        self.text += "\n" * (self.parser.CurrentLineNumber - 1 - self.text.count("\n"))
        self.child_counts[-1] += 1
        self.child_counts.append(0)
        if depth == 1:
            self.text += f'{{"main": "{attributes["main_tree_to_execute"]}", "trees": {{'
        elif depth == 2:
            self.text += f'"{attributes["ID"]}": '
        else:
            self.text += json.dumps(self.node(name, attributes))[:-1]

    @staticmethod
    def node(name, ports):
        beside = {"autoremap": True} if ports.pop("_autoremap", None) else {}
        beside.update({"id": ports.pop("_id")} if "_id" in ports else {})
        beside.update({key: ports.pop(key) for key in list(ports) if key == "name" or key[0] == "_"})
        return {name: ports.pop("ID"), "ports": ports, **beside} if name == "SubTree" else {name: ports, **beside}

    def close(self, _):
        has_children = self.child_counts.pop()
        self.text += {1: "}}", 2: ""}.get(len(self.child_counts), "]}" if has_children else "}")


def write_files(folder, files):
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8", errors="surrogateescape")


def ask_larch(folder, *words):
    done = run_process([BUILD / "larch", *words], cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    crashed = done.returncode not in (0, 1) or "Sanitizer" in done.stderr or "runtime error" in done.stderr
    assert not crashed, done.stderr
    return done


def diagnose(folder, command, paths):
    """All that is checked goes into one process, while `larch run` takes one tree at a time."""
    if command[0] == "check":
        return json.loads(ask_larch(folder, *command, "--format", "json", *paths).stdout)["diagnostics"]
    said = "".join(ask_larch(folder, *command, "--format", "jsonl", path).stderr for path in paths)
    form = r"^(?P<file>[^:]+)(:(?P<line>\d+):\d+)?: (?P<severity>\w+): (?P<message>.*) \[(?P<code>[\w-]+)\]$"
    return [{**each.groupdict(), "line": int(each["line"] or 0)} for each in re.finditer(form, said, re.M)]


def try_samples(folder, samples):
    """For each sample, the diagnostics of its mistake and those of its near miss."""
    write_files(folder, SURROUNDINGS)
    batches, outcomes, found = defaultdict(list), [], defaultdict(list)
    for number, sample in enumerate(samples):
        name = "tree.xml" if sample.format == "xml" else "tree.json"
        paths = [Path(f"{number}-{sample.code}-{kind}", name) for kind in ("mistake", "near-miss")]
        for side, path in zip("-+", paths):
            write_files(folder / path.parent, {name: sample.file(side), **sample.files})
        batches[sample.command] += [path.with_name(sample.opened or name) for path in paths]
        outcomes.append([found[path] for path in paths])
    for command, paths in batches.items():
        for each in diagnose(folder, command, paths):
            assert each["file"] not in SURROUNDINGS, each
            found[Path(each["file"])].append(each)
    return outcomes
