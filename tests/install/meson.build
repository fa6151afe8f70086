# A sanitized library links only into a program with the same sanitizers, from the same family of compilers.
sanitizers = get_option('b_sanitize')
cxx = cc.get_id() == 'clang' ? 'clang++' : 'c++'

installed_targets = [larch_cli, printed_files]
foreach libraries : [static_libraries, shared_libraries]
  foreach name, library : libraries
    installed_targets += library
  endforeach
endforeach

test('readme_example', python,
  args: [files('readme_example.py'), find_program('meson').full_path(), ' '.join(cc.cmd_array()), cxx,
         sanitizers == 'none' ? [] : '-fsanitize=' + sanitizers],
  depends: installed_targets, protocol: 'tap', env: test_environment, timeout: 120)

test('package', python, args: files('package.py'), suite: 'install', protocol: 'tap', env: test_environment, timeout: 1200)

# package.py builds this in its own ways. It is here for the compilers' and clang-tidy's warnings.
executable('outside_game', 'game.c', 'own_copies.c', '../platforms/field.c',
  include_directories: '../platforms', c_args: stb_args, dependencies: [larch, libm, cjson, dependency('dl')])
