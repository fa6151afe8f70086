"""The scenarios in trees/scenarios/ pass, and cover the stock trees."""
import re
from xml.etree import ElementTree

from scratch import Folder, same
from tap import SOURCE, main


def test_they_pass_without_warnings_and_cover_nine_nodes_in_ten():
    same(Folder(SOURCE).larch("test", "trees", "--min-coverage", "90").stderr, "")


def test_every_node_of_the_kits_brains_is_counted():
    trees = [tree for path in SOURCE.glob("trees/*.xml") for tree in ElementTree.parse(path).iterfind("BehaviorTree")]
    summary = Folder(SOURCE).larch("test", "trees/scenarios").stdout
    counted = re.search(r"coverage: \d+ of (\d+) nodes", summary)[1]
    same(int(counted), sum(len(tree.findall(".//*")) for tree in trees))


main(globals())
