"""The stock trees carry the models that Groot2 needs in order to open them."""
import shutil
import sys
import tempfile
from pathlib import Path

from tap import BUILD, SOURCE, main, run

REFRESH = sys.executable, SOURCE / "trees/refresh_models.py"


def test_the_models_are_up_to_date():
    run(*REFRESH, "--check", BUILD / "larch")


def test_a_change_to_the_catalog_is_noticed_and_taken_up():
    with tempfile.TemporaryDirectory() as folder:
        trees = shutil.copytree(SOURCE / "trees", Path(folder, "trees"))
        catalog = trees / "larch.json"
        catalog.write_text(catalog.read_text("utf-8").replace('"description": "', '"description": "New. '), "utf-8")
        assert "stock.btproj" in run(*REFRESH, "--check", BUILD / "larch", trees, status=1).stderr
        run(*REFRESH, BUILD / "larch", trees)
        run(*REFRESH, "--check", BUILD / "larch", trees)
        assert "New. " in (trees / "monster.xml").read_text("utf-8")


main(globals())
