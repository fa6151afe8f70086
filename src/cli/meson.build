subdir('schemas')

# An array of lines, since C does not promise long string literals.
code_text = import('fs').read('codes.txt').replace('\\', '\\\\').replace('"', '\\"').replace('?', '\\?')
code_lines = configure_file(input: 'codes.lines.in', output: 'code_lines.c',
  configuration: {'lines': '"' + code_text.replace('\n', '",\n    "') + '"'})
subdir('testing')

cli_sources = schema_sources + [code_lines] + testing_sources + files(
  'arguments.c',
  'brains.c',
  'check.c',
  'codes.c',
  'completion.c',
  'console.c',
  'convert.c',
  'cook.c',
  'diff.c',
  'diff_output.c',
  'explain.c',
  'file_kind.c',
  'inputs.c',
  'key_types.c',
  'manual.c',
  'nodes.c',
  'play.c',
  'project.c',
  'reports.c',
  'run.c',
  'runner.c',
  'sarif.c',
  'saving.c',
  'scenario.c',
  'schema.c',
  'settings.c',
  'snippet.c',
  'stand_ins.c',
  'steps.c',
  'survey.c',
  'trace.c',
  'value_reader.c',
  'value_writer.c',
  'view.c',
  'watch.c',
)
