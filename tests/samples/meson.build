test('crowd', python, args: files('crowd.py'), depends: [crowd, larch_cli],
  protocol: 'tap', env: test_environment, timeout: 120)
