project('larch', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=release', 'default_library=both',
    'pkgconfig.relocatable=true'])

cc = meson.get_compiler('c')
add_project_arguments(cc.get_supported_arguments(
  # Fused multiply-add rounds differently, so results would depend on the processor.
  '-ffp-contract=off',
  '-fno-math-errno',
  # Without this, position-independent code could not inline the library's own public functions.
  '-fno-semantic-interposition',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wmissing-prototypes',
  '-Wvla',
  # A field left out of a definition takes its default.
  '-Wno-missing-field-initializers',
), language: 'c')

if cc.get_argument_syntax() == 'msvc'
  add_project_arguments('/utf-8', '-D_CRT_SECURE_NO_WARNINGS', cc.get_supported_arguments('/clang:-ffp-contract=off'),
    language: 'c')
elif host_machine.cpu_family() == 'x86'
  # The x87 unit keeps more digits than other processors do.
  add_project_arguments('-msse2', '-mfpmath=sse', language: 'c')
endif

runtime_only = get_option('runtime_only')
# As a subproject, Larch builds only what the game's targets use.
standalone = not meson.is_subproject()

libm = cc.find_library('m', required: false)
if not runtime_only
  libxml2 = dependency('libxml-2.0', include_type: 'system')
  cjson = dependency('libcjson', include_type: 'system')
  iconv = dependency('iconv')
  # Only the header is used. As a dependency, stb would end up in the pkg-config file.
  stb_args = ['-isystem', dependency('stb').get_variable(pkgconfig: 'includedir')]
endif

public_headers = include_directories('include')
private_headers = include_directories('src')

subdir('src')

if not runtime_only
  zlib = dependency('zlib', include_type: 'system', required: standalone)
  if zlib.found()
    # Defined here so that it is built at the top of the build folder.
    larch_cli = executable('larch', cli_sources, 'src/cli/main.c',
      c_args: '-D_XOPEN_SOURCE=700',
      dependencies: [larch, larch_internals, zlib],
      build_by_default: standalone,
      install: standalone)
    if not standalone and meson.can_run_host_binaries()
      meson.override_find_program('larch', larch_cli)
    endif
  endif
endif

if standalone
  subdir('include/larch')
  subdir('packaging')
endif

if standalone and not runtime_only
  subdir('samples')
  subdir('bench')
  check = dependency('check', required: get_option('tests'))
  if check.found()
    subdir('tests')
  endif
endif
