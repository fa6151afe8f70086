base_sources = files('maths.c', 'memory.c', 'names.c', 'number.c', 'sort.c', 'vocabulary.c')
