model_sources = files('brain.c', 'builtins.c', 'expression_text.c', 'findings.c', 'node_type.c', 'script.c', 'spelling.c', 'work.c')
