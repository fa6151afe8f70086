#define _POSIX_C_SOURCE 200809L /* fileno */

#include "formats/fetch.h"
#include "base/file.h"

#include <errno.h>
#include <sys/stat.h>
#ifdef _MSC_VER
#include <direct.h>
#else
#include <dirent.h>
#include <unistd.h>
#endif

static void give_back(void *resource) {
    fetched *file = resource;
    if (file->lender && file->lender->close) file->lender->close(file->lender->context, file->bytes);
    if (file->stream) (void)fclose(file->stream);
    file->lender = NULL;
    file->stream = NULL;
}

void larch_fetch_close(fetched *file) {
    give_back(file);
    larch_work_release(file->buffer);
    file->buffer = NULL;
}

/* Not strerror, which answers in the host's language and encoding. */
static const char *describe_errno(int number) {
    switch (number) {
    case ENOENT:
    case ENOTDIR: return "there is no such file";
    case EISDIR: return "it is a directory; expected a file";
    case EACCES: return "permission denied";
    case ELOOP: return "its path has too many symbolic links";
    case ENAMETOOLONG: return "its path is too long";
    case EMFILE:
    case ENFILE: return "too many files are open";
    default: return larch_work_format("system error %d", number);
    }
}

/* Returns null or the cause of failure. Of a file past `limit` it gives only a size that is past it. */
static const char *read_from_disk(fetched *file, const char *path, size_t limit) {
    struct stat facts;
    file->stream = larch_open_file(path, FOR_READING);
    if (!file->stream || fstat(fileno(file->stream), &facts) != 0) return describe_errno(errno);
    if (S_ISDIR(facts.st_mode)) return describe_errno(EISDIR);
    if ((uintmax_t)facts.st_size > limit) {
        file->bytes.size = SIZE_MAX;
        return NULL;
    }
    /* A pipe has no size, and a file may grow meanwhile. */
    size_t size = 0;
    for (size_t room = (size_t)facts.st_size + 1; size <= limit && !feof(file->stream); room *= 2) {
        file->buffer = larch_work_resize(file->buffer, room);
        size += fread(file->buffer + size, 1, room - size, file->stream);
        if (ferror(file->stream)) return describe_errno(errno);
    }
    file->bytes = (larch_bytes){file->buffer, size};
    return NULL;
}

static const char *borrow(fetched *file, const char *path, const larch_resolver *resolver) {
    if (!resolver->open(resolver->context, path, &file->bytes)) return describe_errno(ENOENT);
    file->lender = resolver;
    return file->bytes.data || !file->bytes.size ? NULL : "the resolver gave a size but no data";
}

fetched *larch_fetch(reader *load, const char *path, larch_bytes given, position wanted_at) {
    fetched *file = WORK_NEW(fetched);
    larch_work_defer(give_back, file);
    const char *cause = NULL;
    if (given.data) {
        file->bytes = given;
    } else if (load->resolver.open) {
        /* A copy, because the reader may be gone by the time the job ends. */
        larch_resolver *resolver = WORK_NEW(larch_resolver);
        *resolver = load->resolver;
        cause = borrow(file, path, resolver);
    } else {
        cause = read_from_disk(file, path, load->limits.file_bytes);
    }
    if (!cause && file->bytes.size <= load->limits.file_bytes) return file;

    larch_fetch_close(file);
    if (!wanted_at.file) wanted_at.file = path;
    if (cause)
        larch_error(load->found, wanted_at, "unreadable-file", "cannot read '%s': %s", path, cause);
    else
        larch_error(load->found, wanted_at, "file-too-large",
                    "'%s' is larger than the limit of %zu bytes a file (limits.file_bytes)", path,
                    load->limits.file_bytes);
    return NULL;
}

/* ---- Looking around ---- */

bool larch_file_exists(const reader *load, const char *path) {
    struct stat facts;
    if (!load->resolver.open) return stat(path, &facts) == 0 && !S_ISDIR(facts.st_mode);
    fetched file = {0};
    borrow(&file, path, &load->resolver);
    bool exists = file.lender != NULL;
    give_back(&file);
    return exists;
}

const char *larch_find_file_ending(const reader *load, const char *folder, const char *suffix) {
    char first[FILENAME_MAX] = ""; /* nothing may allocate, and so abandon the job, while the folder is open */
#ifndef _MSC_VER
    DIR *listing = load->resolver.open ? NULL : opendir(*folder ? folder : ".");
    if (!listing) return NULL;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        const char *name = entry->d_name;
        size_t length = strlen(name);
        bool matches = *name != '.' && length > strlen(suffix) && strcmp(name + length - strlen(suffix), suffix) == 0;
        if (matches && length < sizeof first && (!*first || strcmp(name, first) < 0)) memcpy(first, name, length + 1);
    }
    (void)closedir(listing);
#endif
    return *first ? larch_work_text(first, strlen(first)) : NULL;
}

const char *larch_parent_folder(const reader *load, const char *folder) {
    const char *parent = larch_locate_file(folder, "..");
    size_t length = strlen(parent);
    bool leaves_start = length >= 2 && strcmp(parent + length - 2, "..") == 0;
    if (length && parent[length - 1] != '/') parent = larch_work_format("%s/", parent);
    if (!leaves_start) return parent;
    struct stat here, above;
    if (load->resolver.open || stat(*folder ? folder : ".", &here) != 0 || stat(parent, &above) != 0) return NULL;
    return here.st_dev == above.st_dev && here.st_ino == above.st_ino ? NULL : parent;
}

const char *larch_absolute_path(const char *path) {
    char current[FILENAME_MAX];
    return getcwd(current, sizeof current) ? larch_locate_file(larch_work_format("%s/", current), path) : path;
}
