/* What is known of a few values at one place in the operations. Facts never change once made, so places share them.
 * Forgetting is always safe. */
#ifndef LARCH_CHECK_FACTS_H
#define LARCH_CHECK_FACTS_H

#include "model/work.h"

/* Bits and ints stand for themselves, and floats for their ranks. Both ends count. */
typedef struct interval {
    int64_t low, high;
} interval;

/* Null stands for a place that nothing reaches. */
typedef struct facts facts;

const facts *larch_no_facts(void);

/* Orders the floats as numbers, with NaN above them all. */
int64_t larch_float_rank(float number);

/* Once a test has found the operand inside the range, or outside. `whole` is what its type can hold. */
const facts *larch_learn(const facts *known, uint32_t operand, interval whole, interval range, bool inside);

/* Once the operand has become something in that range, which may be empty; or anything at all. */
const facts *larch_replace(const facts *known, uint32_t operand, interval range);
const facts *larch_forget(const facts *known, uint32_t operand);

/* What holds on both of two ways to a place. */
const facts *larch_join(const facts *a, const facts *b);

#endif
