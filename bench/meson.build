bench_folder = '-DBENCH_FOLDER="@0@"'.format(meson.current_source_dir())
bench_support = declare_dependency(
  link_with: static_library('bench_support', 'support.c', 'leaves.c', 'monster_game.c',
    c_args: bench_folder, dependencies: larch),
  dependencies: larch)

by_hand = executable('by_hand', 'by_hand.c')
monster = executable('monster', 'monster.c', dependencies: bench_support)
horde = executable('horde', 'horde.c', 'jobs.c', dependencies: [bench_support, dependency('threads')])
executable('live', 'live.c', dependencies: bench_support)
executable('load', 'load.c', dependencies: bench_support)
executable('check', 'check.c', 'child.c', dependencies: bench_support,
  c_args: '-DLARCH_PROGRAM="@0@"'.format(larch_cli.full_path()))
bench_report = executable('report', 'report.c', 'child.c')
arena_bench = executable('arena', 'arena.c', dependencies: [bench_support, arena_game])

many_brains = custom_target('many_brains', input: 'workloads/many.py', output: 'many_brains.c',
  command: [find_program('python3'), '@INPUT@', '@OUTPUT@'])
workload = executable('workload', many_brains,
  'workloads/main.c', 'workloads/harness.c', 'workloads/deep.c', 'workloads/utility.c', 'workloads/ports.c',
  'workloads/parallel.c', 'workloads/many.c', 'workloads/monsters.c', 'workloads/send.c', 'workloads/ask.c',
  c_args: bench_folder, dependencies: [bench_support, libm])
