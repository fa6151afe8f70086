/* The longest path through a program's operations. Tests are taken to go either way, so no tick need follow it. */
#include "check/cost.h"

#include "model/work.h"
#include "runtime/program.h"

typedef struct cost {
    uint64_t operations;
    larch_repeats repeats;
} cost;

typedef enum progress { UNSEEN, OPEN, KNOWN } progress;

typedef struct meter {
    const op *ops;
    cost *costs; /* by operation: from it to the end of its routine */
    uint8_t *progress;
    uint32_t *stack, *exits;
} meter;

static cost dearer(cost a, cost b) {
    return (cost){a.operations > b.operations ? a.operations : b.operations,
                  a.repeats > b.repeats ? a.repeats : b.repeats};
}

static cost plus(cost a, cost b) {
    uint64_t sum = a.operations + b.operations;
    return (cost){sum < UINT32_MAX ? sum : UINT32_MAX, dearer(a, b).repeats};
}

/* Faults are kept at the end of the program, wherever they belong. */
static uint32_t past_faults(const op *ops, uint32_t at) {
    while (ops[at].code == OP_FAULT) at = ops[at].next;
    return at;
}

/* Lists in `m->exits` where the operation leads. A loop, having gone round once, leads wherever its body can leave it.
 */
static larch_repeats list_exits(meter *m, uint32_t at) {
    arrsetlen(m->exits, 0);
    bool loops = m->ops[at].code == OP_LOOP;
    larch_repeats repeats = loops ? LARCH_REPEATS_BY_DATA : LARCH_REPEATS_NEVER;
    for (uint32_t i = loops ? m->ops[at].next : at; i <= at; i++) {
        const op *o = &m->ops[i];
        if (o->code == OP_SPEND_STEP && loops) repeats = LARCH_REPEATS_TO_BUDGET;
        if (o->code == OP_LOOP || o->code == OP_DONE) continue;
        const uint32_t targets[] = {o->next, o->alt, o->other};
        for (size_t k = 0; k < COUNT_OF(targets); k++)
            if (!loops || past_faults(m->ops, targets[k]) > at) arrput(m->exits, targets[k]);
    }
    return repeats;
}

/* One that is still open has been reached from itself, through routines. Only the step budget ends that. */
static cost known_cost(const meter *m, uint32_t at) {
    return m->progress[at] == KNOWN ? m->costs[at] : (cost){0, LARCH_REPEATS_TO_BUDGET};
}

static void want(meter *m, uint32_t at) {
    if (m->progress[at] == UNSEEN) arrput(m->stack, at);
}

/* With a stack of its own, since a path can be millions of operations long. */
static cost cost_from(meter *m, uint32_t entry) {
    want(m, entry);
    while (arrlenu(m->stack)) {
        uint32_t at = arrlast(m->stack);
        const op *o = &m->ops[at];
        cost rest = {0, list_exits(m, at)};
        if (m->progress[at] == UNSEEN) {
            m->progress[at] = OPEN;
            for (size_t i = 0; i < arrlenu(m->exits); i++) want(m, m->exits[i]);
            if (o->code == OP_ROUTINE) want(m, o->a);
            continue;
        }
        (void)arrpop(m->stack);
        if (m->progress[at] == KNOWN) continue;
        for (size_t i = 0; i < arrlenu(m->exits); i++) rest = dearer(rest, known_cost(m, m->exits[i]));
        if (o->code == OP_ROUTINE) rest = plus(rest, known_cost(m, o->a));
        m->costs[at] = plus(rest, (cost){1});
        m->progress[at] = KNOWN;
    }
    return m->costs[entry];
}

/* A node can be halted twice in a tick: the run that it began earlier, and one that it begins in this tick. */
static cost cost_of_halts(meter *m, const larch_program *program) {
    cost all = {0};
    for (uint32_t i = 0; i < program->track_count; i++) {
        const point *points = program->plain.points + program->tracks[i].first_point;
        for (uint32_t k = 0; k < program->tracks[i].point_count; k++)
            if (points[k].halt == HALT_ROUTINE) all = plus(all, cost_from(m, points[k].target));
    }
    return plus(all, all);
}

larch_tree_stats larch_measure_program(const larch_program *program) {
    program = program->base;
    meter m = {program->plain.ops, WORK_ARRAY(cost, program->plain.op_count),
               WORK_ARRAY(uint8_t, program->plain.op_count)};
    cost tick = cost_from(&m, program->plain.tick_entry);
    tick = plus(tick, cost_of_halts(&m, program));
    return (larch_tree_stats){.nodes = program->info.node_count,
                              .bytes_per_unit = program->info.bytes_per_unit,
                              .operations = (uint32_t)tick.operations,
                              .repeats = tick.repeats,
                              .ordered_by = program->info.ordered_by};
}
