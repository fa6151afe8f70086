install_headers(
  'base.h', 'blackboard.h', 'call.h', 'larch.h', 'layout.h', 'library.h', 'load.h', 'program.h', 'world.h',
  subdir: 'larch')
