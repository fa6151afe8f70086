#include "cli/testing/test_case.h"

#include "cli/console.h"
#include "cli/project.h"
#include "cli/saving.h"
#include "cli/testing/compare.h"
#include "cli/trace.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

/* Text that is written from inside shorter jobs. */
typedef struct transcript {
    FILE *stream;
    char *text;
    size_t size;
} transcript;

typedef struct kept_edit {
    const struct kept_edit *earlier;
    json_edit edit;
} kept_edit;

typedef struct test_case {
    const test_settings *settings;
    const test_file *file;
    runner *run;
    verdict verdict;
    transcript report, messages;
    arena memory; /* for the edits, which outlive their ticks' jobs */
    const kept_edit *last_edit;
} test_case;

/* ---- Messages ---- */

static void open_transcript(transcript *log) {
    log->stream = open_memstream(&log->text, &log->size);
    if (!log->stream) larch_work_out_of_memory();
}

static const char *close_transcript(transcript *log) {
    bool complete = fclose(log->stream) == 0;
    log->stream = NULL;
    if (!complete) larch_work_out_of_memory();
    return larch_work_text(log->text, log->size);
}

static void discard_transcript(transcript *log) {
    if (log->stream) (void)fclose(log->stream);
    free(log->text);
}

/* Faults are left to the comparison, since a scenario may expect them. */
static void take_diagnostic(void *context, const larch_diagnostic *diagnostic) {
    test_case *test = context;
    if (diagnostic->severity == LARCH_FAULT) return;
    if (diagnostic->severity == LARCH_ERROR) test->verdict = VERDICT_ERROR;
    print_diagnostic(NULL, diagnostic);
    print_line(test->messages.stream, "%s", format_diagnostic(diagnostic));
}

static void report_difference(FILE *stream, uint64_t tick, const difference *found) {
    print_line(stream, "%s: tick %" PRIu64 " differs in %s",
               format_place(found->at.file, found->at.line, found->at.column), tick, found->what);
    print_line(stream, "  expected %s", found->expected);
    print_line(stream, "  got      %s", found->edit.value);
}

/* ---- Updating ---- */

static void keep_edit(test_case *test, uint64_t tick, const difference *found) {
    kept_edit kept = {test->last_edit, found->edit};
    kept.edit.name = larch_arena_text(&test->memory, kept.edit.name);
    kept.edit.value = larch_arena_text(&test->memory, kept.edit.value);
    test->last_edit = larch_arena_copy(&test->memory, &kept, sizeof kept);
    if (test->memory.failed) larch_work_out_of_memory();
    if (found->expected)
        print_line(test->report.stream, "  tick %" PRIu64 " %s: %s -> %s", tick, found->what, found->expected,
                   found->edit.value);
}

static void save_edits(test_case *test) {
    json_edit *edits = NULL;
    size_t count = 0;
    for (const kept_edit *each = test->last_edit; each; each = each->earlier) count++;
    arrsetlen(edits, count);
    for (const kept_edit *each = test->last_edit; each; each = each->earlier) edits[--count] = each->edit;
    findings found = {0};
    const char *text = edit_json_file(&found, test->last_edit->edit.owner->file, edits);
    larch_findings_report(&found, take_diagnostic, test);
    test->verdict = text && save_or_print(test->file->path, text) ? VERDICT_UPDATED : VERDICT_ERROR;
}

/* ---- Playing ---- */

static void judge_tick(void *context, const tick_record *tick) {
    test_case *test = context;
    findings mistakes = {0};
    const difference *differences = compare_tick(test->run, tick, test->settings->update, &mistakes);
    larch_findings_report(&mistakes, take_diagnostic, test);
    if (!differences || test->verdict == VERDICT_ERROR) return;
    if (test->settings->update) {
        for (size_t i = 0; i < arrlenu(differences); i++) keep_edit(test, tick->index, &differences[i]);
        return;
    }
    test->verdict = VERDICT_FAILED;
    for (size_t i = 0; i < arrlenu(differences); i++)
        report_difference(test->report.stream, tick->index, &differences[i]);
    write_tick(test->report.stream, tick);
    write_paths(test->report.stream, tick);
}

