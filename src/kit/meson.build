kit_sources = files('combat.c', 'define.c', 'movement.c', 'search.c', 'senses.c', 'threat.c')

install_subdir(meson.project_source_root() / 'trees', install_dir: get_option('datadir') / 'larch',
  exclude_files: ['refresh_models.py'])
