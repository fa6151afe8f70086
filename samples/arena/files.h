/* Reading files, and noticing when they change. */
#ifndef ARENA_FILES_H
#define ARENA_FILES_H

#include "memory.h"

#include <larch/larch.h>

larch_resolver disk_files(void);

/* `path` as seen from the folder of `file`. */
const char *path_beside(pool **owner, const char *file, const char *path);

/* Remembers each file that was asked for through it, and what was in it. */
typedef struct watch {
    larch_resolver source;
    struct watched_file *files;
    pool *memory;
} watch;

/* What it opens lasts until watch_forget, and needs no closing. */
larch_resolver watch_resolver(watch *w);
bool watch_sees_change(const watch *w);
void watch_forget(watch *w);

#endif
