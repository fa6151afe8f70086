"""How `larch check` presents its findings, and how a project governs them."""
import json

from scratch import folder_of, groot, same, tree
from tap import BUILD, SOURCE, main, run

NODES = {"Walk": {"ports": {"speed": {"type": "float", "optional": True}}}, "Rest": {"access": "isolated"}}
TYPO = '<Walk sped="2"/>'


def project(files, **settings):
    return folder_of({"larch.json": {"nodes": NODES, **({"check": settings} if settings else {})}, **files})


def main_tree(body):
    return groot(tree("Main", body))


def dead_branch(note="", parent_note=""):
    return f'<Fallback _description="{parent_note}"><AlwaysSuccess/><Walk _description="{note}"/></Fallback>'


def report(folder, *words, status=0):
    return json.loads(folder.larch("check", "--format=json", *words, status=status).stdout)


def only_error(name, content):
    with project({name: content}) as folder:
        [found] = report(folder, name, status=1)["diagnostics"]
        return found


def codes(folder, *words):
    return [line.split(" ", 1)[1] for line in folder.check(*words)]


def quoted(content):
    """The source line, and the number of cells before the caret."""
    with project({}) as folder:
        (folder.path / "a.xml").write_bytes(content)
        *_, line, caret = folder.larch("check", "a.xml", status=1).stderr.splitlines()
        same(line.index("|"), caret.index("|"))
        return line.split("| ", 1)[1], caret.split("| ", 1)[1].index("^")


def stats_of(body, files=None):
    with project({"a.xml": main_tree(body), **(files or {})}) as folder:
        [figures] = report(folder, "--stats", "a.xml")["stats"]
        return figures


def test_the_stock_trees_pass_strictly():
    run(BUILD / "larch", "check", "--strict", SOURCE / "trees")


# ---- Places ----

def test_the_text_has_the_path_the_line_and_a_caret():
    with project({"a.xml": main_tree('<Sequence>\n  <Rest/>\n  <Walk name="Go home" sped="2"/>\n</Sequence>')}) as folder:
        first, *rest = folder.larch("check", "a.xml", status=1).stderr.splitlines()
        assert first.startswith("a.xml:4:24: error: ") and first.endswith("`speed`? [unknown-port]"), first
        same(rest, ["  in Main > Sequence > Go home[2]",
                    '     4 | <Walk name="Go home" sped="2"/>',
                    "       |                      ^"])


def test_the_caret_holds_for_tabs_line_ends_and_encodings():
    text = main_tree('\n\t\t<Walk\tsped="2"/>\n')
    for content in text.encode(), text.replace("\n", "\r\n").encode(), text.encode("utf-16"), text.encode("utf-8-sig"):
        same(quoted(content), ('<Walk sped="2"/>', 6))


def test_the_caret_counts_cells():
    for name, cells in ("巡逻", 4), ("é", 1), ("e\u0301", 1), ("🐺", 2), ("\u0085", 1):
        same(quoted(main_tree(f'\n<Walk name="{name}" sped="2"/>\n').encode())[1], len('<Walk name="" ') + cells)


def test_a_long_line_is_cut_around_the_place():
    filler = "<Rest/>" * 500
    line, caret = quoted(main_tree(f"<Sequence>{filler}{TYPO}{filler}</Sequence>").replace("\n", "").encode())
    assert len(line) < 120 and line.startswith("...") and line.endswith("...") and line[caret:].startswith("sped"), line


def test_the_end_of_a_file_and_a_missing_file_can_be_shown():
    same(quoted(b"<root>"), ("<root>", 6))
    with project({"empty.xml": ""}) as folder:
        same(len(folder.larch("check", "absent.xml", "empty.xml", status=1).stderr.splitlines()), 2)


def test_the_json_names_the_node_and_the_suggestion():
    found = only_error("a.xml", main_tree(f'<Sequence name="Trip"><Rest/>\n{TYPO}</Sequence>'))
    same([found[field] for field in ("node_path", "node_title", "suggestion")], ["Main > Trip > Walk[2]", "Walk", "speed"])
    assert found["source"].startswith(TYPO)


