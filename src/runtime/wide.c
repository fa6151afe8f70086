/* The wide path: each operation takes the mask of the lanes that reached it. Exits lead forward, so running the lowest
 * operation that has lanes waiting gathers as many as there will be. */
#include "runtime/machine.h"

/* Where lanes wait. A copy of the machine's pointers, so that they stay in registers across the game's callbacks. */
typedef struct agenda {
    larch_lanes *reach;
    bool *stretches;
} agenda;

static ALWAYS_INLINE void send(agenda plan, uint32_t target, larch_lanes lanes) {
    plan.reach[target] |= lanes;
    plan.stretches[target / STRETCH] = true;
}

static ALWAYS_INLINE void branch(agenda plan, const op *o, larch_lanes lanes, larch_lanes holds) {
    uint32_t next = o->next, alt = o->alt;
    send(plan, next, lanes & holds);
    send(plan, alt, lanes & ~holds);
}

static ALWAYS_INLINE void test_key(const machine *m, agenda plan, const op *o, larch_lanes lanes, larch_lanes holds) {
    larch_lanes none = lanes & ~*block_plane(m, o->d);
    if (UNLIKELY(none)) {
        send(plan, o->other, none);
        lanes &= ~none;
    }
    branch(plan, o, lanes, holds);
}

/* ---- Cursors ---- */

static NEVER_INLINE larch_lanes ints_in(const void *ints, uint32_t first, uint32_t span) {
    const uint32_t *values = ints;
    larch_lanes holds;
    LANES_WHERE(holds, values[lane] - first <= span);
    return holds;
}

static ALWAYS_INLINE larch_lanes cursors_in(const machine *m, const op *o, uint32_t first, uint32_t span) {
    const uint8_t *cursors = larch_operand_(&m->call, o->a);
    if (UNLIKELY(o->flags & OP_BIG_CURSOR)) return ints_in(cursors, first, span);
    return bytes_within(cursors, first, span);
}

/* Each of those cursors that is at the point b goes to `from_b`, and each that is not goes to b. */
static ALWAYS_INLINE void toggle_cursors(const machine *m, const op *o, larch_lanes lanes, uint32_t from_b) {
    if (UNLIKELY(o->flags & OP_BIG_CURSOR)) {
        LARCH_EACH_LANE (lane, lanes) write_cursor(m, o, lane, read_cursor(m, o, lane) == o->b ? from_b : o->b);
        return;
    }
    toggle_bytes(larch_operand_(&m->call, o->a), lanes, o->b, from_b);
}

static ALWAYS_INLINE void become(machine *m, larch_lanes lane) {
    m->call.lane = (uint32_t)lane;
    m->call.lanes = lane_bit(lane);
}

static ALWAYS_INLINE void leave(machine *m, const op *o, larch_lanes lanes) {
    LARCH_EACH_LANE (lane, lanes) {
        become(m, lane);
        leave_points(m, o, read_cursor(m, o, lane));
    }
}

/* For lanes that are about to rest at the point b, and are not there already. */
static ALWAYS_INLINE void halt_others(machine *m, const op *o, larch_lanes lanes) {
    LARCH_EACH_LANE (lane, lanes & ~cursors_in(m, o, 0, 0)) {
        become(m, lane);
        halt_elsewhere(m, o, read_cursor(m, o, lane));
    }
}

static NEVER_INLINE void rest(machine *m, const op *o, larch_lanes lanes) {
    lanes &= ~cursors_in(m, o, o->b, 0);
    halt_others(m, o, lanes);
    toggle_cursors(m, o, lanes, 0);
}

/* ---- Leaves ---- */

static NEVER_INLINE void wrong_statuses(machine *m, const call_site *site, larch_lanes lanes) {
    LARCH_EACH_LANE (lane, lanes) {
        become(m, lane);
        larch_wrong_status(m, site);
    }
}

