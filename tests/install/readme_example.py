"""Builds the README's example against an installed Larch. Arguments: MESON CC CXX [COMPILER_FLAG]..."""
import os
import re
import shlex
import sys
import tempfile
from pathlib import Path

from tap import BUILD, SOURCE, main, run

MESON, CC, CXX, *FLAGS = sys.argv[1:]
STRICT = ["-O2", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]


def readme_block(language):
    """The README's only code block in that language."""
    (block,) = re.findall(rf"^```{language}\n(.*?)^```$", (SOURCE / "README.md").read_text("utf-8"), re.M | re.S)
    return block


def install(stage):
    """Returns an environment in which pkg-config and the dynamic linker find the staged copy first."""
    run(MESON, "install", "-C", BUILD, "--no-rebuild", "--destdir", stage)
    (package,) = stage.rglob("larch.pc")
    environment = dict(os.environ)
    for name, folder in ("PKG_CONFIG_PATH", package.parent), ("LD_LIBRARY_PATH", package.parent.parent):
        environment[name] = os.pathsep.join(filter(None, [str(folder), environment.get(name)]))
    return environment


def check_example(compiler, standard, source):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        inside = {"cwd": folder, "env": install(folder / "stage")}
        (folder / source).write_text(readme_block("c"))
        (folder / "guard.xml").write_text(readme_block("xml"))
        larch = shlex.split(run("pkg-config", "--cflags", "--libs", "larch", **inside).stdout)
        assert any(flag.startswith(f"-I{folder}") for flag in larch), larch
        run(*shlex.split(compiler), standard, *STRICT, *FLAGS, source, *larch, "-o", "guard", **inside)
        done = run(folder / "guard", **inside)
        assert (done.stdout, done.stderr) == (readme_block("text"), ""), done


def test_the_example_is_under_50_lines():
    assert len(readme_block("c").splitlines()) < 50


def test_it_prints_what_the_readme_shows_as_c():
    check_example(CC, "-std=c11", "guard.c")


def test_it_prints_what_the_readme_shows_as_cpp():
    check_example(os.environ.get("CXX", CXX), "-std=c++11", "guard.cpp")


main(globals())