def test_a_member_after_the_children_is_the_parents():
    found = only_error("a.json", {"tree": {"Sequence": ["Rest", {"Inverter": ["Rest"]}], "name": "Top", "_skipIf": "1 +"}})
    same(found["node_path"], "Main > Top")


def test_what_follows_a_tree_is_no_nodes():
    assert "node_path" not in only_error("a.json", {"tree": {"Sequence": ["Rest"]}, "every_ms": "x"})
    with project({"a.xml": groot(tree("Main", "<Rest/>"), "<Stray/>")}) as folder:
        [found] = report(folder, "a.xml")["diagnostics"]
        assert "node_path" not in found, found


def test_a_node_is_named_in_an_included_file():
    files = {"a.json": {"include": ["b.xml"], "tree": {"SubTree": "Sub"}}, "b.xml": groot(tree("Sub", TYPO))}
    with project(files) as folder:
        same([each["node_path"] for each in report(folder, "a.json", status=1)["diagnostics"]], ["Sub > Walk"])


def test_a_deep_path_keeps_its_ends():
    path = only_error("a.xml", main_tree("<Inverter>" * 50 + TYPO + "</Inverter>" * 50))["node_path"]
    assert path.startswith("Main > ... > Inverter") and path.endswith("> Walk") and len(path) < 160, path


# ---- Formats ----

ODD_NAME = "my ai/a,b:100%#é.xml"


def test_sarif_has_rules_places_and_plain_text():
    with project({ODD_NAME: main_tree('<Walk speed="{0}[x](y)"/>'), "b.xml": main_tree(dead_branch())}) as folder:
        log = json.loads(folder.larch("check", "--format=sarif", ".", "absent.xml", status=1).stdout)
    [result] = log["runs"]
    warning, error, missing = result["results"]
    same([rule["id"] for rule in result["tool"]["driver"]["rules"]], [each["ruleId"] for each in result["results"]])
    assert all(rule["shortDescription"]["text"] for rule in result["tool"]["driver"]["rules"])
    same([warning["level"], error["level"]], ["warning", "error"])
    [place] = error["locations"]
    same(place["physicalLocation"], {"artifactLocation": {"uri": "my%20ai/a%2Cb%3A100%25%23%C3%A9.xml"},
                                     "region": {"startLine": 2, "startColumn": 38}})
    same(place["logicalLocations"], [{"name": "Walk", "fullyQualifiedName": "Main > Walk"}])
    assert r"{{0}}\[x\](y)" in error["message"]["text"], error
    assert "region" not in missing["locations"][0]["physicalLocation"]


def test_github_annotations_are_escaped():
    with project({ODD_NAME: main_tree('<Walk name="5%" speed="%0A::error::x"/>')}) as folder:
        annotation, totals = folder.larch("check", "--format=github", ".", status=1).stdout.splitlines()
    assert annotation.startswith("::error file=my ai/a%2Cb%3A100%25#é.xml,line=2,col=48,title=bad-literal::"), annotation
    assert "%250A::error::x" in annotation and annotation.endswith("%0Ain Main > 5%25"), annotation
    same(totals, "1 error, 0 warnings in 2 files")


def test_a_wrong_format_is_wrong_usage():
    with project({}) as folder:
        folder.larch("check", ".", "--format=xml", status=2)
        folder.larch("check", ".", "--format=sarif", "--stats", status=2)


# ---- Severities ----

def test_strict_fails_on_warnings():
    with project({"a.xml": main_tree(dead_branch())}) as folder:
        folder.larch("check", ".")
        folder.larch("check", ".", "--strict", status=1)


def test_a_project_raises_or_silences_a_warning():
    for level, expected in ("error", ["error unreachable"]), ("warning", ["warning unreachable"]), ("off", []):
        with project({"ai/a.xml": main_tree(dead_branch())}, severity={"unreachable": level}) as folder:
            same(codes(folder, "."), expected)
            folder.larch("run", "ai/a.xml")


def test_each_project_has_its_own_settings():
    files = {"a.xml": main_tree(dead_branch()), "other/larch.json": {"nodes": NODES}, "other/a.xml": main_tree(dead_branch())}
    with project(files, severity={"unreachable": "off"}) as folder:
        same(folder.check("."), ["./other/a.xml:2 warning unreachable"])


