kit_sources = files('combat.c', 'define.c', 'movement.c', 'search.c', 'senses.c', 'threat.c')
