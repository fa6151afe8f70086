/* Which operations can be reached. Exits lead forward, so one sweep carries facts from the entries to the ends. A tick
 * can also resume wherever an earlier one rested, so the sweep is repeated until it finds no new such place.
 *
 * At an entry nothing is known, so this holds whatever the game writes between ticks. An action or a halt may change
 * any key; a condition or a function changes only its outputs. */
#include "check/analysis/analysis.h"
#include "check/analysis/facts.h"

#include <stdlib.h>

enum { MOST_SWEEPS = 4 }; /* and then one that takes every place for possible */

typedef struct flow {
    const builder *code;
    bool *rested;        /* by spot: a cursor can be in it */
    bool *looped;        /* by operation: a loop can go back to it */
    bool grew;           /* one of those two has, in this sweep */
    uint32_t first, end; /* the operations that are swept */
    const facts **at;    /* from `first` on */
} flow;

static const interval bits = {0, 1}, set = {1, 1}, ints = {INT32_MIN, INT32_MAX}, nothing = {1, 0};

static void go(flow *f, uint32_t from, label exit, const facts *known) {
    uint32_t to = exit == NEXT ? from + 1 : f->code->labels[exit];
    if (known && to > from && to < f->end) f->at[to - f->first] = larch_join(f->at[to - f->first], known);
}

/* ---- Cursors ---- */

static void rest(flow *f, spot place) {
    for (; !f->rested[place]; place = f->code->spots[place].parent) f->grew = f->rested[place] = true;
}

/* Looking through a very long row for each of its children would take quadratic time. */
static bool may_be_at(const flow *f, const op *o) {
    enum { LONGEST_ROW = 32 };
    if (o->c - o->b > LONGEST_ROW) return true;
    for (spot place = o->b; place <= o->c; place++)
        if (f->rested[place]) return true;
    return false;
}

/* ---- Values ---- */

static float float_from(uint32_t pattern) {
    float number;
    memcpy(&number, &pattern, sizeof number);
    return number;
}

static int by_offset(const void *offset, const void *constant) {
    uint32_t wanted = *(const uint32_t *)offset, found = ((const constant_info *)constant)->offset;
    return (wanted > found) - (wanted < found);
}

/* Empty unless the operand is a constant of 32 bits. */
static interval constant_value(const builder *code, uint32_t operand) {
    uint32_t offset = operand & LARCH_OFFSET_MASK_, pattern;
    if (!is_constant_operand(operand)) return nothing;
    const constant_info *info =
        bsearch(&offset, code->constant_infos, arrlenu(code->constant_infos), sizeof *info, by_offset);
    if (!info || info->type->size != sizeof pattern) return nothing;
    memcpy(&pattern, code->constants + offset, sizeof pattern);
    int64_t number = info->type->type == LARCH_FLOAT ? larch_float_rank(float_from(pattern)) : (int32_t)pattern;
    return (interval){number, number};
}

static void split(flow *f, uint32_t index, uint32_t operand, interval whole, interval range, const facts *known) {
    const op *o = &f->code->ops[index];
    go(f, index, o->next, larch_learn(known, operand, whole, range, true));
    go(f, index, o->alt, larch_learn(known, operand, whole, range, false));
}

/* A key that is none has no value at all, so where that way joins another, the other's range stands. */
static void follow_test(flow *f, uint32_t index, interval whole, interval range, const facts *known) {
    const op *o = &f->code->ops[index];
    if (o->d != ALWAYS_PLANE) {
        go(f, index, o->other, larch_replace(larch_learn(known, o->d, bits, set, false), o->a, nothing));
        known = larch_learn(known, o->d, bits, set, true);
    }
    split(f, index, o->a, whole, range, known);
}

static void follow_float_test(flow *f, uint32_t index, const facts *known) {
    const op *o = &f->code->ops[index];
    float low = float_from(o->b), high = float_from(o->c);
    interval whole = {larch_float_rank(-INFINITY), larch_float_rank(NAN)};
    follow_test(f, index, whole, low <= high ? (interval){larch_float_rank(low), larch_float_rank(high)} : nothing,
                known);
}

static const facts *after_store(const flow *f, const op *o, const facts *known) {
    interval stored = o->code == OP_SET_BIT ? (interval){o->b != 0, o->b != 0} : constant_value(f->code, o->b);
    known = stored.low > stored.high ? larch_forget(known, o->a) : larch_replace(known, o->a, stored);
    return o->d == ALWAYS_PLANE ? known : larch_replace(known, o->d, set);
}

static const facts *after_call(const call_site *site, const facts *known) {
    for (const larch_port_ *port = site->head.ports; port && port < site->head.ports + site->head.port_count; port++)
        if (port->writes)
            known = larch_forget(larch_forget(larch_forget(known, port->value), port->present), port->written);
    return known;
}

/* ---- Operations ---- */

