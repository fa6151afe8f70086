# Debian installs python3-jsonschema for its own Python, which need not be the first on the PATH.
validating_python = python
foreach name : ['python3', '/usr/bin/python3']
  candidate = find_program(name, required: false)
  if candidate.found() and run_command(candidate, '-c', 'import jsonschema', check: false).returncode() == 0
    validating_python = candidate
  endif
endforeach

foreach name : ['schema_agreement', 'schema_command', 'schema_project']
  test(name, validating_python, args: files(name + '.py'), depends: larch_cli,
    protocol: 'tap', env: test_environment, timeout: 300)
endforeach