static ALWAYS_INLINE larch_results call_leaf(machine *m, const call_site *site, larch_lanes lanes) {
    larch_call *call = &m->call;
    larch_results results = {0, 0};
    if (site->tick_batch) {
        call->lanes = lanes;
        call->lane = larch_lowest_lane(lanes);
        results = site->tick_batch(call);
    } else {
        larch_status (*tick)(larch_call *) = site->tick;
        LARCH_EACH_LANE (lane, lanes) {
            become(m, lane);
            unsigned status = tick(call);
            if (UNLIKELY(status > LARCH_SKIPPED)) status = LARCH_SKIPPED;
            results.success |= (larch_lanes)(status & 1) << lane;
            results.running |= (larch_lanes)(status >> 1) << lane;
        }
    }
    larch_lanes both = results.success & results.running & lanes;
    if (UNLIKELY(both)) wrong_statuses(m, site, both);
    return (larch_results){results.success & lanes & ~both, results.running & lanes & ~both};
}

/* A small state is cleared at once in every lane where the leaf is not running. */
static ALWAYS_INLINE void clear_states(machine *m, const op *o, const call_site *site, larch_lanes finished) {
    size_t size = site->head.state_size;
    uint8_t *restrict state = larch_operand_(&m->call, site->head.state), b = (uint8_t)o->b;
    const uint8_t *restrict cursors = larch_operand_(&m->call, o->a);
    bool by_byte = !(o->flags & OP_BIG_CURSOR);
    if (size == 1 && by_byte) {
        keep_bytes_marked(state, cursors, b);
    } else if (size == 4 && by_byte) {
        uint32_t words[LARCH_LANE_COUNT];
        memcpy(words, state, sizeof words);
        for (int lane = 0; lane < LARCH_LANE_COUNT; lane++) words[lane] &= (uint32_t) - (cursors[lane] == b);
        memcpy(state, words, sizeof words);
    } else if (size) {
        LARCH_EACH_LANE (lane, finished) memset(state + lane * size, 0, size);
    }
}

static ALWAYS_INLINE void call_action(machine *m, agenda plan, const op *o, larch_lanes lanes) {
    const call_site *site = &m->sites[o->c];
    larch_lanes starting = lanes & ~cursors_in(m, o, o->b, 0);
    m->call.site_ = &site->head;
    m->call.starting = starting;
    larch_results results = call_leaf(m, site, lanes);
    larch_lanes finished = lanes & ~results.running;
    branch(plan, o, finished, results.success);
    if (results.running || starting != lanes) { /* never, for an instant action */
        send(plan, o->other, results.running);
        halt_others(m, o, starting & results.running);
        toggle_cursors(m, o, starting ^ finished, m->points[o->d + o->b].holder);
    }
    clear_states(m, o, site, finished);
}

static ALWAYS_INLINE larch_lanes call_condition(machine *m, const op *o, larch_lanes lanes) {
    const call_site *site = &m->sites[o->c];
    m->call.site_ = &site->head;
    m->call.starting = lanes;
    larch_results results = call_leaf(m, site, lanes);
    if (UNLIKELY(results.running)) wrong_statuses(m, site, results.running);
    return results.success;
}

/* ---- Values ---- */

static ALWAYS_INLINE larch_lanes floats_in(const float *values, float low, float high) {
    larch_lanes holds = ~(larch_lanes)0;
    if (low != -INFINITY) holds = floats_at_least(values, low);
    if (low == -INFINITY || high != INFINITY) holds &= floats_at_most(values, high);
    return holds;
}

static NEVER_INLINE larch_lanes deadlines_due(const machine *m, const op *o) {
    larch_time now = m->call.world->now;
    const larch_time *deadlines = (const void *)larch_operand_(&m->call, o->a);
    if (is_constant_operand(o->a)) return *deadlines <= now ? ~(larch_lanes)0 : 0;
    larch_lanes holds;
    /* By the sign of a difference, as SSE2 cannot compare 64 bits. The clock is never negative, so only a deadline
     * that is could make it overflow. */
    LANES_WHERE(holds, (int)((~((uint64_t)now - (uint64_t)deadlines[lane]) | (uint64_t)deadlines[lane]) >> 63));
    return holds;
}

static NEVER_INLINE void count_up(uint32_t *counts, larch_lanes lanes) {
    STORE_LANES(counts, lanes, counts[lane] + (counts[lane] < INT32_MAX));
}

