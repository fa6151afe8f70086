fuzz_targets = declare_dependency(
  link_with: static_library('fuzz_targets',
    'binaries.c', 'game.c', 'play.c', 'scenarios.c', 'targets.c', 'texts.c', 'values.c', '../property/random_brain.c',
    c_args: '-D_XOPEN_SOURCE=700',
    objects: larch_cli.extract_objects(cli_sources),
    dependencies: [test_support, larch_internals]),
  dependencies: [test_support, larch_internals, zlib])

test('fuzz_regressions', executable('fuzz_regressions', 'replay.c', dependencies: fuzz_targets),
  protocol: 'tap', env: test_environment, timeout: 300)

# What `./dev fuzz` builds, with Clang.
alias_target('fuzzing',
  executable('make_seeds', 'make_seeds.c', dependencies: fuzz_targets, build_by_default: false),
  executable('fuzzer', 'fuzzer.c', dependencies: fuzz_targets, link_args: '-fsanitize=fuzzer', build_by_default: false))
