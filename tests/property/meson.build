property_support = static_library('property_support', 'random_brain.c', 'sandbox.c', dependencies: test_support)

thread_tests = []
foreach name : ['cooking', 'paths', 'recording', 'saves', 'upheaval']
  program = executable(name, name + '.c', link_with: property_support, include_directories: private_headers,
    dependencies: [test_support, dependency('threads')])
  test(name, program, protocol: 'tap', env: test_environment, timeout: 300, suite: 'threads')
  thread_tests += program
endforeach

test('warnings', executable('warnings', 'warnings.c', link_with: property_support, dependencies: [test_support, dependency('threads')]),
  protocol: 'tap', env: test_environment, timeout: 300)
