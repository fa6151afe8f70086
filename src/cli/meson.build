cli_sources = files(
  'arguments.c',
  'console.c',
  'key_types.c',
  'main.c',
  'project.c',
  'run.c',
  'runner.c',
  'scenario.c',
  'stand_ins.c',
  'trace.c',
  'value_reader.c',
  'value_writer.c',
)