static NEVER_INLINE void move(const machine *m, const op *o, larch_lanes lanes) {
    unsigned char *target = larch_operand_(&m->call, o->a);
    const unsigned char *source = larch_operand_(&m->call, o->b);
    size_t size = o->size, stride = is_constant_operand(o->b) ? 0 : size;
    if (size == 4) {
        uint32_t words[LARCH_LANE_COUNT], values[LARCH_LANE_COUNT]; /* copies, because these may be floats */
        memcpy(words, target, sizeof words);
        if (stride)
            memcpy(values, source, sizeof values);
        else
            for (int lane = 0; lane < LARCH_LANE_COUNT; lane++) memcpy(&values[lane], source, 4);
        STORE_LANES(words, lanes, values[lane]);
        memcpy(target, words, sizeof words);
    } else if (size == 8) {
        LARCH_EACH_LANE (lane, lanes) memmove(target + lane * 8, source + lane * stride, 8);
    } else {
        LARCH_EACH_LANE (lane, lanes) memmove(target + lane * size, source + lane * stride, size);
    }
    *block_plane(m, o->d) |= lanes;
}

/* Declares `name` as the operand's 64 values; a constant is repeated into a local array. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `name` is being declared */
#define COLUMN(type, name, operand)                                                          \
    type name##_repeated[LARCH_LANE_COUNT];                                                  \
    const type *restrict name = (const type *)(void *)larch_operand_(&m->call, operand);     \
    if (is_constant_operand(operand)) {                                                      \
        for (int lane = 0; lane < LARCH_LANE_COUNT; lane++) name##_repeated[lane] = *(name); \
        (name) = name##_repeated;                                                            \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

#define COMPARE_FUNCTION(name, type, test)                                          \
    static ALWAYS_INLINE int holds_##name(type x, type y) {                         \
        return test;                                                                \
    }                                                                               \
    static NEVER_INLINE larch_lanes compare_##name(const machine *m, const op *o) { \
        COLUMN(type, xs, o->a)                                                      \
        COLUMN(type, ys, o->b)                                                      \
        larch_lanes holds;                                                          \
        LANES_WHERE(holds, holds_##name(xs[lane], ys[lane]));                       \
        return holds;                                                               \
    }

#define FORMULA_FUNCTION(name, type, x_type, y_type, formula)                                            \
    static ALWAYS_INLINE void apply_##name(type results[restrict], const x_type *xs, const y_type *ys) { \
        for (int lane = 0; lane < LARCH_LANE_COUNT; lane++) {                                            \
            x_type x = xs[lane];                                                                         \
            y_type y = ys[lane];                                                                         \
            (void)y;                                                                                     \
            results[lane] = formula;                                                                     \
        }                                                                                                \
    }                                                                                                    \
    static NEVER_INLINE void compute_##name(const machine *m, const op *o) {                             \
        COLUMN(x_type, xs, o->b)                                                                         \
        COLUMN(y_type, ys, o->c)                                                                         \
        apply_##name((void *)larch_operand_(&m->call, o->a), xs, ys);                                    \
    }

COMPARE_OPS(COMPARE_FUNCTION)
FORMULA_OPS(FORMULA_FUNCTION)

static NEVER_INLINE larch_lanes each_lane(machine *m, const op *o, larch_lanes lanes, lane_op *function) {
    larch_lanes holds = 0;
    LARCH_EACH_LANE (lane, lanes) {
        become(m, lane);
        holds |= (larch_lanes)function(m, o) << lane;
    }
    return holds;
}

static NEVER_INLINE void note_faults(machine *m, const op *o, larch_lanes lanes) {
    LARCH_EACH_LANE (lane, lanes) {
        become(m, lane);
        larch_note_fault(m, o->a, NULL);
    }
}

/* ---- The loop ---- */

#define COMPARE_CASE(name, ...)                       \
    case OP_##name: {                                 \
        branch(plan, o, lanes, compare_##name(m, o)); \
        return false;                                 \
    }

#define FORMULA_CASE(name, ...) \
    case OP_##name: {           \
        compute_##name(m, o);   \
        break;                  \
    }

