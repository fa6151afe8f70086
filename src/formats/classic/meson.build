classic_sources = files(
  'drawing.c',
  'members.c',
  'names.c',
  'notes.c',
  'read.c',
  'read_block.c',
  'read_links.c',
  'read_types.c',
  'values.c',
  'write.c',
  'write_palette.c',
)
