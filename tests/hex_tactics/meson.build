hex_tactics_stage = declare_dependency(
  link_with: static_library('hex_tactics_stage', 'stage.c', dependencies: [hex_tactics_game, test_support]),
  dependencies: [hex_tactics_game, test_support])

foreach name : ['brute_force', 'commander', 'planner', 'rules']
  test('hex_tactics_' + name, executable('hex_tactics_' + name, name + '.c', dependencies: hex_tactics_stage),
    protocol: 'tap', env: test_environment, timeout: 120)
endforeach

test('hex_tactics_program', python, args: files('program.py'), depends: [hex_tactics, larch_cli],
  protocol: 'tap', env: test_environment, timeout: 120)
