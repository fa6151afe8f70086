project('game', 'c')

larch = dependency(get_option('library'))

executable('game', 'game.c', 'field.c',
  c_args: get_option('library') == 'larch' ? [] : '-DCOOKED',
  dependencies: [larch, meson.get_compiler('c').find_library('m')],
  install: true)

if get_option('cook')
  custom_target(output: 'monster.cooked', build_by_default: true,
    command: [find_program('larch'), 'cook', larch.get_variable('treesdir') / 'monster.json', '-o', '@OUTPUT@'])
endif
