# These need only libc.
record_sources = files(
  'observer.c', 'record/brains.c', 'record/map.c', 'record/output.c', 'record/recorder.c', 'record/units.c')

if runtime_only
  subdir_done()
endif

subdir('page')
subdir('live')

view_sources = page_source + files('read/blocks.c', 'read/picture.c', 'read/saved_brain.c', 'read/transcript.c', 'read/values.c')
