compile_sources = []
