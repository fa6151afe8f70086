#define _POSIX_C_SOURCE 200809L
#include "support/rig.h"

#include <stdio.h>
#include <stdlib.h>

static void *counted_allocate(void *context, size_t size, size_t alignment) {
    counting_heap *heap = context;
    if (++heap->allocations == heap->fail_at || (heap->most_bytes && size > heap->most_bytes - heap->live_bytes)) {
        heap->refusals++;
        return NULL;
    }
    heap->live_bytes += size;
    if (heap->live_bytes > heap->peak_bytes) heap->peak_bytes = heap->live_bytes;
    void *memory; /* not from aligned_alloc, whose rounded size would hide a small overrun from ASan */
    return posix_memalign(&memory, alignment < sizeof memory ? sizeof memory : alignment, size) ? NULL : memory;
}

static void counted_release(void *context, void *memory, size_t size) {
    counting_heap *heap = context;
    heap->live_bytes -= size;
    free(memory);
}

larch_allocator counting_allocator(counting_heap *heap) {
    return (larch_allocator){counted_allocate, counted_release, heap};
}

static void note_diagnostic(void *context, const larch_diagnostic *diagnostic) {
    rig *r = context;
    size_t used = strlen(r->messages);
    (void)snprintf(r->messages + used, RIG_TEXT - used, "%s:%u:%u: %s: %s\n", diagnostic->file, diagnostic->line,
                   diagnostic->column, diagnostic->code, diagnostic->message);
    r->errors += diagnostic->severity == LARCH_ERROR;
    r->warnings += diagnostic->severity == LARCH_WARNING;
    r->faults += diagnostic->severity == LARCH_FAULT;
}

rig *rig_open(const larch_limits *limits) {
    rig *r = calloc(1, sizeof *r);
    ck_assert_ptr_nonnull(r);
    larch_library_def def = {.report = note_diagnostic, .context = r, .allocator = counting_allocator(&r->heap)};
    if (limits) def.limits = *limits;
    r->library = larch_library_create(&def);
    r->world = larch_world_create(&(larch_world_def){.seed = 1, .allocator = def.allocator});
    return r;
}

void rig_close(rig *r) {
    larch_world_destroy(r->world);
    larch_library_destroy(r->library);
    size_t leaked = r->heap.live_bytes;
    free(r);
    ck_assert_uint_eq(leaked, 0);
}

void rig_bytes(rig *r, const char *path, const void *data, size_t size) {
    size_t i = 0;
    while (i < RIG_FILES && r->files[i].path && strcmp(r->files[i].path, path) != 0) i++;
    ck_assert_uint_lt(i, RIG_FILES);
    r->files[i].path = path;
    r->files[i].bytes = (larch_bytes){data, size};
}

void rig_file(rig *r, const char *path, const char *text) {
    rig_bytes(r, path, text, strlen(text));
}

static bool open_file(void *context, const char *path, larch_bytes *bytes) {
    const rig *r = context;
    for (size_t i = 0; i < RIG_FILES && r->files[i].path; i++) {
        if (strcmp(r->files[i].path, path) != 0) continue;
        *bytes = r->files[i].bytes;
        return true;
    }
    return false;
}

static void note_call(const rig_stub *stub, const char *what) {
    char *calls = stub->owner->calls;
    size_t used = strlen(calls);
    (void)snprintf(calls + used, RIG_TEXT - used, "%s%s:%s", used ? " " : "", stub->name, what);
}

static larch_status tick_stub(larch_call *call) {
    rig_stub *stub = larch_context(call);
    char letter[2] = {stub->results[stub->next++ % strlen(stub->results)], 0};
    note_call(stub, letter);
    return *letter == 'S' ? LARCH_SUCCESS : *letter == 'R' ? LARCH_RUNNING : LARCH_FAILURE;
}

static void halt_stub(larch_call *call) {
    note_call(larch_context(call), "halt");
}

static void make_stub(rig *r, larch_node_def *def, const char *results) {
    size_t i = 0;
    while (i < RIG_STUBS - 1 && r->stubs[i].name) i++;
    r->stubs[i] = (rig_stub){r, def->name, results, 0};
    def->context = &r->stubs[i];
    def->access = LARCH_ORDERED;
    def->tick = tick_stub;
    def->halt = def->kind == LARCH_ACTION ? halt_stub : NULL;
}

static void define_stub(rig *r, larch_leaf_def def, const char *results) {
    make_stub(r, &def, results);
    ck_assert_msg(larch_define_leaf(r->library, &def), "%s", r->messages);
}

void rig_action(rig *r, const char *name, const char *results) {
    define_stub(r, (larch_leaf_def){.name = name}, results);
}

void rig_condition(rig *r, const char *name, const char *results) {
    define_stub(r, (larch_leaf_def){.name = name, .kind = LARCH_CONDITION}, results);
}

static void stub_declared_leaf(void *context, larch_node_def *def) {
    if (def->kind == LARCH_ACTION || def->kind == LARCH_CONDITION) make_stub(context, def, "S");
}

static const larch_program *load(rig *r, const char *path, larch_bytes bytes) {
    larch_load_def def = {.path = path,
                          .bytes = bytes,
                          .resolver = {.open = open_file, .context = r},
                          .stubs = {.node = stub_declared_leaf, .context = r}};
    return r->program = larch_load_from(r->library, &def);
}

const larch_program *rig_load(rig *r, const char *path) {
    return load(r, path, (larch_bytes){0});
}

const larch_program *rig_load_nodes(rig *r, const char *nodes) {
    size_t room = strlen(nodes) + 200;
    char *text = malloc(room);
    ck_assert_ptr_nonnull(text);
    int size = snprintf(
        text, room, "<root BTCPP_format=\"4\" main_tree_to_execute=\"Main\"><BehaviorTree ID=\"Main\">\n%s\n%s</root>",
        nodes, strstr(nodes, "</BehaviorTree>") ? "" : "</BehaviorTree>");
    load(r, "tree.xml", (larch_bytes){text, (size_t)size});
    free(text);
    return r->program;
}

void rig_start(rig *r) {
    ck_assert_msg(r->program, "%.1500s", r->messages);
    r->unit = larch_spawn(r->world, &(larch_unit_def){.program = r->program, .on_demand = true});
    ck_assert(larch_exists(r->world, r->unit));
}

void rig_run(rig *r, const char *nodes) {
    rig_load_nodes(r, nodes);
    rig_start(r);
}

const char *rig_tick_after(rig *r, int ms) {
    static char summary[RIG_TEXT + 2];
    r->calls[0] = 0;
    larch_world_step(r->world, (larch_time)ms * 1000);
    char letter = "FSRK"[larch_tick(r->world, r->unit)];
    (void)snprintf(summary, sizeof summary, "%c%s%s", letter, *r->calls ? " " : "", r->calls);
    return summary;
}

const char *rig_tick(rig *r) {
    return rig_tick_after(r, 0);
}

void rig_set(rig *r, const char *key, larch_value value) {
    ck_assert_msg(larch_set(r->world, r->unit, larch_key_named(key), value), "%s: %s", key, r->messages);
}

larch_value rig_get(rig *r, const char *key) {
    ck_assert_msg(larch_find_key(r->program, key).id, "no key %s", key);
    return larch_get(r->world, r->unit, larch_key_named(key));
}
