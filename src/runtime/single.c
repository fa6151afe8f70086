/* The single path: one unit follows the jumps. */
#include "runtime/library.h"
#include "runtime/machine.h"

/* Of an operand that is no constant. */
#define COLUMN(type, operand) \
    ((type *)(void *)larch_operand_(&m->call, operand)) /* NOLINT(bugprone-macro-parentheses) */

/* Any result but RUNNING and SUCCESS is a failure. */
static ALWAYS_INLINE larch_status call_action(machine *m, const op *o, size_t lane) {
    const call_site *site = &m->sites[o->c];
    uint32_t at = read_cursor(m, o, lane);
    m->call.site_ = &site->head;
    m->call.starting = (larch_lanes)(at != o->b) << lane;
    larch_status status = site->tick(&m->call);
    if (status == LARCH_RUNNING) {
        halt_elsewhere(m, o, at);
        write_cursor(m, o, lane, o->b);
        return status;
    }
    clear_state(m, site);
    if (at == o->b) write_cursor(m, o, lane, m->points[o->d + at].holder);
    if (UNLIKELY((unsigned)status > LARCH_RUNNING)) larch_wrong_status(m, site);
    return status;
}

static ALWAYS_INLINE bool call_condition(machine *m, const op *o, size_t lane) {
    const call_site *site = &m->sites[o->c];
    m->call.site_ = &site->head;
    m->call.starting = lane_bit(lane);
    larch_status status = site->tick(&m->call);
    if (UNLIKELY((unsigned)status > LARCH_SUCCESS)) larch_wrong_status(m, site);
    return status == LARCH_SUCCESS;
}

static ALWAYS_INLINE void leave(machine *m, const op *o, size_t lane) {
    uint32_t at = read_cursor(m, o, lane);
    if (at - o->b <= o->c) leave_points(m, o, at);
}

/* Most stores have no plane of their own, and would otherwise all wait for the spare one. */
static ALWAYS_INLINE void mark_present(const machine *m, const op *o, size_t lane) {
    if (o->d != ALWAYS_PLANE) *block_plane(m, o->d) |= lane_bit(lane);
}

static ALWAYS_INLINE void move(machine *m, const op *o, size_t lane) {
    if (o->size == sizeof(uint32_t))
        memmove(&COLUMN(uint32_t, o->a)[lane], value_at(m, o->b, lane, 4), 4);
    else if (o->size == sizeof(uint64_t))
        memmove(&COLUMN(uint64_t, o->a)[lane], value_at(m, o->b, lane, 8), 8);
    else
        memmove(value_at(m, o->a, lane, o->size), value_at(m, o->b, lane, o->size), o->size);
    mark_present(m, o, lane);
}

static ALWAYS_INLINE void favour_lane(const machine *m, const op *o, size_t lane) {
    size_t index = COLUMN(uint32_t, o->b)[lane] - 1;
    if (index < o->d) COLUMN(float, o->a)[index * LARCH_LANE_COUNT + lane] += VALUE(float, o->c, lane);
}

static NEVER_INLINE void find_best(const machine *m, const op *o, size_t lane) {
    const float *score = COLUMN(float, o->b) + lane;
    int32_t best = 0, favoured = o->size ? COLUMN(int32_t, o->c)[lane] : 0;
    float highest = -INFINITY;
    for (int32_t number = 1; number <= (int32_t)o->d; number++, score += LARCH_LANE_COUNT) {
        best ^= (best ^ number) & -takes_the_lead(*score, favoured == number, best, highest);
        highest = *score > highest ? *score : highest;
    }
    COLUMN(int32_t, o->a)[lane] = best;
}

static ALWAYS_INLINE bool is_none(const machine *m, const op *o, size_t lane) {
    return UNLIKELY(!(*block_plane(m, o->d) >> lane & 1));
}

static ALWAYS_INLINE bool is_between(float x, const op *o) {
    return x >= float_argument(o->b) && x <= float_argument(o->c);
}

/* ---- An ordered block ---- */

typedef struct line_of_units {
    larch_lanes all, waiting, unfinished;
    const uint32_t *starts;
    uint32_t top;
} line_of_units;

/* Makes the next unit with something to do the current one. A unit's callbacks may write to later ones, or take them
 * out of `due`. */
static ALWAYS_INLINE bool call_next(machine *m, line_of_units *line, uint32_t *start) {
    const block *home = current_block(m);
    if (UNLIKELY(line->waiting & ~home->due)) {
        line->all &= ~line->waiting | home->due;
        line->waiting &= home->due;
    }
    larch_lanes touched = home->head.touched, ready = line->waiting & (line->unfinished | touched);
    if (!ready) return false;
    uint32_t lane = m->call.lane = larch_lowest_lane(ready);
    m->call.lanes = ready & (0 - ready);
    line->waiting &= ready ^ (0 - ready);
    if (UNLIKELY(m->call.world->strings.crowded) && !m->isolated) larch_collect_strings(m->call.world);
    *start = UNLIKELY(touched >> lane & 1) ? line->top : line->starts[lane];
    return true;
}

/* ---- The loop ----
 *
 * Where the compiler allows, each operation jumps to the next by itself, which the processor predicts better than one
 * shared jump. */

#if defined(__GNUC__) && !defined(LARCH_PLAIN_C)
#pragma GCC diagnostic ignored "-Wpedantic"
#define ADDRESS(name, ...) &&at_##name,
#define DECLARE_JUMPS static const void *const jumps[] = {ALL_OPS(ADDRESS)}
#define AT(name) \
    case OP_##name: at_##name
