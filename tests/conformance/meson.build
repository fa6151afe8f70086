replay = find_program('replay')

foreach family : ['b3-classic', 'b3-workspace', 'groot-control', 'groot-script', 'groot-subtree']
  test(family, replay, args: [larch_cli, files(family + '.jsonl.gz')], env: test_environment, timeout: 600)
endforeach

test('round-trip', python, args: [files('round_trip.py'), '--sample', '60', larch_cli], env: test_environment,
  timeout: 600)