def test_a_load_error_cannot_be_lowered():
    with project({"a.xml": main_tree(TYPO)}, severity={"unknown-port": "off"}) as folder:
        same(codes(folder, "."), ["error bad-value", "error unknown-port"])
    with project({"a.xml": main_tree("<Rest/>").replace('"4"', '"5"'), "b.json": {"larch": 2}},
                 severity={"format-version": "off"}) as folder:
        same(codes(folder, "b.json"), ["error format-version"])


def test_mistakes_in_the_settings_are_errors():
    with project({}, severity={"unreachble": "off"}) as folder:
        same([each["suggestion"] for each in report(folder, ".", status=1)["diagnostics"]], ["unreachable"])
    for settings in ({"severity": {"unreachable": "quiet"}}, {"severity": []}, {"budget": {}}, {"budgets": {"nodes": 0}},
                     {"budgets": {"size": 1}}, {"budgets": {"wide": 1}}):
        with project({}, **settings) as folder:
            same([line.split()[0] for line in codes(folder, ".")], ["error"])


def test_a_brain_has_no_settings_but_may_include_a_catalog_that_has():
    files = {"a.json": {"tree": "Rest", "check": {}}, "b.json": {"include": ["larch.json"], "tree": "Rest"}}
    with project(files, budgets={}) as folder:
        same(folder.check("a.json", "b.json"), ["a.json:1 error unknown-member"])


def test_settings_may_have_a_file_of_their_own():
    with project({"a.xml": main_tree(dead_branch()), "ci.json": {"check": {"severity": {"unreachable": "off"}}}}) as folder:
        same(folder.check(".", "--settings=ci.json"), [])
        same(codes(folder, "larch.json", "--settings=absent.json"), ["error unreadable-file"])
        same(codes(folder, "larch.json", "--settings=larch.json"), ["error missing-member"])


# ---- Suppression ----

def test_a_description_silences_the_codes_that_it_lists():
    for note in "larch-ignore: unreachable", "Kept for later. larch-ignore:unused-key , unreachable. Ask Sam.", \
                "larch-ignore: limit,&#10;larch-ignore: unreachable", "larch-ignore: limit, larch-ignore: unreachable":
        with project({"a.xml": main_tree(dead_branch(note))}, severity={"unreachable": "error"}) as folder:
            same(folder.check("."), [])
    for note in "unreachable", "larch-ignore:", "larch-ignore: unreachable-x", "larch-ignore: limit unreachable":
        with project({"a.xml": main_tree(dead_branch(note))}) as folder:
            same(codes(folder, "."), ["warning unreachable"])


def test_a_misspelt_attempt_to_silence_is_pointed_out():
    attempts = "larch-ignore: unreachble", "larch-ignore unreachable", "larch_ignore: unreachable", \
               "Larch-Ignore: unreachable", "larch-ignore: limit unreachable"
    for note in *attempts, "Is this unreachable?", "larch-ignore: unused-key", "":
        with project({"a.xml": main_tree(dead_branch(note))}) as folder:
            [found] = report(folder, "a.xml")["diagnostics"]
            same((note, "`larch-ignore: unreachable`" in found["message"]), (note, note in attempts))


def test_it_silences_one_node_and_no_error():
    with project({"a.xml": main_tree(dead_branch(parent_note="larch-ignore: unreachable")),
                  "b.xml": main_tree('<Walk sped="2" _description="larch-ignore: unknown-port"/>')}) as folder:
        same(codes(folder, "."), ["warning unreachable", "error unknown-port"])


def test_a_tree_and_a_key_can_be_silenced():
    def brain(note):
        return {"keys": {"spare": {"type": "int", "description": note}}, "tree": "Rest",
                "trees": {"Old": {"description": note, "root": {"Fallback": ["AlwaysSuccess", "Rest"]}}}}

    with project({"a.json": brain(""), "b.json": brain("larch-ignore: unused-key, unused-tree, unreachable")}) as folder:
        same(sorted(codes(folder, "a.json")), ["warning unreachable", "warning unused-key", "warning unused-tree"])
        same(codes(folder, "b.json"), [])


