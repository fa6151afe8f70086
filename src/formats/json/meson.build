json_sources = files(
  'brain.c',
  'catalog_writer.c',
  'declarations.c',
  'duty_reader.c',
  'json.c',
  'literal_reader.c',
  'literal_writer.c',
  'node_reader.c',
  'quote.c',
  'shape.c',
  'syntax.c',
)
