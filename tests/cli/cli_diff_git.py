"""`larch diff` as the diff driver of a real git."""
import json
import os
import shlex
import shutil
import sys
from contextlib import contextmanager

from scratch import folder_of, groot, tree
from tap import BUILD, main, run


def walker(speed):
    return groot(tree("Main", f'<Sequence>\n<Look/>\n<Listen/>\n<Walk speed="{speed}"/>\n</Sequence>'))


class Repository:
    def __init__(self, folder):
        self.folder, self.path = folder, folder.path

    def git(self, *words, status=0):
        alone = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        alone.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")
        return run("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", *words, status=status,
                   cwd=self.path, env=alone).stdout

    def write(self, name, content):
        (self.path / name).write_text(content if isinstance(content, str) else json.dumps(content))

    def commit(self):
        """Returns its diff, for which git makes temporary copies."""
        self.git("add", ".")
        self.git("commit", "-m", "Edit")
        return self.git("show", "--ext-diff", "--format=", "-M")


@contextmanager
def repository_of(files):
    with folder_of({".gitattributes": "*.xml diff=larch\n*.json diff=larch\n", **files}) as folder:
        repository = Repository(folder)
        repository.git("init", "-b", "main")
        repository.git("config", "diff.larch.command", f"{shlex.quote(str(BUILD / 'larch'))} diff --")
        repository.commit()
        yield repository


def has(text, *parts):
    for part in parts:
        assert part in text, f"no {part!r} in:\n{text}"


def test_edited_added_deleted_and_renamed_files():
    with repository_of({"-a b.xml": walker(1)}) as repository:
        repository.write("-a b.xml", walker(2))
        has(repository.git("diff"), "=== -a b.xml\n", "Main > Sequence > Walk #3  [line 5]", "speed: 1 -> 2")
        (repository.path / "-a b.xml").rename(repository.path / "c.xml")
        has(repository.commit(), "=== -a b.xml -> c.xml\n", "speed: 1 -> 2")
        (repository.path / "c.xml").unlink()
        repository.write("d.json", {"tree": "Sleep"})
        has(repository.commit(), "=== c.xml (deleted)", "removed   tree Main", "=== d.json (new file)", "Sleep")


def test_each_file_shows_only_its_own_changes_and_needs_no_includes():
    def brain(mood):
        return {"include": ["moods.json", "t.xml"], "keys": {"mood": {"type": "Mood", "default": mood}}}
    files = {"ai/b.json": brain("CALM"), "ai/t.xml": walker(1), "ai/moods.json": {"enums": {"Mood": ["CALM", "MAD"]}}}
    with repository_of(files) as repository:
        repository.write("ai/b.json", brain("MAD"))
        repository.write("ai/t.xml", walker(2))
        shown = repository.commit()
        has(shown, "default: CALM -> MAD")
        assert shown.count("speed: 1 -> 2") == 1, shown
        shutil.rmtree(repository.path / "ai")
        assert repository.git("show", "--ext-diff", "--format=") == shown


def test_a_workspace_is_found_from_the_files_own_path():
    source = groot(tree("Main", '<Sequence><Walk speed="7"/><SubTree ID="Rest"/></Sequence>'), tree("Rest", "<Sit/>"),
                   main="Main")
    with repository_of({"a.xml": source}) as repository:
        repository.folder.larch("convert", "a.xml", "--to=b3-workspace", "-o", "space/t.json")
        repository.commit()
        repository.write("space/t.json", (repository.path / "space/t.json").read_text().replace("Walk", "Sit"))
        shown = repository.commit()
        has(shown, "removed   Main > Sequence > Walk #1", "2 changes of behaviour")
        shutil.rmtree(repository.path / "space")
        has(repository.git("show", "--ext-diff", "--format="), "removed   Main > Sequence > Walk #1", "2 changes")


def test_git_goes_on_past_files_that_are_not_trees():
    files = {"a.json": {"version": 1}, "b.xml": walker(1), "c.json": {"ticks": []}, "d.xml": "<svg/>", "z.xml": walker(1)}
    with repository_of(files) as repository:
        edits = {"a.json": {"version": 2}, "b.xml": "<<<<<<< HEAD", "c.json": {"ticks": [{}]}, "d.xml": "", "z.xml": walker(2)}
        for name, content in edits.items():
            repository.write(name, content)
        shown = repository.git("diff")
        assert shown.count("Not compared") == shown.count("--no-ext-diff") == 4, shown
        has(shown, "speed: 1 -> 2")


def test_an_unmerged_file():
    with repository_of({"a.xml": walker(1)}) as repository:
        repository.git("branch", "other")
        for branch, speed in ("other", 2), ("main", 3):
            repository.git("switch", branch)
            repository.write("a.xml", walker(speed))
            repository.commit()
        repository.git("merge", "other", status=1)
        has(repository.git("diff", "--cached"), "nmerged")


if not shutil.which("git"):
    print("1..0 # SKIP git is not installed")
    sys.exit()
main(globals())
