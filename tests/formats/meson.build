foreach name : ['encodings', 'file_system', 'groot_format_3', 'groot_limits', 'groot_model', 'groot_structure',
                'includes', 'load_robustness', 'xml_syntax']
  program = executable(name, name + '.c', c_args: '-D_XOPEN_SOURCE=700', dependencies: test_support)
  test(name, program, protocol: 'tap', env: test_environment, timeout: 300)
endforeach

foreach name : ['stock_models', 'writing']
  test(name, python, args: files(name + '.py'), depends: larch_cli, protocol: 'tap', env: test_environment, timeout: 300)
endforeach

localedef = find_program('localedef', required: get_option('tests'))
if localedef.found()
  german = custom_target('german_locale',
    output: 'de_DE.UTF-8',
    command: [localedef, '--inputfile=de_DE', '--charmap=UTF-8', meson.current_build_dir() / 'de_DE.UTF-8'],
    build_by_default: false)
  program = executable('decimal_comma', 'decimal_comma.c', c_args: '-D_XOPEN_SOURCE=700', dependencies: test_support)
  test('decimal_comma', program, depends: german, protocol: 'tap', env: test_environment)
endif
