"""For the samples' tests: plays with --record, and reads the recording back through `larch view`."""
import json
import tempfile
from collections import defaultdict
from pathlib import Path

from tap import BUILD, run


class Recording:
    def __init__(self, path):
        transcript = Path(path).with_suffix(".jsonl")
        run(BUILD / "larch", "view", path, "-o", transcript)
        self.lines = [json.loads(line) for line in transcript.read_text("utf-8").splitlines()]
        assert not self.all("cut"), self.lines[-1]
        self.title = self.lines[0]["title"]
        self.unit_names = {line["unit"]: line["name"] for line in self.all("unit")}
        self.frames = [line["frame"] for line in self.all("frame")]

    def all(self, kind):
        return [line for line in self.lines if line["is"] == kind]

    def shapes(self, kind):
        """Those of the first map."""
        return [shape for shape in self.all("map")[0]["shapes"] if shape["kind"] == kind]

    def paths(self):
        """The places of each figure in turn, by its id."""
        places = defaultdict(list)
        for line in self.lines:
            if line["is"] == "figure":
                places[int(line["id"])].append((line["x"], line["y"]))
            elif line["is"] == "moves":
                for at in range(0, len(line["to"]), 3):
                    places[int(line["to"][at])].append(tuple(line["to"][at + 1:at + 3]))
        return places

    def last_figures(self):
        """Those that are on the map at the end, as they were last described."""
        figures = {}
        for line in self.lines:
            if line["is"] == "figure":
                figures[int(line["id"])] = line
            elif line["is"] == "moves":
                for gone in line["gone"]:
                    del figures[int(gone)]
        return figures

    def keeps_figures_on_the_map(self):
        box = self.all("map")[0]
        places = [place for path in self.paths().values() for place in path]
        return all(0 <= x - box["x"] <= box["width"] and 0 <= y - box["y"] <= box["height"] for x, y in places)


def record(*command, **options):
    """Gives the finished process and its recording."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.rec")
        return run(*command, "--record", path, **options), Recording(path)


def record_unchanged(*command):
    """Gives the events and the recording of a game, which must print the same as it does unrecorded."""
    plain = run(*command, "--events", "-")
    recorded, recording = record(*command, "--events", "-")
    assert (recorded.stdout, recorded.stderr) == (plain.stdout, plain.stderr)
    return [json.loads(line) for line in plain.stdout.splitlines()], recording


def check_unwritable(*command, **options):
    """A missing folder is refused before play, and a full disk is an error too."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "absent/game.rec")
        done = run(*command, "--record", path, status=1, **options)
    assert str(path) in done.stderr and done.stdout == "", done
    assert "cannot write the recording" in run(*command, "--record", "/dev/full", status=1, **options).stderr
