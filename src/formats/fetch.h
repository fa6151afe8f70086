/* A file's bytes, from the game's resolver or the file system. */
#ifndef LARCH_FORMATS_FETCH_H
#define LARCH_FORMATS_FETCH_H

#include "formats/reader.h"

#include <stdio.h>

typedef struct fetched {
    larch_bytes bytes;
    const larch_resolver *lender; /* who gets the bytes back */
    FILE *stream;
    char *buffer;
} fetched;

/* Takes `given` for the content if its data is not null. Returns null, having reported why, if the file cannot be had
 * or is past the size limit. */
fetched *larch_fetch(reader *load, const char *path, larch_bytes given, position wanted_at);

/* Gives the bytes back before the job ends, which would also do so. */
void larch_fetch_close(fetched *file);

/* Whether there is such a file. It reports nothing. */
bool larch_file_exists(const reader *load, const char *path);

/* Folders are spelt as prefixes of paths: "", or with a `/` at the end. */

/* The name that sorts first among the folder's files that end in `suffix`, or null. A game's resolver cannot list
 * folders, so with one the answer is always null. */
const char *larch_find_file_ending(const reader *load, const char *folder, const char *suffix);

/* Null at the top. Only on the file system does it go above where a relative path starts. */
const char *larch_parent_folder(const reader *load, const char *folder);

/* A path on the file system, from its top. It stays as it is if the current folder cannot be had. */
const char *larch_absolute_path(const char *path);

#endif
