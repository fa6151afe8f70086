"""Samples besides the examples of `larch explain`: the formats that an example leaves out, and other ways to slip."""
import json
from textwrap import dedent

from samples import CATALOG, Sample

INFER = ("check", "--infer-nodes")
ROOT = '<root BTCPP_format="4">'
PATROL = '<BehaviorTree ID="Guard"><Patrol/></BehaviorTree>'

# How those examples are tried that differ from the rule.
EXAMPLE_SETTINGS = {
    "over-budget": {"files": {"larch.json": json.dumps({**CATALOG, "check": {"budgets": {"nodes": 3}}})}},
    "bad-base": {"command": ("run",), "entails": "unreadable-file"},
    "misspelt-name": {"has_twin": False},
    "limit": {"at": '{"keys"'},
    "unreachable": {"at": "<Patrol/>"},
    "shadowed-branch": {"at": "hp < 20"},
    "never-written": {"at": "<MoveTo"},
    "unused-tree": {"at": '<BehaviorTree ID="Fight">'},
    "endless-loop": {"at": "<Retry"},
    "duplicate-tree": {"has_twin": False},
    "missing-id": {"has_twin": False},
    "malformed-xml": {"has_twin": False},
    "unexpected-id": {"has_twin": False},
    "inferred-node": {"has_twin": False, "command": INFER},
    "no-main-tree": {"command": ("run",)},
    "list-full": {"at": "push"},
}


def case(code, text, **settings):
    """The first column of `text` is that of its marks."""
    return Sample(code, dedent(text).strip("\n"), **settings)


def slip(code, wrong, right, around="%s", **settings):
    """A sample that differs in one line, which takes the place of the line "%s" in `around`."""
    lines = [f"- {wrong}\n+ {right}" if line == "%s" else f"  {line}" for line in around.split("\n")]
    return Sample(code, "\n".join(lines), **settings)


IN_SEQUENCE = "<Sequence>\n<SeesEnemy/>\n%s\n</Sequence>"
IN_ROOT = f"{ROOT}\n%s\n</root>"
IN_BRAIN = '{"larch": 1,\n%s\n}'
IN_CLASSIC = '{"root": "a", "nodes": {\n%s\n}}'


def nested(opening, middle, closing, levels):
    return opening * levels + middle + closing * levels


def two_trees(top, sub):
    return f'<BehaviorTree ID="Guard">\n{top}\n</BehaviorTree>\n<BehaviorTree ID="Sub">\n{sub}\n</BehaviorTree>'


