#include "cli/survey.h"

#include "base/memory.h"
#include "cli/file_kind.h"
#include "cli/project.h"
#include "cli/scenario.h"
#include "cli/settings.h"

#include <errno.h>
#include <stdlib.h>

typedef struct note {
    struct note *next;
    larch_diagnostic diagnostic;
} note;

typedef struct inclusion {
    struct inclusion *next;
    const char *path;
} inclusion;

typedef struct measurement {
    struct measurement *next;
    larch_tree_stats stats;
} measurement;

typedef struct project {
    const larch_library *library; /* null if its catalog has errors */
    settings rules;
} project;

/* What checking one file gave. */
typedef struct examination {
    const char *path;
    const settings *rules; /* null for the defaults */
    note *first, *last;
    measurement *measured, *last_measured;
    inclusion *included;
    size_t included_count;
    bool foreign;
    bool covered; /* another file includes it, and that one's notes count instead */
} examination;

typedef struct surveyor {
    const survey_def *def;
    arena memory; /* for what callbacks hand over, since they run in jobs of the library's that end sooner */
    examination **all, *current;
    name_table examined, projects; /* by true path */
    name_table neighbours;         /* by folder */
} surveyor;

/* ---- Callbacks ---- */

static void take_note(void *context, const larch_diagnostic *diagnostic) {
    surveyor *state = context;
    note copy = {NULL, *diagnostic};
    copy.diagnostic.file = larch_arena_text(&state->memory, diagnostic->file ? diagnostic->file : "");
    copy.diagnostic.code = larch_arena_text(&state->memory, diagnostic->code);
    copy.diagnostic.message = larch_arena_text(&state->memory, diagnostic->message);
    copy.diagnostic.suggestion = larch_arena_text(&state->memory, diagnostic->suggestion);
    copy.diagnostic.node_path = larch_arena_text(&state->memory, diagnostic->node_path);
    copy.diagnostic.node_title = larch_arena_text(&state->memory, diagnostic->node_title);
    note *kept = larch_arena_copy(&state->memory, &copy, sizeof copy);
    if (!kept) return;
    *(state->current->first ? &state->current->last->next : &state->current->first) = kept;
    state->current->last = kept;
}

static void note_inclusion(void *context, const char *path) {
    surveyor *state = context;
    inclusion entry = {state->current->included, larch_arena_text(&state->memory, path)};
    state->current->included = larch_arena_copy(&state->memory, &entry, sizeof entry);
    state->current->included_count++;
}

static void take_stats(void *context, const larch_tree_stats *stats) {
    surveyor *state = context;
    examination *file = state->current;
    measurement copy = {NULL, *stats};
    copy.stats.tree = larch_arena_text(&state->memory, stats->tree);
    copy.stats.file = larch_arena_text(&state->memory, stats->file);
    copy.stats.ordered_by = larch_arena_text(&state->memory, stats->ordered_by);
    measurement *kept = larch_arena_copy(&state->memory, &copy, sizeof copy);
    if (!kept) return;
    *(file->measured ? &file->last_measured->next : &file->measured) = kept;
    file->last_measured = kept;
}

/* ---- Checking ---- */

static examination *begin_examining(surveyor *state, const char *path) {
    state->current = WORK_NEW(examination);
    state->current->path = path;
    arrput(state->all, state->current);
    return state->current;
}

static const project *project_of(surveyor *state, const char *file) {
    const char *catalog_path = state->def->catalog ? state->def->catalog : find_catalog(file);
    const char *key = catalog_path ? true_path(catalog_path) : "";
    project *known = larch_names_get(&state->projects, key);
    if (known) return known;
    known = WORK_NEW(project);
    work_put(&state->projects, key, known);
    begin_examining(state, NULL)->rules = &known->rules;
    known->library = open_library(catalog_path, take_note, state);
    const char *settings_path = state->def->settings ? state->def->settings : catalog_path;
    findings found = {0};
    if (settings_path) known->rules = read_settings(&found, settings_path, state->def->settings != NULL);
    larch_findings_report(&found, take_note, state);
    return known;
}

static const char **neighbours_of(surveyor *state, const char *file) {
    const char *folder = folder_of(file), **known = larch_names_get(&state->neighbours, folder);
    if (!known) work_put(&state->neighbours, folder, known = list_neighbours(file));
    return known;
}

typedef struct file_job {
    surveyor *state;
    const larch_library *library;
    bool from_folder;
    const char **neighbours;
} file_job;

/* Only a file that fails is looked at a second time, so that a sound one is parsed once. */
static void check_one_file(void *argument) {
    const file_job *job = argument;
    examination *file = job->state->current;
    larch_check_def def = {.path = file->path, .included = note_inclusion, .context = job->state};
    def.infer_nodes = job->state->def->infer_nodes;
    def.analyse = true;
    if (job->state->def->stats || file->rules->has_budgets) def.measured = take_stats;
    def.neighbours = job->neighbours;
    if (larch_check_file(job->library, &def)) return;

    file_kind kind = recognise_file(file->path);
    file->foreign = kind == FILE_FOREIGN && job->from_folder;
    if (file->foreign || kind == FILE_SCENARIO) file->first = NULL;
    if (kind != FILE_SCENARIO) return;
    findings found = {0};
    read_scenario(&found, file->path, WORK_NEW(scenario));
    larch_findings_report(&found, take_note, job->state);
}

