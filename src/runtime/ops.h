/* The operations of a program, listed once. Both interpreters, the assembler and the dump are made from these lists.
 *
 * An operation has arguments a, b, c and d, and up to three exits: `next`, `alt` and `other`. Every exit leads
 * forward, except those of LOOP and of FAULT, which is kept out of the way at the end. Its signature has a letter for
 * each argument. Those of values (operands: see larch/layout.h) are capitals if the value is written:
 *
 *   y a byte    w 32 bits    q 64 bits    x a vector    z `size` bytes    m a plane    b a plane of the block
 *   l a list whose capacity is d    k one whose capacity is c    o a part of a value: see COPY    u d floats, a column
 * each
 *
 *   n a number    f a float    r a routine's first operation    s a call site    e a fault    - unused
 *   c a track's cursor    p one of its points    t its first point among the program's */
#ifndef LARCH_RUNTIME_OPS_H
#define LARCH_RUNTIME_OPS_H

#include "larch/base.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* What an operation does besides choosing an exit. */
typedef enum op_effect {
    EFFECT_NONE,
    EFFECT_WRITES_A, /* only its first argument, and the plane d if it has one */
    EFFECT_ANY
} op_effect;

/* Written out in single.c and wide/sweep.h: X(name, signature, exits, effect). */
#define CONTROL_OPS(X)                                                                                         \
    /* Ends a tick or a routine with the status a. */                                                          \
    X(DONE, "n---", 0, EFFECT_ANY)                                                                             \
    /* Goes back. */                                                                                           \
    X(LOOP, "----", 1, EFFECT_ANY)                                                                             \
    X(FAULT, "e---", 1, EFFECT_ANY)                                                                            \
    /* Only in a traced listing: leaves a mark of the kind b for the node or the probe a. */                   \
    X(MARK, "nn--", 1, EFFECT_ANY)                                                                             \
    /* Whether the cursor a is at a point from b to b + c. */                                                  \
    X(IF_AT, "cpnt", 2, EFFECT_NONE)                                                                           \
    /* If it is, halts what runs there and moves the cursor out. With OP_FINISHED, b itself is not halted. */  \
    X(LEAVE, "cpnt", 1, EFFECT_ANY)                                                                            \
    /* Moves the cursor to b, first halting whatever it was in that b is not in. */                            \
    X(REST, "cp-t", 1, EFFECT_ANY)                                                                             \
    /* Calls a leaf: success, failure, and running, which rests at b. */                                       \
    X(ACTION, "cpst", 3, EFFECT_ANY)                                                                           \
    X(CONDITION, "--s-", 2, EFFECT_ANY)                                                                        \
    /* These three take `other` for a unit whose bit in the plane d is clear: the key is none. */              \
    X(IF_BIT, "m--b", 3, EFFECT_NONE)                                                                          \
    X(IF_INT_IN, "wnnb", 3, EFFECT_NONE)   /* b <= a <= b + c */                                               \
    X(IF_FLOAT_IN, "wffb", 3, EFFECT_NONE) /* b <= a <= c */                                                   \
    /* Whether the clock has reached the deadline a. */                                                        \
    X(IF_DUE, "q---", 2, EFFECT_NONE)                                                                          \
    /* Adds 1 to a count, which stops at the largest int. */                                                   \
    X(COUNT_UP, "W---", 1, EFFECT_WRITES_A)                                                                    \
    /* Adds c to the float of a whose number, from 1, is b. */                                                 \
    X(FAVOUR, "Uwwn", 1, EFFECT_WRITES_A)                                                                      \
    /* a = the number of the highest of b, or 0 if all are NaN. The first wins a tie, or with a `size` the one \
     * numbered c. */                                                                                          \
    X(BEST, "Wuwn", 1, EFFECT_WRITES_A)                                                                        \
    /* These three also set the unit's bit in the plane d. */                                                  \
    X(SET_TIMER, "QnnB", 1, EFFECT_WRITES_A) /* a = now + b + c * 2^32 */                                      \
    X(SET_BIT, "Mn-B", 1, EFFECT_WRITES_A)   /* a = b */                                                       \
    X(MOVE, "Zz-B", 1, EFFECT_WRITES_A)      /* a = b, `size` bytes */

