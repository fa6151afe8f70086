play = executable('play', 'play.c', 'field.c',
  link_with: static_libraries['larch-runtime'], include_directories: public_headers, dependencies: libm)

test('pinned_hash', python, args: files('native.py'), depends: [play, larch_cli],
  protocol: 'tap', env: test_environment, timeout: 120)
test('platforms', python, args: files('foreign.py'), depends: [play, larch_cli], suite: 'platforms',
  protocol: 'tap', env: test_environment, timeout: 1200)

# What `./dev test --platforms` builds.
alias_target('platform_tests', play, larch_cli)
