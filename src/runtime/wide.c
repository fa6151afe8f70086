/* The wide path: each operation takes the mask of the lanes that reached it. Exits lead forward, so running the lowest
 * operation that has lanes waiting gathers as many as there will be. */
#include "runtime/machine.h"

/* The lanes that take each exit. */
typedef struct split {
    larch_lanes next, alt, other;
} split;

static ALWAYS_INLINE split two_ways(larch_lanes lanes, larch_lanes holds) {
    return (split){lanes & holds, lanes & ~holds, 0};
}

static ALWAYS_INLINE split test_key(const machine *m, const op *o, larch_lanes lanes, larch_lanes holds) {
    larch_lanes present = *block_plane(m, o->d);
    return (split){lanes & present & holds, lanes & present & ~holds, lanes & ~present};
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
    larch_lanes holds;
    LANES_WHERE(holds, (uint8_t)(cursors[lane] - (uint8_t)first) <= (uint8_t)span);
    return holds;
}

/* Copies one value, or with a `source_stride` a column, into those lanes. */
static ALWAYS_INLINE void store(void *target, larch_lanes lanes, const void *source, size_t source_stride,
                                size_t size) {
    if (size == 1 && !source_stride) {
        uint8_t *bytes = target, value = *(const uint8_t *)source;
        STORE_LANES(uint8_t, bytes, lanes, value);
    } else if (size == 4) {
        uint32_t words[LARCH_LANE_COUNT], values[LARCH_LANE_COUNT]; /* copies, because the column may be of floats */
        memcpy(words, target, sizeof words);
        if (source_stride)
            memcpy(values, source, sizeof values);
        else
            for (int lane = 0; lane < LARCH_LANE_COUNT; lane++) memcpy(&values[lane], source, 4);
        STORE_LANES(uint32_t, words, lanes, values[lane]);
        memcpy(target, words, sizeof words);
    } else if (size == 8) {
        LARCH_EACH_LANE (lane, lanes) memcpy((char *)target + lane * 8, (const char *)source + lane * source_stride, 8);
    } else {
        LARCH_EACH_LANE (lane, lanes)
            memcpy((char *)target + lane * size, (const char *)source + lane * source_stride, size);
    }
}

