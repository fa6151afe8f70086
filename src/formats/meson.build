subdir('json')
subdir('output')
subdir('classic')
subdir('workspace')

formats_sources = files(
  'encoding.c',
  'fetch.c',
  'include.c',
  'source.c',
  'groot/markup.c',
  'groot/model.c',
  'groot/nodes.c',
  'groot/read.c',
  'groot/types.c',
  'groot/xml.c',
) + json_sources + output_sources + classic_sources + workspace_sources