/* NOLINTNEXTLINE(bugprone-macro-parentheses): it is a statement */
#define GO(target) goto *jumps[(o = &ops[target])->code]
#else
#define DECLARE_JUMPS
#define AT(name) case OP_##name
#define GO(target)        \
    {                     \
        o = &ops[target]; \
        continue;         \
    }
#endif

#define BRANCH(test)       \
    if (test) GO(o->next); \
    GO(o->alt)
#define TEST_KEY(test)                     \
    if (is_none(m, o, lane)) GO(o->other); \
    BRANCH(test)

#define COMPARE_CASE(name, type, test)                                 \
    AT(name) : {                                                       \
        type x = VALUE(type, o->a, lane), y = VALUE(type, o->b, lane); \
        BRANCH(test);                                                  \
    }

#define FORMULA_CASE(name, type, x_type, y_type, formula) \
    AT(name) : {                                          \
        x_type x = VALUE(x_type, o->b, lane);             \
        y_type y = VALUE(y_type, o->c, lane);             \
        (void)y;                                          \
        COLUMN(type, o->a)[lane] = formula;               \
        mark_present(m, o, lane);                         \
        GO(o->next);                                      \
    }

#define LANE_CASE(name, function, ...) AT(name) : BRANCH(larch_op_##function(m, o));

/* Runs the current unit, and then any that wait in `line`. */
/* NOLINTNEXTLINE(readability-function-cognitive-complexity, readability-function-size) */
static larch_status run(machine *m, uint32_t start, line_of_units *line) {
    DECLARE_JUMPS;
    size_t lane = m->call.lane;
    for (const op *ops = m->ops, *o = &ops[start];;) {
        /* clang-format off */
        switch ((op_code)o->code) {
        AT(DONE):
            if (!line || !call_next(m, line, &start)) return (larch_status)o->a;
            lane = m->call.lane;
            GO(start);
        AT(LOOP):
            if (!may_go_round(m)) return LARCH_FAILURE;
            GO(o->next);
        AT(FAULT):
            larch_note_fault(m, o->a, NULL);
            GO(o->next);
        AT(MARK):
            GO(larch_leave_marks(m, (uint32_t)(o - ops)));
        AT(IF_AT):
            BRANCH(read_cursor(m, o, lane) - o->b <= o->c);
        AT(LEAVE):
            leave(m, o, lane);
            GO(o->next);
        AT(REST):
            halt_elsewhere(m, o, read_cursor(m, o, lane));
            write_cursor(m, o, lane, o->b);
            GO(o->next);
        AT(ACTION): {
            larch_status status = call_action(m, o, lane);
            if (status == LARCH_RUNNING) GO(o->other);
            BRANCH(status == LARCH_SUCCESS);
        }
        AT(CONDITION):
            BRANCH(call_condition(m, o, lane));
        AT(IF_BIT):
            TEST_KEY(*plane_at(m, o->a) >> lane & 1);
        AT(IF_INT_IN):
            TEST_KEY(COLUMN(uint32_t, o->a)[lane] - o->b <= o->c);
        AT(IF_FLOAT_IN):
            TEST_KEY(is_between(COLUMN(float, o->a)[lane], o));
        AT(IF_DUE):
            BRANCH(VALUE(larch_time, o->a, lane) <= m->call.world->now);
        AT(SET_BIT):
            larch_put_bit_(plane_at(m, o->a), (uint32_t)lane, o->b);
            mark_present(m, o, lane);
            GO(o->next);
        AT(SET_TIMER):
            COLUMN(larch_time, o->a)[lane] = timer_from(m, o);
            mark_present(m, o, lane);
            GO(o->next);
        AT(FAVOUR):
            favour_lane(m, o, lane);
            GO(o->next);
        AT(BEST):
            find_best(m, o, lane);
            GO(o->next);
        AT(COUNT_UP):
            COLUMN(int32_t, o->a)[lane] += COLUMN(int32_t, o->a)[lane] < INT32_MAX;
            GO(o->next);
        AT(MOVE):
            move(m, o, lane);
            GO(o->next);
        COMPARE_OPS(COMPARE_CASE)
        FORMULA_OPS(FORMULA_CASE)
        LANE_OPS(LANE_CASE)
        default: UNREACHABLE(); return LARCH_FAILURE;
        }
        /* clang-format on */
    }
}

larch_status larch_run_single(machine *m, uint32_t start) {
    return run(m, start, NULL);
}

bool larch_has_fuel(machine *m) {
    const larch_program *program = m->binding->program;
    const larch_limits *limits = &program->library->def.limits;
    return (++m->burnt <= program->fuel && m->depth <= (uint64_t)limits->loop_steps + 4 * (uint64_t)limits->depth) ||
           larch_note_misuse(m->call.world, MISUSE_RUNAWAY, larch_self(&m->call), NULL, NULL);
}

larch_status larch_run_routine(machine *m, uint32_t start) {
    if (!may_go_round(m)) return LARCH_FAILURE;
    m->depth++;
    const op *o = &m->ops[start];
    for (; o->code == OP_LEAVE; o = &m->ops[o->next]) leave(m, o, m->call.lane); /* all that most routines do */
    larch_status status = o->code == OP_DONE ? (larch_status)o->a : larch_run_single(m, (uint32_t)(o - m->ops));
    m->depth--;
    return status;
}

uint32_t larch_run_in_order(machine *m, larch_lanes lanes, larch_lanes unfinished,
                            const uint32_t starts[LARCH_LANE_COUNT]) {
    line_of_units line = {lanes, lanes, unfinished, starts, m->binding->program->plain.tick_entry};
    for (uint32_t start; call_next(m, &line, &start);) run(m, start, &line);
    return count_lanes(line.all);
}
