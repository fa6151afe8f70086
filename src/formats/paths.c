#include "formats/paths.h"

#include "formats/reader.h"

bool larch_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && strcmp(text + length - tail, suffix) == 0;
}

const char *larch_folder_of(const char *path) {
    path = larch_locate_file("", path);
    const char *slash = strrchr(path, '/');
    return larch_work_text(path, slash ? (size_t)(slash + 1 - path) : 0);
}

const char *larch_file_name(const char *path) {
    return larch_locate_file("", path) + strlen(larch_folder_of(path));
}

const char *larch_file_stem(const char *path) {
    const char *name = larch_file_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? larch_work_text(name, (size_t)(dot - name)) : name;
}
