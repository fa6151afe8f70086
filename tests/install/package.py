"""Games outside the checkout build against Larch in each way that docs/linking.md describes."""
import json
import os
import re
import shlex
import shutil

import shells
from release import HERE, PREFIX, REPOSITORY, ROOT
from tap import SOURCE, main, run

LIB, LARCH = PREFIX / "lib", PREFIX / "bin/larch"
MONSTER, COOKED = PREFIX / "share/larch/trees/monster.json", ROOT / "monster.cooked"
WITH_PREFIX = dict(os.environ, PKG_CONFIG_PATH=str(LIB / "pkgconfig"), LD_LIBRARY_PATH=str(LIB))
STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
C_LIBRARY = {"libc", "libm"}
VERSION = run(LARCH, "--version").stdout.split()[1]

run(LARCH, "cook", MONSTER, "-o", COOKED)
outputs = set()


def new_game(name, template=None):
    folder = ROOT / name
    if template:
        shutil.copytree(HERE / template, folder)
    folder.mkdir(exist_ok=True)
    for file in HERE / "game.c", *SOURCE.glob("tests/platforms/field.[ch]"):
        shutil.copy(file, folder)
    return folder


def assert_plays(program, brain, **options):
    """However it was built, the game must go the same way."""
    done = run(program, brain, **options)
    outputs.add(done.stdout)
    assert len(outputs) == 1, outputs
    return done


def loaded_libraries(program, **options):
    return set(re.findall(r"^\s*(lib[\w-]+)\.so", run("ldd", program, **options).stdout, re.M))


def symbols(*arguments):
    lines = run("nm", "--format=posix", *arguments).stdout.splitlines()
    return {line.split()[0] for line in lines if not line.endswith(":")}


# ---- The files ----


def test_each_header_is_installed_and_compiles_alone_as_c_and_cpp():
    headers = sorted(PREFIX.glob("include/larch/*"))
    assert [header.name for header in headers] == sorted(header.name for header in SOURCE.glob("include/larch/*.h"))
    users = [ROOT / f"uses_{header.stem}" for header in headers]
    for header, user in zip(headers, users):
        user.write_text(f"#include <larch/{header.name}>\n")
    for compiler in "gcc", "clang":
        for language, standard in ("c", "c11"), ("c++", "c++11"), ("c++", "c++20"):
            run(compiler, "-x", language, f"-std={standard}", *STRICT, "-fsyntax-only", "-I", PREFIX / "include", *users)


def test_the_schemas_and_stock_trees_are_installed():
    assert sorted(os.listdir(PREFIX / "share/larch/schemas")) == sorted(os.listdir(SOURCE / "schemas"))
    run(LARCH, "check", run("pkg-config", "--variable=treesdir", "larch", env=WITH_PREFIX).stdout.strip())


def test_every_global_symbol_starts_with_larch():
    for name in "larch", "larch-runtime":
        found = symbols("--extern-only", "--defined-only", LIB / f"lib{name}.a")
        assert "larch_world_step" in found
        assert not [symbol for symbol in found if not symbol.startswith("larch_")]


def test_the_shared_library_exports_exactly_what_the_headers_declare():
    text = "".join(header.read_text() for header in PREFIX.glob("include/larch/*"))
    declared = set(re.findall(r"^LARCH_API [^(]*?(\w+)\(", text, re.M))
    whole = symbols("--dynamic", "--defined-only", LIB / "liblarch.so")
    runtime = symbols("--dynamic", "--defined-only", LIB / "liblarch-runtime.so")
    assert whole == declared, whole ^ declared
    assert runtime < whole


# ---- pkg-config ----


def build_with_pkg_config(name, package, static, *more):
    folder = new_game(name)
    flags = run("pkg-config", "--cflags", "--libs", *["--static"] * static, package, env=WITH_PREFIX).stdout
    if static:
        flags = flags.replace(f"-l{package} ", f"-l:lib{package}.a ")
    run("cc", "-std=c11", *STRICT, "game.c", "field.c", *more, *shlex.split(flags), "-lm", "-o", "game", cwd=folder)
    return folder / "game"


