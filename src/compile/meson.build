compile_sources = files(
  'assemble.c', 'assumptions.c', 'builder.c', 'captions.c', 'dump.c', 'duties.c', 'guess.c', 'infer.c', 'inline.c', 'literal.c', 'load.c', 'resolve.c', 'types.c',
  'lower/arithmetic.c', 'lower/calls.c', 'lower/compare.c', 'lower/composites.c', 'lower/decorators.c',
  'lower/expression.c', 'lower/functions.c', 'lower/leaves.c', 'lower/node.c', 'lower/parallel.c', 'lower/parts.c',
  'lower/values.c', 'lower/choices.c', 'lower/entries.c', 'lower/gates.c', 'lower/lists.c', 'lower/queries.c',
  'lower/deferred.c', 'lower/loops.c', 'lower/math.c', 'lower/probes.c', 'lower/sites.c', 'lower/timed.c', 'lower/tracks.c',
  'template.c', 'variant.c')