def test_suppression_survives_each_editor():
    body = ('<Fallback><ScriptCondition code="hp &lt; 1 &amp;&amp; hp &gt; 2" name="Never" _description="{}"/>'
            "<Rest/></Fallback>")
    for editor, name in ("groot", "b.xml"), ("behavior3", "b.json"), ("b3-workspace", "b.json"), ("larch", "b.json"):
        for note, expected in ("Why not.", ["Never"]), ("larch-ignore: constant-guard", []):
            with project({"a.xml": main_tree(body.format(note))}) as folder:
                folder.larch("convert", "a.xml", "--to", editor, "-o", name)
                same([each["node_title"] for each in report(folder, name)["diagnostics"]], expected)


# ---- Stats and budgets ----

def test_stats_give_the_size_and_the_path():
    wide, ordered = stats_of("<Sequence><Rest/><Rest/></Sequence>"), stats_of("<Walk/>")
    same([wide[field] for field in ("file", "tree", "nodes", "repeats", "wide")], ["a.xml", "Main", 3, "never", True])
    assert wide["bytes_per_unit"] > 0 and "ordered_by" not in wide
    same([ordered["wide"], ordered["ordered_by"]], [False, "the leaf Walk"])
    with project({"a.xml": main_tree("<Walk/>")}) as folder:
        same(folder.larch("check", "--stats", ".").stdout.splitlines()[1:3],
             [f"  at most {ordered['operations']} operations a tick", "  ordered, because of the leaf Walk"])
        assert folder.larch("check", "--stats", "--format=github", ".").stdout.startswith("::notice file=a.xml,")
        assert "stats" not in report(folder, ".")


def test_operations_follow_the_longest_path_and_not_the_sum():
    def operations(first, second):
        branches = "".join(f"<Sequence>{'<Sees/>' * count}</Sequence>" for count in (first, second))
        return stats_of(f"<IfThenElse><Sees/>{branches}</IfThenElse>",
                        {"larch.json": {"nodes": {"Sees": "condition"}}})["operations"]

    same(operations(30, 2) - operations(20, 2), 10)
    same(operations(30, 2), operations(30, 20))


def test_a_loop_counts_once_and_says_what_bounds_it():
    def looped(count):
        return stats_of(f'<RepeatWithinTick num_cycles="{{n}}"><Sequence>{"<Sees/>" * count}</Sequence></RepeatWithinTick>',
                        {"larch.json": {"nodes": {"Sees": "condition"}}})

    same(looped(30)["operations"] - looped(20)["operations"], 10)
    same(looped(1)["repeats"], "step-budget")
    same(stats_of('<PickBest list="{foes}" scores="it" item="{foe}"/>',
                  {"larch.json": {"keys": {"foes": "list<int>"}}})["repeats"], "data")


def test_a_routine_counts():
    def halting(count):
        script = "; ".join(f"k{i} := {i}" for i in range(count))
        return stats_of(f'<Timeout msec="5"><Rest _onHalted="{script}"/></Timeout>')["operations"]

    assert halting(9) >= halting(4) + 5


def test_each_brain_is_measured_once():
    files = {"a.json": {"include": ["b.xml"], "keys": {"hp": 1}, "tree": {"SubTree": "Sub"}},
             "b.xml": groot(tree("Sub", '<Walk speed="{@hp}"/>')), "c.json": {"extends": "a.json"},
             "d.xml": groot(tree("One", "<Rest/>"), tree("Two", "<Rest/>"))}
    with project(files) as folder:
        same([(each["file"], each["tree"]) for each in report(folder, "--stats", ".")["stats"]],
             [("./a.json", "Main"), ("./c.json", "Main"), ("./d.xml", "One"), ("./d.xml", "Two")])


def test_budgets_fail_just_past_their_limit():
    body = "<Sequence><Rest/><Sleep msec='5'/></Sequence>"
    figures = stats_of(body)
    for name in "nodes", "bytes_per_unit", "operations":
        for limit, expected in (figures[name], []), (figures[name] - 1, ["error over-budget"]):
            with project({"a.xml": main_tree(body)}, budgets={name: limit}) as folder:
                same(codes(folder, "."), expected)
    with project({"a.xml": main_tree(body), "b.xml": main_tree("<Walk/>")}, budgets={"wide": True}) as folder:
        same(folder.check("."), ["./b.xml:1 error over-budget"])


main(globals())
