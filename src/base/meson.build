base_sources = files('file.c', 'maths.c', 'memory.c', 'names.c', 'number.c', 'sort.c', 'vocabulary.c')
