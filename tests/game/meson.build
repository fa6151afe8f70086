game_support = static_library('game_support', 'game.c', 'veterans.c', dependencies: test_support)

foreach name : [
  'choices',
  'cooked',
  'damaged_snapshots',
  'events',
  'gates',
  'groups',
  'list_nodes',
  'old_snapshots',
  'pacing',
  'priority_chain',
  'questions',
  'reload_scope',
  'reloading',
  'requests',
  'snapshots',
  'world_hash',
]
  program = executable(name, name + '.c', link_with: game_support, include_directories: private_headers,
    dependencies: test_support)
  test(name, program, depends: larch_cli, protocol: 'tap', env: test_environment)
endforeach
