# Each outline becomes an array of its lines, since C does not promise long string literals.
outline_lines = configuration_data()
foreach name : ['brain.json', 'catalog.json', 'scenario.json', 'groot.xsd']
  text = import('fs').read('outlines' / name)
  text = text.replace('\\', '\\\\').replace('"', '\\"').replace('?', '\\?')
  outline_lines.set(name.underscorify(), '"' + text.replace('\n', '\\n",\n    "') + '"')
endforeach

schema_sources = files(
  'brain_schema.c',
  'catalog_schema.c',
  'json_outline.c',
  'json_types.c',
  'scenario_schema.c',
  'subject.c',
  'xml_schema.c',
) + [configure_file(input: 'outlines.c.in', output: 'outlines.c', configuration: outline_lines)]
