foreach name : ['json_brain', 'json_catalog', 'json_duties', 'json_syntax']
  program = executable(name, name + '.c', 'samples.c', dependencies: test_support)
  test(name, program, protocol: 'tap', env: test_environment, timeout: 300)
endforeach

localedef = find_program('localedef', required: get_option('tests'))
if localedef.found()
  pashto = custom_target('pashto_locale',
    output: 'ps_AF.UTF-8',
    command: [localedef, '--inputfile=ps_AF', '--charmap=UTF-8', meson.current_build_dir() / 'ps_AF.UTF-8'],
    build_by_default: false)
  program = executable('json_locale', 'json_locale.c', 'samples.c',
    c_args: '-D_XOPEN_SOURCE=700',
    dependencies: test_support)
  test('json_locale', program, depends: pashto, protocol: 'tap', env: test_environment)
endif