static const facts *after(const flow *f, const op *o, const facts *known) {
    switch (o->code) {
    case OP_JUMP:
    case OP_FAULT:
    case OP_MARK: return known;
    case OP_SET_BIT:
    case OP_MOVE: return after_store(f, o, known);
    case OP_CONDITION:
    case OP_FUNCTION:
    case OP_CAN_START: return after_call(&f->code->sites[o->c], known);
    case OP_LEAVE: return may_be_at(f, o) ? larch_no_facts() : known;
    default: break;
    }
    op_effect effect = larch_op_info[o->code].effect;
    if (larch_op_info[o->code].signature[3] == 'B' && o->d != ALWAYS_PLANE) known = larch_replace(known, o->d, set);
    if (o->code == OP_FAVOUR) return larch_no_facts();
    return effect == EFFECT_NONE ? known : effect == EFFECT_WRITES_A ? larch_forget(known, o->a) : larch_no_facts();
}

/* Returns false unless the operation chooses its exit by something that is followed here. */
static bool follow_choice(flow *f, uint32_t index, const facts *known) {
    const op *o = &f->code->ops[index];
    if (o->code == OP_IF_AT) {
        go(f, index, o->next, may_be_at(f, o) ? known : NULL);
        go(f, index, o->alt, known);
    } else if (o->code == OP_IF_BIT) {
        follow_test(f, index, bits, set, known);
    } else if (o->code == OP_IF_INT_IN) {
        follow_test(f, index, ints, (interval){(int32_t)o->b, (int64_t)(int32_t)o->b + o->c}, known);
    } else if (o->code == OP_IF_FLOAT_IN) {
        follow_float_test(f, index, known);
    } else if (o->code == OP_IF_SAME_32 && is_constant_operand(o->a) != is_constant_operand(o->b)) {
        bool first = is_constant_operand(o->a);
        split(f, index, first ? o->b : o->a, ints, constant_value(f->code, first ? o->a : o->b), known);
    } else {
        return false;
    }
    return true;
}

static void follow(flow *f, uint32_t index, const facts *known) {
    const op *o = &f->code->ops[index];
    if (follow_choice(f, index, known)) return;
    if (o->code == OP_REST || o->code == OP_ACTION) rest(f, o->b);
    if (o->code == OP_LOOP) {
        f->grew |= !f->looped[f->code->labels[o->next]];
        f->looped[f->code->labels[o->next]] = true;
        return;
    }
    const label exits[] = {o->next, o->alt, o->other};
    known = after(f, o, known);
    for (uint32_t i = 0; i < larch_op_info[o->code].exits; i++) go(f, index, exits[i], known);
}

static void sweep(flow *f) {
    for (uint32_t i = f->first; i < f->end; i++) {
        if (f->looped[i]) f->at[i - f->first] = larch_no_facts();
        if (f->at[i - f->first]) follow(f, i, f->at[i - f->first]);
    }
}

static void sweep_from_the_entries(flow *f) {
    const builder *code = f->code;
    f->grew = false;
    memset((void *)f->at, 0, f->end * sizeof *f->at);
    for (size_t i = 0; i < arrlenu(code->routines); i++) f->at[code->labels[code->routines[i]]] = larch_no_facts();
    sweep(f);
}

static void suppose_everything(flow *f) {
    memset(f->rested, true, arrlenu(f->code->spots));
    for (const op *o = f->code->ops; o < f->code->ops + f->end; o++)
        if (o->code == OP_LOOP) f->looped[f->code->labels[o->next]] = true;
}

/* ---- Verdicts ---- */

static uint8_t answers_of(const flow *f, const guard_place *guard) {
    const facts **answers = &f->at[guard->answers - f->first];
    return (uint8_t)((answers[0] ? CAN_SUCCEED : 0) | (answers[1] ? CAN_FAIL : 0));
}

static guard_verdict judge_guard(const flow *f, const guard_place *guard) {
    guard_verdict verdict = {guard->code, guard->node, guard->forbids, answers_of(f, guard), CAN_SUCCEED | CAN_FAIL};
    if (verdict.here == verdict.alone) return verdict;
    flow alone = {f->code, f->rested, f->looped, false, guard->first, guard->answers + 2};
    alone.at = WORK_ARRAY(const facts *, alone.end - alone.first);
    alone.at[0] = larch_no_facts();
    sweep(&alone);
    verdict.alone = answers_of(&alone, guard);
    return verdict;
}

verdicts larch_follow_flow(const compiler *c) {
    const builder *code = c->out;
    uint32_t count = (uint32_t)arrlenu(code->ops);
    flow f = {code,  WORK_ARRAY(bool, arrlenu(code->spots)), WORK_ARRAY(bool, count), true, 0,
              count, WORK_ARRAY(const facts *, count)};
    for (int sweeps = 0; f.grew; sweeps++) {
        if (sweeps == MOST_SWEEPS) suppose_everything(&f);
        sweep_from_the_entries(&f);
    }
    verdicts found = {WORK_ARRAY(uint8_t, arrlenu(c->nodes))};
    for (uint32_t i = 0; i < count; i++)
        if (code->ops[i].code == OP_MARK && f.at[i]) found.nodes[code->ops[i].a] |= (uint8_t)(1U << code->ops[i].b);
    for (size_t i = 0; i < arrlenu(code->guards); i++) {
        guard_verdict verdict = judge_guard(&f, &code->guards[i]);
        arrput(found.guards, verdict);
    }
    return found;
}