static void examine_file(surveyor *state, const char *path, bool from_folder) {
    const char *key = true_path(path);
    if (larch_names_get(&state->examined, key)) return;
    const project *home = project_of(state, path);
    file_job job = {state, home->library, from_folder};
    if (state->def->infer_nodes) job.neighbours = neighbours_of(state, path);
    work_put(&state->examined, key, begin_examining(state, path));
    state->current->rules = &home->rules;
    bool finished = !job.library || larch_work_run(&state->memory.allocator, check_one_file, &job);
    if (!finished || state->memory.failed) larch_work_out_of_memory();
    findings found = {0};
    for (const measurement *each = state->current->measured; each; each = each->next)
        enforce_budgets(&home->rules, &each->stats, &found);
    larch_findings_report(&found, take_note, state);
}

static void refuse_folder(surveyor *state, const char *folder, const char *code, const char *message) {
    begin_examining(state, NULL);
    take_note(state, &(larch_diagnostic){.severity = LARCH_ERROR, .file = folder, .code = code, .message = message});
}

static void examine_folder(surveyor *state, const char *folder) {
    const char **files = NULL, *unreadable = list_tree_files(folder, true, &files);
    if (unreadable)
        refuse_folder(state, unreadable, "unreadable-file",
                      larch_work_format("cannot read this folder: %s", strerror(errno)));
    bool found_any = unreadable != NULL;
    for (size_t i = 0; i < arrlenu(files); i++) {
        examine_file(state, files[i], true);
        const examination *file = larch_names_get(&state->examined, true_path(files[i]));
        found_any |= !file->foreign;
    }
    if (!found_any)
        refuse_folder(state, folder, "no-files",
                      "this folder has no tree files; expected .xml, .btproj, .json or .b3 files in it or below");
}

/* ---- The result ---- */

static int by_most_included(const void *left, const void *right) {
    const examination *a = *(examination *const *)left, *b = *(examination *const *)right;
    if (a->included_count != b->included_count) return a->included_count > b->included_count ? -1 : 1;
    return strcmp(a->path, b->path);
}

/* An included file may rely on the nodes, keys and trees of its includer. A covered file covers no other, so that two
 * which include each other do not hide each other's faults. */
static void mark_covered_files(const surveyor *state) {
    examination **includers = NULL;
    for (size_t i = 0; i < arrlenu(state->all); i++)
        if (state->all[i]->included) arrput(includers, state->all[i]);
    if (includers) qsort((void *)includers, arrlenu(includers), sizeof(examination *), by_most_included);
    for (size_t i = 0; i < arrlenu(includers); i++) {
        for (const inclusion *each = includers[i]->included; each && !includers[i]->covered; each = each->next) {
            examination *included = larch_names_get(&state->examined, true_path(each->path));
            if (included && included != includers[i]) included->covered = true;
        }
    }
}

static void add_notes(survey *result, name_table *seen, const examination *file) {
    for (note *each = file->first; each; each = each->next) {
        larch_diagnostic *found = &each->diagnostic;
        if (file->rules && !apply_severity(file->rules, found)) continue;
        char *identity =
            larch_work_format("%s:%u:%u:%s", true_path(found->file), found->line, found->column, found->message);
        if (larch_names_get(seen, identity)) continue;
        work_put(seen, identity, identity);
        arrput(result->diagnostics, *found);
        result->errors += found->severity != LARCH_WARNING;
        result->warnings += found->severity == LARCH_WARNING;
    }
}

static void free_notes(void *memory) {
    larch_arena_free(memory);
}

survey survey_files(const survey_def *def) {
    surveyor *state = WORK_NEW(surveyor);
    *state = (surveyor){def, {.allocator = larch_allocator_or_default((larch_allocator){0})}};
    larch_work_defer(free_notes, &state->memory);
    for (size_t i = 0; i < arrlenu(def->paths); i++) {
        if (is_folder(def->paths[i]))
            examine_folder(state, def->paths[i]);
        else
            examine_file(state, def->paths[i], false);
    }
    if (state->memory.failed) larch_work_out_of_memory();
    mark_covered_files(state);

    survey result = {.has_stats = def->stats};
    name_table seen = {0};
    for (size_t i = 0; i < arrlenu(state->all); i++) {
        const examination *file = state->all[i];
        result.files += file->path && !file->foreign;
        result.foreign_files += file->foreign;
        if (file->covered) continue;
        add_notes(&result, &seen, file);
        for (const measurement *each = file->measured; each && def->stats; each = each->next)
            arrput(result.stats, each->stats);
    }
    return result;
}
