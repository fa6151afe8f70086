check_sources = files('check.c', 'convert.c', 'cost.c', 'forgive.c', 'infer_nodes.c', 'neighbours.c', 'owners.c',
  'analysis/analysis.c', 'analysis/branches.c', 'analysis/facts.c', 'analysis/flow.c', 'analysis/keys.c',
  'analysis/leftovers.c', 'analysis/loops.c', 'analysis/timing.c')

subdir('diff')
check_sources += diff_sources
