foreach name : ['classic_read', 'classic_write']
  program = executable(name, name + '.c', '../json/samples.c', dependencies: test_support)
  test(name, program, protocol: 'tap', env: test_environment, timeout: 300)
endforeach
