"""Larch as its users get it: a git repository, an archive made from that, and a copy installed from the archive."""
import os
import shutil
import tempfile
from pathlib import Path

from tap import SOURCE, run

HERE = Path(__file__).parent
_folder = tempfile.TemporaryDirectory()
ROOT = Path(_folder.name)


def commit_the_working_tree(repository):
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=SOURCE).stdout.split("\0"):
        if (SOURCE / name).is_file():
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(SOURCE / name, repository / name)
    alone = dict(os.environ, GIT_CONFIG_GLOBAL=os.devnull)
    for command in ["init"], ["add", "."], ["commit", "-m", "Release"]:
        run("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", *command, cwd=repository, env=alone)


def install_from_archive(repository, prefix):
    """It is installed elsewhere and then moved, and the sources are deleted, so no file can lean on either."""
    work = ROOT / "work"
    run("meson", "setup", work / "dist", repository, "-Druntime_only=true")
    run("meson", "dist", "-C", work / "dist", "--no-tests", "--formats=gztar")
    (archive,) = work.glob("dist/meson-dist/*.tar.gz")
    shutil.unpack_archive(archive, work)
    (sources,) = work.glob("larch-*")
    run("meson", "setup", work / "build", sources, "--prefix", work / "prefix", "--libdir=lib", "-Dtests=disabled")
    run("meson", "install", "-C", work / "build")
    shutil.move(work / "prefix", prefix)
    shutil.rmtree(work)


REPOSITORY, PREFIX = ROOT / "larch.git", ROOT / "prefix"
commit_the_working_tree(REPOSITORY)
install_from_archive(REPOSITORY, PREFIX)
