#include "runtime/link.h"

#include "base/portable.h"

typedef struct linker {
    larch_program *program;
    op *ops;
    const point *points;
    listing draft;
    bool with_marks, general;
    uint32_t *halts_before; /* by point: how many earlier ones have something to do when halted */
    uint32_t *forward;      /* by operation: the one that does its work */
    uint32_t *placed;       /* by operation: its number in the listing + 1, or 0 if it is dropped */
} linker;

/* ---- Threading ---- */

enum { MOST_SKIPPED = 8 }; /* so that linking stays linear */

/* Whether the operation that follows a LEAVE would halt the same things, in the same order. */
static bool is_covered(const op *leave, const op *next) {
    if ((leave->flags & OP_FINISHED) || !uses_track(next) || next->a != leave->a) return false;
    if (next->code == OP_REST) return next->b - leave->b > leave->c;
    uint32_t first_halted = next->b + ((next->flags & OP_FINISHED) != 0);
    return next->code == OP_LEAVE && first_halted <= leave->b && next->b + next->c >= leave->b + leave->c;
}

static bool halts_nothing(const linker *l, const op *leave) {
    const uint32_t *before = &l->halts_before[leave->d + leave->b];
    return before[0] == before[leave->c + 1];
}

static bool does_nothing(const linker *l, const op *o) {
    if (o->code == OP_JUMP || (o->code == OP_MARK && !l->with_marks)) return true;
    if (o->code != OP_LEAVE)
        return larch_op_info[o->code].effect == EFFECT_NONE && exit_count(o) == 2 && o->next == o->alt;
    /* What follows a general LEAVE may yet be dropped. */
    return ((o->flags & OP_ONLY_TO_HALT) && halts_nothing(l, o)) || (!l->general && is_covered(o, &l->ops[o->next]));
}

/* Goes past the tests and LEAVEs at `target` whose outcome follows from the cursor being in a range of points, or not.
 */
static uint32_t skip_known(const linker *l, uint32_t target, const op *known, uint32_t span, bool inside) {
    uint64_t first = known->b, last = first + span;
    for (int skipped = 0; skipped < MOST_SKIPPED; skipped++) {
        const op *o = &l->ops[target];
        if ((o->code != OP_IF_AT && o->code != OP_LEAVE) || o->a != known->a) break;
        uint64_t from = o->b, to = from + o->c;
        bool misses = inside ? to < first || from > last : from >= first && to <= last;
        if (!misses && !(inside && from <= first && to >= last && o->code == OP_IF_AT)) break;
        target = misses && o->code == OP_IF_AT ? o->alt : o->next;
    }
    return target;
}

static void use_what_is_known(const linker *l, op *o) {
    if (o->code == OP_IF_AT) {
        o->next = skip_known(l, o->next, o, o->c, true);
        o->alt = skip_known(l, o->alt, o, o->c, false);
    } else if (o->code == OP_ACTION) {
        o->next = skip_known(l, o->next, o, 0, false);
        o->alt = skip_known(l, o->alt, o, 0, false);
    } else if (o->code == OP_LEAVE && !(o->flags & OP_ONLY_TO_HALT)) {
        o->next = skip_known(l, o->next, o, o->c, false);
    }
}

/* Exits lead forward, so going backward finds each target already threaded. */
static void thread_jumps(const linker *l) {
    for (uint32_t i = l->draft.op_count; i-- > 0;) {
        op *o = &l->ops[i];
        for (uint32_t k = 0, exits = o->code == OP_LOOP ? 0 : exit_count(o); k < exits; k++)
            *exit_of(o, k) = l->forward[*exit_of(o, k)];
        if (!l->with_marks) use_what_is_known(l, o);
        l->forward[i] = does_nothing(l, o) ? o->next : i;
    }
    for (op *o = l->ops; o < l->ops + l->draft.op_count; o++)
        if (o->code == OP_LOOP) o->next = l->forward[o->next];
}

/* ---- Numbering ---- */

