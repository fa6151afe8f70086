#include "paths.h"

#include <stdio.h>

const char stock_trees[] = SAMPLES_STOCK_TREES;

file_path tree_file(const char *trees, const char *game, const char *file) {
    file_path path;
    (void)snprintf(path.text, sizeof path.text, "%s/%s/%s", trees ? trees : stock_trees, game, file);
    return path;
}
