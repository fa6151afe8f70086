"""docs/nodes.md is what `larch nodes` prints."""
from tap import BUILD, SOURCE, main, run


def test_the_page_is_up_to_date():
    saved = (SOURCE / "docs/nodes.md").read_text("utf-8")
    assert saved == run(BUILD / "larch", "nodes").stdout, "docs/nodes.md is stale: run ./dev docs"


def test_nodes_are_grouped_and_described():
    page = run(BUILD / "larch", "nodes").stdout
    for group, node, fact in [
        ("Composites", "Parallel", "| `success_count` | `int` | `-1` |"),
        ("Composites", "IfThenElse", "Children: 2 to 3. Built into Groot2: yes."),
        ("Decorators", "LoopInt", "| `queue` | `list<int>` | - |"),
        ("Decorators", "LoopInt", "| `value` (out) |"),
        ("Leaves", "Do", "Children: none. Built into Groot2: no."),
    ]:
        section = page.split(f"\n## {group}\n")[1].split("\n## ")[0]
        assert fact in section.split(f"\n### {node}\n")[1].split("\n### ")[0], (node, fact)


main(globals())
