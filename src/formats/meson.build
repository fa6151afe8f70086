formats_sources = []
