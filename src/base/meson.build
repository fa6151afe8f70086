base_sources = files('memory.c', 'names.c', 'number.c', 'sort.c', 'vocabulary.c')
