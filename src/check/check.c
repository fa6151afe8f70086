/* Compiles a file as a load would, and then each tree that such a load leaves out. */
#include "check/check.h"

#include "check/analysis/analysis.h"
#include "check/cost.h"
#include "check/owners.h"
#include "compile/load.h"
#include "formats/json/json.h"

typedef struct checked_file {
    const brain *model;
    const larch_program *program; /* null if there are errors */
} checked_file;

/* ---- Callbacks for programs that never run ---- */

static larch_status never_ticked(larch_call *call) {
    (void)call;
    return LARCH_FAILURE;
}

static larch_move never_steered(larch_call *call, int child, larch_status result) {
    (void)call;
    (void)child;
    (void)result;
    return (larch_move){0};
}

static void never_called(larch_call *call) {
    (void)call;
}

static void stub_node(void *context, larch_node_def *def) {
    (void)context;
    if (def->access == LARCH_BATCH) def->access = LARCH_ISOLATED;
    if (def->kind == LARCH_ACTION || def->kind == LARCH_CONDITION)
        def->tick = never_ticked;
    else
        def->steer = never_steered;
}

static void stub_function(void *context, larch_function_def *def) {
    (void)context;
    def->call = never_called;
}

static compiler begin_compiling(const larch_library *library, const brain *model, const larch_check_def *def,
                                findings *found) {
    static const larch_load_def request = {.stubs = {stub_node, stub_function}};
    compiler c = larch_begin_compiling(library, &request, model, found, *larch_work_allocator());
    c.traced = def->compiled != NULL;
    return c;
}

/* ---- Trees ---- */

static void measure(const larch_check_def *def, const compiler *c, const char *name, position at) {
    if (c->found->error_count || c->found->stopped) return;
    if (def->compiled && c->program->base == c->program) {
        c->program->info.brain = c->brain->name ? c->brain->name : name;
        c->program->info.file = at.file;
        def->compiled(def->context, c->program);
    }
    if (!def->measured) return;
    larch_tree_stats stats = larch_measure_program(c->program);
    stats.tree = name;
    stats.file = at.file;
    stats.line = at.line;
    stats.column = at.column;
    def->measured(def->context, &stats);
}

/* A copy, because gathering adds trees and duties that a writer must not see. */
static brain *with_duties(const brain *model, bool idle) {
    brain *copy = WORK_NEW(brain);
    *copy = *model;
    copy->idle = idle;
    copy->trees = (name_table){0};
    copy->duties = NULL;
    for (uint32_t i = 0; i < model->trees.count; i++)
        work_put(&copy->trees, model->trees.entries[i].name, model->trees.entries[i].value);
    for (size_t i = 0; i < arrlenu(model->duties); i++) arrput(copy->duties, model->duties[i]);
    larch_gather_duties(copy, NULL);
    return copy;
}

/* The trees that get compiled as a part of another, by name. */
static name_table find_used_trees(const compiler *whole) {
    name_table used = {0};
    work_put(&used, whole->brain->main, &used);
    for (size_t i = 0; i < arrlenu(whole->brain->duties); i++) work_put(&used, whole->brain->duties[i].tree, &used);
    for (uint32_t i = 0; i < whole->trees.count; i++) {
        const resolved_tree *caller = whole->trees.entries[i].value;
        for (size_t k = 0; k < arrlenu(caller->calls); k++)
            if (caller->calls[k]->callee) work_put(&used, caller->calls[k]->callee->source->name, &used);
    }
    return used;
}

