# What `meson install` adds to the libraries, the headers and the command.
data_folder = get_option('datadir') / 'larch'
install_subdir('../trees', install_dir: data_folder, exclude_files: 'refresh_models.py')
install_subdir('../schemas', install_dir: data_folder)

manual_folder = get_option('datadir') / 'doc/larch'
install_subdir('../docs', install_dir: manual_folder, exclude_files: 'kit_tables.py')
install_data('../README.md', '../CHANGELOG.md', '../LICENSE', install_dir: manual_folder)

# ---- The man page and completion ----

# The command prints these, so a cross build needs the same version of it on the build machine.
can_print = false
if not runtime_only
  printer = larch_cli
  if not meson.can_run_host_binaries()
    printer = find_program('larch', native: true, version: meson.project_version(), required: false)
  endif
  can_print = printer.found()
endif

printed_files = []
if can_print
  foreach file, how : {
    'larch.1': [get_option('mandir') / 'man1', ['manual']],
    'larch': [get_option('datadir') / 'bash-completion/completions', ['completion', 'bash']],
    '_larch': [get_option('datadir') / 'zsh/site-functions', ['completion', 'zsh']],
    'larch.fish': [get_option('datadir') / 'fish/vendor_completions.d', ['completion', 'fish']],
  }
    printed_files += custom_target('_'.join(how[1]), output: file, command: [printer, how[1]], capture: true,
      install: true, install_dir: how[0])
  endforeach
elif not runtime_only
  warning('No man page or completion is installed, because larch cannot run here.')
endif

# ---- pkg-config ----

foreach layer : layers
  import('pkgconfig').generate((offers_shared ? shared_libraries : static_libraries)[layer['name']],
    description: layer['description'],
    libraries_private: layer['dependencies'],
    variables: {'treesdir': '${prefix}' / data_folder / 'trees'})
endforeach

# ---- CMake ----

fs = import('fs')
prefix = '${PACKAGE_PREFIX_DIR}'
library_folder = prefix / get_option('libdir')
program_folder = prefix / get_option('bindir')

# The calls to the functions of LarchConfig.cmake.in that say what is installed.
imports = []
foreach name, archive : static_libraries
  component = name.split('-')[-1]
  if offers_static
    imports += '_larch_import_static(@0@ "@1@")'.format(component, library_folder / fs.name(archive.full_path()))
  endif
  if offers_shared
    file = (on_windows ? program_folder : library_folder) / fs.name(shared_libraries[name].full_path())
    import_library = cc.get_argument_syntax() == 'msvc' ? name + '.lib' : 'lib' + name + '.dll.a'
    imports += '_larch_import_shared(@0@ "@1@" "@2@")'.format(component, file, library_folder / import_library)
  endif
endforeach
if not runtime_only
  imports += '_larch_import_command("@0@")'.format(program_folder / fs.name(larch_cli.full_path()))
endif

cmake_folder = get_option('libdir') / 'cmake/Larch'
import('cmake').configure_package_config_file(name: 'Larch', input: 'LarchConfig.cmake.in', install_dir: cmake_folder,
  configuration: {
    'imports': '\n'.join(imports),
    'headers': prefix / get_option('includedir'),
    'data': prefix / data_folder,
    'libm': libm.found() ? 'm' : '',
    'has_static': offers_static ? 'TRUE' : 'FALSE',
    'has_live': not runtime_only and civetweb.found() ? 'TRUE' : 'FALSE',
  })
# Meson's own version file would need CMake to be there when Larch is built.
configure_file(input: 'LarchConfigVersion.cmake.in', output: 'LarchConfigVersion.cmake', install_dir: cmake_folder,
  format: 'cmake@',
  configuration: {'version': meson.project_version(), 'pointer_size': cc.sizeof('void *')})
