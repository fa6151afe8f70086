"""Runs the built `larch` in a temporary folder of files."""
import json
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tap import BUILD, run


def groot(*parts, main=None):
    choice = f' main_tree_to_execute="{main}"' if main else ""
    return "\n".join([f'<root BTCPP_format="4"{choice}>', *parts, "</root>"])


def tree(name, body):
    return f'<BehaviorTree ID="{name}">{body}</BehaviorTree>'


class Folder:
    def __init__(self, path):
        self.path = Path(path)

    def larch(self, *words, status=0):
        return run(BUILD / "larch", *words, status=status, cwd=self.path)

    def check(self, *words):
        """Each diagnostic as "file:line severity code". The exit status must agree with them."""
        command = "check", "--format", "json", *words
        try:
            done, failed = self.larch(*command), False
        except AssertionError:
            done, failed = self.larch(*command, status=1), True
        found = json.loads(done.stdout)["diagnostics"]
        assert failed == any(each["severity"] == "error" for each in found) and not done.stderr, done
        return ["{file}:{line} {severity} {code}".format(**each) for each in found]

    def names(self):
        return sorted(str(path.relative_to(self.path)) for path in self.path.rglob("*"))


@contextmanager
def folder_of(files):
    """A content that is not a string is written as JSON."""
    with tempfile.TemporaryDirectory() as path:
        for name, content in files.items():
            Path(path, name).parent.mkdir(parents=True, exist_ok=True)
            Path(path, name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        yield Folder(path)


def same(got, want):
    assert got == want, f"got {got!r}, expected {want!r}"
