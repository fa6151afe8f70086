replay = find_program('replay')

foreach family : ['groot-control', 'groot-script', 'groot-subtree']
  test(family, replay, args: [larch_cli, files(family + '.jsonl.gz')], env: test_environment, timeout: 600)
endforeach
