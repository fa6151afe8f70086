foreach name : [
  'allocation',
  'callbacks',
  'controls',
  'definitions',
  'expressions',
  'faults',
  'game_functions',
  'groot_defects',
  'inference',
  'leaves',
  'large_trees',
  'load_errors',
  'ports',
  'queue_nodes',
  'schedule',
  'step_budget',
  'string_pool',
  'timed_nodes',
  'units',
  'update_nodes',
]
  test(name, executable(name, name + '.c', dependencies: test_support), protocol: 'tap', env: test_environment)
endforeach
