runtime_sources = files(
  'binding.c', 'blackboard.c', 'call.c', 'catalog.c', 'lane_ops.c', 'library.c', 'notes.c', 'program.c', 'schedule.c',
  'single.c', 'storage.c', 'string_pool.c', 'tick.c', 'units.c', 'values.c', 'wide.c', 'world.c')
