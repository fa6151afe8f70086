install_headers(
  'base.h', 'blackboard.h', 'call.h', 'cooked.h', 'events.h', 'kit.h', 'larch.h', 'layout.h', 'library.h', 'load.h', 'observe.h', 'program.h', 'record.h',
  'live.h', 'snapshot.h', 'tools.h', 'world.h',
  subdir: 'larch')
