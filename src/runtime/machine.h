/* What runs a program: its registers, and the parts that the two interpreters share. */
#ifndef LARCH_RUNTIME_MACHINE_H
#define LARCH_RUNTIME_MACHINE_H

#include "base/hash.h"
#include "runtime/trace.h"

enum { STRETCH = 16 };

struct machine {
    larch_call call; /* first, so that a callback's argument leads back here */
    const op *ops;
    const point *points;
    const call_site *sites;
    binding *binding;
    worker *worker;
    machine *next; /* in the binding */
    bool busy;
    bool traced;                      /* it is on the traced listing */
    uint32_t first_mark, first_fault; /* of this run, while it is */
    bool ticking;                     /* the main tree, which must not allocate */
    bool isolated;                    /* it is ticking a program that promises to be */
    const machine *outer;             /* what the worker was running before */
    uint64_t turn;                    /* with the lane, ranks what the current unit leaves for the end of the step */
    larch_lanes *reach;               /* by operation: the lanes that wait there on the wide path */
    bool *stretches;                  /* by run of STRETCH operations: whether any lanes may wait there */
    uint32_t stretch_count;
    uint32_t depth;  /* of routines */
    uint64_t burnt;  /* of a cooked program's fuel */
    uint32_t *steps; /* by lane: rounds of loops in this tick */
    size_t size;
};

static inline void place_space(machine *m, uint32_t space, const void *start) {
    m->call.spaces_[space] = (uintptr_t)start - make_operand(space, 0);
}

/* Runs `call.lane` from that operation to a DONE. */
larch_status larch_run_single(machine *m, uint32_t start);

/* The same from inside a run. */
larch_status larch_run_routine(machine *m, uint32_t start);

/* Before a jump back. Verifying a cooked program cannot show that it ends, so one that goes round more often than any
 * tree could is stopped, with a fault. */
bool larch_has_fuel(machine *m);

static inline bool may_go_round(machine *m) {
    return !UNLIKELY(m->binding->program->fuel) || larch_has_fuel(m);
}

/* Runs those of the lanes that are still due in turn. One that was written to since `touched` was cleared starts from
 * the top; any other from its own start, if it is `unfinished`. Returns how many had their turn. */
uint32_t larch_run_in_order(machine *m, larch_lanes lanes, larch_lanes unfinished,
                            const uint32_t starts[LARCH_LANE_COUNT]);

/* Sets a worker's machine up for some units of a block. Null, with a fault, when out of memory. */
static ALWAYS_INLINE machine *take_machine(larch_world *world, worker *w, uint64_t turn, block *home,
                                           larch_lanes lanes) {
    machine *m = w == &world->main ? home->binding->machines : home->binding->by_worker[w - world->workers];
    if (UNLIKELY(m->busy) && !(m = larch_idle_machine(world, home->binding, w))) {
        larch_out_of_memory(world, unit_in(world, home, larch_lowest_lane(lanes)));
        return NULL;
    }
    place_space(m, LARCH_BLOCK_SPACE_, home);
    m->call.lanes = lanes;
    m->call.lane = larch_lowest_lane(lanes);
    m->turn = turn;
    m->burnt = 0;
    m->busy = true;
    m->isolated = m->ticking = false;
    m->outer = w->running;
    w->running = m;
    if (m->steps)
        LARCH_EACH_LANE (lane, lanes) m->steps[lane] = 0;
    return m;
}

static inline void release_machine(machine *m) {
    m->worker->running = m->outer;
    m->busy = false;
}

/* The same on the main thread for one unit, outside its block's turn. */
static ALWAYS_INLINE machine *larch_begin_run(larch_world *world, seat place) {
    place.home->head.touched |= lane_bit(place.lane);
    machine *m = take_machine(world, &world->main, ++world->turns, place.home, lane_bit(place.lane));
    if (m) enter_world(world);
    return m;
}

static inline void larch_end_run(machine *m) {
    release_machine(m);
    m->call.world->depth--;
}

/* Around a run that goes through the traced listing if the machine's current unit is watched. */
static inline void begin_trace_if_watched(machine *m, seat place) {
    if (is_watched(m->call.world, place)) larch_begin_trace(m);
}

static inline void end_any_trace(machine *m, run_cause cause, const char *name, larch_status result) {
    if (UNLIKELY(m->traced)) larch_end_trace(m, (run_trace){.cause = cause, .name = name, .result = result});
}

