/* From the builder to the program: numbers the points, threads jumps, and drops what does nothing or is never reached.
 */
#include "compile/builder.h"

/* The points that a spot holds: from `first` up to `end`. */
typedef struct span {
    uint32_t first, end;
} span;

typedef struct assembler {
    compiler *c;
    builder *out;
    bool *halts;   /* by spot: whether halting anything in it has an effect */
    span *spans;   /* by spot */
    track *tracks; /* by the builder's number, the empty ones too */
    uint32_t point_count;
    bool with_marks;   /* which listing is being made */
    uint32_t *forward; /* by operation: the one that does its work */
    uint32_t *placed;  /* by operation: its number in the program + 1, or 0 if it is dropped */
} assembler;

#define KEEP_ARRAY(c, array) larch_keep(c, array, arrlenu(array) * sizeof *(array))

/* ---- Points ---- */

/* A spot is made after its parent and after its elder siblings, so two sweeps number them in pre-order. */
static void number_spots(assembler *a) {
    const spot_info *spots = a->out->spots;
    size_t count = arrlenu(spots);
    uint32_t *sizes = WORK_ARRAY(uint32_t, count);
    a->spans = WORK_ARRAY(span, count);
    a->halts = WORK_ARRAY(bool, count);
    for (size_t i = count; i-- > 0;) {
        a->halts[i] |= spots[i].halt != HALT_NOTHING;
        a->halts[spots[i].parent] |= a->halts[i];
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
    track *used = NULL;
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
        if (!info->in_scratch) arrput(used, a->tracks[i]);
    }
    a->c->program->tracks = KEEP_ARRAY(a->c, used);
    a->c->program->track_count = (uint32_t)arrlenu(used);
}

static uint32_t entry_of(const assembler *a, label entry) {
    return a->placed[a->forward[a->out->labels[entry]]] - 1;
}

static const point *make_points(const assembler *a) {
    halt_kind traced = a->with_marks ? HALT_TRACED : 0;
    const spot_info *spots = a->out->spots;
    point *points = larch_keep(a->c, NULL, a->point_count * sizeof *points);
    uint32_t *holders = WORK_ARRAY(uint32_t, arrlenu(spots)); /* the point that each spot is, or is inside */
    for (size_t i = 0; i < arrlenu(spots); i++) {
        const spot_info *info = &spots[i];
        const track *own = &a->tracks[info->track];
        span range = a->spans[i];
        holders[i] = info->kind == SPOT_POINT ? range.first : holders[info->parent];
        if (info->parent == i && own->point_count)
            points[own->first_point] =
                (point){.last = range.end - 1, .runner = NO_NODE, .node = NO_NODE, .name = "idle"};
        if (info->kind != SPOT_POINT) continue;
        uint32_t target = info->halt == HALT_ROUTINE ? entry_of(a, info->target) : info->target;
        points[own->first_point + range.first] = (point){
            range.end - 1, holders[info->parent], info->halt + traced, target, info->runner, info->node, info->name};
    }
    return points;
}

/* ---- Operations ---- */

static uint32_t exit_count(const op *o) {
    if (o->code == OP_JUMP) return 1;
    bool has_key = o->code == OP_IF_BIT || o->code == OP_IF_INT_IN || o->code == OP_IF_FLOAT_IN;
    return has_key && o->d == ALWAYS_PLANE ? 2 : larch_op_info[o->code].exits;
}

static uint32_t *exit_of(op *o, uint32_t index) {
    return index == 0 ? &o->next : index == 1 ? &o->alt : &o->other;
}

static bool uses_track(const op *o) {
    return o->code != OP_JUMP && larch_op_info[o->code].signature[3] == 't';
}

/* Turns spots into points. A range with no points in it makes the operation a jump. */
static void bind_to_track(const assembler *a, op *o) {
    const track *own = &a->tracks[a->out->spots[o->b].track];
    uint32_t first = a->spans[o->b].first;
    if (o->code == OP_IF_AT || o->code == OP_LEAVE) {
        uint32_t end = a->spans[o->c].end;
        bool idle = (o->flags & OP_ONLY_TO_HALT) && !a->halts[o->b];
        if (end == first || idle) {
            *o = (op){OP_JUMP, .next = o->code == OP_IF_AT ? o->alt : o->next};
            return;
        }
        o->c = end - first - 1;
        o->flags &= (uint8_t)~OP_ONLY_TO_HALT;
    }
    o->a = own->cursor;
    o->b = first;
    o->d = own->first_point;
    if (own->big) o->flags |= OP_BIG_CURSOR;
}

