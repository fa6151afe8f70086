test('recorder', executable('recorder', 'recorder.c', c_args: '-D_XOPEN_SOURCE=700', dependencies: test_support),
  depends: larch_cli, protocol: 'tap', env: test_environment)
