foreach name : ['sixty_days', 'soak']
  test(name, executable(name, name + '.c', dependencies: test_support),
    protocol: 'tap', env: test_environment, timeout: 300)
endforeach

sketch = static_library('sketch', 'sketch.c', dependencies: test_support)
test('limits', executable('limits', 'limits.c', link_with: sketch, dependencies: test_support),
  protocol: 'tap', env: test_environment, timeout: 300)

# It runs only when its suite is asked for, as by `./dev test --large`.
largest = executable('largest', 'largest.c', link_with: sketch, dependencies: test_support)
test('largest', largest, protocol: 'tap', env: test_environment, timeout: 1200, suite: 'large')
alias_target('large_tests', largest)
