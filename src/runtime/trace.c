/* The marks of a watched unit's run. */
#include "runtime/machine.h"

enum { MOST_MARKS = 1 << 20 };

static NEVER_INLINE bool make_room(larch_world *world, uint32_t used) {
    tracing *all = world->tracing;
    if (used < MOST_MARKS &&
        larch_reserve(&world->def.allocator, &all->marks, &all->mark_capacity, used + 256, sizeof(mark)))
        return true;
    all->cut = true;
    return false;
}

/* Null if there is no room. */
static mark *add_mark(larch_world *world, uint32_t kind, uint32_t index) {
    tracing *all = world->tracing;
    if (UNLIKELY(all->mark_count == all->mark_capacity) && !make_room(world, all->mark_count)) return NULL;
    mark *added = &all->marks[all->mark_count++];
    added->kind = (uint8_t)kind;
    added->index = index;
    return added;
}

/* ---- During the run ---- */

static void copy_value(const machine *m, const probe *source, mark *target) {
    uint32_t lane = m->call.lane, size = source->type->size;
    target->none = !(*plane_at(m, source->present) >> lane & 1);
    if (source->type->type == LARCH_BOOL)
        target->as.bytes[0] = *plane_at(m, source->value) >> lane & 1;
    else if (size == sizeof(uint32_t))
        memcpy(target->as.bytes, value_at(m, source->value, lane, 4), 4);
    else if (size <= sizeof target->as.bytes)
        memcpy(target->as.bytes, value_at(m, source->value, lane, size), size);
    else
        target->as.far = value_at(m, source->value, lane, size);
}

uint32_t larch_leave_marks(machine *m, uint32_t pc) {
    tracing *all = m->call.world->tracing;
    const tracer *timer = all->timer;
    const op *ops = m->ops, *o = &ops[pc];
    uint32_t count = all->mark_count;
    for (; o->code == OP_MARK; o = &ops[o->next]) {
        if (UNLIKELY(count == all->mark_capacity) && !make_room(m->call.world, count)) continue;
        mark *added = &all->marks[count++];
        added->kind = (uint8_t)o->b;
        added->index = o->a;
        if (o->b == MARK_VALUE) copy_value(m, &m->binding->program->probes[o->a], added);
        if (UNLIKELY(timer) && o->b <= MARK_ENTRY) added->as.ns = timer->clock_ns(timer->context);
    }
    all->mark_count = count;
    return (uint32_t)(o - ops);
}

void larch_halt_traced_point(machine *m, const point *place) {
    halt_kind halt = place->halt - HALT_TRACED;
    if (halt == HALT_ROUTINE) larch_run_routine(m, place->target);
    add_mark(m->call.world, halt == HALT_CALL ? MARK_HALT : MARK_POINT_LEFT, place->runner);
    if (halt == HALT_CALL) halt_call(m, &m->sites[place->target]);
}

void larch_mark_fault(larch_world *world, const pending_fault *fault) {
    tracing *all = world->tracing;
    if (!larch_reserve(&world->def.allocator, &all->faults, &all->fault_capacity, all->fault_count + 1, sizeof *fault))
        all->cut = true;
    else if (add_mark(world, MARK_FAULT, all->fault_count))
        all->faults[all->fault_count++] = *fault;
}

/* ---- Halts ----
 *
 * A cursor also leaves the points of nodes that have finished, and most composites have no points. So which nodes were
 * halted is worked out afterwards, from what was running before, the results, and what is running now. */

void larch_each_resting_node(seat place, void (*visit)(void *context, uint32_t node), void *context) {
    const larch_program *program = place.home->binding->program;
    for (const track *t = program->tracks; t < program->tracks + program->track_count; t++) {
        const void *cursors = column_of(place.home, t->cursor);
        uint32_t at = t->big ? ((const uint32_t *)cursors)[place.lane] : ((const uint8_t *)cursors)[place.lane];
        if (at) visit(context, program->plain.points[t->first_point + at].runner);
    }
}

typedef struct reckoning {
    const node_info *nodes;
    node_progress *progress;
    uint32_t last_listed;
} reckoning;

static node_progress *list_node(reckoning *job, uint32_t node) {
    node_progress *own = &job->progress[node];
    if (own->listed) return own;
    *own = (node_progress){.listed = true, .listed_before = job->last_listed};
    job->last_listed = node;
    return own;
}