static void each_entry(const linker *l, void (*visit)(const linker *l, entry_point *entry)) {
    const signature_table tables[] = {l->program->events, l->program->questions};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (uint32_t row = 0; row < tables[i].count; row++)
            for (uint32_t k = 0; k < tables[i].rows[row].entry_count; k++)
                visit(l, (entry_point *)&tables[i].rows[row].entries[k]);
}

static void reach(const linker *l, uint32_t start) {
    l->placed[l->forward[start]] = 1;
}

static void reach_entry(const linker *l, entry_point *entry) {
    reach(l, entry->start);
}

static void reach_starts(const linker *l) {
    memset(l->placed, 0, l->draft.op_count * sizeof *l->placed);
    reach(l, l->draft.tick_entry);
    reach(l, l->draft.halt_entry);
    each_entry(l, reach_entry);
    for (uint32_t i = 0; i < l->program->point_count; i++)
        if (l->points[i].halt == HALT_ROUTINE) reach(l, l->points[i].target);
    for (const op *o = l->ops; o < l->ops + l->draft.op_count; o++) {
        if (o->code == OP_ROUTINE) reach(l, o->a);
        if (o->code == OP_LOOP && l->program->fuel) reach(l, o->next); /* a cooked one may lead anywhere */
    }
}

/* Faults are kept out of the way, at the end. */
static uint32_t number_reachable(const linker *l) {
    uint32_t kept = 0;
    reach_starts(l);
    for (uint32_t i = 0; i < l->draft.op_count; i++) {
        op *o = &l->ops[i];
        if (!l->placed[i]) continue;
        if (o->code != OP_FAULT || l->general) l->placed[i] = ++kept;
        for (uint32_t k = 0, exits = exit_count(o); k < exits; k++)
            if (*exit_of(o, k) > i) l->placed[*exit_of(o, k)] = 1;
    }
    for (uint32_t i = 0; i < l->draft.op_count && !l->general; i++)
        if (l->placed[i] && l->ops[i].code == OP_FAULT) l->placed[i] = ++kept;
    return kept;
}

static uint32_t start_of(const linker *l, uint32_t start) {
    return l->placed[l->forward[start]] - 1;
}

/* ---- The listings ---- */

static bool settles(const op *o) {
    const op_info *info = &larch_op_info[o->code];
    bool in_scratch =
        operand_space(o->a) == LARCH_SCRATCH_SPACE_ && (info->signature[3] != 'B' || o->d == ALWAYS_PLANE);
    return info->effect == EFFECT_NONE || (info->effect == EFFECT_WRITES_A && in_scratch);
}

static void place_op(const linker *l, uint32_t index, op *ops) {
    op o = l->ops[index];
    /* The exits that it lacks repeat the first, so the wide path can send no lanes there without asking. */
    uint32_t exits = exit_count(&o);
    for (uint32_t k = 0; k < 3; k++)
        *exit_of(&o, k) = k < exits ? l->placed[*exit_of(&o, k)] - 1 : k ? o.next : l->placed[index] - 1;
    if (settles(&o)) o.flags |= OP_SETTLES;
    if (o.code == OP_ROUTINE) o.a = start_of(l, o.a);
    if (o.code == OP_MARK && o.b <= LARCH_SKIPPED) ((node_info *)l->program->nodes)[o.a].outcomes |= 1U << o.b;
    ops[l->placed[index] - 1] = o;
}

static bool make_listing(const linker *l, listing *made) {
    thread_jumps(l);
    uint32_t count = number_reachable(l), point_count = l->program->point_count;
    op *ops = larch_arena_allocate(&l->program->memory, count * sizeof *ops);
    point *points = larch_arena_copy(&l->program->memory, l->points, point_count * sizeof *points);
    if (!ops || !points) return false;
    for (uint32_t i = 0; i < l->draft.op_count; i++)
        if (l->placed[i]) place_op(l, i, ops);
    for (point *each = points; each < points + point_count; each++) {
        if (each->halt == HALT_ROUTINE) each->target = start_of(l, each->target);
        if (l->with_marks && !l->general && each->runner != NO_NODE) each->halt += HALT_TRACED;
    }
    *made = (listing){ops, points, count, start_of(l, l->draft.tick_entry), start_of(l, l->draft.halt_entry)};
    return true;
}

