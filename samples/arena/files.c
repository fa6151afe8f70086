#include "files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK = 1 << 12, LARGEST_FILE = 1 << 30 };

static bool read_from_disk(void *context, const char *path, larch_bytes *bytes) {
    (void)context;
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    char *data = NULL;
    size_t size = 0, capacity = 0;
    while (!feof(file) && !ferror(file) && size < LARGEST_FILE) {
        data = make_room(data, &capacity, size + CHUNK, 1);
        size += fread(data + size, 1, capacity - size, file);
    }
    bool whole = feof(file);
    (void)fclose(file);
    if (whole)
        *bytes = (larch_bytes){data, size};
    else
        free(data);
    return whole;
}

static void free_bytes(void *context, larch_bytes bytes) {
    (void)context;
    free((void *)bytes.data);
}

larch_resolver disk_files(void) {
    return (larch_resolver){read_from_disk, free_bytes, NULL};
}

const char *path_beside(pool **owner, const char *file, const char *path) {
    const char *slash = strrchr(file, '/');
    int folder_length = slash && path[0] != '/' ? (int)(slash + 1 - file) : 0;
    size_t size = (size_t)folder_length + strlen(path) + 1;
    char *joined = pool_allocate(owner, size, 1);
    (void)snprintf(joined, size, "%.*s%s", folder_length, file, path);
    return joined;
}

/* ---- Watching ---- */

/* Contents are compared rather than dates, which miss two edits in quick succession. */
typedef struct watched_file {
    struct watched_file *next;
    const char *path;
    bool exists;
    larch_bytes content;
} watched_file;

static watched_file *start_watching(watch *w, const char *path) {
    watched_file *file = pool_allocate(&w->memory, 1, sizeof *file);
    larch_bytes bytes = {0};
    *file = (watched_file){w->files, pool_text(&w->memory, path), w->source.open(w->source.context, path, &bytes)};
    if (file->exists) {
        void *copy = pool_allocate(&w->memory, bytes.size, 1);
        file->content = (larch_bytes){memcpy(copy, bytes.data, bytes.size), bytes.size};
        if (w->source.close) w->source.close(w->source.context, bytes);
    }
    return w->files = file;
}

static bool open_watched(void *context, const char *path, larch_bytes *bytes) {
    watch *w = context;
    watched_file *file = w->files;
    while (file && strcmp(file->path, path) != 0) file = file->next;
    if (!file) file = start_watching(w, path);
    *bytes = file->content;
    return file->exists;
}

larch_resolver watch_resolver(watch *w) {
    return (larch_resolver){.open = open_watched, .context = w};
}

static bool has_changed(larch_resolver source, const watched_file *file) {
    larch_bytes now;
    if (!source.open(source.context, file->path, &now)) return file->exists;
    bool same = file->exists && now.size == file->content.size && memcmp(now.data, file->content.data, now.size) == 0;
    if (source.close) source.close(source.context, now);
    return !same;
}

bool watch_sees_change(const watch *w) {
    for (const watched_file *file = w->files; file; file = file->next)
        if (has_changed(w->source, file)) return true;
    return false;
}

void watch_forget(watch *w) {
    pool_free(w->memory);
    *w = (watch){.source = w->source};
}