static inline const listing *listing_of(const machine *m) {
    return m->traced ? &m->binding->program->traced : &m->binding->program->plain;
}

static inline larch_status run_entry(machine *m, const entry_point *entry) {
    return larch_run_single(m, m->traced ? entry->traced_start : entry->start);
}

typedef bool lane_op(machine *m, const op *o);
#define DECLARE_LANE_OP_(name, function, ...) lane_op larch_op_##function;
LANE_OPS(DECLARE_LANE_OP_)

static inline block *current_block(const machine *m) {
    return (block *)(void *)larch_operand_(&m->call, 0);
}

static inline larch_lanes *plane_at(const machine *m, uint32_t operand) {
    return larch_plane_(larch_operand_(&m->call, operand), 0);
}

/* Of the planes that are always in the block. */
static inline larch_lanes *block_plane(const machine *m, uint32_t offset) {
    return larch_plane_(current_block(m), offset);
}

static inline void *value_at(const machine *m, uint32_t operand, size_t lane, size_t size) {
    return larch_operand_(&m->call, operand) + (is_constant_operand(operand) ? 0 : lane * size);
}

#define VALUE(type, operand, lane) (*(type *)value_at(m, operand, lane, sizeof(type)))

static inline float float_argument(uint32_t bits) {
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* What SET_TIMER stores. */
static inline larch_time timer_from(const machine *m, const op *o) {
    return later_by(m->call.world->now, (larch_time)((uint64_t)o->c << 32 | o->b));
}

static inline uint32_t read_cursor(const machine *m, const op *o, size_t lane) {
    const unsigned char *cursors = larch_operand_(&m->call, o->a);
    return UNLIKELY(o->flags & OP_BIG_CURSOR) ? ((const uint32_t *)(const void *)cursors)[lane] : cursors[lane];
}

static inline void write_cursor(const machine *m, const op *o, size_t lane, uint32_t at) {
    unsigned char *cursors = larch_operand_(&m->call, o->a);
    if (UNLIKELY(o->flags & OP_BIG_CURSOR))
        ((uint32_t *)(void *)cursors)[lane] = at;
    else
        cursors[lane] = (unsigned char)at;
}

/* A node's state is zero while it is not running. Clearing it at the end, where the code has branched anyway, costs
 * less than testing for a start. */
static inline void clear_state(machine *m, const call_site *site) {
    size_t size = site->head.state_size;
    if (!size) return;
    unsigned char *state = larch_operand_(&m->call, site->head.state) + m->call.lane * size;
    if (size == 1)
        *state = 0;
    else if (size == 4)
        memset(state, 0, 4);
    else
        memset(state, 0, size);
}

static inline void halt_call(machine *m, const call_site *site) {
    m->call.site_ = &site->head;
    m->call.starting = 0;
    if (site->halt) site->halt(&m->call);
    clear_state(m, site);
}

void larch_halt_traced_point(machine *m, const point *place);

static inline void halt_point(machine *m, const point *place) {
    if (place->halt == HALT_CALL)
        halt_call(m, &m->sites[place->target]);
    else if (place->halt == HALT_ROUTINE)
        larch_run_routine(m, place->target);
    else if (UNLIKELY(place->halt != HALT_NOTHING))
        larch_halt_traced_point(m, place);
}

/* LEAVE for the current unit, whose cursor is `at` and in the range. */
static inline void leave_points(machine *m, const op *o, uint32_t at) {
    const point *points = m->points + o->d;
    uint32_t first_halted = o->b + ((o->flags & OP_FINISHED) != 0);
    do {
        if (at >= first_halted) halt_point(m, &points[at]);
        at = points[at].holder;
    } while (at >= o->b);
    write_cursor(m, o, m->call.lane, at);
}

/* The halts of REST for the current unit, whose cursor is `at`. Point 0 has every other point inside it. */
static inline void halt_elsewhere(machine *m, const op *o, uint32_t at) {
    const point *points = m->points + o->d;
    for (; o->b - at > points[at].last - at; at = points[at].holder) halt_point(m, &points[at]);
}

/* Does the MARK at `pc` and any that follow it, and returns where to go on. */
uint32_t larch_leave_marks(machine *m, uint32_t pc);

/* Notes that a leaf gave a status that it may not. */
void larch_wrong_status(machine *m, const call_site *site);

/* SplitMix64. */
static inline uint32_t next_random(const machine *m) {
    return (uint32_t)(hash_mix(current_block(m)->random[m->call.lane] += HASH_GOLDEN) >> 32);
}

#endif
