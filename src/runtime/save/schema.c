#include "runtime/save/schema.h"

#include "base/hash.h"

static uint32_t column_at(const larch_program *program, uint32_t offset, uint32_t from) {
    while (program->columns[from].offset != offset) from++;
    return from;
}

void larch_put_schema(wire_writer *out, const larch_program *program) {
    larch_put_text(out, program->info.brain);
    put_32(out, program->node_count);
    for (const node_info *node = program->nodes; node < program->nodes + program->node_count; node++) {
        larch_put_text(out, node->type);
        put_32(out, node->parent);
        put_64(out, node->kind);
        put_64(out, node->content);
        put_64(out, *node->id ? hash_text(node->id) : 0);
        put_64(out, *node->label ? hash_text(node->label) : 0);
    }
    put_32(out, program->column_count);
    for (const column *c = program->columns; c < program->columns + program->column_count; c++) {
        put_8(out, c->role);
        put_32(out, c->node);
        larch_put_text(out, c->name);
        if (c->role == COLUMN_CURSOR)
            put_8(out, c->size);
        else
            larch_put_type(out, c->type);
    }
    put_32(out, program->track_count);
    uint32_t cursor = 0;
    for (const track *t = program->tracks; t < program->tracks + program->track_count; t++) {
        put_32(out, cursor = column_at(program, t->cursor, cursor));
        put_32(out, t->point_count - 1);
        for (const point *p = &program->plain.points[t->first_point + 1];
             p < &program->plain.points[t->first_point + t->point_count]; p++) {
            put_32(out, p->last);
            put_32(out, p->holder);
            put_8(out, p->halt);
            put_32(out, p->node);
            larch_put_text(out, p->name);
        }
    }
}

static bool get_nodes(wire_reader *in, arena *memory, schema *result) {
    result->node_count = get_count(in, 41);
    result->nodes = larch_arena_allocate(memory, result->node_count * sizeof *result->nodes);
    for (uint32_t i = 0; result->nodes && i < result->node_count; i++) {
        schema_node *node = &result->nodes[i];
        node->type = larch_get_text(in);
        node->parent = get_32(in);
        expect(in, node->parent < i || node->parent == NO_NODE);
        node->kind = get_64(in);
        node->content = get_64(in);
        node->id = get_64(in);
        node->label = get_64(in);
    }
    return result->nodes && !in->failed;
}

static bool get_columns(wire_reader *in, arena *memory, schema *result) {
    result->column_count = get_count(in, 11);
    result->columns = larch_arena_allocate(memory, result->column_count * sizeof *result->columns);
    for (uint32_t i = 0; result->columns && i < result->column_count; i++) {
        column *c = &result->columns[i];
        uint32_t role = get_8(in);
        c->role = (column_role)role;
        c->node = get_32(in);
        c->name = larch_get_text(in);
        expect(in,
               role <= COLUMN_LEAF && (c->node < result->node_count || (c->node == NO_NODE && role <= COLUMN_VERSION)));
        if (role == COLUMN_CURSOR) {
            c->size = get_8(in);
            expect(in, c->size == 1 || c->size == 4);
            continue;
        }
        if (!(c->type = larch_get_type(in, memory))) return false;
        c->size = c->type->type != LARCH_BOOL;
        expect(in, role == COLUMN_CHILD ? c->type->type == LARCH_INT && c->type->size == 4
                                        : role != COLUMN_PRESENT || !c->size);
    }
    return result->columns && !in->failed;
}

static bool get_track(wire_reader *in, arena *memory, const schema *result, schema_track *t) {
    t->column = get_below(in, result->column_count);
    t->point_count = get_count(in, 18) + 1;
    t->points = larch_arena_allocate(memory, t->point_count * sizeof *t->points);
    if (!t->points || in->failed || !expect(in, result->columns[t->column].role == COLUMN_CURSOR)) return false;
    for (uint32_t i = 1; i < t->point_count; i++) {
        point *p = &t->points[i];
        p->last = get_below(in, t->point_count);
        p->holder = get_below(in, i);
        uint32_t halt = get_8(in);
        p->halt = expect(in, halt <= HALT_ROUTINE) ? (halt_kind)halt : HALT_NOTHING;
        p->node = get_below(in, result->node_count);
        p->name = larch_get_text(in);
    }
    return !in->failed;
}

bool larch_get_schema(wire_reader *in, arena *memory, schema *result) {
    result->brain = larch_get_text(in);
    const unsigned char *start = in->at;
    if (!get_nodes(in, memory, result) || !get_columns(in, memory, result)) return false;
    result->track_count = get_count(in, 8);
    result->tracks = larch_arena_allocate(memory, result->track_count * sizeof *result->tracks);
    for (uint32_t i = 0; result->tracks && i < result->track_count; i++)
        if (!get_track(in, memory, result, &result->tracks[i])) return false;
    result->fingerprint = larch_checksum(0, start, (size_t)(in->at - start));
    return result->tracks && !in->failed;
}

/* By way of its bytes, so that a live program and a saved one are read alike. */
bool larch_schema_of(const larch_program *program, arena *memory, schema *result) {
    larch_snapshot buffer = {0};
    wire_writer out;
    larch_begin_writing(&out, &buffer, &memory->allocator, 64 * ((size_t)program->node_count + program->column_count));
    larch_put_schema(&out, program);
    const void *bytes = larch_end_writing(&out) ? larch_arena_copy(memory, buffer.bytes.data, buffer.bytes.size) : NULL;
    wire_reader in = read_from((larch_bytes){bytes, bytes ? buffer.bytes.size : 0});
    larch_snapshot_free(&buffer);
    memory->failed |= !bytes;
    return bytes && larch_get_schema(&in, memory, result);
}
