workspace_sources = files(
  'constants.c',
  'copy.c',
  'definitions.c',
  'folder.c',
  'forms.c',
  'node_reader.c',
  'port_reader.c',
  'read.c',
  'variable_reader.c',
)