CASES = [
    # ---- Errors in trees ----
    slip("unknown-node", "<Seqeunce><Attack/></Seqeunce>", "<Sequence><Attack/></Sequence>", IN_SEQUENCE),
    slip("unknown-node", "<attack/>", "<Attack/>", IN_SEQUENCE),
    slip("unknown-node", "<Sub/>", '<SubTree ID="Sub"/>', two_trees("%s", "<Attack/>")),
    slip("unknown-port", '<MoveTo taget="{home}"/>', '<MoveTo target="{home}"/>', IN_SEQUENCE),
    slip("unknown-tree", '"on": {"alarm": "Wkae"},', '"on": {"alarm": "Wake"},',
         '{"tree": "Patrol",\n%s\n"trees": {"Wake": "SeesEnemy"}}'),
    slip("child-count", "<Attack><Flee/></Attack>", "<Attack></Attack>", IN_SEQUENCE),
    slip("child-count", "<Fallback/>", "<Fallback><Flee/></Fallback>", IN_SEQUENCE),
    slip("missing-port", '<MoveTo target=""/>', '<MoveTo target="1;2" speed=""/>', IN_SEQUENCE),
    slip("bad-literal", '<Adopt stance="CROUCH"/>', '<Adopt stance="CROUCHED"/>', IN_SEQUENCE),
    slip("bad-literal", '<Sleep msec="-5"/>', '<Sleep msec="0"/>', IN_SEQUENCE),
    slip("bad-literal", '<MoveTo target="1;2" speed="fast"/>', '<MoveTo target="1;2" speed="2e1"/>', IN_SEQUENCE),
    slip("bad-expression", '<Attack _skipIf="hp => 5"/>', '<Attack _skipIf="hp >= 5"/>', IN_SEQUENCE),
    slip("bad-expression", '<Test if="{hp} > 5"/>', '<Test if="hp > 5"/>', IN_SEQUENCE),
    slip("type-conflict", "<Do code=\"mood := 'calm'; mood += 1\"/>", "<Do code=\"mood := 'calm'; mood += '!'\"/>",
         IN_SEQUENCE),
    slip("impossible-weight", '<WeightedChoice><Weight weight="0"><Flee/></Weight></WeightedChoice>',
         '<WeightedChoice><Weight weight="0.1"><Flee/></Weight></WeightedChoice>', IN_SEQUENCE),
    slip("recursion", '<SubTree ID="Guard"/>', "<Attack/>",
         two_trees('<SubTree ID="Sub"/>', "%s")),
    slip("limit", f'<Test if="{nested("(", "hp", ")", 300)}"/>', f'<Test if="{nested("(", "hp", ")", 50)}"/>',
         IN_SEQUENCE),
    slip("bad-score", '<Score score="0 / 0"><Flee/></Score>', '<Score score="0 / 1"><Flee/></Score>',
         "<UtilitySelector>\n%s\n</UtilitySelector>"),
    slip("duplicate-id", '<Attack _id="1"/>', '<Attack _id="2"/>', '<Sequence>\n<Patrol _id="1"/>\n%s\n</Sequence>'),
    case("duplicate-tree", """
          {"trees": [
            {"id": "1", "title": "Guard", "root": "a", "nodes": {"a": {"id": "a", "name": "Patrol"}}},
        -   {"id": "1", "title": "Fight", "root": "b", "nodes": {"b": {"id": "b", "name": "Attack"}}}
        +   {"id": "2", "title": "Fight", "root": "b", "nodes": {"b": {"id": "b", "name": "Attack"}}}
          ]}"""),

    # ---- Logic ----
    slip("unreachable", "<AlwaysFailure/>", "<AlwaysSuccess/>", "<Sequence>\n%s\n<Attack/>\n</Sequence>", at="<Attack"),
    slip("unreachable", "<KeepRunningUntilFailure><Patrol/></KeepRunningUntilFailure>", "<Patrol/>",
         "<Sequence>\n%s\n<Attack/>\n</Sequence>", at="<Attack"),
    slip("unreachable", '<Sleep msec="500"/>', '<Sleep msec="500" _failureIf="alert"/>',
         "<ReactiveFallback>\n%s\n<Attack/>\n<Flee/>\n</ReactiveFallback>", at="<Attack"),
    slip("unreachable", '<Script code="alert := true"/>', '<ScriptCondition code="alert"/>',
         "<WhileDoElse>\n%s\n<Attack/>\n<Patrol/>\n</WhileDoElse>", at="<Patrol"),
    slip("unreachable", '<Switch2 variable="{phase}" case_1="1" case_2="1">',
         '<Switch2 variable="{phase}" case_1="1" case_2="2">',
         '<Sequence>\n<Script code="phase += 1"/>\n%s\n<Patrol/>\n<Attack/>\n<Flee/>\n</Switch2>\n</Sequence>',
         at="<Attack"),
    slip("shadowed-branch", "<ForceSuccess><Attack/></ForceSuccess>", "<Attack/>",
         '<Fallback>\n<Sequence><Test if="hp &lt; 50"/>\n%s\n</Sequence>\n'
         '<Sequence><Test if="hp &lt; 20"/><Flee/></Sequence>\n</Fallback>', at="hp &lt; 20"),
    slip("shadowed-branch", '<Test if="hp &lt; 20"/>', '<Test if="hp &lt; 80"/>',
         '<Sequence>\n<Test if="hp > 50"/>\n%s\n<Flee/>\n</Sequence>'),
    slip("constant-guard", '<Test if="hp &lt; 10 &amp;&amp; hp > 50"/>', '<Test if="hp > 10 &amp;&amp; hp &lt; 50"/>',
         IN_SEQUENCE),
    slip("constant-guard", '<Test if="phase != 1 || phase != 2"/>', '<Test if="phase == 1 || phase == 2"/>',
         IN_SEQUENCE),
    slip("constant-guard", '<Flee _while="alert &amp;&amp; !alert"/>', '<Flee _while="alert &amp;&amp; !armed"/>',
         IN_SEQUENCE),
    slip("assignment-in-guard", '<ScriptCondition code="phase = 2"/>', '<ScriptCondition code="phase == 2"/>',
         IN_SEQUENCE),
    slip("assignment-in-guard", '<Precondition if="alert = true"><Flee/></Precondition>',
         '<Precondition if="alert == true"><Flee/></Precondition>', IN_SEQUENCE),
    slip("never-written", '<SubTree ID="Sub"/>', '<SubTree ID="Sub" _autoremap="true"/>',
         two_trees("%s", '<Flee _skipIf="hp > 20"/>'), at="<Flee"),
    slip("never-written", '<Test if="hp > 20"/>', '<Test if="@hp > 20"/>',
         two_trees('<SubTree ID="Sub"/>', "%s")),
    slip("misspelt-name", '<WaitForEvent event="alram"/>', '<WaitForEvent event="alarm"/>'),
    slip("shadowed-branch", '<Attack _failureIf="hp >= 20"/>', '<Attack _failureIf="hp >= 70"/>',
         '<Fallback>\n<Do code="n := 1" _failureIf="hp >= 50"/>\n%s\n</Fallback>'),
    slip("unreachable", "<AlwaysSuccess/>", "<SeesEnemy/>", "<IfThenElse>\n%s\n<Attack/>\n<Patrol/>\n</IfThenElse>",
         at="<Patrol"),
    slip("unused-tree", '"trees": {"Alarmed": "Attack"}}', '"on": {"alarm": {"SeesEnemy": {}}}}',
         '{"tree": "Patrol",\n%s'),
    slip("unused-value", '<Do code="n == 5"/>', '<Do code="n := 5"/>'),
    slip("self-defeating-limit", '<Timeout msec="300">', '<Timeout msec="500">',
         '%s\n<Repeat num_cycles="2"><Sleep msec="200"/></Repeat>\n</Timeout>'),
    slip("similar-keys", '<MoveTo target="{taregt}"/>', '<MoveTo target="{targets}"/>',
         '<Sequence>\n<Do code="target := vec(1, 2)"/>\n%s\n</Sequence>'),
    slip("endless-loop", '<Repeat num_cycles="-1"><ForceSuccess><Patrol/></ForceSuccess></Repeat>',
         '<Repeat num_cycles="3"><ForceSuccess><Patrol/></ForceSuccess></Repeat>',
         "<Sequence>\n%s\n<Attack/>\n</Sequence>"),
    slip("endless-loop", '<RepeatWithinTick num_cycles="-1"><Do code="n := 1"/></RepeatWithinTick>',
         '<RepeatWithinTick num_cycles="-1"><Test if="n += 1; 9 > n"/></RepeatWithinTick>'),
    slip("restarts-every-tick", '<Sleep msec="200"/>', '<RunOnce><Sleep msec="200"/></RunOnce>',
         "<ReactiveSequence>\n<SeesEnemy/>\n%s\n<Attack/>\n</ReactiveSequence>"),
    slip("self-defeating-limit", '<Timeout msec="300">', '<Timeout msec="3000">',
         '%s\n<Delay delay_msec="400"><Attack/></Delay>\n</Timeout>'),
    slip("self-defeating-limit", '<Chance probability="0"><Flee/></Chance>',
         '<Chance probability="0.01"><Flee/></Chance>', IN_SEQUENCE),
    slip("self-defeating-limit", '<Limit uses="0"><Flee/></Limit>', '<Limit uses="1"><Flee/></Limit>', IN_SEQUENCE),
    slip("unconnected", '"b": {"id": "b", "name": "Attack"},', "",
         IN_CLASSIC % '%s\n"a": {"id": "a", "name": "Patrol"}'),

    # ---- Files ----
    slip("unreadable-file", '<include path="fight.xml"/>', '<include path="../fight.xml"/>', IN_ROOT),
    slip("include-cycle", '<include path="tree.xml"/>', '<include path="../fight.xml"/>', IN_ROOT),
    slip("unknown-format", "The guard", "", f"%s\n{ROOT}{PATROL}</root>"),
    slip("bad-encoding", '<Attack name="caf\udce9"/>', '<Attack name="café"/>', IN_SEQUENCE, has_twin=False),
    slip("bad-encoding", '"name": "caf\udce9",', '"name": "café",', IN_BRAIN % '%s\n"tree": "Patrol"'),
    slip("format-version", '"larch": 2,', '"larch": 1,', '{"tree": "Patrol",\n%s\n"name": "guard"}'),
    slip("too-deep", nested("<Inverter>", "<Attack/>", "</Inverter>", 220),
         nested("<Inverter>", "<Attack/>", "</Inverter>", 180), IN_SEQUENCE),
    slip("faulty-neighbour", '<SubTree ID="Faulty"/>', '<SubTree ID="Sound"/>', IN_SEQUENCE, command=INFER,
         entails="unknown-tree",
         files={"faulty.xml": f'{ROOT}<BehaviorTree ID="Faulty"><Action/></BehaviorTree></root>',
                "sound.xml": f'{ROOT}<BehaviorTree ID="Sound"><Flee/></BehaviorTree></root>'}),
    case("bad-root", f"""
          <?xml version="1.0"?>
        - {PATROL}
        + {ROOT}{PATROL}</root>"""),
    slip("bad-model", '{"category": "action"}', '{"name": "Howl", "category": "action"}',
         '{"root": "a", "nodes": {"a": {"id": "a", "name": "Patrol"}}, "custom_nodes": [\n%s\n]}'),
    slip("renamed-node",
         '"a": {"id": "a", "name": "Sleep"}}, "custom_nodes": [{"name": "Sleep", "category": "action"}]',
         '"a": {"id": "a", "name": "Nap"}}, "custom_nodes": [{"name": "Nap", "category": "action"}]',
         '{"root": "a", "nodes": {\n%s\n}'),
    slip("missing-id", '"child": "c"},', '"child": "b"},',
         IN_CLASSIC % '"a": {"id": "a", "name": "Inverter",\n%s\n"b": {"id": "b", "name": "Attack"}'),
    slip("no-main-tree", f"{ROOT}</root>", f"{ROOT}{PATROL}</root>"),
    slip("no-main-tree", '{"trees": {}}', '{"trees": {"Guard": "Patrol"}}'),

    # ---- A file that a brain includes ----
    slip("bad-include", '"extends": "../guard.json"', '"include": ["../guard.json"]', IN_BRAIN,
         files={"brain.json": '{"include": ["tree.json"]}'}, opened="brain.json"),
    slip("undeclared-key", '<Test if="helth > 20"/>', '<Test if="health > 20"/>', IN_SEQUENCE, has_twin=False,
         files={"brain.json": '{"keys": {"health": 100}, "include": ["tree.xml"]}'}, opened="brain.json"),
]
