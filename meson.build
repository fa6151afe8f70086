project('larch', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=release', 'default_library=static'])

cc = meson.get_compiler('c')
add_project_arguments(cc.get_supported_arguments(
  # Fused multiply-add rounds differently, so results would depend on the processor.
  '-ffp-contract=off',
  '-fno-math-errno',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wmissing-prototypes',
  '-Wvla',
  # A field left out of a definition takes its default.
  '-Wno-missing-field-initializers',
), language: 'c')

libm = cc.find_library('m', required: false)
libxml2 = dependency('libxml-2.0', include_type: 'system')
cjson = dependency('libcjson', include_type: 'system')
# Only the header is used. As a dependency, stb would end up in the pkg-config file.
stb_args = ['-isystem', dependency('stb').get_variable(pkgconfig: 'includedir')]

public_headers = include_directories('include')
private_headers = include_directories('src')

subdir('include/larch')
subdir('src')

# Defined here so that it is built at the top of the build folder. It takes the library's objects, because a shared
# library hides the readers that it parses scenarios with.
larch_cli = executable('larch', cli_sources,
  objects: larch_library.extract_all_objects(recursive: true),
  c_args: '-D_XOPEN_SOURCE=700',
  dependencies: [larch_internals, dependency('zlib', include_type: 'system')],
  install: true)

if not meson.is_subproject()
  subdir('samples')
  subdir('bench')
  check = dependency('check', required: get_option('tests'))
  if check.found()
    subdir('tests')
  endif
endif
