"""The game that the other platforms are compared on, as this build plays it."""
import tempfile

from table import NATIVE, PATHS, Table, assert_pinned
from tap import main

folder = tempfile.TemporaryDirectory()
table = Table(folder.name)
usual = table.play(NATIVE, "auto", "save", "usual")


def test_it_gives_the_pinned_hash():
    assert_pinned(usual)


def test_the_stock_brains_fight_in_it():
    assert int(usual.printed["strikes"]) > 100 and int(usual.printed["casts"]) > 100, usual.printed


def test_each_path_carries_on_from_a_snapshot_alike():
    for path in PATHS:
        assert table.play(NATIVE, path, "restore", "usual") == usual, path


main(globals())
