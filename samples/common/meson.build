# Include its headers as "common/NAME.h".
sample_common = declare_dependency(
  link_with: static_library('sample_common',
    'arguments.c', 'diagnostics.c', 'json_lines.c', 'paths.c', 'random.c', 'recording.c', 'sample.c', 'table.c',
    c_args: '-DSAMPLES_STOCK_TREES="@0@"'.format(meson.project_source_root() / 'trees'),
    dependencies: [larch, cjson]),
  include_directories: include_directories('..'),
  dependencies: [larch, cjson, libm])
