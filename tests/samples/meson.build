test('crowd', python, args: files('crowd.py'), depends: crowd,
  protocol: 'tap', env: test_environment, timeout: 120)
