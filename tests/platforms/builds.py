"""Builds the runtime and play.c for each platform. A builder gives the command that runs the result."""
import json
import os
import re
import shlex
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from table import HERE
from tap import SOURCE, run

GAME = [HERE / "play.c", HERE / "field.c"]
GAME_FLAGS = ["-std=c11", "-O2", "-ffp-contract=off"]
MINGW = "x86_64-w64-mingw32-gcc"


def install_runtime(folder, *options, compiler=None):
    """Returns pkg-config's flags for the copy that it installs in `folder`."""
    environment = dict(os.environ, **({"CC": compiler} if compiler else {}))
    run("meson", "setup", folder / "build", SOURCE, "--prefix", folder, "--libdir=lib", "-Dwerror=true", *options,
        env=environment)
    run("meson", "install", "-C", folder / "build")
    flags = run("pkg-config", "--static", "--cflags", "--libs", folder / "lib/pkgconfig/larch-runtime.pc").stdout
    return shlex.split(flags)


def cross_install(folder, name):
    return install_runtime(folder, "--cross-file", SOURCE / "packaging/cross" / f"{name}.ini")


def link(program, compiler, *flags):
    run(*compiler, *GAME_FLAGS, *GAME, *flags, "-o", program)
    return program


def plain_c(folder):
    """No vector code and no compiler extensions. Without those, glibc spells INFINITY as too large a number."""
    larch = install_runtime(folder, "-Druntime_only=true", "-Ddefault_library=static",
                            "-Dc_args=-DLARCH_PLAIN_C -U__GNUC__ -pedantic-errors -Wno-literal-range", compiler="clang")
    return [link(folder / "play", ["clang", "-U__GNUC__"], *larch)]


def aarch64(folder):
    program = link(folder / "play", ["aarch64-linux-gnu-gcc", "-static"], *cross_install(folder, "aarch64"))
    assert "uzp1" in run("aarch64-linux-gnu-objdump", "-d", folder / "lib/liblarch-runtime.a").stdout, "no NEON code"
    return ["qemu-aarch64", program]


def webassembly(folder):
    # With the stack first, running out of it is a trap.
    program = link(folder / "play.wasm", ["clang", "--target=wasm32-wasi", "-Wl,--stack-first"],
                   *cross_install(folder, "wasi"))
    return ["node", "--no-warnings", "--experimental-wasi-unstable-preview1", HERE / "run_wasi.mjs", program]


def wine_settings(root):
    # Only wine's errors, no desktop shortcuts, and no offers to download .NET or a browser.
    return ["env", f"WINEPREFIX={root / 'wine'}", "WINEDEBUG=-all,err+all", "LC_ALL=C.UTF-8",
            "WINEDLLOVERRIDES=winemenubuilder.exe,mscoree,mshtml="]


@contextmanager
def wine_server(root):
    """Keeps one server for this run's own prefix. One that a program started would hold its pipes open for seconds."""
    (root / "wine").mkdir()
    try:
        for command in ["wineserver", "--persistent"], ["wine", "wineboot"]:
            with open(root / "wine.log", "ab") as log:
                status = subprocess.run(wine_settings(root) + command, stdout=log, stderr=log).returncode
            assert status == 0, f"{command} exited with {status}:\n{(root / 'wine.log').read_text(errors='replace')}"
        yield
    finally:
        run(*wine_settings(root), "wineserver", "--kill")


def wine(folder, program):
    return [*wine_settings(folder.parent), "wine", program]


def windows(folder):
    return wine(folder, link(folder / "play.exe", [MINGW, "-static"], *cross_install(folder, "windows")))


def windows_dll(folder):
    """Needs `windows` to have been built."""
    installed = folder.parent / "windows"
    (dll,) = installed.glob("bin/*.dll")
    shutil.copy(dll, folder)
    program = link(folder / "play.exe", [MINGW, "-DLARCH_USING_DLL", f"-I{installed / 'include'}"],
                   installed / "lib/liblarch-runtime.dll.a")
    return wine(folder, program)


def forbid_builtins(folder):
    """A header that makes an error of each GCC builtin that Larch names anywhere, since clang-cl would accept them."""
    text = "".join(file.read_text("utf-8") for top in ("include", "src") for file in (SOURCE / top).rglob("*.[ch]"))
    names = set(re.findall(r"__builtin_\w+", text))
    (folder / "builtins.h").write_text(f"#pragma GCC poison {' '.join(names)}\n")
    return folder / "builtins.h"


def clang_cl(folder):
    """MSVC's dialect, macros and ABI, with mingw-w64's C library. Needs `windows` to have been built."""
    commands = json.loads((folder.parent / "windows/build/compile_commands.json").read_text())
    sources = sorted({Path(entry["directory"], entry["file"]).resolve() for entry in commands}) + GAME
    headers = Path(run(MINGW, "-print-file-name=libmsvcrt.a").stdout.strip()).resolve().parents[1] / "include"
    compiler = ["clang", "--driver-mode=cl", "--target=x86_64-pc-windows-msvc", "/std:c11", "/O2", "/GS-", "/W4", "/WX",
                "/clang:-pedantic-errors", "/clang:-ffp-contract=off", "-Wvla", "-Wpointer-arith", "-Wgnu",
                "-Wno-missing-field-initializers", "/imsvc", headers, f"/FI{HERE / 'msvc_prelude.h'}",
                f"/FI{forbid_builtins(folder)}", f"/I{SOURCE / 'include'}", f"/I{SOURCE / 'src'}", "/c"]
    objects = [folder / f"{number}.obj" for number in range(len(sources))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda source, result: run(*compiler, f"/Fo{result}", "--", source), sources, objects))
    run(MINGW, *objects, "-Wl,--defsym,__chkstk=___chkstk_ms", "-o", folder / "play.exe")
    return wine(folder, folder / "play.exe")


BUILDERS = [plain_c, aarch64, webassembly, windows, windows_dll, clang_cl]
