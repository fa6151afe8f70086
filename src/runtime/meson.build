runtime_sources = files(
  'binding.c', 'blackboard.c', 'call.c', 'catalog.c', 'events.c', 'faults.c', 'groups.c', 'handles.c', 'lane_ops.c',
  'library.c', 'link.c', 'pacing.c', 'program.c', 'requests.c', 'schedule.c', 'single.c', 'step.c', 'storage.c', 'string_pool.c',
  'tick.c', 'trace.c', 'tracers.c', 'types.c', 'units.c', 'values.c', 'world.c',
  'wide/avx2.c', 'wide/avx512.c', 'wide/baseline.c',
  'cooked/bind.c', 'cooked/coder.c', 'cooked/file.c', 'cooked/image.c', 'cooked/load.c', 'cooked/match.c', 'cooked/verify.c',
  'save/blocks.c', 'save/container.c', 'save/match.c', 'save/migration.c', 'save/orphans.c', 'save/reload.c',
  'save/reload_scope.c', 'save/restore.c', 'save/save.c', 'save/schema.c', 'save/values.c', 'save/waiting.c', 'save/wire.c')
