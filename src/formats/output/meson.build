output_sources = files('companion.c', 'json_text.c', 'losses.c', 'node_view.c', 'palette.c', 'tree_list.c')
