#include "check/analysis/facts.h"

#include <math.h>
#include <string.h>

enum { MOST_FACTS = 8, MOST_INTERVALS = 4 };

/* The values that an operand may have, in order and apart. */
typedef struct fact {
    uint32_t operand, count;
    interval parts[MOST_INTERVALS];
} fact;

struct facts {
    uint32_t count;
    const fact *items[MOST_FACTS]; /* the oldest first */
};

const facts *larch_no_facts(void) {
    static const facts none = {0};
    return &none;
}

int64_t larch_float_rank(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    int64_t size = bits & INT32_MAX;
    return isnan(number) ? 0x7f800001 : signbit(number) ? -size : size;
}

/* Adds values that start no lower than any before. Without room, the gap before them is given up. */
static void extend(fact *values, interval more) {
    if (more.low > more.high) return;
    interval *last = values->count ? &values->parts[values->count - 1] : NULL;
    if (!last || (more.low > last->high + 1 && values->count < MOST_INTERVALS))
        values->parts[values->count++] = more;
    else if (more.high > last->high)
        last->high = more.high;
}

static const fact *find(const facts *known, uint32_t operand) {
    for (uint32_t i = 0; i < known->count; i++)
        if (known->items[i]->operand == operand) return known->items[i];
    return NULL;
}

static const fact *keep(fact values) {
    return memcpy(WORK_NEW(fact), &values, sizeof values);
}

/* With room for one more. */
static facts *copy_without(const facts *known, uint32_t operand) {
    facts *copy = WORK_NEW(facts);
    for (uint32_t i = known->count == MOST_FACTS && !find(known, operand); i < known->count; i++)
        if (known->items[i]->operand != operand) copy->items[copy->count++] = known->items[i];
    return copy;
}

static const facts *with(const facts *known, fact values) {
    facts *copy = copy_without(known, values.operand);
    copy->items[copy->count++] = keep(values);
    return copy;
}

const facts *larch_forget(const facts *known, uint32_t operand) {
    return known && find(known, operand) ? copy_without(known, operand) : known;
}

const facts *larch_replace(const facts *known, uint32_t operand, interval range) {
    return known ? with(known, (fact){operand, range.low <= range.high, {range}}) : NULL;
}

static interval overlap(interval a, interval b) {
    return (interval){a.low > b.low ? a.low : b.low, a.high < b.high ? a.high : b.high};
}

const facts *larch_learn(const facts *known, uint32_t operand, interval whole, interval range, bool inside) {
    if (!known) return NULL;
    if (range.low > range.high) return inside ? NULL : known;
    const fact *before = find(known, operand), anything = {operand, 1, {whole}};
    if (!before) before = &anything;
    fact after = {operand};
    for (const interval *part = before->parts; part < before->parts + before->count; part++) {
        extend(&after, overlap(*part, inside ? range : (interval){part->low, range.low - 1}));
        if (!inside) extend(&after, overlap(*part, (interval){range.high + 1, part->high}));
    }
    if (!after.count) return NULL;
    return memcmp(&after, before, sizeof after) == 0 ? known : with(known, after);
}

static const fact *either(const fact *a, const fact *b) {
    if (a == b) return a;
    fact both = {a->operand};
    for (uint32_t i = 0, k = 0; i < a->count || k < b->count;) {
        bool from_a = k == b->count || (i < a->count && a->parts[i].low < b->parts[k].low);
        extend(&both, from_a ? a->parts[i++] : b->parts[k++]);
    }
    return keep(both);
}

const facts *larch_join(const facts *a, const facts *b) {
    if (!a || !b || a == b) return a ? a : b;
    if (!a->count || !b->count) return larch_no_facts();
    facts *both = WORK_NEW(facts);
    for (uint32_t i = 0; i < a->count; i++) {
        const fact *other = find(b, a->items[i]->operand);
        if (other) both->items[both->count++] = either(a->items[i], other);
    }
    return both;
}
