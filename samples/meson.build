subdir('common')

crowd = executable('crowd', 'crowd.c', dependencies: [larch, libm])
kit_catalog = executable('kit_catalog', 'kit_catalog.c', dependencies: larch)

# The arena has no meson.build of its own, because its build folder would take the place of the program.
arena_sources = []
foreach name : [
  'actors', 'arena', 'combat', 'commands', 'events', 'files', 'grid', 'host', 'loot', 'memory', 'path', 'players',
  'read_keys', 'read_monsters', 'read_players', 'read_scene', 'recording', 'reload', 'save', 'spawning', 'view',
  'walking', 'xml_file', 'xml_values',
]
  arena_sources += 'arena' / name + '.c'
endforeach

arena_game = declare_dependency(
  link_with: static_library('arena_game', arena_sources,
    c_args: ['-DARENA_DEFAULT_SCENE="@0@"'.format(meson.current_source_dir() / 'arena/scene.xml'),
             '-DARENA_STOCK_TREES="@0@"'.format(meson.project_source_root() / 'trees')],
    dependencies: [sample_common, libxml2]),
  dependencies: sample_common)

arena = executable('arena', 'arena/live.c', 'arena/main.c', 'arena/options.c', dependencies: arena_game)

hex_tactics_sources = []
foreach name : [
  'battle', 'combat', 'hex', 'leaves', 'match', 'orders', 'planner', 'random_player', 'recording', 'rulebook', 'view',
]
  hex_tactics_sources += 'hex_tactics' / name + '.c'
endforeach

hex_tactics_game = declare_dependency(
  link_with: static_library('hex_tactics_game', hex_tactics_sources, dependencies: sample_common),
  dependencies: sample_common)

hex_tactics = executable('hex_tactics', 'hex_tactics/main.c', dependencies: hex_tactics_game)

card_table_sources = []
foreach name : [
  'box', 'cards', 'catalog', 'effects', 'game', 'life', 'moves', 'names', 'questions', 'recording', 'skills', 'turns',
  'view',
]
  card_table_sources += 'card_table' / name + '.c'
endforeach

card_table_game = declare_dependency(
  link_with: static_library('card_table_game', card_table_sources, dependencies: sample_common),
  dependencies: sample_common)

card_table = executable('card_table', 'card_table/main.c', dependencies: card_table_game)

merge_duel_sources = []
foreach name : [
  'actions', 'bag', 'board', 'camp', 'catalog', 'combat', 'duel', 'matchmaking', 'moves', 'random_player', 'recording',
  'senses', 'skills', 'tables', 'view', 'weapons',
]
  merge_duel_sources += 'merge_duel' / name + '.c'
endforeach

merge_duel_game = declare_dependency(
  link_with: static_library('merge_duel_game', merge_duel_sources, dependencies: sample_common),
  dependencies: sample_common)

merge_duel = executable('merge_duel', 'merge_duel/main.c', dependencies: merge_duel_game)
