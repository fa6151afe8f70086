"""A game that a test starts, and a stand-in for the page that attaches to it."""
import contextlib
import http.client
import itertools
import json
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

from tap import BUILD

GAME = BUILD / "tests/live/live_game"
BRAIN = Path(__file__).with_name("orc.json")
GIVE_UP_SECONDS = 60


def until(condition):
    """Returns the first true result. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + GIVE_UP_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)
    return result


def of_kind(lines, kind):
    return [line for line in lines if line["is"] == kind]


class Tab:
    marks = itertools.count()

    def __init__(self, url):
        parts = urlsplit(url)
        self.host, self.port, self.token = parts.hostname, parts.port, parts.query.removeprefix("token=")
        self.session = self.since = self.fresh_starts = 0
        self.status, self.lines = {}, []

    def request(self, method, path, body=None, **changed):
        """A header that is given as None is left out. Returns the response, with its `text`."""
        headers = {"Host": f"{self.host}:{self.port}", "X-Larch-Token": self.token, "Content-Length": len(body or b"")}
        headers.update({name.replace("_", "-"): value for name, value in changed.items()})
        with contextlib.closing(http.client.HTTPConnection(self.host, self.port, timeout=GIVE_UP_SECONDS)) as link:
            link.putrequest(method, path, skip_host=True)
            for name, value in headers.items():
                if value is not None:
                    link.putheader(name, value)
            link.endheaders(body)
            response = link.getresponse()
            response.text = response.read().decode()
            return response

    def connect(self, first_bytes=""):
        link = socket.create_connection((self.host, self.port), timeout=GIVE_UP_SECONDS)
        link.sendall(first_bytes.encode())
        return link

    def head_of(self, method, path):
        return f"{method} {path} HTTP/1.1\r\nHost: {self.host}:{self.port}\r\nX-Larch-Token: {self.token}\r\n"

    def poll(self):
        response = self.request("GET", f"/poll?session={self.session}&since={self.since}")
        assert response.status == 200, response.text
        self.status, *lines = map(json.loads, response.text.removesuffix("\n").split("\n"))
        self.session, self.since = self.status["session"], self.status["next"]
        if self.status["fresh"]:
            self.fresh_starts += 1
            self.lines = []
        assert not of_kind(lines, "cut"), lines
        self.lines += lines
        return self.status

    def attach(self):
        until(lambda: self.poll()["fresh"])
        return self

    def post(self, command):
        return self.request("POST", "/command", json.dumps(command).encode()).status

    def settle(self):
        """Waits until the game has done all that was asked, by a command that it refuses. Returns the new lines."""
        mark, known = f"mark {next(self.marks)}", len(self.lines)
        until(lambda: self.post({"do": mark}) == 202)
        until(lambda: self.poll() and any(f'"{mark}"' in line["text"] for line in of_kind(self.lines, "notice")))
        self.lines = [line for line in self.lines if '"mark ' not in line.get("text", "")]
        return self.lines[known:]

    def do(self, verb, **members):
        assert self.post({"do": verb, **members}) == 202
        lines = self.settle()
        assert not any(line["error"] for line in of_kind(lines, "notice")), lines
        return lines

    def refusal(self, command):
        assert self.post(command) == 202
        [notice] = of_kind(self.settle(), "notice")
        assert notice["error"], notice
        return notice["text"]

    def units(self, having=None):
        return [unit["unit"] for unit in self.status["units"] if not having or unit[having]]

    def brain(self):
        return of_kind(self.lines, "brain")[-1]

    def place_of(self, label):
        [node] = [index for index, node in enumerate(self.brain()["nodes"]) if node.get("label") == label]
        return {"brain": self.brain()["brain"], "node": node}

    def key(self, name):
        return [key["name"] for key in self.brain()["keys"]].index(name)

    def value(self, unit, name):
        changes = [item for line in self.lines if line.get("unit") == unit for item in line.get("set", [])]
        return dict(zip(changes[::2], changes[1::2]))[self.key(name)]


@contextlib.contextmanager
def running(command, end):
    """Gives the process. After `end`, it must exit with 0 and no word from a sanitizer."""
    with tempfile.TemporaryFile("w+") as errors:
        with subprocess.Popen([str(word) for word in command], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              stderr=errors, encoding="utf-8") as process:
            try:
                yield process
                end(process)
                process.wait(GIVE_UP_SECONDS)
            finally:
                process.kill()
                errors.seek(0)
                said = errors.read()
                assert "Sanitizer" not in said and "runtime error" not in said, said
        assert process.returncode == 0, said


class Game:
    def __init__(self, process, brain):
        self.process, self.brain, self.url = process, brain, process.stdout.readline().strip()

    def __call__(self, word, number=0):
        print(word, number, file=self.process.stdin, flush=True)
        return int(self.process.stdout.readline())

    def ticks(self):
        return [self("ticks", unit) for unit in range(3)]

    def edit(self, old, new):
        text = self.brain.read_text()
        assert old in text
        self.brain.write_text(text.replace(old, new))


@contextlib.contextmanager
def started(units=3, patience_ms=10 * 60 * 1000, port=0, more=()):
    with tempfile.TemporaryDirectory() as folder:
        brain = Path(shutil.copy(BRAIN, folder))
        with running([GAME, brain, units, patience_ms, port, *more], lambda process: process.stdin.close()) as process:
            yield Game(process, brain)


@contextlib.contextmanager
def attached(**settings):
    """Gives a game, and a tab that watches its first unit."""
    with started(**settings) as game:
        tab = Tab(game.url).attach()
        tab.do("watch", unit="0.1", on=True)
        yield game, tab
