foreach name : ['cli_run', 'cli_scenario', 'cli_usage']
  program = executable(name, name + '.c', 'shell.c', '../json/samples.c',
    c_args: '-D_XOPEN_SOURCE=700',
    dependencies: test_support)
  test(name, program, depends: larch_cli, protocol: 'tap', env: test_environment, timeout: 300)
endforeach

foreach name : ['cli_check', 'cli_companion', 'cli_convert', 'cli_findings', 'cli_diff', 'cli_diff_git', 'cli_diff_random',
  'cli_test', 'cli_view', 'stock_scenarios', 'editor_export']
  test(name, python, args: files(name + '.py'), depends: larch_cli, protocol: 'tap', env: test_environment, timeout: 300)
endforeach

test('tools_api', executable('tools_api', 'tools_api.c', dependencies: test_support), protocol: 'tap',
  env: test_environment, timeout: 300)
