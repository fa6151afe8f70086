"""Seeds and dictionaries for the fuzzers, made from the project's own trees, tests and sources."""
import gzip
import html
import json
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CASES_A_FAMILY = 40

# The sources whose string literals are a target's dictionary.
NODES = ["model/builtins.c", "model/script.c", "compile/functions.h", "base/vocabulary.c"]
EXPRESSIONS = ["model/script.c", "model/expression.h", "compile/functions.h", "../tests/fuzz/game.c"]
VOCABULARY = {
    "cooked": ["../tests/fuzz/game.c"],
    "snapshot": ["runtime/save/container.h", "../tests/fuzz/game.c"],
    "recording": ["debug/format.h"],
    "groot": ["formats/groot/*", "formats/encoding.c", *NODES],
    "classic": ["formats/classic/*", *NODES],
    "workspace": ["formats/workspace/*", *NODES],
    "brain": ["formats/json/*", *NODES],
    "catalog": ["formats/json/declarations.c", "formats/groot/model.c", "formats/*/read_types.c",
                "formats/workspace/definitions.c", "base/vocabulary.c"],
    "script": EXPRESSIONS,
    "formula": EXPRESSIONS,
    "scenario": ["cli/scenario.c", "cli/steps.c", "cli/value_reader.c"],
}
TARGETS = list(VOCABULARY)
AWKWARD = ["2147483647", "-2147483648", "4294967295", "9223372036854775807", "18446744073709551615", "1e308", "1e-320",
           "65535", "0x7fffffff", "nan", "inf", "{=}", "{@x}", "&#0;", "&#x10FFFF;", "\\u0000", "\\ud800", "list<", "\f"]


def dictionary(target):
    words = set(AWKWARD)
    for pattern in VOCABULARY[target]:
        for source in (ROOT / "src").glob(pattern):
            words.update(re.findall(r'"([^"\\ /]{1,30})"', source.read_text(encoding="utf-8")))
    return "".join('"' + "".join(f"\\x{byte:02x}" for byte in word.encode()) + '"\n' for word in sorted(words))


def compact(text):
    """Without JSON's indentation, where changes would be wasted."""
    try:
        return json.dumps(json.loads(text), separators=(",", ":"), ensure_ascii=False)
    except ValueError:
        return text


def bundle(main, others):
    """Several files as one input, as texts.c reads it."""
    return compact(main) + "".join(f"\f{path}\n{compact(text)}" for path, text in others.items())


def read(path):
    return path.read_text(encoding="utf-8")


def with_named_files(path, catalog):
    """A tree with the files beside it that it names, and those that they name."""
    others, named = {}, read(path)
    while more := [other for other in sorted(path.parent.glob("*.*"))
                   if other.name not in others and f'"{other.name}"' in named]:
        others.update((other.name, read(other)) for other in more)
        named = "".join(others.values())
    return bundle(read(path), {**others, "larch.json": read(catalog)})


def conformance_cases(family):
    with gzip.open(ROOT / f"tests/conformance/{family}.jsonl.gz", "rt", encoding="utf-8") as lines:
        for line, _ in zip(lines, range(CASES_A_FAMILY)):
            case = json.loads(line)
            yield bundle(case["files"].pop(case["main"]), case["files"])


def own_brains():
    return sorted((ROOT / "tests/fuzz/brains").iterdir())


def expressions(pattern, texts):
    return sorted({html.unescape(found) for text in texts for found in re.findall(pattern, text)})


def scenarios():
    """The stock ones, and one with every step. They are played from another folder, so their paths are absolute."""
    for path in sorted(ROOT.glob("trees/**/scenarios/*.json")):
        scenario = json.loads(read(path))
        yield json.dumps({**scenario, "brain": str((path.parent / scenario["brain"]).resolve()), "ticks": scenario["ticks"][:6]})
    guard, summon = (str(ROOT / f"trees/{name}.json") for name in ("guard", "summon"))
    ticks = [{"save": "a", "set": {"health": 0.5}, "frames": 3, "advance_ms": 20, "every_ms": 30, "wake": True},
             {"send": {"event": "provoked", "payload": {"attacker": 7}}, "reload": guard, "enabled": False, "tick": False},
             {"swap": {"brain": summon, "values": {"master": 3}}, "every_frames": 2, "group": {"alert": True}}, {"restore": "a"}]
    yield json.dumps({"brain": guard, "seed": 1, "group": {"alert": False}, "can_start": {"MoveTo": "NY"}, "ticks": ticks})


def text_seeds():
    """The seeds of each target whose input is text."""
    stock = [(path, path.with_name("larch.json")) for path in sorted(ROOT.glob("trees/**/*.*"))
             if path.with_name("larch.json").exists() and path.name != "larch.json"]
    groot = [case for family in ("control", "script", "subtree") for case in conformance_cases(f"groot-{family}")]
    workspace = list(conformance_cases("b3-workspace"))
    tests = [read(ROOT / "tests/property/random_brain.c"), *map(read, own_brains())]
    scripts = expressions(r'"([^"\\<\n]*[ (][^"\\\n]*)"', tests)
    return {
        "groot": [*groot, *(with_named_files(*pair) for pair in stock if pair[0].suffix in (".xml", ".btproj"))],
        "classic": conformance_cases("b3-classic"),
        "workspace": workspace,
        "brain": [*(compact(read(path)) for path in own_brains()),
                  *(with_named_files(*pair) for pair in stock if pair[0].suffix == ".json")],
        "catalog": [compact(read(path)) for pattern in ("larch.json", "palette.*", "*.b3-setting")
                    for path in sorted((ROOT / "editor_export").rglob(pattern))],
        "script": scripts + expressions(r'(?:code|_post|_while)="([^"]*)"', groot)[:100],
        "scenario": scenarios(),
        "formula": scripts + expressions(r'"value":"([^"]*)"', workspace),
    }


def write_seeds(build, folder):
    """Makes a folder of seeds and a dictionary for each target, inside `folder`, which must be new."""
    for target in TARGETS:
        (folder / target).mkdir(parents=True)
        (folder / f"{target}.dict").write_text(dictionary(target), encoding="ascii")
    for target, texts in text_seeds().items():
        for number, text in enumerate(texts):
            (folder / target / f"text-{number}").write_text(text, encoding="utf-8")
    variant = folder / "brain" / "variant"
    variant.write_text(bundle('{"extends": "base", "every_ms": 40, "defaults": {"mood": "wild", "words": ["one"]}}',
                              {"base": read(own_brains()[0])}), encoding="utf-8")
    subprocess.run([build / "tests/fuzz/make_seeds", variant, *own_brains()], cwd=folder, check=True)
