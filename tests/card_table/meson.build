card_table_stage = declare_dependency(
  link_with: static_library('card_table_stage', 'stage.c', dependencies: [card_table_game, test_support]),
  dependencies: [card_table_game, test_support])

foreach name : ['play', 'questions', 'strength']
  test('card_table_' + name, executable('card_table_' + name, name + '.c', dependencies: card_table_stage),
    protocol: 'tap', env: test_environment, timeout: 120)
endforeach

test('card_table_program', python, args: files('program.py'), depends: [card_table, larch_cli],
  protocol: 'tap', env: test_environment, timeout: 120)