#define LANE_CASE(name, function, ...)                                       \
    case OP_##name: {                                                        \
        branch(plan, o, lanes, each_lane(m, o, lanes, larch_op_##function)); \
        return false;                                                        \
    }

/* Returns whether lanes went back. */
static ALWAYS_INLINE bool execute(machine *m, agenda plan, const op *o, larch_lanes lanes) {
    switch ((op_code)o->code) {
    case OP_DONE: return false;
    case OP_FAULT:
        note_faults(m, o, lanes);
        send(plan, o->next, lanes);
        return true;
    case OP_LOOP: send(plan, o->next, may_go_round(m) ? lanes : 0); return true;
    case OP_IF_AT: branch(plan, o, lanes, cursors_in(m, o, o->b, o->c)); return false;
    case OP_LEAVE: leave(m, o, lanes & cursors_in(m, o, o->b, o->c)); break;
    case OP_REST: rest(m, o, lanes); break;
    case OP_ACTION: call_action(m, plan, o, lanes); return false;
    case OP_CONDITION: branch(plan, o, lanes, call_condition(m, o, lanes)); return false;
    case OP_IF_BIT: test_key(m, plan, o, lanes, *plane_at(m, o->a)); return false;
    case OP_IF_INT_IN: test_key(m, plan, o, lanes, ints_in(plane_at(m, o->a), o->b, o->c)); return false;
    case OP_IF_FLOAT_IN:
        test_key(m, plan, o, lanes, floats_in((float *)plane_at(m, o->a), float_argument(o->b), float_argument(o->c)));
        return false;
    case OP_IF_DUE: branch(plan, o, lanes, deadlines_due(m, o)); return false;
    case OP_SET_BIT:
        *plane_at(m, o->a) = o->b ? *plane_at(m, o->a) | lanes : *plane_at(m, o->a) & ~lanes;
        *block_plane(m, o->d) |= lanes;
        break;
    case OP_COUNT_UP: count_up((uint32_t *)plane_at(m, o->a), lanes); break;
    case OP_MOVE:
        move(m, o, lanes);
        break;
        COMPARE_OPS(COMPARE_CASE)
        FORMULA_OPS(FORMULA_CASE)
        LANE_OPS(LANE_CASE)
    default: UNREACHABLE(); /* marks are only for the single path */
    }
    send(plan, o->next, lanes);
    return false;
}

/* Lanes that have nothing to halt can pass a LEAVE. */
static ALWAYS_INLINE void stop(const machine *m, agenda plan, uint32_t pc, larch_lanes lanes, uint32_t *stops) {
    const op *o = &m->ops[pc];
    if (o->code == OP_LEAVE) {
        larch_lanes halting = lanes & cursors_in(m, o, o->b, o->c);
        send(plan, o->next, lanes & ~halting);
        lanes = halting;
    }
    LARCH_EACH_LANE (lane, lanes) stops[lane] = pc;
}

/* With `stops`, lanes go no further than the operations that settle. */
static ALWAYS_INLINE void sweep(machine *m, uint32_t start, larch_lanes all, uint32_t *stops) {
    agenda plan = {m->reach, m->stretches};
    send(plan, start, all);
    for (size_t stretch = start / STRETCH; stretch < m->stretch_count;) {
        if (!plan.stretches[stretch++]) continue;
        const op *o = &m->ops[(stretch - 1) * STRETCH];
        larch_lanes *waiting = &plan.reach[(stretch - 1) * STRETCH], *end = waiting + STRETCH;
        for (; waiting < end; waiting++) {
            larch_lanes lanes = *waiting;
            if (!lanes) continue;
            *waiting = 0;
            const op *reached = o + (waiting + STRETCH - end);
            if (stops && !(reached->flags & OP_SETTLES)) {
                stop(m, plan, (uint32_t)(waiting - plan.reach), lanes, stops);
            } else if (execute(m, plan, reached, lanes)) {
                stretch = (reached->next < stretch * STRETCH ? reached->next : (stretch - 1) * STRETCH) / STRETCH;
                break;
            }
        }
        if (waiting == end) plan.stretches[stretch - 1] = false;
    }
}

void larch_run_wide(machine *m, uint32_t start, larch_lanes lanes) {
    sweep(m, start, lanes, NULL);
}

void larch_settle_wide(machine *m, uint32_t start, larch_lanes lanes, uint32_t stops[LARCH_LANE_COUNT]) {
    if (stops) sweep(m, start, lanes, stops);
}