def test_pkg_config_links_the_whole_library():
    for static in False, True:
        game = build_with_pkg_config("whole", "larch", static)
        assert_plays(game, MONSTER, env=WITH_PREFIX)
        assert ("liblarch" in loaded_libraries(game, env=WITH_PREFIX)) != static


def test_pkg_config_links_a_runtime_that_needs_only_the_c_library():
    for static in False, True:
        game = build_with_pkg_config("runtime", "larch-runtime", static, "-DCOOKED")
        assert_plays(game, COOKED, env=WITH_PREFIX)
        assert loaded_libraries(game, env=WITH_PREFIX) == C_LIBRARY | (set() if static else {"liblarch-runtime"})


def test_a_game_may_have_its_own_stb_ds_and_cjson():
    theirs = shlex.split(run("pkg-config", "--cflags", "stb", "libcjson").stdout.replace("-I", "-isystem"))
    for static in False, True:
        game = build_with_pkg_config("own", "larch", static, HERE / "own_copies.c", *theirs, "-Wl,--no-as-needed")
        done = assert_plays(game, MONSTER, env=WITH_PREFIX)
        assert re.fullmatch(r"the game's stb_ds grew 0 arrays, and its cJSON parsed [1-9]\d* texts\n", done.stderr), done
    used = {name for name in symbols("--dynamic", "--undefined-only", LIB / "liblarch.so") if name.startswith("cJSON")}
    assert used == {"cJSON_Parse", "cJSON_Delete"}, f"not every cJSON has {used}"


# ---- CMake ----


def configure_with_cmake(name, *options, status=0):
    build = new_game(name, "cmake_game") / "build"
    done = run("cmake", "-G", "Ninja", "-S", build.parent, "-B", build, f"-DCMAKE_PREFIX_PATH={PREFIX}", *options,
               status=status)
    return build, done.stderr


def test_cmake_links_each_library_static_or_shared():
    for shared in False, True:
        build, _ = configure_with_cmake(f"cmake_{shared}", f"-DWANTED_VERSION={VERSION}", *["-DLarch_SHARED=ON"] * shared)
        run("cmake", "--build", build)
        assert_plays(build / "whole_game", MONSTER)
        assert_plays(build / "cooked_game", build / "monster.cooked")
        assert ("liblarch" in loaded_libraries(build / "whole_game")) == shared
        assert loaded_libraries(build / "cooked_game") == C_LIBRARY | ({"liblarch-runtime"} if shared else set())


def test_cmake_finds_the_runtime_without_libxml2():
    without = "-DCMAKE_DISABLE_FIND_PACKAGE_LibXml2=ON"
    configure_with_cmake("cmake_runtime", without, "-DWANTED_COMPONENTS=runtime")
    _, complaint = configure_with_cmake("cmake_whole", without, "-DWANTED_COMPONENTS=larch", status=1)
    assert "Larch::larch is not installed" in complaint, complaint


def test_cmake_refuses_other_versions():
    for wanted, status in ("0.0", 1), ("99.0", 1), (f"0.0...<{VERSION}", 1), (f"0.0...{VERSION}", 0):
        _, complaint = configure_with_cmake(f"cmake_{wanted.replace('<', 'under')}", f"-DWANTED_VERSION={wanted}",
                                            status=status)
        assert not status or "requested version" in complaint, complaint


# ---- As a subproject ----


def build_as_subproject(name, *options, environment=None):
    game = new_game(name, "meson_game")
    (game / "subprojects").mkdir()
    (game / "subprojects/larch.wrap").write_text(f"[wrap-git]\nurl = {REPOSITORY.as_uri()}\nrevision = HEAD\n\n"
                                                 "[provide]\ndependency_names = larch, larch-runtime\n")
    build = game / "build"
    run("meson", "setup", build, game, "--force-fallback-for=larch", "--prefix", game / "prefix", "--libdir=lib", *options,
        env=environment)
    run("meson", "install", "-C", build, env=environment)
    return build


