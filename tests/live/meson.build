live_game = executable('live_game', 'game.c', dependencies: [larch, dependency('threads')])

if civetweb.found()
  foreach name : ['commands', 'guards', 'stream']
    test('live_' + name, python, args: files(name + '.py'), depends: live_game,
      protocol: 'tap', env: test_environment, timeout: 120, suite: 'threads')
  endforeach
  test('live_arena', python, args: files('arena.py'), depends: arena, protocol: 'tap', env: test_environment, timeout: 120)
else
  test('live_absent', python, args: files('absent.py'), depends: live_game, protocol: 'tap', env: test_environment)
endif

thread_tests += live_game