static void move_traced_start(const linker *l, entry_point *entry) {
    entry->traced_start = start_of(l, entry->start);
}

static void move_start(const linker *l, entry_point *entry) {
    entry->start = start_of(l, entry->start);
}

/* The traced one comes first, because threading takes the marks out of the draft. */
static bool make_listings(linker *l, link_mode mode) {
    larch_program *program = l->program;
    for (uint32_t i = 0; i < program->point_count; i++)
        l->halts_before[i + 1] = l->halts_before[i] + (l->points[i].halt != HALT_NOTHING);
    if (!make_listing(l, &program->traced)) return false;
    each_entry(l, move_traced_start);
    program->plain = program->traced;
    l->with_marks = false;
    if (mode == LINK_TRACED && !make_listing(l, &program->plain)) return false;
    each_entry(l, move_start);
    return true;
}

bool larch_link(larch_program *program, listing draft, link_mode mode, const larch_allocator *scratch) {
    size_t size = (2 * (size_t)draft.op_count + program->point_count + 1) * sizeof(uint32_t);
    uint32_t *numbers = larch_allocate(scratch, size);
    if (!numbers) return false;
    linker l = {program,
                (op *)draft.ops,
                draft.points,
                draft,
                .with_marks = mode != LINK_PLAIN,
                .general = mode == LINK_GENERAL,
                .forward = numbers,
                .placed = numbers + draft.op_count,
                .halts_before = numbers + 2 * (size_t)draft.op_count};
    bool linked = make_listings(&l, mode);
    larch_release(scratch, numbers, size);
    return linked;
}

/* ---- Keys and the rest ---- */

bool larch_fill_slots(larch_program *program, const root_key *keys, uint32_t count, uint32_t *clash) {
    size_t size = 1;
    while (size < 4 * (size_t)count + 1) size *= 2; /* sparse, so that the first probe nearly always hits */
    larch_slot_ *slots = larch_arena_allocate(&program->memory, size * sizeof *slots);
    slot_note *notes = larch_arena_allocate(&program->memory, size * sizeof *notes);
    larch_key_info *infos = larch_arena_allocate(&program->memory, count * sizeof *infos);
    *clash = count;
    if (!slots || !notes || !infos) return false;
    program->slots = slots;
    program->slot_notes = notes;
    program->slot_mask = size - 1;
    program->info.keys = infos;
    program->info.key_count = count;
    for (uint32_t i = 0; i < count; i++) {
        const root_key *key = &keys[i];
        larch_key id = larch_key_named(key->name);
        size_t at = (size_t)(larch_probe_(slots, size - 1, id) - slots);
        if (slots[at].id) {
            *clash = i;
            return false;
        }
        slots[at] = (larch_slot_){id.id, key->value, key->present, key->written, key->type->type, key->type};
        notes[at] = (slot_note){key->name, key->own_default};
        infos[i] = (larch_key_info){key->name, id, key->type};
    }
    return true;
}

static const entry_point *lifecycle_entry(const larch_program *program, const char *name) {
    const signature *found = larch_find_signature(program->events, larch_key_named(name));
    return found && found->entry_count ? found->entries : NULL;
}

void larch_finish_program(larch_program *program) {
    program->base = program;
    program->on_add = lifecycle_entry(program, "add");
    program->on_remove = lifecycle_entry(program, "remove");
    program->info.bytes_per_unit =
        (program->block_size + LARCH_LANE_COUNT - 1) / LARCH_LANE_COUNT + (uint32_t)sizeof(larch_handle_);
}

void larch_extend_program(larch_program *variant, const larch_program *parent) {
    variant->base = parent->base;
    variant->parent = parent;
    variant->info = parent->info;
    variant->slots = parent->slots;
    variant->slot_mask = parent->slot_mask;
    variant->every_frames = parent->every_frames;
    variant->every_ms = parent->every_ms;
    variant->start_after_ms = parent->start_after_ms;
}
