# Each stage uses only those before it. base, runtime and kit need only libc.
subdir('base')
subdir('runtime')
subdir('model')
subdir('formats')
subdir('compile')
subdir('check')
subdir('kit')
subdir('debug')

larch_library = library('larch',
  base_sources, runtime_sources, model_sources, formats_sources, compile_sources, check_sources, kit_sources,
  record_sources, view_sources, live_sources,
  include_directories: [public_headers, private_headers],
  c_args: stb_args,
  dependencies: [libm, libxml2, cjson, live_dependencies],
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true)

larch = declare_dependency(link_with: larch_library, include_directories: public_headers)
meson.override_dependency('larch', larch)
import('pkgconfig').generate(larch_library, description: 'Behaviour trees for games')

# For the command line, which shares the readers' private parts.
larch_internals = declare_dependency(
  include_directories: [public_headers, private_headers],
  compile_args: stb_args,
  dependencies: [libm, libxml2, cjson, live_dependencies])

subdir('cli')
