/* larch/load.h: each call is one job that reads, compiles or writes. */
#include "compile/load.h"

#include "base/hash.h"
#include "formats/reader.h"
#include "runtime/cooked/cooked.h"

typedef struct load {
    larch_library *library;
    const larch_load_def *def;
    findings found;
    brain model;
    reader input;
    larch_program *program; /* until the job ends well, it is this job's to free */
    larch_program *reused;
    const larch_program *parent; /* of a variant; likewise this job's to unload */
    uint32_t variants_deep;
    uint64_t source_hash;
    bool cooking, succeeded;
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
        larch_library_report(job->library, "", "out-of-memory", "out of memory while loading");
    return job->succeeded;
}

/* ---- Programs ---- */

compiler larch_begin_compiling(const larch_library *library, const larch_load_def *request, const brain *model,
                               findings *found, larch_allocator allocator) {
    compiler c = {library, request, model, found};
    arrput(c.texts, "");
    if (!(c.program = larch_new_program(library, allocator))) larch_work_out_of_memory();
    return c;
}

const char *larch_brain_name(const brain *model, const char *path) {
    if (model->name) return model->name;
    const char *name = path;
    for (const char *at = name; *at; at++)
        if (*at == '/' || *at == '\\') name = at + 1;
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? larch_work_text(name, (size_t)(dot - name)) : name;
}

static void list_roots(compiler *c, const instance *main_root) {
    arrput(c->roots, main_root);
    for (int kind = 0; kind < 2; kind++) {
        for (uint32_t i = 0; i < c->messages[kind].count; i++) {
            const message_form *each = c->messages[kind].entries[i].value;
            for (size_t k = 0; k < arrlenu(each->handlers); k++) arrput(c->roots, each->handlers[k].root);
        }
    }
}

void larch_compile_from(compiler *c, const resolved_tree *top) {
    larch_declare_messages(c);
    const instance *root = larch_inline(c, top, &c->root, "main");
    larch_inline_duties(c);
    if (c->found->stopped) return;
    list_roots(c, root);
    larch_infer_types(c);
    if (c->found->stopped) return;
    larch_lower_brain(c, root);
    if (c->found->error_count) return;
    larch_assemble(c);
    if (c->cooking) larch_keep_assumptions(c);
    c->program->info.name = larch_keep_text(c, top->source->name);
}

static void compile_brain(compiler *c, load *job) {
    larch_gather_duties(&job->model, job->def->tree);
    larch_declare_keys(c);
    const resolved_tree *chosen = larch_resolve(c);
    if (chosen) larch_compile_from(c, chosen);
}

static void compile(load *job) {
    const brain *model = &job->model;
    compiler c = larch_begin_compiling(job->library, job->def, model, &job->found, job->library->def.allocator);
    larch_program *program = job->program = c.program;
    c.traced = !job->def->untraced;
    c.cooking = job->cooking;
    if (job->parent)
        larch_compile_variant(&c, job->parent);
    else
        compile_brain(&c, job);
    program->info.brain = larch_keep_text(&c, larch_brain_name(model, job->def->path));
    program->info.file = larch_keep_text(&c, job->def->path);
    if (model->every_frames || model->every_ms) {
        program->every_frames = model->every_frames;
        program->every_ms = model->every_ms;
    }
    if (model->start_after_ms) program->start_after_ms = model->start_after_ms;
}

static const larch_program *load_brain(larch_library *library, const larch_load_def *def, uint32_t variants_deep,
                                       bool cooking);

bool larch_may_extend(findings *found, const brain *variant, uint32_t variants_deep) {
    if (variants_deep == DEEPEST_VARIANT)
        larch_error(found, variant->extends_at, "include-cycle",
                    "this brain extends itself, or variants are nested deeper than the limit of %d", DEEPEST_VARIANT);
    return variants_deep < DEEPEST_VARIANT;
}

static bool load_parent(load *job) {
    if (!larch_may_extend(&job->found, &job->model, job->variants_deep)) return false;
    larch_load_def def = *job->def;
    def.path = job->model.extends;
    def.bytes = (larch_bytes){0};
    if (!(job->parent = load_brain(job->library, &def, job->variants_deep + 1, job->cooking)) && !job->variants_deep)
        larch_error(&job->found, job->model.extends_at, "bad-base", "the brain that this one extends did not load");
    job->found.error_count += !job->parent;
    return job->parent != NULL;
}

/* 0 where the game's callbacks or keys have a part in the result, since those cannot be compared. */
static uint64_t hash_sources(const load *job) {
    const larch_load_def *def = job->def;
    if (job->cooking || def->keys || def->stubs.node || def->stubs.function) return 0;
    uint64_t hash = hash_join(job->input.content_hash, job->library->revision * 2 + def->untraced);
    return hash_join(hash_join(hash, def->tree ? hash_text(def->tree) : 0), job->parent ? job->parent->serial : 0) | 1;
}

static void load_program(void *argument) {
    load *job = argument;
    if (begin_reading(job)) larch_read_main_file(&job->input, job->def->path, job->def->bytes);
    if (job->def->path && !job->found.stopped && (!job->model.extends || load_parent(job))) {
        job->source_hash = hash_sources(job);
        if (!(job->reused = larch_reuse_program(job->library, job->source_hash))) compile(job);
    }
    finish(job);
}

static const larch_program *load_brain(larch_library *library, const larch_load_def *def, uint32_t variants_deep,
                                       bool cooking) {
    load job = {library, def, .variants_deep = variants_deep, .cooking = cooking};
    bool loaded = run(&job, load_program);
    if (!loaded || job.reused) larch_unload(library, job.parent);
    if (!loaded) {
        if (job.program) larch_arena_free(&job.program->memory);
        larch_unload(library, job.reused);
        return NULL;
    }
    return job.reused ? job.reused : larch_adopt_program(library, job.program, job.source_hash);
}

const larch_program *larch_load_from(larch_library *library, const larch_load_def *def) {
    return load_brain(library, def, 0, false);
}

const larch_program *larch_load(larch_library *library, const char *path) {
    return larch_load_from(library, &(larch_load_def){.path = path});
}

bool larch_cook(larch_library *library, const larch_load_def *def, larch_write_fn *write, void *context) {
    const larch_program *program = load_brain(library, def, 0, true);
    larch_snapshot cooked = {0};
    bool written = program && larch_write_cooked(program, &cooked);
    if (program && !written) larch_library_report(library, "", "out-of-memory", "out of memory while cooking");
    if (written) write(context, cooked.bytes.data, cooked.bytes.size);
    larch_snapshot_free(&cooked);
    larch_unload(library, program);
    return written;
}

/* ---- Catalogs ---- */

static void load_catalog(void *argument) {
    load *job = argument;
    if (begin_reading(job)) larch_read_catalog_file(&job->input, job->def->path, job->def->bytes);
    catalog_problem problem;
    const catalog_entry *culprit;
    if (!job->found.error_count &&
        !larch_catalog_merge(&job->library->catalog, &job->model.palette, &problem, &culprit))
        larch_error(&job->found, culprit->at, problem.code, "%s", problem.message);
    finish(job);
}

bool larch_load_catalog_from(larch_library *library, const larch_load_def *def) {
    library->revision++;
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