static runner *open_watched(const test_settings *settings, runner_def def) {
    def.catalog = settings->catalog ? settings->catalog : find_catalog(def.path);
    def.watched = true;
    return open_runner(&def);
}

static void add_run_to_coverage(const test_settings *settings, const runner *run) {
    for (size_t i = 0; i < arrlenu(run->watches); i++) add_coverage(settings->covered, run->watches[i]);
}

static void require_expectations(findings *found, const char *path, const scenario *script, bool update) {
    for (size_t i = 0; i < arrlenu(script->ticks); i++)
        if (update || expects_something(&script->ticks[i])) return;
    larch_error(found, (position){.file = path}, "no-expectations", "this scenario could never fail; expected %s",
                script->ticks ? "\"status\", \"calls\" or \"blackboard\" in a tick, which --update can record"
                              : "\"ticks\" with at least one tick");
}

static void play_scenario(void *argument) {
    test_case *test = argument;
    const char *path = test->file->path, *brain_path = NULL;
    scenario *script = WORK_NEW(scenario);
    findings found = {0};
    if (read_scenario(&found, path, script)) {
        require_expectations(&found, path, script, test->settings->update);
        brain_path = find_brain(&found, path, script, test->settings->brain);
    }
    larch_findings_report(&found, take_diagnostic, test);
    if (!found.error_count)
        test->run = open_watched(test->settings, (runner_def){.path = brain_path,
                                                              .main_tree = script->main_tree,
                                                              .script = script,
                                                              .seed = script->seed,
                                                              .report = take_diagnostic,
                                                              .context = test});
    if (!test->run) {
        test->verdict = VERDICT_ERROR;
        return;
    }
    for (size_t i = 0; i < arrlenu(script->ticks) && test->verdict == VERDICT_PASSED; i++)
        play_tick(test->run, judge_tick, test);
    add_run_to_coverage(test->settings, test->run);
    if (test->last_edit && test->verdict == VERDICT_PASSED) save_edits(test);
}

static void forget(void *context) {
    test_case *test = context;
    discard_transcript(&test->report);
    discard_transcript(&test->messages);
    larch_arena_free(&test->memory);
}

static uint64_t now_ms(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

test_result run_test(const test_settings *settings, const test_file *file) {
    uint64_t start = now_ms();
    test_case *test = WORK_NEW(test_case);
    *test = (test_case){settings, file, .memory = {.allocator = larch_allocator_or_default((larch_allocator){0})}};
    larch_work_defer(forget, test);
    open_transcript(&test->report);
    open_transcript(&test->messages);
    if (file->refusal.code)
        take_diagnostic(test, &file->refusal);
    else
        run_as_job(play_scenario, test);
    const char *report = close_transcript(&test->report), *messages = close_transcript(&test->messages);
    /* An update that met an error has changed nothing. */
    return (test_result){file->path, test->verdict, test->verdict == VERDICT_ERROR ? "" : report, messages,
                         now_ms() - start};
}

/* ---- Files with no scenario ---- */

typedef struct untested_file {
    const test_settings *settings;
    const char *path;
} untested_file;

static void ignore_diagnostic(void *context, const larch_diagnostic *diagnostic) {
    (void)context;
    (void)diagnostic;
}

static void load_untested(void *argument) {
    const untested_file *file = argument;
    const runner *run = open_watched(
        file->settings, (runner_def){.path = file->path, .script = WORK_NEW(scenario), .report = ignore_diagnostic});
    if (run) add_run_to_coverage(file->settings, run);
}

void count_untested_file(const test_settings *settings, const char *path) {
    if (!covers_file(settings->covered, path)) run_as_job(load_untested, &(untested_file){settings, path});
}
