merge_duel_stage = declare_dependency(
  link_with: static_library('merge_duel_stage', 'stage.c', dependencies: [merge_duel_game, test_support]),
  dependencies: [merge_duel_game, test_support])

foreach name : ['economy', 'matchmaking', 'planner', 'reflexes', 'strength']
  test('merge_duel_' + name, executable('merge_duel_' + name, name + '.c', dependencies: merge_duel_stage),
    protocol: 'tap', env: test_environment, timeout: 120)
endforeach

test('merge_duel_program', python, args: files('program.py'), depends: [merge_duel, larch_cli],
  protocol: 'tap', env: test_environment, timeout: 120)
