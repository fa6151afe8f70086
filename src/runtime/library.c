#include "runtime/library.h"

#include "base/hash.h"
#include "runtime/program.h"

larch_library *larch_library_create(const larch_library_def *given) {
    larch_library_def def = given ? *given : (larch_library_def){0};
    def.allocator = larch_allocator_or_default(def.allocator);
    if (!def.limits.file_bytes) def.limits.file_bytes = (size_t)64 << 20;
    if (!def.limits.depth) def.limits.depth = 200;
    if (!def.limits.nodes) def.limits.nodes = 1000000;
    if (!def.limits.loop_steps) def.limits.loop_steps = 10000;
    larch_library *library = larch_allocate(&def.allocator, sizeof *library);
    if (library) *library = (larch_library){.def = def, .catalog = {.memory = {.allocator = def.allocator}}};
    return library;
}

void larch_library_destroy(larch_library *library) {
    if (!library) return;
    while (library->programs) {
        larch_program *program = library->programs;
        library->programs = program->older;
        larch_arena_free(&program->memory);
    }
    larch_catalog_free(&library->catalog);
    larch_allocator allocator = library->def.allocator;
    larch_release(&allocator, library, sizeof *library);
}

void larch_unload(larch_library *library, const larch_program *program) {
    larch_program **link = &library->programs;
    while (*link && *link != program) link = &(*link)->older;
    larch_program *found = *link;
    if (!found || --found->loads) return;
    const larch_program *parent = found->parent;
    *link = found->older;
    larch_arena_free(&found->memory);
    larch_unload(library, parent);
}

larch_program *larch_new_program(const larch_library *library, larch_allocator allocator) {
    arena memory = {.allocator = allocator};
    larch_program *program = larch_arena_allocate(&memory, sizeof *program);
    if (program)
        *program = (larch_program){.memory = memory,
                                   .library = library,
                                   .report = library->def.report,
                                   .report_context = library->def.context};
    return program;
}

larch_program *larch_adopt_program(larch_library *library, larch_program *program, uint64_t source) {
    program->source = source;
    program->loads = 1;
    program->serial = hash_join((uintptr_t)library, ++library->compiled);
    program->older = library->programs;
    return library->programs = program;
}

larch_program *larch_reuse_program(larch_library *library, uint64_t source) {
    larch_program *known = source ? library->programs : NULL;
    while (known && known->source != source) known = known->older;
    if (known) known->loads++;
    return known;
}

void larch_library_report(const larch_library *library, const char *file, const char *code, const char *message) {
    larch_diagnostic diagnostic = {.severity = LARCH_ERROR, .file = file, .code = code, .message = message};
    if (library->def.report) library->def.report(library->def.context, &diagnostic);
}

static bool define(larch_library *library, catalog_section section, catalog_entry entry) {
    catalog_problem problem;
    library->revision++;
    if (larch_catalog_add(&library->catalog, section, &entry, &problem)) return true;
    larch_library_report(library, "", problem.code, problem.message);
    return false;
}

static bool has_children(const larch_node_def *def) {
    return def->kind == LARCH_COMPOSITE || def->kind == LARCH_DECORATOR;
}

bool larch_define_leaf(larch_library *library, const larch_leaf_def *def) {
    if (!has_children(def)) return define(library, CATALOG_NODES, (catalog_entry){.as.node = *def});
    larch_library_report(library, "", "bad-definition", "a composite or decorator goes to larch_define_control");
    return false;
}

bool larch_define_control(larch_library *library, const larch_node_def *def) {
    if (has_children(def)) return define(library, CATALOG_NODES, (catalog_entry){.as.node = *def});
    larch_library_report(library, "", "bad-definition", "larch_define_control needs the kind composite or decorator");
    return false;
}

bool larch_define_function(larch_library *library, const larch_function_def *def) {
    return define(library, CATALOG_FUNCTIONS, (catalog_entry){.as.function = *def});
}

bool larch_define_key(larch_library *library, const larch_key_def *def) {
    return define(library, CATALOG_KEYS, (catalog_entry){.as.key = *def});
}

bool larch_define_enum(larch_library *library, const larch_enum_def *def) {
    return define(library, CATALOG_ENUMS, (catalog_entry){.as.enumeration = *def});
}

bool larch_define_record(larch_library *library, const larch_record_def *def) {
    return define(library, CATALOG_RECORDS, (catalog_entry){.as.record = *def});
}

bool larch_define_event(larch_library *library, const larch_event_def *def) {
    return define(library, CATALOG_EVENTS, (catalog_entry){.as.record = *def});
}

bool larch_define_question(larch_library *library, const larch_question_def *def) {
    return define(library, CATALOG_QUESTIONS, (catalog_entry){.as.record = *def});
}