def built_of_larch(build):
    targets = json.loads(run("meson", "introspect", "--targets", build).stdout)
    files = [file for target in targets if target["subproject"] for file in target["filename"]]
    return {os.path.basename(file) for file in files if os.path.exists(file)} - {"page.c"}


def installed_by(build):
    return {file.name for file in (build.parent / "prefix").rglob("*") if file.is_file()}


def test_a_subproject_builds_only_what_the_game_uses():
    build = build_as_subproject("subproject")
    assert_plays(build / "game", MONSTER)
    assert built_of_larch(build) == {"liblarch.a"}
    assert installed_by(build) == {"game"}

    run("meson", "configure", build, "-Dlibrary=larch-runtime", "-Dcook=true")
    run("meson", "compile", "-C", build)
    assert_plays(build / "game", build / "monster.cooked")
    assert loaded_libraries(build / "game") == C_LIBRARY


def test_a_runtime_only_subproject_needs_no_packages():
    build = build_as_subproject("subproject_runtime", "-Dlibrary=larch-runtime", "-Dlarch:runtime_only=true",
                                "-Dlarch:default_library=shared", environment=dict(os.environ, PKG_CONFIG_LIBDIR=""))
    assert_plays(build / "game", COOKED)
    assert loaded_libraries(build / "game") == C_LIBRARY | {"liblarch-runtime"}
    assert f"liblarch-runtime.so.{VERSION}" in installed_by(build)
    looked_for = re.findall(r"^(?:Run-time dependency|Program|Library) (\S+) found",
                            (build / "meson-logs/meson-log.txt").read_text(), re.M)
    assert set(looked_for) - {"larch-runtime"} == {"m"}, looked_for


# ---- The man page and completion ----


def options_by_command():
    commands = re.findall(r"^  (\w+) ", run(LARCH, "--help").stdout, re.M)
    assert "cook" in commands
    return {name: re.findall(r"^  (-[\w-]+)", run(LARCH, "help", name).stdout.split("\nOptions:")[1], re.M)
            for name in commands if name != "help"}


def test_the_man_page_is_well_formed_and_has_every_option():
    done = run("groff", "-man", "-ww", "-Tascii", "-P-cbou", PREFIX / "share/man/man1/larch.1")
    assert not done.stderr, done.stderr
    sections = dict(re.findall(r"^   larch (\w+)(.*?)(?=^ {0,3}\S)", done.stdout, re.M | re.S))
    for name, options in options_by_command().items():
        assert re.findall(r"\n\n {7}(-[\w-]+)", sections[name]) == options[:-1], sections[name]


def test_the_licence_and_the_pages_that_the_man_page_names_are_installed():
    folder = PREFIX / "share/doc/larch"
    pages = re.findall(r"[\w-]+\.md", (PREFIX / "share/man/man1/larch.1").read_text())
    assert pages and all((folder / "docs" / page).is_file() for page in pages), pages
    assert (folder / "LICENSE").read_text() == (SOURCE / "LICENSE").read_text()


def test_each_shell_completes_commands_options_values_and_files():
    folder = ROOT / "typing"
    folder.mkdir()
    (folder / "guard.xml").touch()
    table = options_by_command()
    expected = {
        "larch co": ["completion", "convert", "cook"],
        "larch help ch": ["check"],
        "larch run g": ["guard.xml"],
        "larch run guard.xml --catalog ": ["guard.xml"],
        "larch run --ticks ": [],
        "larch run --format ": ["jsonl", "text"],
        "larch palette --to ": ["b3-workspace", "behavior3", "groot"],
        "larch schema ": ["brain", "catalog", "scenario", "xml"],
        "larch explain unknown-no": ["unknown-node"],
        **{f"larch {name} -": sorted(options) for name, options in table.items()},
    }
    for shell in shells.bash, shells.zsh, shells.sourced_zsh, shells.fish:
        for line, offers in expected.items():
            found = sorted(shell(PREFIX, line, folder))
            assert found == offers, f"{shell.__name__} completes '{line}' with {found}"


main(globals())
