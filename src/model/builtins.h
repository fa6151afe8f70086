/* The one table of built-in nodes. Each is a shape, which the compiler lowers, with a few traits. */
#ifndef LARCH_MODEL_BUILTINS_H
#define LARCH_MODEL_BUILTINS_H

#include "larch/library.h"

/* X(name, the function in src/compile that lowers it) */
#define SHAPES(X)                         \
    X(SEQUENCE, sequence)                 \
    X(REACTIVE, reactive)                 \
    X(PARALLEL, parallel)                 \
    X(PARALLEL_ALL, parallel_all)         \
    X(IF_THEN_ELSE, if_then_else)         \
    X(WHILE_DO_ELSE, while_do_else)       \
    X(TRY_CATCH, try_catch)               \
    X(SWITCH, switch)                     \
    X(MAP, map)                           \
    X(REPEAT, repeat)                     \
    X(RUN_ONCE, run_once)                 \
    X(PRECONDITION, precondition)         \
    X(WAIT, wait)                         \
    X(TIMEOUT, timeout)                   \
    X(QUEUE_LOOP, queue_loop)             \
    X(IF_UPDATED, if_updated)             \
    X(SUBTREE, subtree)                   \
    X(CONSTANT, constant)                 \
    X(SCRIPT, script)                     \
    X(SCRIPT_CONDITION, script_condition) \
    X(SET, set)                           \
    X(UNSET, unset)                       \
    X(COOLDOWN, cooldown)                 \
    X(CHANCE, chance)                     \
    X(LIMIT, limit)                       \
    X(WAIT_UNTIL, wait_until)             \
    X(SERVICE, service)                   \
    X(WEIGHTED, weighted)                 \
    X(UTILITY, utility)                   \
    X(CHOOSE_TREE, choose_tree)           \
    X(FOR_EACH, for_each)                 \
    X(PICK_BEST, pick_best)               \
    X(WAIT_FOR_EVENT, wait_for_event)     \
    X(INTERRUPT, interrupt)

#define SHAPE_CODE_(name, function) SHAPE_##name,
typedef enum shape { SHAPES(SHAPE_CODE_) SHAPE_COUNT } shape;

enum {
    TRAIT_GROOT = 1,       /* Groot2 has it under this name; other nodes go into its palette */
    TRAIT_WAITS = 2,       /* it can give RUNNING when no child does */
    TRAIT_SKIPS = 4,       /* it can give SKIPPED when no child does */
    TRAIT_YIELDS = 8,      /* between steps, unless the step had been running */
    TRAIT_PREEMPTS = 32,   /* it halts a lower child before a higher one's first action */
    TRAIT_TOP = 64,        /* it stands at the top of a tree, and says what the tree is for */
    TRAIT_KEEPS_PLACE = 16 /* after a failure or a halt */
};

enum { ANY_NUMBER = INT32_MAX };

/* In a built-in's port, `type_name` may be one of these, on a string port. */
#define PORT_SCRIPT "script"
#define PORT_KEY_NAME "key"

typedef struct builtin {
    const char *name;
    shape shape;
    uint32_t traits;
    uint32_t fewest_children, most_children;
    /* What the shape is built around: the result that goes on to the next child or round, that a constant gives, or
     * that is given while nothing was updated. */
    larch_status status;
    const larch_port_def *ports;
    const char *description;
    larch_status gives[4]; /* of SHAPE_MAP: its result for each of its child's */
    const char *parent;    /* the type that it must be a child of, whose children must all be such; or null */
} builtin;

/* Ends with a null name. */
extern const builtin larch_builtins[];

const builtin *larch_find_builtin(const char *name);

/* The enum of ports that name a status. */
extern const larch_enum_def larch_status_enum;

#endif
