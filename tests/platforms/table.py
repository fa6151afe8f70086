"""Runs builds of play.c on brains that the native `larch` cooked."""
import re
from dataclasses import dataclass
from pathlib import Path

from tap import BUILD, SOURCE, run

HERE = Path(__file__).parent
PIN = HERE / "pinned_hash.txt"
PATHS = ["auto", "single", "wide"]
WINE_ERROR = re.compile(r"^[0-9a-f]{4,}:err:.*\n", re.M)  # shown to explain a failure, and not the game's
NATIVE = [BUILD / "tests/platforms/play"]


@dataclass
class Outcome:
    printed: dict
    recording: bytes


class Table:
    """A folder with the cooked brains in it."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.data = self.folder / "mélèze-松-🌲"
        stock = [SOURCE / "trees" / f"{name}.json" for name in ("monster", "guard", "route_walker", "summon")]
        for brain in [*stock, HERE / "numbers.json", HERE / "words.json"]:
            run(BUILD / "larch", "cook", brain, "--catalog", SOURCE / "trees/larch.json", "-o", self.data / brain.stem)

    def play(self, command, *arguments):
        done = run(*command, *arguments, cwd=self.folder)
        assert not WINE_ERROR.sub("", done.stderr), done.stderr
        recording = self.data / "recording"
        outcome = Outcome(dict(line.split() for line in done.stdout.splitlines()), recording.read_bytes())
        recording.unlink()
        return outcome

    def snapshot(self, name):
        return (self.folder / name).read_bytes()


def assert_pinned(outcome):
    found, pinned = outcome.printed["hash"], PIN.read_text().strip()
    assert found == pinned, (
        f"The native build's world hash is {found}, not {pinned}. If what a program keeps or does was meant to "
        f"change, or the stock brains have, write the new hash in {PIN.relative_to(SOURCE)}.")
