/* larch/load.h: each call is one job that reads, compiles or writes. */
#include "compile/compiler.h"
#include "formats/reader.h"

typedef struct load {
    larch_library *library;
    const larch_load_def *def;
    findings found;
    brain model;
    reader input;
    larch_program *program; /* until the job ends well, it is this job's to free */
    bool succeeded;
} load;

static bool begin_reading(load *job) {
    const larch_library *library = job->library;
    job->model.palette.memory.allocator = *larch_work_allocator();
    job->input = (reader){library->def.limits, job->def->resolver, &library->catalog, &job->found, &job->model};
    if (!job->def->path)
        larch_error(&job->found, (position){0}, "bad-call", "a load needs a `path`, also for bytes in memory");
    return job->def->path != NULL;
}

static void finish(load *job) {
    larch_findings_report(&job->found, job->library->def.report, job->library->def.context);
    job->succeeded = !job->found.error_count;
}

static bool run(load *job, void (*work)(void *job)) {
    if (!larch_work_run(&job->library->def.allocator, work, job))
        larch_library_complain(job->library, "out-of-memory", "out of memory while loading");
    return job->succeeded;
}

/* ---- Programs ---- */

/* The program lives in its own arena. */
static larch_program *new_program(const larch_library *library) {
    arena memory = {.allocator = library->def.allocator};
    larch_program *program = larch_arena_allocate(&memory, sizeof *program);
    if (!program) larch_work_out_of_memory();
    *program = (larch_program){.memory = memory, .report = library->def.report, .report_context = library->def.context};
    return program;
}

static void compile(load *job) {
    compiler c = {job->library, job->def, &job->model, &job->found, job->program = new_program(job->library)};
    arrput(c.texts, "");
    larch_declare_keys(&c);
    const resolved_tree *chosen = larch_resolve(&c);
    if (!chosen) return;
    const instance *root = larch_inline(&c, chosen);
    larch_infer_types(&c, root);
    larch_lower_brain(&c, root);
    if (job->found.error_count) return;
    larch_assemble(&c);
    c.program->info.name = larch_keep_text(&c, chosen->source->name);
    c.program->info.file = larch_keep_text(&c, job->def->path);
    c.program->every_frames = job->model.every_frames;
}

static void load_program(void *argument) {
    load *job = argument;
    if (begin_reading(job)) {
        larch_read_main_file(&job->input, job->def->path, job->def->bytes);
        if (!job->found.stopped) compile(job);
    }
    finish(job);
}

const larch_program *larch_load_from(larch_library *library, const larch_load_def *def) {
    load job = {library, def};
    if (!run(&job, load_program)) {
        if (job.program) larch_arena_free(&job.program->memory);
        return NULL;
    }
    job.program->older = library->programs;
    return library->programs = job.program;
}

const larch_program *larch_load(larch_library *library, const char *path) {
    return larch_load_from(library, &(larch_load_def){.path = path});
}

/* ---- Catalogs ---- */

static void load_catalog(void *argument) {
    load *job = argument;
    const source *file =
        begin_reading(job) ? larch_open_source(&job->input, job->def->path, job->def->bytes, (position){job->def->path})
                           : NULL;
    if (file) larch_read_json_catalog(&job->input, file);
    catalog_problem problem;
    const catalog_entry *culprit;
    if (!job->found.error_count &&
        !larch_catalog_merge(&job->library->catalog, &job->model.palette, &problem, &culprit))
        larch_error(&job->found, culprit->at, problem.code, "%s", problem.message);
    finish(job);
}

bool larch_load_catalog_from(larch_library *library, const larch_load_def *def) {
    return run(&(load){library, def}, load_catalog);
}

bool larch_load_catalog(larch_library *library, const char *path) {
    return larch_load_catalog_from(library, &(larch_load_def){.path = path});
}

typedef struct writing {
    const catalog *offered;
    larch_write_fn *write;
    void *context;
} writing;

static void write_catalog(void *argument) {
    const writing *job = argument;
    const char *text = larch_catalog_to_json(job->offered);
    job->write(job->context, text, strlen(text));
}

bool larch_write_catalog(const larch_library *library, larch_write_fn *write, void *context) {
    return larch_work_run(&library->def.allocator, write_catalog, &(writing){&library->catalog, write, context});
}
