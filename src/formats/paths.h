/* The parts of a path, with either kind of slash. */
#ifndef LARCH_FORMATS_PATHS_H
#define LARCH_FORMATS_PATHS_H

#include <stdbool.h>

/* The folder of a file, as a prefix. */
const char *larch_folder_of(const char *path);

/* A file's name without its folder. */
const char *larch_file_name(const char *path);

/* A file's name without its folder and its last extension. */
const char *larch_file_stem(const char *path);

bool larch_ends_with(const char *text, const char *suffix);

#endif
