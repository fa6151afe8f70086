"""Each code is given for its mistake, once and at the right line, and nothing is said of a near miss."""
import tempfile
from pathlib import Path

from cases import CASES, EXAMPLE_SETTINGS, ROOT
from entries import read_entries
from samples import Sample, diagnose, try_samples, write_files
from tap import main

BOTH = ("xml", "json")

# The formats in which `larch check` can give a code, where those are not both. Faults need none.
FORMATS = {
    ("xml",): "malformed-xml bad-root unexpected-id duplicate-model ignored-element conflicting-model inferred-node",
    ("json",): "json-syntax unknown-member missing-member duplicate-member bad-value unknown-type bad-definition "
               "conflicting-definition unknown-key unused-key",
    ("json", "classic"): "unconnected",
    ("xml", "classic"): "missing-id bad-model duplicate-tree",
    ("classic",): "node-cycle shared-node empty-tree ignored-property renamed-node",
    ("workspace",): "ignored-arg ignored-slot undeclared-variable missing-import missing-subtree unsupported-node",
    # These come from other commands, or from a game's calls.
    (): "bad-base lost not-a-tree missing-stub unused-stub no-brain no-expectations unimplemented bad-snapshot "
        "unknown-brain changed-key out-of-memory cannot-record bad-recording cut-recording bad-cooked "
        "cooked-mismatch cannot-debug",
}
TESTED_APART = ("no-files", "file-too-large", "too-many-nodes")


def example_of(entry):
    usual = {"command": ("run",)} if entry.severity == "fault" else {}
    return Sample(entry.code, entry.example, **{**usual, **EXAMPLE_SETTINGS.get(entry.code, {})})


ENTRIES = read_entries()
EXAMPLES = [example_of(entry) for entry in ENTRIES.values() if entry.example]


def with_twins(samples):
    return [twin for sample in samples for twin in sample.with_twin()]


def places(diagnostics):
    return [(each["line"], each["code"]) for each in diagnostics]


def assert_diagnosed(samples):
    with tempfile.TemporaryDirectory() as folder:
        outcomes = try_samples(Path(folder), samples)
    failures = []
    for sample, (mistake, near_miss) in zip(samples, outcomes):
        causes = [each for each in mistake if each["code"] != sample.entails]
        if places(causes) != [(sample.line, sample.code)] or near_miss:
            failures.append(f"expected {sample.code} at line {sample.line}, as {sample.format}, of:\n{sample.text}\n"
                            f"The mistake gave {mistake}\nThe near miss gave {near_miss}")
    assert not failures, "\n\n".join(failures)
    return outcomes


def test_the_examples_do_what_their_entries_say():
    samples = with_twins(EXAMPLES)
    for sample, (mistake, _) in zip(samples, assert_diagnosed(samples)):
        severity = next(each["severity"] for each in mistake if each["code"] == sample.code)
        assert severity == ENTRIES[sample.code].severity, (sample.code, severity)


def test_other_mistakes_and_their_near_misses():
    assert_diagnosed(with_twins(CASES))


def test_every_code_of_check_is_tried_in_each_of_its_formats():
    exceptions = {code: formats for formats, codes in FORMATS.items() for code in codes.split()}
    assert not exceptions.keys() - ENTRIES.keys()
    tried = {(sample.code, sample.format) for sample in with_twins(EXAMPLES + CASES) if sample.command[0] == "check"}
    wanted = {(code, form) for code, entry in ENTRIES.items() if entry.severity != "fault" and code not in TESTED_APART
              for form in exceptions.get(code, BOTH)}
    assert not wanted - tried, f"add samples to cases.py for {sorted(wanted - tried)}"


def check_alone(files, *paths):
    with tempfile.TemporaryDirectory() as folder:
        write_files(Path(folder, "trees"), files)
        found = diagnose(folder, ("check",), paths or ["trees"])
    return [(Path(each["file"]).name, each["line"], each["code"]) for each in found]


def rows_of(count):
    """Two files whose trees have so many nodes, of which the last is alone on line 2."""
    return {"row.json": '{"tree": {"Sequence": [' + '"AlwaysSuccess",' * (count - 2) + '\n"AlwaysSuccess"]}}',
            "row.xml": f'{ROOT}<BehaviorTree ID="Row"><Sequence>' + "<AlwaysSuccess/>" * (count - 2) +
                       "\n<AlwaysSuccess/></Sequence></BehaviorTree></root>"}


def test_a_folder_without_trees():
    others = {"notes.txt": "", "package.json": '{"private": true}', "icon.xml": "<svg/>"}
    assert check_alone(others) == [("trees", 0, "no-files")]
    for name, text in rows_of(2).items():
        assert check_alone({**others, name: text}) == []


def test_files_on_both_sides_of_the_size_limit():
    for name, text in rows_of(2).items():
        assert check_alone({name: text.ljust(64 << 20)}) == []
        assert check_alone({name: text.ljust((64 << 20) + 1)}, f"trees/{name}") == [(name, 0, "file-too-large")]


def test_files_with_too_many_nodes():
    assert check_alone(rows_of(1000)) == []
    assert check_alone(rows_of(1_000_001)) == [("row.json", 2, "too-many-nodes"), ("row.xml", 2, "too-many-nodes")]


main(globals())
