# Each stage uses only those before it.
subdir('base')
subdir('runtime')
subdir('kit')
subdir('debug')

# Each library holds those before it, so a game links only one.
layers = [{
  'name': 'larch-runtime',
  'description': 'Behaviour trees for games: the part that runs cooked brains',
  'sources': [base_sources, runtime_sources, kit_sources, record_sources],
  'c_args': [],
  'dependencies': [libm],
}]

if not runtime_only
  subdir('model')
  subdir('formats')
  subdir('compile')
  subdir('check')
  subdir('cli')

  # For the command line, which shares the readers' private parts.
  larch_internals = declare_dependency(
    include_directories: [public_headers, private_headers],
    compile_args: stb_args,
    dependencies: [libm, libxml2, cjson, iconv, live_dependencies])

  layers += {
    'name': 'larch',
    'description': 'Behaviour trees for games',
    'sources': [model_sources, formats_sources, compile_sources, check_sources, view_sources, live_sources],
    'c_args': stb_args,
    'dependencies': [libm, libxml2, cjson, iconv, live_dependencies],
  }
endif

on_windows = host_machine.system() == 'windows'
offers_shared = get_option('default_library') != 'static' and not host_machine.cpu_family().startswith('wasm')
offers_static = get_option('default_library') != 'shared' or not offers_shared
# A shared library is made of the static one's objects, unless it needs others.
compiles_twice = on_windows or not get_option('b_staticpic')
for_games = {'include_directories': public_headers, 'variables': {'treesdir': meson.project_source_root() / 'trees'}}

static_libraries = {}
shared_libraries = {}
sources_so_far = []
objects_so_far = []
foreach layer : layers
  name = layer['name']
  sources_so_far += layer['sources']
  settings = {
    'include_directories': [public_headers, private_headers],
    'dependencies': layer['dependencies'],
    'gnu_symbol_visibility': 'hidden',
    'build_by_default': standalone,
  }

  archive = static_library(name, layer['sources'],
    objects: objects_so_far,
    c_args: layer['c_args'],
    install: standalone and offers_static,
    kwargs: settings)
  objects_so_far += archive.extract_all_objects(recursive: false)
  static_libraries += {name: archive}
  if offers_static
    meson.override_dependency(name, declare_dependency(link_with: archive, kwargs: for_games), static: true)
  endif

  if offers_shared
    shared = shared_library(name, compiles_twice ? sources_so_far : [],
      objects: compiles_twice ? [] : objects_so_far,
      c_args: [layer['c_args'], '-DLARCH_BUILDING_DLL'],
      # Thread-local variables would otherwise make the DLL need one of GCC's.
      link_args: on_windows and cc.get_id() == 'gcc' ? '-static-libgcc' : [],
      version: meson.project_version(),
      # Until 1.0, each minor version may change the interface.
      soversion: '.'.join([meson.project_version().split('.')[0], meson.project_version().split('.')[1]]),
      # A game that ships Larch as a shared library must install it.
      install: standalone or not offers_static,
      kwargs: settings)
    shared_libraries += {name: shared}
    meson.override_dependency(name,
      declare_dependency(link_with: shared, compile_args: on_windows ? '-DLARCH_USING_DLL' : [], kwargs: for_games),
      static: false)
  endif
endforeach

if not runtime_only
  # What the command, the samples, the benchmarks and the tests link.
  larch_library = static_libraries['larch']
  larch = declare_dependency(link_with: larch_library, include_directories: public_headers)
endif
