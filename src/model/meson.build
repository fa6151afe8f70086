model_sources = files('brain.c', 'findings.c', 'work.c')
