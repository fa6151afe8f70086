test('benchmarks', python, args: files('benchmarks.py'), depends: [by_hand, monster, workload, bench_report],
  protocol: 'tap', env: test_environment, timeout: 120)