/* Each gets a blackboard of its own, as it would if a game chose it for the main tree. */
static void compile_unused_trees(const compiler *whole, const name_table *used, const larch_check_def *def) {
    brain alone = *whole->brain;
    alone.duties = NULL;
    uint64_t nodes = 0;
    uint32_t most_nodes = whole->library->def.limits.nodes;
    for (uint32_t i = 0; i < whole->trees.count && !whole->found->stopped; i++) {
        const resolved_tree *top = whole->trees.entries[i].value;
        if (!top->root || larch_names_get(used, whole->trees.entries[i].name)) continue;
        if (top->root->builtin && (top->root->builtin->traits & TRAIT_TOP)) continue; /* it serves another brain */
        nodes += top->nodes;
        if (nodes > most_nodes) {
            larch_warn(whole->found, top->source->at, "limit",
                       "the unused trees have more than the limit of %u nodes; types are not checked from here on",
                       most_nodes);
            return;
        }
        compiler c = begin_compiling(whole->library, &alone, def, whole->found);
        c.trees = whole->trees;
        larch_declare_keys(&c);
        larch_compile_from(&c, top);
        measure(def, &c, top->source->name, top->source->at);
        if (def->analyse) larch_analyse_trees(&c);
    }
}

static bool declares_anything(const brain *model) {
    for (int section = 0; section < CATALOG_SECTION_COUNT; section++)
        if (model->palette.sections[section].count) return true;
    return model->interfaces.count > 0;
}

static larch_program *compile_all(const larch_library *library, const brain *model, bool may_be_empty,
                                  const larch_check_def *def, findings *found) {
    brain *gathered = with_duties(model, model->idle);
    if (!gathered->main && (model->trees.count || may_be_empty)) gathered = with_duties(model, true);
    compiler c = begin_compiling(library, gathered, def, found);
    larch_declare_keys(&c);
    const resolved_tree *top = larch_resolve(&c);
    if (!top) return NULL;
    larch_compile_from(&c, top);
    if (!gathered->idle || gathered->duties) measure(def, &c, top->source->name, gathered->main_at);
    name_table used = find_used_trees(&c);
    if (def->analyse) {
        larch_find_undeclared_keys(&c);
        larch_analyse_trees(&c);
        if (!gathered->idle || gathered->duties) larch_find_unused_keys(&c);
        larch_find_leftovers(gathered, &used, found);
    }
    compile_unused_trees(&c, &used, def);
    return c.program;
}

/* ---- Files ---- */

reader *larch_new_reader(const larch_library *library, const larch_check_def *def, findings *found) {
    reader *load = WORK_NEW(reader);
    *load = (reader){library->def.limits, def->resolver, &library->catalog, found, WORK_NEW(brain), def->infer_nodes};
    load->brain->palette.memory.allocator = *larch_work_allocator();
    return load;
}

/* One may declare nothing new, and is then known by its shape or its name. */
static bool is_palette(const larch_library *library, const larch_check_def *def, const brain *model) {
    if (declares_anything(model)) return true;
    reader *quiet = larch_new_reader(library, def, WORK_NEW(findings));
    const source *file = larch_open_source(quiet, def->path, def->bytes, (position){0});
    const json *root = file ? larch_parse_json(quiet->found, file) : NULL;
    return root && (larch_is_workspace(root) || larch_is_classic(root) ||
                    strcmp(larch_brain_name(model, def->path), "larch") == 0);
}

static const brain *merge_variant(const brain *base, const brain *variant) {
    brain *merged = WORK_NEW(brain);
    *merged = *base;
    merged->name = variant->name;
    merged->defaults = NULL;
    for (size_t i = 0; i < arrlenu(base->defaults); i++) arrput(merged->defaults, base->defaults[i]);
    for (size_t i = 0; i < arrlenu(variant->defaults); i++) arrput(merged->defaults, variant->defaults[i]);
    if (variant->every_frames || variant->every_ms) {
        merged->every_frames = variant->every_frames;
        merged->every_ms = variant->every_ms;
    }
    if (variant->start_after_ms) merged->start_after_ms = variant->start_after_ms;
    return merged;
}

static void name_once(const larch_check_def *def, name_table *named, const char *file) {
    if (larch_names_get(named, file)) return;
    work_put(named, file, named);
    def->included(def->context, file);
}

