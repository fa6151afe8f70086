foreach name : ['diagnostics', 'explain']
  test('codes_' + name, python, args: files(name + '.py'), depends: larch_cli,
    protocol: 'tap', env: test_environment, timeout: 300)
endforeach
