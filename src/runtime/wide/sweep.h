/* The wide path: each operation takes the mask of the lanes that reached it. Exits lead forward, so running the lowest
 * operation that has lanes waiting gathers as many as there will be.
 *
 * Each C file of this folder includes this once, after its own vector functions. */
#include "runtime/machine.h"

/* Sets `result` to the lanes for which `test`, an expression in `lane` that is 0 or 1, holds. */
#define LANES_WHERE(result, test)                                                   \
    do {                                                                            \
        _Alignas(64) int32_t words_[LARCH_LANE_COUNT];                              \
        for (int lane = 0; lane < LARCH_LANE_COUNT; lane++) words_[lane] = -(test); \
        (result) = pack_words(words_);                                              \
    } while (0)

#ifndef HAS_MASKED_STORES
/* These give a few lanes of a column one value. The others need not have any. */
static ALWAYS_INLINE void fill_words(uint32_t *values, uint32_t value, larch_lanes lanes) {
    LARCH_EACH_LANE (lane, lanes) values[lane] = value;
}

static ALWAYS_INLINE void fill_longs(void *values, int64_t value, larch_lanes lanes) {
    LARCH_EACH_LANE (lane, lanes) memcpy((char *)values + 8 * lane, &value, 8);
}
#endif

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

static ALWAYS_INLINE larch_lanes deadlines_due(const machine *m, const op *o) {
    larch_time now = m->call.world->now;
    const larch_time *deadlines = (const void *)larch_operand_(&m->call, o->a);
    if (UNLIKELY(is_constant_operand(o->a))) return *deadlines <= now ? ~(larch_lanes)0 : 0;
    return longs_at_most(deadlines, now);
}

static NEVER_INLINE void count_up(uint32_t *counts, larch_lanes lanes) {
    _Alignas(64) uint32_t raised[LARCH_LANE_COUNT];
    for (int lane = 0; lane < LARCH_LANE_COUNT; lane++) raised[lane] = counts[lane] + (counts[lane] < INT32_MAX);
    store_words(counts, raised, lanes);
}

/* `stride` is the size, or 0 for one value. */
static ALWAYS_INLINE void store_lanes(unsigned char *target, const unsigned char *source, size_t size, size_t stride,
                                      larch_lanes lanes) {
    if (size == 4 && stride) {
        store_words(target, source, lanes);
    } else if (size == 4) {
        _Alignas(64) uint32_t words[LARCH_LANE_COUNT], word;
        memcpy(&word, source, sizeof word);
        for (int lane = 0; lane < LARCH_LANE_COUNT; lane++) words[lane] = word;
        store_words(target, words, lanes);
    } else if (size == 8) {
        LARCH_EACH_LANE (lane, lanes) memmove(target + lane * 8, source + lane * stride, 8);
    } else {
        LARCH_EACH_LANE (lane, lanes) memmove(target + lane * size, source + lane * stride, size);
    }
}

static NEVER_INLINE void move(const machine *m, const op *o, larch_lanes lanes) {
    store_lanes(larch_operand_(&m->call, o->a), larch_operand_(&m->call, o->b), o->size,
                is_constant_operand(o->b) ? 0 : o->size, lanes);
    *block_plane(m, o->d) |= lanes;
}

static NEVER_INLINE void favour(const machine *m, const op *o, larch_lanes lanes) {
    float *scores = (void *)larch_operand_(&m->call, o->a);
    const void *numbers = larch_operand_(&m->call, o->b);
    _Alignas(64) float margins[LARCH_LANE_COUNT], raised[LARCH_LANE_COUNT];
    const float *given = (const void *)larch_operand_(&m->call, o->c);
    for (int lane = 0; lane < LARCH_LANE_COUNT; lane++) margins[lane] = *given;
    if (!is_constant_operand(o->c)) memcpy(margins, given, sizeof margins);
    for (uint32_t number = 1; number <= o->d; number++, scores += LARCH_LANE_COUNT) {
        for (int lane = 0; lane < LARCH_LANE_COUNT; lane++) raised[lane] = scores[lane] + margins[lane];
        store_words(scores, raised, lanes & ints_in(numbers, number, 0));
    }
}

static NEVER_INLINE void find_best(const machine *m, const op *o, larch_lanes lanes) {
    const float *scores = (const void *)larch_operand_(&m->call, o->b);
    const int32_t *favoured = (const void *)larch_operand_(&m->call, o->c);
    _Alignas(64) int32_t best[LARCH_LANE_COUNT] = {0};
    _Alignas(64) float highest[LARCH_LANE_COUNT];
    for (int lane = 0; lane < LARCH_LANE_COUNT; lane++) highest[lane] = -INFINITY;
    for (int32_t number = 1; number <= (int32_t)o->d; number++, scores += LARCH_LANE_COUNT) {
        int32_t wins_ties = o->size ? number : -1;
        for (int lane = 0; lane < LARCH_LANE_COUNT; lane++) {
            int32_t leads = -takes_the_lead(scores[lane], favoured[lane] == wins_ties, best[lane], highest[lane]);
            best[lane] ^= (best[lane] ^ number) & leads;
            highest[lane] = scores[lane] > highest[lane] ? scores[lane] : highest[lane];
        }
    }
    store_words(larch_operand_(&m->call, o->a), best, lanes);
}

