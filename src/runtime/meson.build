runtime_sources = files('catalog.c')
