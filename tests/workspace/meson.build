program = executable('workspace_loading', 'workspace_loading.c', dependencies: test_support)
test('workspace_loading', program, protocol: 'tap', env: test_environment, timeout: 300)

foreach name : ['reading', 'writing']
  test('workspace_' + name, python, args: files(name + '.py'), depends: larch_cli, protocol: 'tap',
    env: test_environment, timeout: 300)
endforeach
