#include "cli/project.h"

#include "base/memory.h"

#include <dirent.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

void run_as_job(void (*job)(void *argument), void *argument) {
    larch_allocator allocator = larch_allocator_or_default((larch_allocator){0});
    if (!larch_work_run(&allocator, job, argument)) larch_work_out_of_memory();
}

const char *folder_of(const char *file) {
    const char *slash = strrchr(file, '/');
    return larch_work_text(file, slash ? (size_t)(slash - file) + 1 : 0);
}

const char *find_catalog(const char *file) {
    const char *folder = folder_of(file);
    /* Beside the file, it keeps the user's own spelling of the folder for messages. */
    const char *path = larch_work_format("%slarch.json", folder);
    if (access(path, F_OK) == 0) return path;

    char *absolute = realpath(*folder ? folder : ".", NULL);
    if (!absolute) return NULL;
    larch_work_defer(free, absolute);
    for (char *end = strrchr(absolute, '/'); end; end = strrchr(absolute, '/')) {
        *end = 0;
        path = larch_work_format("%s/larch.json", absolute);
        if (access(path, F_OK) == 0) return path;
    }
    return NULL;
}

static void close_library(void *library) {
    larch_library_destroy(library);
}

larch_library *open_library(const char *catalog_path, larch_report_fn *report, void *context) {
    larch_library *library = larch_library_create(&(larch_library_def){.report = report, .context = context});
    if (!library) larch_work_out_of_memory();
    larch_work_defer(close_library, library);
    return !catalog_path || larch_load_catalog(library, catalog_path) ? library : NULL;
}

const source *open_file(findings *found, const char *path) {
    reader load = {.limits = {.file_bytes = LARGEST_FILE}, .found = found};
    return larch_open_source(&load, path, (larch_bytes){0}, (position){.file = path});
}

const char *true_path(const char *path) {
    char *absolute = realpath(path, NULL);
    if (absolute) larch_work_defer(free, absolute);
    return absolute ? absolute : path;
}

const char *path_from_here(const char *path) {
    const char *here = true_path("."), *whole = true_path(path);
    size_t length = strcmp(here, "/") == 0 ? 0 : strlen(here);
    if (strcmp(whole, here) == 0) return ".";
    return strncmp(whole, here, length) == 0 && whole[length] == '/' ? whole + length + 1 : whole;
}

bool is_folder(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

static bool ends_as_tree_file(const char *name) {
    static const char *const endings[] = {".xml", ".btproj", ".json", ".b3", ".b3-setting"};
    const char *ending = strrchr(name, '.');
    for (size_t i = 0; ending && i < COUNT_OF(endings); i++)
        if (strcasecmp(ending, endings[i]) == 0) return true;
    return false;
}

static int by_text(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

const char *list_tree_files(const char *folder, bool with_subfolders, const char ***files) {
    DIR *listing = opendir(*folder ? folder : ".");
    if (!listing) return folder;
    const char **paths = NULL, *separator = !*folder || folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
        if (*entry->d_name != '.') arrput(paths, larch_work_format("%s%s%s", folder, separator, entry->d_name));
    closedir(listing);
    if (paths) qsort((void *)paths, arrlenu(paths), sizeof *paths, by_text);

    for (size_t i = 0; i < arrlenu(paths); i++) {
        struct stat facts;
        if (with_subfolders && lstat(paths[i], &facts) == 0 && S_ISDIR(facts.st_mode)) {
            const char *unreadable = list_tree_files(paths[i], true, files);
            if (unreadable) return unreadable;
        } else if (ends_as_tree_file(paths[i]) && (stat(paths[i], &facts) != 0 || S_ISREG(facts.st_mode))) {
            arrput(*files, paths[i]);
        }
    }
    return NULL;
}

const char **list_neighbours(const char *file) {
    const char **files = NULL;
    list_tree_files(folder_of(file), false, &files);
    arrput(files, NULL);
    return files;
}
