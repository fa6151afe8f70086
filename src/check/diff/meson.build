diff_sources = files(
  'declarations.c',
  'diff.c',
  'facts.c',
  'meaning.c',
  'node_changes.c',
  'outline.c',
  'pair_nodes.c',
  'pair_trees.c',
  'partners.c',
  'sequence.c',
  'version.c',
)
