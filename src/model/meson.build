model_sources = files('brain.c', 'builtins.c', 'findings.c', 'script.c', 'work.c')
