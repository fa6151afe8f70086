#include "cli/testing/discovery.h"

#include "cli/file_kind.h"
#include "cli/project.h"

#include <errno.h>
#include <unistd.h>

typedef struct recognition {
    const char *path;
    file_kind kind;
} recognition;

static void recognise(void *argument) {
    recognition *job = argument;
    job->kind = recognise_file(job->path);
}

/* In a job of its own, so that a large project's files are not all in memory at once. */
static file_kind kind_of(const char *path) {
    recognition job = {path};
    run_as_job(recognise, &job);
    return job.kind;
}

/* ---- Scenarios ---- */

typedef struct search {
    test_files found;
    name_table seen;
} search;

static void refuse(search *state, const char *path, const char *code, const char *message) {
    test_file refused = {path, {.severity = LARCH_ERROR, .file = path, .code = code, .message = message}};
    arrput(state->found.scenarios, refused);
}

/* A file that is too broken to tell may be a scenario, and must not drop out of the tests unseen. */
static bool take_if_scenario(search *state, const char *path, file_kind kind) {
    if (kind != FILE_SCENARIO && kind != FILE_BROKEN) return false;
    const char *identity = true_path(path);
    if (!larch_names_get(&state->seen, identity)) arrput(state->found.scenarios, (test_file){path});
    work_put(&state->seen, identity, state);
    return true;
}

static void search_folder(search *state, const char *folder) {
    const char **files = NULL, *unreadable = list_tree_files(folder, true, &files);
    if (unreadable)
        refuse(state, unreadable, "unreadable-file", larch_work_format("cannot read this folder: %s", strerror(errno)));
    bool found_any = unreadable != NULL;
    for (size_t i = 0; i < arrlenu(files); i++) {
        file_kind kind = kind_of(files[i]);
        found_any |= take_if_scenario(state, files[i], kind);
        if (kind == FILE_OF_TREES) arrput(state->found.trees, files[i]);
    }
    if (!found_any)
        refuse(state, folder, "no-files",
               "this folder has no scenarios; expected .json files with \"ticks\" in it or below");
}

test_files find_tests(const char *const *paths) {
    search state = {0};
    for (size_t i = 0; i < arrlenu(paths); i++) {
        if (is_folder(paths[i]))
            search_folder(&state, paths[i]);
        else if (!take_if_scenario(&state, paths[i], kind_of(paths[i])))
            refuse(&state, paths[i], "no-files", "this is no scenario; expected JSON with \"ticks\", or a folder");
    }
    return state.found;
}

/* ---- Brains ---- */

/* A brain comes before the editor's file of the same name, which it usually includes. */
static const char *find_tree_file(const char *folder, const char *stem) {
    static const char *const endings[] = {".json", ".xml", ".btproj", ".b3"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const char *path = larch_work_format("%s%s%s", folder, stem, endings[i]);
        if (access(path, F_OK) != 0) continue;
        file_kind kind = kind_of(path);
        if (kind == FILE_OF_TREES || kind == FILE_BROKEN) return path;
    }
    return NULL;
}

const char *find_brain(findings *found, const char *path, const scenario *script, const char *otherwise) {
    static const char *const usual_stems[] = {"tree", "main", "project", "trees/main"};
    if (script->brain) return larch_locate_file(path, script->brain->text);
    if (otherwise) return otherwise;
    const char *folder = folder_of(path), *name = path + strlen(folder);
    const char *stem = larch_work_text(name, strcspn(name, ".")), *nearby = find_tree_file(folder, stem);
    for (size_t i = 0; !nearby && i < COUNT_OF(usual_stems); i++) nearby = find_tree_file(folder, usual_stems[i]);
    if (!nearby)
        larch_error(found, (position){.file = path}, "no-brain",
                    "cannot tell which tree this scenario is for; expected \"brain\" with the tree's path, or a tree "
                    "file beside it called '%s' or 'tree'",
                    stem);
    return nearby;
}
