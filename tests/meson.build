test_support = declare_dependency(
  link_with: static_library('test_support', 'support/buffer.c', 'support/main.c', 'support/rig.c',
    dependencies: [larch, check]),
  include_directories: include_directories('.'),
  dependencies: [larch, check, libm])

test_environment = environment({
  'CK_TAP_LOG_FILE_NAME': '-',
  'CK_VERBOSITY': 'silent',
  'CK_DEFAULT_TIMEOUT': '120',
  # Without this, a test passes whatever UBSan finds.
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'TSAN_OPTIONS': 'halt_on_error=1',
  'LARCH_SOURCE_DIR': meson.project_source_root(),
  'LARCH_BUILD_DIR': meson.project_build_root(),
  'PYTHONPATH': meson.current_source_dir() / 'support',
})

python = find_program('python3')

# These suites run only when they are asked for, as by `./dev test --platforms`.
add_test_setup('usual', exclude_suites: ['install', 'large', 'platforms'], is_default: true)

subdir('runtime')
subdir('formats')
subdir('cli')
subdir('codes')
subdir('json')
subdir('workspace')
subdir('classic')
subdir('conformance')
subdir('samples')
subdir('bench')
subdir('docs')
subdir('schemas')
subdir('install')
subdir('platforms')
subdir('property')
subdir('game')
subdir('debug')
subdir('live')
subdir('page')
subdir('fuzz')
subdir('hardening')
subdir('arena')
subdir('hex_tactics')
subdir('card_table')
subdir('merge_duel')

# What `./dev test --threads` builds.
alias_target('thread_tests', thread_tests)
