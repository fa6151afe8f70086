subdir('groot')
subdir('json')
subdir('output')
subdir('classic')
subdir('workspace')

formats_sources = files(
  'encoding.c',
  'fetch.c',
  'include.c',
  'paths.c',
  'source.c',
) + groot_sources + json_sources + output_sources + classic_sources + workspace_sources