static void name_included_files(const larch_check_def *def, const reader *load) {
    name_table named = {0};
    work_put(&named, def->path, &named);
    for (uint32_t i = 0; i < load->brain->trees.count; i++) {
        const tree *each = load->brain->trees.entries[i].value;
        name_once(def, &named, each->root ? each->root->at.file : each->at.file);
    }
    /* A Groot project has no trees but those that it includes in turn. */
    for (size_t i = 0; i < arrlenu(load->includes); i++) {
        const char *written = load->includes[i].value, *ending = strrchr(written, '.');
        if (ending && strcmp(ending, ".btproj") == 0) name_once(def, &named, larch_locate_file(def->path, written));
    }
}

static checked_file check_file(const larch_library *library, const larch_check_def *def, findings *found,
                               uint32_t variants_deep);

static checked_file check_variant(const larch_library *library, const larch_check_def *def, const reader *load,
                                  uint32_t variants_deep) {
    if (!larch_may_extend(load->found, load->brain, variants_deep)) return (checked_file){0};
    larch_check_def of_base = *def;
    of_base.path = load->brain->extends;
    of_base.bytes = (larch_bytes){0};
    of_base.measured = NULL;
    checked_file base = check_file(library, &of_base, load->found, variants_deep + 1);
    if (!base.program) return base;
    compiler c = begin_compiling(library, load->brain, def, load->found);
    larch_compile_variant(&c, base.program);
    measure(def, &c, base.program->info.name, load->brain->extends_at);
    return (checked_file){merge_variant(base.model, load->brain), c.program};
}

static checked_file check_model(const larch_library *library, const larch_check_def *def, reader *load,
                                uint32_t variants_deep) {
    findings *found = load->found;
    if (found->stopped) return (checked_file){0};
    if (def->included) name_included_files(def, load);
    if (load->brain->extends) return check_variant(library, def, load, variants_deep);

    if (def->neighbours) larch_borrow_trees(library, def, load);
    if (def->infer_nodes) {
        larch_forgive_groot_habits(load);
        larch_infer_nodes(load);
    }
    bool may_be_empty = !load->brain->trees.count && is_palette(library, def, load->brain);
    larch_program *program = compile_all(library, load->brain, may_be_empty, def, found);
    if (!program || found->error_count) return (checked_file){0};
    program->info.brain = larch_brain_name(load->brain, def->path);
    return (checked_file){load->brain, program};
}

static checked_file check_file(const larch_library *library, const larch_check_def *def, findings *found,
                               uint32_t variants_deep) {
    reader *load = larch_new_reader(library, def, found);
    larch_read_main_file(load, def->path, def->bytes);
    checked_file result = check_model(library, def, load, variants_deep);
    larch_attribute_findings(load, def);
    return result;
}

const brain *larch_check_brain(const larch_library *library, const larch_check_def *def, findings *found) {
    if (!def->path) {
        larch_error(found, (position){0}, "bad-call", "a check needs a `path`, also for bytes in memory");
        return NULL;
    }
    const brain *model = check_file(library, def, found, 0).model;
    return found->error_count ? NULL : model;
}

/* ---- The job ---- */

typedef struct reporting {
    const larch_library *library;
    void (*work)(void *argument, findings *found);
    void *argument;
    bool clean;
} reporting;

static void work_and_report(void *argument) {
    reporting *job = argument;
    findings found = {0};
    job->work(job->argument, &found);
    larch_findings_report(&found, job->library->def.report, job->library->def.context);
    job->clean = !found.error_count;
}

bool larch_run_reporting(const larch_library *library, void (*work)(void *argument, findings *found), void *argument) {
    reporting job = {library, work, argument};
    if (!larch_work_run(&library->def.allocator, work_and_report, &job))
        larch_library_report(library, "", "out-of-memory", "out of memory while checking or writing");
    return job.clean;
}

typedef struct checking {
    const larch_library *library;
    const larch_check_def *def;
} checking;

static void check(void *argument, findings *found) {
    const checking *job = argument;
    larch_check_brain(job->library, job->def, found);
}

bool larch_check_file(const larch_library *library, const larch_check_def *def) {
    return larch_run_reporting(library, check, &(checking){library, def});
}
