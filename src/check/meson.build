check_sources = files('check.c', 'convert.c', 'infer_nodes.c', 'neighbours.c', 'placeholders.c')
