# The page is the same in every build, so the sanitizers' builds leave it out.
node = find_program('node', required: false)
if viewer.allowed() and node.found() and get_option('b_sanitize') == 'none'
  foreach name : ['why', 'viewing', 'arena'] + (civetweb.found() ? ['live'] : [])
    test('page_' + name, node, args: ['--test-reporter=tap', files(name + '.js')],
      depends: [larch_cli, arena, live_game], protocol: 'tap', env: test_environment, timeout: 300)
  endforeach
endif
