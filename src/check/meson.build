check_sources = files('check.c', 'convert.c', 'forgive.c', 'infer_nodes.c', 'neighbours.c')
