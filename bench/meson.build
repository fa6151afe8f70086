bench_support = declare_dependency(
  link_with: static_library('bench_support', 'support.c', 'monster_game.c',
    c_args: '-DBENCH_FOLDER="@0@"'.format(meson.current_source_dir()),
    dependencies: larch),
  dependencies: larch)

by_hand = executable('by_hand', 'by_hand.c')
monster = executable('monster', 'monster.c', dependencies: bench_support)
horde = executable('horde', 'horde.c', 'jobs.c', dependencies: [bench_support, dependency('threads')])
executable('load', 'load.c', dependencies: bench_support)
executable('check', 'check.c', 'child.c', dependencies: bench_support,
  c_args: '-DLARCH_PROGRAM="@0@"'.format(larch_cli.full_path()))
bench_report = executable('report', 'report.c', 'child.c')
arena_bench = executable('arena', 'arena.c', dependencies: [bench_support, arena_game])
