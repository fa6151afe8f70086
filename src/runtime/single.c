/* The single path: one unit follows the jumps. */
#include "runtime/library.h"
#include "runtime/machine.h"

/* Of an operand that is no constant. */
#define COLUMN(type, operand) \
    ((type *)(void *)larch_operand_(&m->call, operand)) /* NOLINT(bugprone-macro-parentheses) */

static ALWAYS_INLINE uint32_t call_action(machine *m, const op *o, size_t lane) {
    const call_site *site = &m->sites[o->c];
    uint32_t at = read_cursor(m, o, lane);
    bool starting = at != o->b;
    m->call.site_ = &site->head;
    m->call.starting = (larch_lanes)starting << lane;
    larch_status status = site->tick(&m->call);
    if (status == LARCH_RUNNING) {
        halt_elsewhere(m, o, at);
        write_cursor(m, o, lane, o->b);
        return o->other;
    }
    clear_state(m, site);
    write_cursor(m, o, lane, starting ? at : m->points[o->d + o->b].holder);
    if (UNLIKELY((unsigned)status > LARCH_RUNNING)) larch_wrong_status(m, site);
    return status == LARCH_SUCCESS ? o->next : o->alt;
}

static ALWAYS_INLINE uint32_t call_condition(machine *m, const op *o, size_t lane) {
    const call_site *site = &m->sites[o->c];
    m->call.site_ = &site->head;
    m->call.starting = lane_bit(lane);
    larch_status status = site->tick(&m->call);
    if (UNLIKELY((unsigned)status > LARCH_SUCCESS)) larch_wrong_status(m, site);
    return status == LARCH_SUCCESS ? o->next : o->alt;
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

#define COMPARE_CASE(name, type, test)                                 \
    case OP_##name: {                                                  \
        type x = VALUE(type, o->a, lane), y = VALUE(type, o->b, lane); \
        pc = (test) ? o->next : o->alt;                                \
        break;                                                         \
    }

#define FORMULA_CASE(name, type, x_type, y_type, formula)   \
    case OP_##name: {                                       \
        x_type x = VALUE(x_type, o->b, lane);               \
        y_type y = VALUE(y_type, o->c, lane);               \
        (void)y;                                            \
        COLUMN(type, o->a)[lane] = formula;                 \
        if (o->flags & OP_MASKED) mark_present(m, o, lane); \
        pc = o->next;                                       \
        break;                                              \
    }

#define LANE_CASE(name, function, ...)                     \
    case OP_##name: {                                      \
        pc = larch_op_##function(m, o) ? o->next : o->alt; \
        break;                                             \
    }

static ALWAYS_INLINE larch_status run(machine *m, uint32_t pc, size_t lane) {
    for (const op *ops = m->ops;;) {
        const op *o = &ops[pc];
        switch ((op_code)o->code) {
        case OP_DONE: return (larch_status)o->a;
        case OP_LOOP:
            if (!may_go_round(m)) return LARCH_FAILURE;
            pc = o->next;
            break;
        case OP_FAULT:
            larch_note_fault(m, o->a, NULL);
            pc = o->next;
            break;
        case OP_MARK: pc = larch_leave_marks(m, pc); break;
        case OP_IF_AT: pc = read_cursor(m, o, lane) - o->b <= o->c ? o->next : o->alt; break;
        case OP_LEAVE:
            leave(m, o, lane);
            pc = o->next;
            break;
        case OP_REST:
            halt_elsewhere(m, o, read_cursor(m, o, lane));
            write_cursor(m, o, lane, o->b);
            pc = o->next;
            break;
        case OP_ACTION: pc = call_action(m, o, lane); break;
        case OP_CONDITION: pc = call_condition(m, o, lane); break;
        case OP_IF_BIT: pc = is_none(m, o, lane) ? o->other : *plane_at(m, o->a) >> lane & 1 ? o->next : o->alt; break;
        case OP_IF_INT_IN:
            pc = is_none(m, o, lane) ? o->other : COLUMN(uint32_t, o->a)[lane] - o->b <= o->c ? o->next : o->alt;
            break;
        case OP_IF_FLOAT_IN: {
            float x = COLUMN(float, o->a)[lane];
            pc = is_none(m, o, lane)                                      ? o->other
                 : x >= float_argument(o->b) && x <= float_argument(o->c) ? o->next
                                                                          : o->alt;
            break;
        }
        case OP_IF_DUE: pc = VALUE(larch_time, o->a, lane) <= m->call.world->now ? o->next : o->alt; break;
        case OP_SET_BIT:
            larch_put_bit_(plane_at(m, o->a), (uint32_t)lane, o->b);
            mark_present(m, o, lane);
            pc = o->next;
            break;
        case OP_SET_TIMER:
            COLUMN(larch_time, o->a)[lane] = timer_from(m, o);
            mark_present(m, o, lane);
            pc = o->next;
            break;
        case OP_FAVOUR:
            favour_lane(m, o, lane);
            pc = o->next;
            break;
        case OP_BEST:
            find_best(m, o, lane);
            pc = o->next;
            break;
        case OP_COUNT_UP:
            COLUMN(int32_t, o->a)[lane] += COLUMN(int32_t, o->a)[lane] < INT32_MAX;
            pc = o->next;
            break;
        case OP_MOVE:
            move(m, o, lane);
            pc = o->next;
            break;
            COMPARE_OPS(COMPARE_CASE)
            FORMULA_OPS(FORMULA_CASE)
            LANE_OPS(LANE_CASE)
        default: UNREACHABLE(); return LARCH_FAILURE;
        }
    }
}

larch_status larch_run_single(machine *m, uint32_t start) {
    return run(m, start, m->call.lane);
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
    block *home = current_block(m);
    larch_world *world = m->call.world;
    uint32_t top = m->binding->program->plain.tick_entry;
    /* A unit's callbacks may write to later ones, or take them out of `due`. */
    for (larch_lanes rest = lanes;;) {
        if (UNLIKELY(rest & ~home->due)) {
            lanes &= ~rest | home->due;
            rest &= home->due;
        }
        larch_lanes touched = home->head.touched, ready = rest & (unfinished | touched);
        if (!ready) return count_lanes(lanes);
        uint32_t lane = m->call.lane = larch_lowest_lane(ready);
        m->call.lanes = ready & (0 - ready);
        rest &= ready ^ (0 - ready);
        if (UNLIKELY(world->strings.crowded) && !m->isolated) larch_collect_strings(world);
        run(m, UNLIKELY(touched >> lane & 1) ? top : starts[lane], lane);
    }
}