/* Gives `EACH_LANE` the result of `work` on two operands' values, in terms of `lane`. A constant is read once. */
/* NOLINTBEGIN(bugprone-macro-parentheses): these are types and statements */
#define WITH_PAIR(x_type, first, y_type, second, EACH_LANE, work)      \
    const x_type *xs = (const void *)larch_operand_(&m->call, first);  \
    const y_type *ys = (const void *)larch_operand_(&m->call, second); \
    const x_type x_0 = *xs;                                            \
    const y_type y_0 = *ys;                                            \
    if (is_constant_operand(second) && is_constant_operand(first))     \
        EACH_LANE(work(x_0, y_0));                                     \
    else if (is_constant_operand(second))                              \
        EACH_LANE(work(xs[lane], y_0));                                \
    else if (is_constant_operand(first))                               \
        EACH_LANE(work(x_0, ys[lane]));                                \
    else                                                               \
        EACH_LANE(work(xs[lane], ys[lane]))
/* NOLINTEND(bugprone-macro-parentheses) */

#define TEST_EACH(test) LANES_WHERE(holds, test)
#define COMPARE_FUNCTION(name, type, test)                                          \
    static ALWAYS_INLINE int holds_##name(type x, type y) {                         \
        return test;                                                                \
    }                                                                               \
    static NEVER_INLINE larch_lanes compare_##name(const machine *m, const op *o) { \
        larch_lanes holds;                                                          \
        WITH_PAIR(type, o->a, type, o->b, TEST_EACH, holds_##name);                 \
        return holds;                                                               \
    }

#define STORE_EACH(formula) \
    for (int lane = 0; lane < LARCH_LANE_COUNT; lane++) results[lane] = formula
#define FORMULA_FUNCTION(name, type, x_type, y_type, formula)                                                     \
    static ALWAYS_INLINE type result_##name(x_type x, y_type y) {                                                 \
        (void)y;                                                                                                  \
        return formula;                                                                                           \
    }                                                                                                             \
    static NEVER_INLINE void apply_##name(const machine *m, const op *o, type results[restrict]) {                \
        WITH_PAIR(x_type, o->b, y_type, o->c, STORE_EACH, result_##name);                                         \
    }                                                                                                             \
    static NEVER_INLINE void apply_masked_##name(const machine *m, const op *o, larch_lanes lanes) {              \
        _Alignas(64) type results[LARCH_LANE_COUNT];                                                              \
        apply_##name(m, o, results);                                                                              \
        store_lanes(larch_operand_(&m->call, o->a), (unsigned char *)results, sizeof(type), sizeof(type), lanes); \
        *block_plane(m, o->d) |= lanes;                                                                           \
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

#define FORMULA_CASE(name, ...)                                         \
    case OP_##name: {                                                   \
        if (o->flags & masked_by)                                       \
            apply_masked_##name(m, o, lanes);                           \
        else                                                            \
            apply_##name(m, o, (void *)larch_operand_(&m->call, o->a)); \
        break;                                                          \
    }

#define LANE_CASE(name, function, ...)                                       \
    case OP_##name: {                                                        \
        branch(plan, o, lanes, each_lane(m, o, lanes, larch_op_##function)); \
        return false;                                                        \
    }

/* Returns whether lanes went back. A formula with one of the flags `masked_by` leaves the other lanes alone. */
static ALWAYS_INLINE bool execute(machine *m, agenda plan, const op *o, larch_lanes lanes, uint32_t masked_by) {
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
    case OP_SET_TIMER:
        fill_longs(larch_operand_(&m->call, o->a), timer_from(m, o), lanes);
        *block_plane(m, o->d) |= lanes;
        break;
    case OP_FAVOUR: favour(m, o, lanes); break;
    case OP_BEST: find_best(m, o, lanes); break;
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

/* Lanes for which the operation would change nothing go past it. Returns the others. */
static ALWAYS_INLINE larch_lanes pass_if_idle(const machine *m, agenda plan, const op *o, larch_lanes lanes) {
    if (o->code == OP_DONE) return 0;
    if (o->code != OP_LEAVE && o->code != OP_REST) return lanes;
    larch_lanes idle = o->code == OP_REST ? cursors_in(m, o, o->b, 0) : ~cursors_in(m, o, o->b, o->c);
    send(plan, o->next, lanes & idle);
    return lanes & ~idle;
}

/* With `stops`, lanes go no further than the operations that settle, and it returns those that have stopped. */
static ALWAYS_INLINE larch_lanes sweep(machine *m, uint32_t start, larch_lanes all, uint32_t *stops) {
    agenda plan = {m->reach, m->stretches};
    larch_lanes stopped = 0;
    send(plan, start, all);
    for (size_t stretch = start / STRETCH; stretch < m->stretch_count;) {
        if (!plan.stretches[stretch++]) continue;
        const op *o = &m->ops[(stretch - 1) * STRETCH];
        larch_lanes *waiting = &plan.reach[(stretch - 1) * STRETCH], *end = waiting + STRETCH;
        for (; waiting < end; waiting++, o++) {
            larch_lanes lanes = *waiting;
            if (!lanes) continue;
            *waiting = 0;
            if (stops && !(o->flags & OP_SETTLES)) {
                stopped |= lanes = pass_if_idle(m, plan, o, lanes);
                fill_words(stops, (uint32_t)(waiting - plan.reach), lanes);
            } else if (execute(m, plan, o, lanes,
                               stopped ? OP_SETTLES : OP_MASKED)) { /* those may need their registers */
                stretch = (o->next < stretch * STRETCH ? o->next : (stretch - 1) * STRETCH) / STRETCH;
                break;
            }
        }
        if (waiting == end) plan.stretches[stretch - 1] = false;
    }
    return stopped;
}

static void run_wide(machine *m, uint32_t start, larch_lanes lanes) {
    sweep(m, start, lanes, NULL);
}

static larch_lanes settle_wide(machine *m, uint32_t start, larch_lanes lanes, uint32_t stops[LARCH_LANE_COUNT]) {
    return stops ? sweep(m, start, lanes, stops) : 0;
}