/* From the top down, so that the list gives the inner nodes first. */
static void note_running(reckoning *job, uint32_t node) {
    if (job->nodes[node].parent == NO_NODE || job->progress[node].running) return;
    note_running(job, job->nodes[node].parent);
    list_node(job, node)->running = true;
}

static void note_resting(void *context, uint32_t node) {
    const reckoning *job = context;
    for (; node != NO_NODE; node = job->nodes[node].parent) job->progress[node].rests = job->progress[node].listed;
}

/* Returns whether the mark stays. Most nodes never run on, and need no listing. */
static ALWAYS_INLINE bool reckon(reckoning *job, mark *each, bool timed) {
    if (each->kind > MARK_HALT && each->kind < MARK_WAS_RUNNING) return true;
    node_progress *own = &job->progress[each->index];
    if (each->kind <= MARK_ENTRY && each->kind != LARCH_RUNNING && !own->listed && !timed) return true;
    if (each->kind == MARK_WAS_RUNNING) {
        note_running(job, each->index);
        return false;
    }
    list_node(job, each->index);
    if (each->kind == MARK_ENTRY) {
        own->open = true;
        own->entered_ns = each->as.ns;
    } else if (each->kind <= LARCH_SKIPPED) {
        own->open = false;
        own->running = each->kind == LARCH_RUNNING;
        each->as.ns -= own->entered_ns;
    } else {
        if (!own->running || (each->kind == MARK_POINT_LEFT && own->open)) return false;
        each->kind = MARK_HALT;
        own->running = false;
    }
    return true;
}

static void find_halts(machine *m, seat place) {
    larch_world *world = m->call.world;
    tracing *all = world->tracing;
    const larch_program *program = m->binding->program;
    uint32_t kept = m->first_mark;
    if (!larch_reserve(&world->def.allocator, &all->nodes, &all->node_capacity, program->node_count,
                       sizeof *all->nodes)) {
        all->mark_count = kept;
        all->cut = true;
        return;
    }
    reckoning job = {program->nodes, all->nodes, NO_NODE};
    bool timed = all->timer != NULL;
    mark *next = all->marks + kept;
    for (mark *each = next, *end = all->marks + all->mark_count; each < end; each++)
        if (reckon(&job, each, timed)) *next++ = *each;
    all->mark_count = (uint32_t)(next - all->marks);
    larch_each_resting_node(place, note_resting, &job);
    for (uint32_t node = job.last_listed; node != NO_NODE;) {
        node_progress own = all->nodes[node];
        all->nodes[node] = (node_progress){0};
        if (own.running && !own.rests && !all->cut) add_mark(world, MARK_HALT, node);
        node = own.listed_before;
    }
}

/* ---- The run ---- */

static void use_listing(machine *m, bool traced) {
    m->traced = traced;
    m->ops = listing_of(m)->ops;
    m->points = listing_of(m)->points;
}

static void mark_as_running(void *world, uint32_t node) {
    add_mark(world, MARK_WAS_RUNNING, node);
}

void larch_begin_trace(machine *m) {
    larch_world *world = m->call.world;
    seat place = {current_block(m), m->call.lane};
    EACH_TRACER (each, world, extras_of(world, larch_self(&m->call).index).watchers)
        if (each->begins) each->begins(each, place);
    use_listing(m, true);
    if (!world->tracing->marks) make_room(world, 0);
    m->first_mark = world->tracing->mark_count;
    m->first_fault = world->tracing->fault_count;
    larch_each_resting_node(place, mark_as_running, world);
}

void larch_end_trace(machine *m, run_trace run) {
    larch_world *world = m->call.world;
    tracing *all = world->tracing;
    use_listing(m, false);
    run.place = (seat){current_block(m), m->call.lane};
    run.unit = larch_self(&m->call);
    if (all->marks) {
        find_halts(m, run.place);
        run.marks = all->marks + m->first_mark;
        run.mark_count = all->mark_count - m->first_mark;
    }
    run.faults = all->faults;
    run.cut = all->cut;
    EACH_TRACER (each, world, extras_of(world, run.unit.index).watchers)
        if (each->ran) each->ran(each, &run);
    all->mark_count = m->first_mark;
    all->fault_count = m->first_fault;
    all->cut &= all->mark_count > 0;
}
