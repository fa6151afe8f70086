arena_stage = declare_dependency(
  link_with: static_library('arena_stage', 'stage.c', dependencies: [arena_game, test_support]),
  dependencies: [arena_game, test_support])

foreach name : ['guard', 'kit', 'loot', 'monster', 'route_walker', 'running', 'spawning', 'summon', 'tables', 'threat']
  test('arena_' + name, executable('arena_' + name, name + '.c', dependencies: arena_stage),
    protocol: 'tap', env: test_environment)
endforeach

test('arena_program', python, args: files('program.py'), depends: [arena, arena_bench],
  protocol: 'tap', env: test_environment, timeout: 120)

test('arena_recorded', python, args: files('recorded.py'), depends: [arena, larch_cli],
  protocol: 'tap', env: test_environment, timeout: 120)

chase_source = custom_target(input: ['code_blocks.py', meson.project_source_root() / 'docs/kit.md'], output: 'chase.c',
  command: [python, '@INPUT@'], capture: true)
chase = executable('chase', chase_source, dependencies: larch,
  c_args: cc.get_supported_arguments('-Wno-unused-parameter'))

test('kit_page', python, args: files('kit_page.py'), depends: [chase, kit_catalog],
  protocol: 'tap', env: test_environment, timeout: 120)
