/* From the builder to the program: numbers the points, turns labels into operations, and has the result linked. */
#include "compile/builder.h"
#include "runtime/link.h"

/* The points that a spot holds: from `first` up to `end`. */
typedef struct span {
    uint32_t first, end;
} span;

typedef struct assembler {
    compiler *c;
    builder *out;
    arena *scratch; /* for what is by spot */
    span *spans;    /* by spot */
    track *tracks;  /* by the builder's number, the empty ones too */
    uint32_t point_count;
} assembler;

#define KEEP_ARRAY(c, array) larch_keep(c, array, arrlenu(array) * sizeof *(array))

/* Frees the builder's copy at once: linking takes the most memory of all, and can then use that. */
#define MOVE_ARRAY(c, target, count, array) \
    ((target) = KEEP_ARRAY(c, array), (count) = (uint32_t)arrlenu(array), arrfree(array))

/* ---- Points ---- */

/* A spot is made after its parent and after its elder siblings, so two sweeps number them in pre-order. */
static void number_spots(assembler *a) {
    const spot_info *spots = a->out->spots;
    size_t count = arrlenu(spots);
    uint32_t *sizes = SCRATCH_ARRAY(a->scratch, uint32_t, count);
    a->spans = SCRATCH_ARRAY(a->scratch, span, count);
    for (size_t i = count; i-- > 0;) {
        sizes[i] += spots[i].kind == SPOT_POINT;
        if (spots[i].parent != i) sizes[spots[i].parent] += sizes[i];
    }
    for (size_t i = 0; i < count; i++) {
        span *parent = &a->spans[spots[i].parent];
        uint32_t first = spots[i].parent == i ? 1 : parent->end;
        if (spots[i].parent != i) parent->end += sizes[i];
        a->spans[i] = (span){first, first + (spots[i].kind == SPOT_POINT)}; /* its children move the end on */
    }
}

static void lay_out_tracks(assembler *a) {
    size_t count = arrlenu(a->out->tracks);
    a->tracks = WORK_ARRAY(track, count);
    track *used = NULL, *in_scratch = NULL;
    for (size_t i = 0; i < count; i++) {
        const track_info *info = &a->out->tracks[i];
        uint32_t points = a->spans[info->top].end;
        if (points == 1) continue;
        bool big = points > UINT8_MAX;
        column cursor = {
            .size = big ? sizeof(uint32_t) : 1, .role = COLUMN_CURSOR, .node = info->node, .name = info->name};
        uint32_t operand = info->in_scratch ? larch_new_register(a->c, cursor.size) : larch_new_column(a->c, cursor);
        a->tracks[i] = (track){operand, a->point_count, points, big};
        a->point_count += points;
        if (info->in_scratch)
            arrput(in_scratch, a->tracks[i]);
        else
            arrput(used, a->tracks[i]);
    }
    larch_program *program = a->c->program;
    program->track_count = (uint32_t)arrlenu(used);
    program->scratch_track_count = (uint32_t)arrlenu(in_scratch);
    for (size_t i = 0; i < arrlenu(in_scratch); i++) arrput(used, in_scratch[i]);
    program->tracks = KEEP_ARRAY(a->c, used);
    program->point_count = a->point_count;
}

static const point *make_points(const assembler *a) {
    const spot_info *spots = a->out->spots;
    point *points = WORK_ARRAY(point, a->point_count);
    uint32_t *holders = SCRATCH_ARRAY(a->scratch, uint32_t, arrlenu(spots)); /* the point that each is, or is in */
    for (size_t i = 0; i < arrlenu(spots); i++) {
        const spot_info *info = &spots[i];
        const track *own = &a->tracks[info->track];
        span range = a->spans[i];
        holders[i] = info->kind == SPOT_POINT ? range.first : holders[info->parent];
        if (info->parent == i && own->point_count)
            points[own->first_point] =
                (point){.last = range.end - 1, .runner = NO_NODE, .node = NO_NODE, .name = "idle"};
        if (info->kind != SPOT_POINT) continue;
        uint32_t target = info->halt == HALT_ROUTINE ? a->out->labels[info->target] : info->target;
        points[own->first_point + range.first] =
            (point){range.end - 1, holders[info->parent], info->halt, target, info->runner, info->node, info->name};
    }
    return points;
}

/* ---- Operations ---- */

/* Turns spots into points. A range with no points in it makes the operation a jump. */
static void bind_to_track(const assembler *a, op *o) {
    const track *own = &a->tracks[a->out->spots[o->b].track];
    uint32_t first = a->spans[o->b].first;
    if (o->code == OP_IF_AT || o->code == OP_LEAVE) {
        uint32_t end = a->spans[o->c].end;
        if (end == first) {
            *o = (op){OP_JUMP, .next = o->code == OP_IF_AT ? o->alt : o->next};
            return;
        }
        o->c = end - first - 1;
    }
    o->a = own->cursor;
    o->b = first;
    o->d = own->first_point;
    if (own->big) o->flags |= OP_BIG_CURSOR;
}

