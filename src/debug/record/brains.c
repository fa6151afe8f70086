/* The programs that a recording carries: their nodes, keys and probes. */
#include "debug/record/recorder.h"
#include "runtime/save/values.h"

void larch_put_path(wire_writer *out, const char *path) {
    bool absolute = *path == '/' || *path == '\\' || (*path && path[1] == ':');
    const char *name = path, *folder = path;
    for (const char *at = path; absolute && (at = strpbrk(at, "/\\")); name = ++at) folder = name;
    larch_put_text(out, folder);
}

static void put_node(wire_writer *out, const node_info *node, const char *previous_file) {
    static const node_caption plain = {ROLE_CHOICE, false, NULL, "", ""};
    const node_caption *caption = node->caption ? node->caption : &plain;
    put_number(out, node->parent == NO_NODE ? 0 : node->parent + 1);
    put_8(out, node->parent == NO_NODE ? ROLE_TOP : caption->role);
    put_8(out, caption->reactive);
    put_number(out, node->at.line);
    put_8(out, node->at.file != previous_file);
    if (node->at.file != previous_file) larch_put_path(out, node->at.file);
    const char *texts[] = {caption->type ? caption->type : node->type, node->label, node->id, caption->description,
                           caption->tree};
    for (size_t i = 0; i < COUNT_OF(texts); i++) larch_put_text(out, texts[i]);
    put_32(out, caption->port_count);
    for (uint32_t i = 0; i < caption->port_count; i++) {
        larch_put_text(out, caption->ports[i].name);
        larch_put_text(out, caption->ports[i].text);
    }
}

static uint32_t count_keys(const larch_program *program) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < program->column_count; i++) count += program->columns[i].role == COLUMN_KEY;
    return count;
}

static void put_keys(wire_writer *out, const larch_program *program) {
    put_32(out, count_keys(program));
    for (const column *c = program->columns; c < program->columns + program->column_count; c++) {
        if (c->role != COLUMN_KEY) continue;
        larch_put_text(out, c->name);
        put_number(out, c->node == NO_NODE ? 0 : c->node + 1);
        larch_put_type(out, c->type);
    }
}

static void put_probe(wire_writer *out, const probe *each) {
    put_8(out, each->kind);
    put_number(out, each->node);
    larch_put_text(out, each->text);
    if (each->kind == PROBE_GUARD) larch_put_text(out, each->hook);
    if (each->kind <= PROBE_ANSWER) larch_put_type(out, each->type);
}

bool larch_describe_brain(const larch_program *program, uint32_t number, const larch_allocator *allocator,
                          larch_snapshot *record) {
    wire_writer out;
    larch_begin_writing(&out, record, allocator, (size_t)program->node_count * 96);
    put_8(&out, RECORD_BRAIN);
    put_number(&out, number);
    larch_put_text(&out, program->info.brain);
    larch_put_path(&out, program->info.file);
    put_32(&out, program->node_count);
    for (uint32_t i = 0; i < program->node_count; i++)
        put_node(&out, &program->nodes[i], i ? program->nodes[i - 1].at.file : NULL);
    put_keys(&out, program);
    put_32(&out, program->probe_count);
    for (uint32_t i = 0; i < program->probe_count; i++) put_probe(&out, &program->probes[i]);
    return larch_end_writing(&out);
}

/* ---- The recorder's list ---- */

static size_t brain_size(uint32_t key_count) {
    return sizeof(recorded_brain) + key_count * sizeof(recorded_key);
}

static void free_brain(larch_recorder *r, recorded_brain *unused) {
    larch_snapshot_free(&unused->description);
    larch_release(&r->allocator, unused, brain_size(unused->key_count));
}

void larch_free_brains(larch_recorder *r) {
    for (recorded_brain *each = r->brains, *next; each; each = next) {
        next = each->next;
        free_brain(r, each);
    }
}

static bool is_needed(const larch_recorder *r, const recorded_brain *brain) {
    const larch_world *world = r->tracer.world;
    for (uint32_t i = 0; i < world->binding_count; i++)
        if (world->bindings[i]->serial == brain->serial) return true;
    for (uint32_t i = 0; i < r->unit_count; i++)
        if (r->units[i]->brain == brain) return true;
    return r->def.ring_bytes ? brain->last_segment + SEGMENT_COUNT > r->segment : !brain->written;
}

/* So that reloading again and again takes no more memory. */
static void forget_old_brains(larch_recorder *r) {
    for (recorded_brain **link = &r->brains, *each; (each = *link);) {
        if (is_needed(r, each)) {
            link = &each->next;
            continue;
        }
        *link = each->next;
        free_brain(r, each);
    }
}

static void list_keys(recorded_brain *brain) {
    const larch_program *program = brain->program;
    recorded_key *key = brain->keys;
    for (const column *c = program->columns; c < program->columns + program->column_count; c++)
        if (c->role == COLUMN_KEY)
            *key++ = (recorded_key){c, c->size <= sizeof(uint64_t) && !c->type->item && !larch_holds_strings(c->type)};
}

recorded_brain *larch_recorded_brain(larch_recorder *r, const larch_program *program) {
    for (recorded_brain *each = r->brains; each; each = each->next)
        if (each->program == program && each->serial == program->serial) return each;
    forget_old_brains(r);
    uint32_t key_count = count_keys(program);
    recorded_brain *fresh = larch_allocate(&r->allocator, brain_size(key_count));
    if (!fresh) return NULL;
    *fresh = (recorded_brain){NULL, program, program->serial, r->brain_count++, .key_count = key_count};
    list_keys(fresh);
    if (!larch_describe_brain(program, fresh->number, &r->allocator, &fresh->description)) {
        free_brain(r, fresh);
        return NULL;
    }
    recorded_brain **link = &r->brains;
    while (*link) link = &(*link)->next;
    return *link = fresh;
}
