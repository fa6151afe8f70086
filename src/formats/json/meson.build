json_sources = files(
  'brain.c',
  'catalog_writer.c',
  'declarations.c',
  'json.c',
  'literal_reader.c',
  'literal_writer.c',
  'quote.c',
  'shape.c',
  'syntax.c',
)