/* Whether the operation that follows a LEAVE would halt the same things, in the same order. */
static bool is_covered(const op *leave, const op *next) {
    if ((leave->flags & OP_FINISHED) || !uses_track(next) || next->a != leave->a) return false;
    if (next->code == OP_REST) return next->b - leave->b > leave->c;
    uint32_t first_halted = next->b + ((next->flags & OP_FINISHED) != 0);
    return next->code == OP_LEAVE && first_halted <= leave->b && next->b + next->c >= leave->b + leave->c;
}

static bool does_nothing(const assembler *a, const op *o) {
    if (o->code == OP_JUMP || (o->code == OP_MARK && !a->with_marks)) return true;
    if (o->code == OP_LEAVE) return is_covered(o, &a->out->ops[o->next]);
    return larch_op_info[o->code].effect == EFFECT_NONE && exit_count(o) == 2 && o->next == o->alt;
}

/* Turns labels into operations. One that was never placed belongs to an exit that cannot be taken; it leads to the last
 * operation. */
static void resolve_exits(const assembler *a) {
    op *ops = a->out->ops;
    uint32_t count = (uint32_t)arrlenu(ops);
    for (uint32_t i = 0; i < count; i++) {
        op *o = &ops[i];
        if (uses_track(o)) bind_to_track(a, o);
        for (uint32_t k = 0; k < exit_count(o); k++) {
            uint32_t *target = exit_of(o, k), at = *target == NEXT ? i + 1 : a->out->labels[*target];
            *target = at < count ? at : count - 1;
        }
    }
}

/* Exits lead forward, so going backward finds each target already threaded. */
static void thread_jumps(const assembler *a) {
    op *ops = a->out->ops;
    uint32_t count = (uint32_t)arrlenu(ops);
    for (uint32_t i = count; i-- > 0;) {
        op *o = &ops[i];
        for (uint32_t k = 0; k < exit_count(o) && o->code != OP_LOOP; k++) *exit_of(o, k) = a->forward[*exit_of(o, k)];
        a->forward[i] = does_nothing(a, o) ? o->next : i;
    }
    for (uint32_t i = 0; i < count; i++)
        if (ops[i].code == OP_LOOP) ops[i].next = a->forward[ops[i].next];
}

static uint32_t number_reachable(assembler *a) {
    op *ops = a->out->ops;
    uint32_t kept = 0;
    memset(a->placed, 0, arrlenu(ops) * sizeof *a->placed);
    for (size_t i = 0; i < arrlenu(a->out->routines); i++)
        a->placed[a->forward[a->out->labels[a->out->routines[i]]]] = 1;
    for (size_t i = 0; i < arrlenu(ops); i++) {
        if (!a->placed[i]) continue;
        if (ops[i].code != OP_FAULT) a->placed[i] = ++kept;
        for (uint32_t k = 0; k < exit_count(&ops[i]); k++)
            if (*exit_of(&ops[i], k) > i) a->placed[*exit_of(&ops[i], k)] = 1;
    }
    for (size_t i = 0; i < arrlenu(ops); i++)
        if (a->placed[i] && ops[i].code == OP_FAULT) a->placed[i] = ++kept;
    return kept;
}

static listing make_listing(assembler *a) {
    thread_jumps(a);
    uint32_t count = number_reachable(a);
    op *ops = larch_keep(a->c, NULL, count * sizeof *ops);
    for (size_t i = 0; i < arrlenu(a->out->ops); i++) {
        if (!a->placed[i]) continue;
        op o = a->out->ops[i];
        /* The exits that it lacks repeat the first, so the wide path can send no lanes there without asking. */
        uint32_t exits = exit_count(&o);
        for (uint32_t k = 0; k < 3; k++)
            *exit_of(&o, k) = k < exits ? a->placed[*exit_of(&o, k)] - 1 : k ? o.next : a->placed[i] - 1;
        if (o.code == OP_ROUTINE) o.a = entry_of(a, o.a);
        if (o.code == OP_MARK && o.b <= LARCH_SKIPPED) a->c->nodes[o.a].outcomes |= 1U << o.b;
        ops[a->placed[i] - 1] = o;
    }
    return (listing){ops, make_points(a), count, entry_of(a, a->out->tick_entry), entry_of(a, a->out->halt_entry)};
}

