#include "cli/saving.h"

#include "cli/console.h"
#include "cli/project.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file's new text is written beside it as a draft, and drafts take their places only when all are complete. */
typedef struct replacement {
    const char *path;
    larch_bytes content;
    const char *target; /* the path, after symbolic links */
    char *draft;        /* null for a device or a pipe, which is written directly */
    const char *backup; /* a second name of the old file, to go back to */
    bool existed, placed;
} replacement;

typedef struct saving {
    replacement *replacements;
    const char **new_folders;
    bool complete;
} saving;

/* Not realpath, because the last target need not exist yet. */
static const char *follow_links(const char *path) {
    enum { MOST_LINKS = 40 };
    char link[PATH_MAX];
    for (int followed = 0; followed < MOST_LINKS; followed++) {
        ssize_t length = readlink(path, link, sizeof link);
        if (length <= 0) break;
        path = larch_work_format("%s%.*s", *link == '/' ? "" : folder_of(path), (int)length, link);
    }
    return path;
}

static bool make_folders(saving *job, const char *file) {
    for (const char *slash = strchr(file + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *folder = larch_work_text(file, (size_t)(slash - file));
        if (access(folder, F_OK) == 0) continue;
        if (mkdir(folder, S_IRWXU | S_IRWXG | S_IRWXO) == 0)
            arrput(job->new_folders, folder);
        else if (errno != EEXIST)
            return false;
    }
    return true;
}

static mode_t mode_for_new_files(void) {
    mode_t mask = umask(0);
    umask(mask);
    return (S_IRUSR | S_IWUSR | S_IRGRP | S_IWGRP | S_IROTH | S_IWOTH) & ~mask;
}

static bool write_and_close(FILE *stream, larch_bytes content, bool to_disk) {
    if (!stream) return false;
    bool written = fwrite(content.data, 1, content.size, stream) == content.size && fflush(stream) == 0 &&
                   (!to_disk || fsync(fileno(stream)) == 0);
    int cause = errno;
    if (fclose(stream) != 0) return false;
    errno = cause;
    return written;
}

static bool write_draft(saving *job, replacement *next) {
    struct stat old;
    next->existed = stat(next->path, &old) == 0;
    if (!next->existed && errno != ENOENT) return false;
    if (next->existed && S_ISDIR(old.st_mode)) {
        errno = EISDIR;
        return false;
    }
    if (next->existed && access(next->path, W_OK) != 0) return false;
    if (next->existed && !S_ISREG(old.st_mode)) return true;

    next->target = follow_links(next->path);
    char *draft = larch_work_format("%s.larch-XXXXXX", folder_of(next->target));
    int descriptor = make_folders(job, next->target) ? mkstemp(draft) : -1;
    if (descriptor < 0) return false;
    next->draft = draft;
    /* Some file systems have no permissions, and the text matters more. */
    (void)fchmod(descriptor, next->existed ? old.st_mode & ~(mode_t)S_IFMT : mode_for_new_files());
    return write_and_close(fdopen(descriptor, "wb"), next->content, next->existed);
}

static bool put_in_place(replacement *next) {
    if (!next->draft) return write_and_close(fopen(next->path, "wb"), next->content, false);
    const char *backup = larch_work_format("%s-old", next->draft);
    if (next->existed && link(next->target, backup) == 0) next->backup = backup;
    next->placed = rename(next->draft, next->target) == 0;
    return next->placed;
}

static void clean_up(void *argument) {
    saving *job = argument;
    for (size_t i = arrlenu(job->replacements); i--;) {
        const replacement *each = &job->replacements[i];
        bool undo = each->placed && !job->complete;
        if (each->draft && !each->placed) (void)unlink(each->draft);
        if (undo && !each->existed) (void)unlink(each->target);
        if (each->backup) (void)(undo ? rename(each->backup, each->target) : unlink(each->backup));
    }
    for (size_t i = arrlenu(job->new_folders); i-- && !job->complete;) (void)rmdir(job->new_folders[i]);
}

static bool refuse(const char *path) {
    print_line(stderr, "larch: error: cannot write '%s': %s", path, strerror(errno));
    return false;
}

static bool save_all(replacement *replacements) {
    saving *job = WORK_NEW(saving);
    job->replacements = replacements;
    larch_work_defer(clean_up, job);
    for (size_t i = 0; i < arrlenu(replacements); i++)
        if (!write_draft(job, &replacements[i])) return refuse(replacements[i].path);
    for (size_t i = 0; i < arrlenu(replacements); i++)
        if (!put_in_place(&replacements[i])) return refuse(replacements[i].path);
    job->complete = true;
    return true;
}

bool save_files(const larch_text_file *files, size_t count) {
    replacement *replacements = NULL;
    for (size_t i = 0; i < count; i++)
        arrput(replacements, ((replacement){files[i].path, {files[i].text, strlen(files[i].text)}}));
    return save_all(replacements);
}

bool save_bytes(const char *path, larch_bytes content) {
    replacement *one = NULL;
    arrput(one, ((replacement){path, content}));
    return save_all(one);
}

bool save_or_print(const char *path, const char *text) {
    return path ? save_files(&(larch_text_file){path, text}, 1) : fputs(text, stdout) >= 0;
}