/* Whether a and b are so related: X(name, type, test of x and y). */
#define COMPARE_OPS(X)                                                 \
    X(IF_INT_LESS, int32_t, x < y)                                     \
    X(IF_SAME_32, uint32_t, x == y)                                    \
    X(IF_SAME_64, uint64_t, x == y)                                    \
    X(IF_SAME_DOUBLE, double, x == y)                                  \
    X(IF_TIME_LESS, larch_time, x < y)                                 \
    X(IF_FLOAT_LESS, float, x < y)                                     \
    X(IF_FLOAT_AT_MOST, float, x <= y)                                 \
    X(IF_FLOAT_NEAR, float, floats_near(x, y))                         \
    X(IF_DOUBLE_LESS, double, x < y)                                   \
    X(IF_DOUBLE_AT_MOST, double, x <= y)                               \
    X(IF_DOUBLE_NEAR, double, (x == y) | (fabs(x - y) <= FLT_EPSILON)) \
    X(IF_VECTOR_NEAR, larch_vector, floats_near(x.x, y.x) & floats_near(x.y, y.y) & floats_near(x.z, y.z))

/* a = a formula of b and c: X(name, type of a, of b, of c, formula of x and y). A formula of one value has c = b.
 * The wide path works out every lane, so no formula may trap, and a is a register that holds nothing else. With
 * OP_MASKED it may be anything, and the unit's bit in the plane d is set too. */