/* The traced one comes first, because threading takes the marks out of the builder's operations. */
static void fill_listings(assembler *a) {
    larch_program *program = a->c->program;
    entry_point **entries = a->out->entries;
    a->forward = WORK_ARRAY(uint32_t, arrlenu(a->out->ops));
    a->placed = WORK_ARRAY(uint32_t, arrlenu(a->out->ops));
    resolve_exits(a);
    if (a->c->traced) {
        a->with_marks = true;
        program->traced = make_listing(a);
        for (size_t i = 0; i < arrlenu(entries); i++) entries[i]->traced_start = entry_of(a, entries[i]->start);
        a->with_marks = false;
    }
    program->plain = make_listing(a);
    for (size_t i = 0; i < arrlenu(entries); i++) {
        entries[i]->start = entry_of(a, entries[i]->start);
        if (!a->c->traced) entries[i]->traced_start = entries[i]->start;
    }
    if (!a->c->traced) program->traced = program->plain;
    program->point_count = a->point_count;
}

/* ---- Keys and columns ---- */

static void fill_keys(compiler *c) {
    larch_program *program = c->program;
    uint32_t count = c->root.variables.count, size = 1;
    while (size < 4 * count + 1) size *= 2; /* sparse, so that the first probe nearly always hits */
    larch_slot_ *slots = larch_keep(c, NULL, size * sizeof *slots);
    slot_note *notes = larch_keep(c, NULL, size * sizeof *notes);
    larch_key_info *keys = larch_keep(c, NULL, count * sizeof *keys);
    for (uint32_t i = 0; i < count; i++) {
        variable *key = c->root.variables.entries[i].value;
        larch_key id = larch_key_named(key->name);
        size_t at = (size_t)(larch_probe_(slots, size - 1, id) - slots);
        if (slots[at].id)
            larch_error(c->found, key->at, "bad-name", "the keys '%s' and '%s' have the same hash; rename one",
                        key->name, notes[at].name);
        slots[at] = (larch_slot_){id.id, key->value, key->present, key->written, key->type->type, key->type};
        notes[at] = (slot_note){larch_keep_text(c, key->name), key->own_default};
        keys[i] = (larch_key_info){notes[at].name, id, key->type};
    }
    program->slots = slots;
    program->slot_notes = notes;
    program->slot_mask = size - 1;
    program->info.keys = keys;
    program->info.key_count = count;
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
    program->info.bytes_per_unit =
        (program->block_size + LARCH_LANE_COUNT - 1) / LARCH_LANE_COUNT + sizeof(larch_handle_);
}

void larch_assemble(compiler *c) {
    assembler a = {c, c->out};
    number_spots(&a);
    lay_out_tracks(&a);
    fill_listings(&a);
    fill_keys(c);
    fill_columns(c);

    larch_program *program = c->program;
    program->sites = KEEP_ARRAY(c, c->out->sites);
    program->site_count = (uint32_t)arrlenu(c->out->sites);
    program->faults = KEEP_ARRAY(c, c->out->faults);
    program->fault_count = (uint32_t)arrlenu(c->out->faults);
    program->probes = KEEP_ARRAY(c, c->out->probes);
    program->probe_count = (uint32_t)arrlenu(c->out->probes);
    program->nodes = KEEP_ARRAY(c, c->nodes);
    program->node_count = (uint32_t)arrlenu(c->nodes);
    program->info.node_count = c->node_count;
    program->constants = KEEP_ARRAY(c, c->out->constants);
    program->constant_size = (uint32_t)arrlenu(c->out->constants);
    program->texts = KEEP_ARRAY(c, c->texts);
    program->text_count = (uint32_t)arrlenu(c->texts);
    program->constant_infos = KEEP_ARRAY(c, c->out->constant_infos);
    program->constant_count = (uint32_t)arrlenu(c->out->constant_infos);
}
