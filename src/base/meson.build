base_sources = files('memory.c', 'names.c', 'number.c', 'vocabulary.c')