#define NUMBER_OPS_(X, NAME, type, root, absolute) \
    X(NAME##_ADD, type, type, type, x + y)         \
    X(NAME##_SUBTRACT, type, type, type, x - y)    \
    X(NAME##_MULTIPLY, type, type, type, (x * y))  \
    X(NAME##_DIVIDE, type, type, type, x / y)      \
    X(NAME##_MIN, type, type, type, y < x ? y : x) \
    X(NAME##_MAX, type, type, type, y > x ? y : x) \
    X(NAME##_NEGATE, type, type, type, -x)         \
    X(NAME##_ABS, type, type, type, absolute(x))   \
    X(NAME##_SQRT, type, type, type, root(x))      \
    X(INT_TO_##NAME, type, int32_t, int32_t, (type)x)

#define FORMULA_OPS(X)                                                                                         \
    NUMBER_OPS_(X, FLOAT, float, sqrtf, fabsf)                                                                 \
    NUMBER_OPS_(X, DOUBLE, double, sqrt, fabs)                                                                 \
    X(FLOAT_TO_DOUBLE, double, float, float, (double)x)                                                        \
    X(DOUBLE_TO_FLOAT, float, double, double, (float)x)                                                        \
    X(VECTOR_ADD, larch_vector, larch_vector, larch_vector, make_vector(x.x + y.x, x.y + y.y, x.z + y.z))      \
    X(VECTOR_SUBTRACT, larch_vector, larch_vector, larch_vector, make_vector(x.x - y.x, x.y - y.y, x.z - y.z)) \
    X(VECTOR_MULTIPLY, larch_vector, larch_vector, float, make_vector((x.x * y), (x.y * y), (x.z * y)))        \
    X(VECTOR_DIVIDE, larch_vector, larch_vector, float, make_vector(x.x / y, x.y / y, x.z / y))                \
    X(VECTOR_DOT, float, larch_vector, larch_vector, (x.x * y.x) + (x.y * y.y) + (x.z * y.z))

/* Done a unit at a time on either path, by a function in lane_ops.c: X(name, function, signature, exits, effect).
 * With two exits, `alt` is "no" or "it cannot be done". A list's capacity is the argument d, its item's size `size`. */
#define LANE_OPS(X)                                                                                                \
    X(ROUTINE, routine, "r---", 2, EFFECT_ANY) /* `alt` if it ends with RUNNING */                                 \
    X(SPEND_STEP, spend_step, "----", 2, EFFECT_ANY)                                                               \
    X(FUNCTION, function, "--s-", 1, EFFECT_ANY)                                                                   \
    X(CAN_START, can_start, "--s-", 2, EFFECT_ANY)                                                                 \
    X(WAKE, wake, "----", 1, EFFECT_ANY)                                                                           \
    /* Another unit's key is port 0 of the site. The entity is port 1, and `alt` means that it has no such key. */ \
    X(READ_GROUP, read_group, "--s-", 1, EFFECT_ANY)                                                               \
    X(WRITE_GROUP, write_group, "--s-", 2, EFFECT_ANY)                                                             \
    X(READ_PROPERTY, read_property, "--s-", 2, EFFECT_ANY)                                                         \
    X(STEER, steer, "wWs-", 2, EFFECT_ANY)          /* the last child a and its result b give the move b */        \
    X(COPY, copy, "Oonn", 1, EFFECT_WRITES_A)       /* a = b, where lanes are c and d bytes apart */               \
    X(IF_BYTE, if_byte, "y---", 2, EFFECT_NONE)     /* a bool out of a record or a list */                         \
    X(INT_ADD, int_add, "Www-", 2, EFFECT_WRITES_A) /* unless it overflows */                                      \
    X(INT_SUBTRACT, int_subtract, "Www-", 2, EFFECT_WRITES_A)                                                      \
    X(DOUBLE_TO_INT, double_to_int, "Wq--", 2, EFFECT_WRITES_A) /* unless something is lost */                     \
    X(REMAINDER, remainder, "Qqq-", 1, EFFECT_WRITES_A)         /* these work on doubles */                        \
    X(FLOOR, floor, "Qq--", 1, EFFECT_WRITES_A)                                                                    \
    X(CEIL, ceil, "Qq--", 1, EFFECT_WRITES_A)                                                                      \
    X(ROUND, round, "Qq--", 1, EFFECT_WRITES_A)                                                                    \
    X(MATH, math, "Qqqn", 1, EFFECT_WRITES_A) /* the function d of base/maths.h */                                 \
    X(BIT_AND, bit_and, "Qqq-", 2, EFFECT_WRITES_A)                                                                \
    X(BIT_OR, bit_or, "Qqq-", 2, EFFECT_WRITES_A)                                                                  \
    X(BIT_XOR, bit_xor, "Qqq-", 2, EFFECT_WRITES_A)                                                                \
    X(BIT_NOT, bit_not, "Qq--", 2, EFFECT_WRITES_A)                                                                \
    X(NORMALIZE, normalize, "Xx--", 1, EFFECT_WRITES_A)                                                            \
    X(NOW, now, "Q---", 1, EFFECT_WRITES_A)             /* in milliseconds, as are the next two */                 \
    X(DEADLINE, deadline, "Qq--", 2, EFFECT_WRITES_A)   /* a = now + b */                                          \
    X(TIME_LEFT, time_left, "Qq--", 1, EFFECT_WRITES_A) /* a = b - now, or 0 */                                    \
    X(RANDOM, random, "W---", 1, EFFECT_ANY)            /* a float in [0, 1) */                                    \
    X(RANDOM_INT, random_int, "Www-", 2, EFFECT_ANY)    /* b <= a <= c */                                          \
    X(IF_TEXT_LESS, if_text_less, "ww--", 2, EFFECT_NONE)                                                          \
    X(TEXT_TO_DOUBLE, text_to_double, "Qw--", 1, EFFECT_WRITES_A) /* NaN if it is no number */                     \
    X(DOUBLE_TO_TEXT, double_to_text, "Wqn-", 2, EFFECT_ANY)      /* with a float's digits if c */                 \
    X(JOIN, join, "Www-", 2, EFFECT_ANY)                                                                           \
    X(LIST_ITEM, list_item, "Zlwn", 2, EFFECT_WRITES_A) /* a = b[c] */                                             \
    X(LIST_SET, list_set, "Lwzn", 2, EFFECT_WRITES_A)   /* a[b] = c */                                             \
    X(LIST_PUSH, list_push, "Lz-n", 2, EFFECT_WRITES_A)                                                            \
    X(LIST_REMOVE, list_remove, "Lw-n", 2, EFFECT_WRITES_A) /* the item at b */                                    \
    X(LIST_COPY, list_copy, "Lknn", 2, EFFECT_WRITES_A)     /* a = b, whose capacity is c */                       \
    X(IF_LIST_HAS, if_list_has, "lznn", 2, EFFECT_NONE)     /* an item is made of floats if c */

#define ALL_OPS(X) CONTROL_OPS(X) COMPARE_OPS(X) FORMULA_OPS(X) LANE_OPS(X)

#define OP_CODE_(name, ...) OP_##name,
typedef enum op_code { ALL_OPS(OP_CODE_) OP_CODE_COUNT } op_code;

enum {
    OP_MASKED = 1,
    OP_BIG_CURSOR = 2, /* the cursor is a uint32_t, not a byte */
    OP_FINISHED = 4,
    OP_ONLY_TO_HALT = 8, /* a LEAVE that is not needed unless something in its range reacts to a halt */
    OP_SETTLES = 16 /* linking adds this: it changes only registers, so it may run ahead of an ordered unit's turn */
};

/* Only a draft has this one: linking threads it away. */
enum { OP_JUMP = OP_CODE_COUNT };

/* A node's result is a mark too: its larch_status. Those up to MARK_TIME are in recordings. */
typedef enum mark_kind {
    MARK_ENTRY = 4,
    MARK_HALT,
    MARK_FALSE,
    MARK_TRUE,
    MARK_VALUE,
    MARK_REMARK,
    MARK_FAULT,
    MARK_TIME,
    MARK_WAS_RUNNING, /* this and the next are only until the run ends */
    MARK_POINT_LEFT
} mark_kind;

/* In place of a child, what STEER is told at the top of a tick. */
enum { STEER_STARTING = -2, STEER_RESUMING = -1 };

typedef struct op {
    uint8_t code, flags;
    uint16_t size;
    uint32_t next, alt, other;
    uint32_t a, b, c, d;
} op;

typedef struct op_info {
    const char *name;
    char signature[5];
    uint8_t exits, effect;
} op_info;

extern const op_info larch_op_info[OP_CODE_COUNT + 1];

static inline bool names_a_value(char letter) {
    return letter != '-' && strchr("ywqxzmblkou", letter | ' ');
}

#define FORMULA_LABEL_(name, ...) case OP_##name:
static inline bool is_formula(uint32_t code) {
    switch (code) {
        FORMULA_OPS(FORMULA_LABEL_) return true;
    default: return false;
    }
}

static inline bool uses_track(const op *o) {
    return larch_op_info[o->code].signature[3] == 't';
}

static inline uint32_t *exit_of(op *o, uint32_t index) {
    return index == 0 ? &o->next : index == 1 ? &o->alt : &o->other;
}

/* Numbers are equal within 2^-23, as in Groot's scripts. */
static inline int floats_near(float x, float y) {
    return (x == y) | (fabsf(x - y) <= FLT_EPSILON);
}

/* `milliseconds` is not negative. */
static inline larch_time microseconds_in(double milliseconds) {
    double span = milliseconds * 1000;
    return span < 0x1p62 ? (larch_time)(span + 0.5) : INT64_MAX;
}

/* One step of BEST. */
static inline int takes_the_lead(float score, int favoured, int32_t best, float best_score) {
    return (score > best_score) | ((score == best_score) & (favoured | (best == 0)));
}

static inline larch_vector make_vector(float x, float y, float z) {
    return (larch_vector){x, y, z};
}

#endif