/* Turns labels into operations. One that was never placed belongs to an exit that cannot be taken; it leads to the last
 * operation. */
static void resolve_exits(const assembler *a) {
    op *ops = a->out->ops;
    uint32_t count = (uint32_t)arrlenu(ops);
    for (uint32_t i = 0; i < count; i++) {
        op *o = &ops[i];
        if (uses_track(o)) bind_to_track(a, o);
        if (o->code == OP_ROUTINE) o->a = a->out->labels[o->a];
        for (uint32_t k = 0; k < exit_count(o); k++) {
            uint32_t *target = exit_of(o, k), at = *target == NEXT ? i + 1 : a->out->labels[*target];
            *target = at < count ? at : count - 1;
        }
    }
}

static listing make_draft(const assembler *a) {
    builder *out = a->out;
    resolve_exits(a);
    for (size_t i = 0; i < arrlenu(out->entries); i++) out->entries[i]->start = out->labels[out->entries[i]->start];
    listing draft = {out->ops, make_points(a), (uint32_t)arrlenu(out->ops), out->labels[out->tick_entry],
                     out->labels[out->halt_entry]};
    arrfree(out->labels);
    arrfree(out->label_used);
    arrfree(out->spots);
    larch_arena_free(a->scratch);
    return draft;
}

/* ---- Keys and columns ---- */

static void fill_keys(compiler *c) {
    const name_table *variables = &c->root.variables;
    root_key *keys = WORK_ARRAY(root_key, variables->count);
    for (uint32_t i = 0; i < variables->count; i++) {
        const variable *key = variables->entries[i].value;
        keys[i] = (root_key){
            larch_keep_text(c, key->name), key->type, key->value, key->present, key->written, key->own_default};
    }
    uint32_t clash;
    if (larch_fill_slots(c->program, keys, variables->count, &clash)) return;
    if (clash == variables->count) larch_work_out_of_memory();
    const variable *key = variables->entries[clash].value;
    const larch_slot_ *other = larch_probe_(c->program->slots, c->program->slot_mask, larch_key_named(key->name));
    larch_error(c->found, key->at, "bad-name", "the keys '%s' and '%s' have the same hash; rename one", key->name,
                c->program->slot_notes[other - c->program->slots].name);
}

static void fill_columns(compiler *c) {
    const column *all = c->out->columns;
    larch_program *program = c->program;
    column *columns = larch_keep(c, NULL, arrlenu(all) * sizeof *columns);
    for (size_t i = 0; i < arrlenu(all); i++)
        if (!all[i].size) columns[program->column_count++] = all[i];
    program->plane_count = program->column_count;
    for (size_t i = 0; i < arrlenu(all); i++)
        if (all[i].size) columns[program->column_count++] = all[i];
    program->columns = columns;
    program->block_size = (uint32_t)c->out->sizes[LARCH_BLOCK_SPACE_];
    program->scratch_size = (uint32_t)c->out->sizes[LARCH_SCRATCH_SPACE_];
}

void larch_assemble(compiler *c) {
    assembler a = {c, c->out, larch_work_arena()};
    number_spots(&a);
    lay_out_tracks(&a);
    fill_keys(c);
    fill_columns(c);
    listing draft = make_draft(&a);

    larch_program *program = c->program;
    arrfree(c->out->fault_buckets);
    MOVE_ARRAY(c, program->faults, program->fault_count, c->out->faults);
    MOVE_ARRAY(c, program->probes, program->probe_count, c->out->probes);
    MOVE_ARRAY(c, program->sites, program->site_count, c->out->sites);
    MOVE_ARRAY(c, program->constants, program->constant_size, c->out->constants);
    MOVE_ARRAY(c, program->constant_infos, program->constant_count, c->out->constant_infos);
    program->nodes = KEEP_ARRAY(c, c->nodes);
    program->node_count = (uint32_t)arrlenu(c->nodes);
    program->info.node_count = c->node_count;
    program->texts = KEEP_ARRAY(c, c->texts);
    program->text_count = (uint32_t)arrlenu(c->texts);

    link_mode mode = c->cooking ? LINK_GENERAL : c->traced ? LINK_TRACED : LINK_PLAIN;
    if (!larch_link(program, draft, mode, larch_work_allocator())) larch_work_out_of_memory();
    arrfree(c->out->ops);
    larch_finish_program(program);
}
