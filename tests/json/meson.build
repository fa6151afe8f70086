foreach name : ['json_brain', 'json_catalog', 'json_syntax']
  test(name, executable(name, name + '.c', 'samples.c', dependencies: test_support), protocol: 'tap', env: test_environment)
endforeach
