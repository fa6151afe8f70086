"""`larch diff` on seeded random trees: edits are reported, and re-saves and conversions are not."""
import copy
import json
import os
import random
from dataclasses import dataclass, field
from xml.sax.saxutils import quoteattr

from diffing import changes, report
from scratch import folder_of, groot, same, tree
from tap import main

SEEDS = range(int(os.environ.get("LARCH_DIFF_SEEDS", "150")))
LEAVES, COMPOSITES, DECORATORS = ["Walk", "Look", "Hit"], ["Sequence", "Fallback", "ReactiveSequence"], ["Inverter", "ForceSuccess"]
CATALOG = {"keys": {"hp": 1.0}, "nodes": {name: {"ports": {"n": {"type": "float", "default": 0}}} for name in LEAVES}}


@dataclass
class Node:
    type: str
    children: list = field(default_factory=list)
    n: int = 0
    guard: int = 0


def grow(dice, values, depth=0):
    """With few values, many branches are equal."""
    guard = dice.randrange(values) if dice.random() < 0.2 else 0
    if depth and dice.random() < depth / 4:
        return Node(dice.choice(LEAVES), n=dice.randrange(values), guard=guard)
    if depth and dice.random() < 0.2:
        return Node(dice.choice(DECORATORS), [grow(dice, values, depth + 1)], guard=guard)
    return Node(dice.choice(COMPOSITES), [grow(dice, values, depth + 1) for _ in range(dice.randint(2, 4))], guard=guard)


def walk(node):
    return [node] + [each for child in node.children for each in walk(child)]


# ---- Saving, in another spelling each time ----

def spell(dice, node):
    ports, hooks = {}, {}
    if node.type in LEAVES and (node.n or dice.random() < 0.5):
        ports["n"] = dice.choice([f"{node.n}", f"{node.n}.0", f"{node.n}e0", f"{node.n or ''}"])
    if node.guard:
        hooks["_skipIf"] = dice.choice(["hp<{}", "hp < {}.0", " ( hp<{} ) "]).format(node.guard)
    return ports, hooks


def as_xml(dice, node):
    ports, hooks = spell(dice, node)
    attributes = list({**ports, **hooks, "_description": str(dice.random())}.items())
    dice.shuffle(attributes)
    written = " ".join(f"{name}={quoteattr(value)}" for name, value in attributes)
    return f"\n<{node.type} {written}>{''.join(as_xml(dice, child) for child in node.children)}</{node.type}>"


def as_json(dice, node):
    ports, hooks = spell(dice, node)
    return {node.type: [as_json(dice, child) for child in node.children] or ports, **hooks, "id": str(dice.random())}


def save(dice, root):
    return groot(tree("Main", as_xml(dice, root))) if dice.random() < 0.5 else json.dumps({"tree": as_json(dice, root)})


# ---- Edits, each named for what it should be reported as ----

def a_row(dice, root):
    return dice.choice([node for node in walk(root) if node.type in COMPOSITES and len(node.children) > 1]).children


def added(dice, root):
    row = a_row(dice, root)
    row.insert(dice.randint(0, len(row)), Node("Hit", n=-dice.randint(1, 999)))


def removed(dice, root):
    row = a_row(dice, root)
    del row[dice.randrange(len(row))]


def reordered(dice, root):
    row = a_row(dice, root)
    row.insert(dice.randrange(len(row)), row.pop(dice.randrange(len(row))))


def moved(dice, root):
    row = a_row(dice, root)
    branch = row.pop(dice.randrange(len(row)))
    other = dice.choice([node for node in walk(root) if node.type in COMPOSITES]).children
    other.insert(dice.randint(0, len(other)), branch)


def wrapped(dice, root):
    row = a_row(dice, root)
    place = dice.randrange(len(row))
    row[place] = Node(dice.choice(DECORATORS), [row[place]])


def changed(dice, root):
    node = dice.choice(walk(root))
    if node.type in LEAVES:
        node.n += 10**6
    elif node.type in COMPOSITES and dice.random() < 0.5:
        node.type = dice.choice([other for other in COMPOSITES if other != node.type])
    else:
        node.guard += 10**6


EDITS = [added, removed, reordered, moved, wrapped, changed]


def compare(dice, old, new):
    with folder_of({"old": save(dice, old), "new": save(dice, new), "larch.json": CATALOG}) as folder:
        return report(folder, "old", "new")["changes"]


def test_one_edit_is_one_entry():
    for seed in SEEDS:
        dice = random.Random(seed)
        old, edit = grow(dice, 10**5), EDITS[seed % len(EDITS)]
        new = copy.deepcopy(old)
        edit(dice, new)
        verbs = [each["change"] for each in compare(dice, old, new)]
        # A move may end in the same row, or look like one of its neighbour.
        allowed = [["moved"], ["reordered"]] if edit is moved else [[edit.__name__]]
        assert verbs in (allowed if new != old else [[]]), (seed, edit.__name__, verbs)


def test_any_edits_among_equal_branches_are_reported_just_if_the_trees_differ():
    for seed in SEEDS:
        dice = random.Random(seed)
        old = grow(dice, 2)
        new = copy.deepcopy(old)
        for edit in dice.choices(EDITS, k=seed % 5):
            if any(len(node.children) > 1 for node in walk(new)):
                edit(dice, new)
        assert bool(compare(dice, old, new)) == (new != old), seed


def test_conversions_change_nothing():
    for seed in SEEDS[::5]:
        dice = random.Random(seed)
        with folder_of({"old": save(dice, grow(dice, 5)), "larch.json": CATALOG}) as folder:
            for target in "groot", "behavior3", "b3-workspace", "larch":
                folder.larch("convert", "old", "--to", target, "-o", f"{target}/new.json")
                same(changes(folder, "old", f"{target}/new.json"), [])


main(globals())