static ALWAYS_INLINE void write_cursors(const machine *m, const op *o, larch_lanes lanes, uint32_t at) {
    uint8_t small = (uint8_t)at;
    if (UNLIKELY(o->flags & OP_BIG_CURSOR))
        LARCH_EACH_LANE (lane, lanes) write_cursor(m, o, lane, at);
    else
        store(larch_operand_(&m->call, o->a), lanes, &small, 0, 1);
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

/* For lanes that are not at the point already. */
static ALWAYS_INLINE void rest(machine *m, const op *o, larch_lanes lanes) {
    LARCH_EACH_LANE (lane, lanes & ~cursors_in(m, o, 0, 0)) {
        become(m, lane);
        halt_elsewhere(m, o, read_cursor(m, o, lane));
    }
    write_cursors(m, o, lanes, o->b);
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
        call->lane = larch_lowest_lane_(lanes);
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

static ALWAYS_INLINE split call_action(machine *m, const op *o, larch_lanes lanes) {
    static const uint32_t zero = 0;
    const call_site *site = &m->sites[o->c];
    larch_lanes starting = lanes & ~cursors_in(m, o, o->b, 0);
    m->call.site_ = &site->head;
    m->call.starting = starting;
    size_t size = site->head.state_size;
    unsigned char *state = larch_state_column(&m->call);
    if (size == 1 || size == 4)
        store(state, starting, &zero, 0, size);
    else if (size)
        LARCH_EACH_LANE (lane, starting) memset(state + lane * size, 0, size);

    larch_results results = call_leaf(m, site, lanes);
    write_cursors(m, o, lanes & ~starting & ~results.running, m->points[o->d + o->b].holder);
    if (starting & results.running) rest(m, o, starting & results.running);
    return (split){results.success, lanes & ~(results.success | results.running), results.running};
}

static ALWAYS_INLINE split call_condition(machine *m, const op *o, larch_lanes lanes) {
    const call_site *site = &m->sites[o->c];
    m->call.site_ = &site->head;
    m->call.starting = lanes;
    larch_results results = call_leaf(m, site, lanes);
    if (UNLIKELY(results.running)) wrong_statuses(m, site, results.running);
    return two_ways(lanes, results.success);
}

/* ---- Values ---- */

static ALWAYS_INLINE larch_lanes floats_in(const float *values, float low, float high) {
    larch_lanes holds;
    LANES_WHERE(holds, (values[lane] >= low) & (values[lane] <= high));
    return holds;
}

static NEVER_INLINE larch_lanes deadlines_due(const larch_time *deadlines, larch_time now) {
    larch_lanes holds;
    /* By the sign of a difference, as SSE2 cannot compare 64 bits. The clock is never negative, so only a deadline
     * that is could make it overflow. */
    LANES_WHERE(holds, (int)((~((uint64_t)now - (uint64_t)deadlines[lane]) | (uint64_t)deadlines[lane]) >> 63));
    return holds;
}

static NEVER_INLINE void count_up(uint32_t *counts, larch_lanes lanes) {
    STORE_LANES(uint32_t, counts, lanes, counts[lane] + (counts[lane] < INT32_MAX));
}

static NEVER_INLINE void move(const machine *m, const op *o, larch_lanes lanes) {
    store(larch_operand_(&m->call, o->a), lanes, larch_operand_(&m->call, o->b),
          is_constant_operand(o->b) ? 0 : o->size, o->size);
    *block_plane(m, o->d) |= lanes;
}

/* Declares `name` as the operand's 64 values; a constant is repeated into a local array. */
#define COLUMN(type, name, operand)                                                          \
    type name##_repeated[LARCH_LANE_COUNT];                                                  \
    const type *restrict name = (const type *)(void *)larch_operand_(&m->call, operand);     \
    if (is_constant_operand(operand)) {                                                      \
        for (int lane = 0; lane < LARCH_LANE_COUNT; lane++) name##_repeated[lane] = *(name); \
        (name) = name##_repeated;                                                            \
    }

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

/* ---- The loop ---- */

#define COMPARE_CASE(name, ...)                       \
    case OP_##name: {                                 \
        return two_ways(lanes, compare_##name(m, o)); \
    }

#define FORMULA_CASE(name, ...) \
    case OP_##name: {           \
        compute_##name(m, o);   \
        break;                  \
    }

#define LANE_CASE(name, function, ...)                                       \
    case OP_##name: {                                                        \
        return two_ways(lanes, each_lane(m, o, lanes, larch_op_##function)); \
    }

static ALWAYS_INLINE split execute(machine *m, const op *o, larch_lanes lanes) {
    switch ((op_code)o->code) {
    case OP_DONE: return (split){0, 0, 0};
    case OP_LOOP: break;
    case OP_IF_AT: return two_ways(lanes, cursors_in(m, o, o->b, o->c));
    case OP_LEAVE: leave(m, o, lanes & cursors_in(m, o, o->b, o->c)); break;
    case OP_REST: rest(m, o, lanes & ~cursors_in(m, o, o->b, 0)); break;
    case OP_ACTION: return call_action(m, o, lanes);
    case OP_CONDITION: return call_condition(m, o, lanes);
    case OP_IF_BIT: return test_key(m, o, lanes, *plane_at(m, o->a));
    case OP_IF_INT_IN: return test_key(m, o, lanes, ints_in(plane_at(m, o->a), o->b, o->c));
    case OP_IF_FLOAT_IN:
        return test_key(m, o, lanes, floats_in((float *)plane_at(m, o->a), float_argument(o->b), float_argument(o->c)));
    case OP_IF_DUE: return two_ways(lanes, deadlines_due((larch_time *)plane_at(m, o->a), m->call.world->now));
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
    default: UNREACHABLE();
    }
    return (split){lanes, 0, 0};
}

/* The operations that have lanes waiting. The 64 nearest are kept apart, where the compiler can use a register. */
typedef struct agenda {
    larch_lanes *reach;
    uint64_t *waiting;
    uint32_t word, last_word;
    uint64_t near;
} agenda;

static ALWAYS_INLINE void send(agenda *plan, uint32_t target, larch_lanes lanes) {
    uint64_t bit = (uint64_t)(lanes != 0) << target % 64;
    plan->reach[target] |= lanes;
    if (target / 64 == plan->word) {
        plan->near |= bit;
    } else {
        plan->waiting[target / 64] |= bit;
        if (bit && target / 64 > plan->last_word) plan->last_word = target / 64;
    }
}

static ALWAYS_INLINE void turn_to(agenda *plan, uint32_t word) {
    plan->waiting[plan->word] |= plan->near;
    plan->word = word;
    plan->near = plan->waiting[word];
    plan->waiting[word] = 0;
}

/* With `stops`, lanes go no further than the operations that settle. */
static ALWAYS_INLINE void run(machine *m, uint32_t start, larch_lanes all, uint32_t *stops) {
    agenda plan = {m->reach, m->waiting, start / 64, start / 64, 0};
    send(&plan, start, all);
    for (const op *ops = m->ops;;) {
        while (!plan.near) {
            if (plan.word == plan.last_word) return;
            turn_to(&plan, plan.word + 1);
        }
        uint32_t pc = plan.word * 64 + larch_lowest_lane_(plan.near);
        plan.near &= plan.near - 1;
        const op *o = &ops[pc];
        larch_lanes lanes = plan.reach[pc];
        plan.reach[pc] = 0;

        if (stops && !(o->flags & OP_SETTLES)) {
            /* Lanes that have nothing to halt can pass a LEAVE. */
            larch_lanes stopped = o->code == OP_LEAVE ? lanes & cursors_in(m, o, o->b, o->c) : lanes;
            LARCH_EACH_LANE (lane, stopped) stops[lane] = pc;
            if (o->code == OP_LEAVE) send(&plan, o->next, lanes & ~stopped);
            continue;
        }
        split ways = execute(m, o, lanes);
        if (UNLIKELY(o->code == OP_LOOP)) turn_to(&plan, o->next / 64);
        send(&plan, o->next, ways.next);
        send(&plan, o->alt, ways.alt);
        send(&plan, o->other, ways.other);
    }
}

void larch_run_wide(machine *m, uint32_t start, larch_lanes lanes) {
    run(m, start, lanes, NULL);
}

void larch_settle_wide(machine *m, uint32_t start, larch_lanes lanes, uint32_t stops[LARCH_LANE_COUNT]) {
    if (stops) run(m, start, lanes, stops);
}
