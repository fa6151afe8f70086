test('node_reference', python, args: files('node_reference.py'), depends: larch_cli,
  protocol: 'tap', env: test_environment, timeout: 120)
