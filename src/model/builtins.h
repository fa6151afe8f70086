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
    X(INTERRUPT, interrupt)               \
    X(WHILE_EQUAL, while_equal)           \
    X(RESUME, resume)                     \
    X(MAX_TIME, max_time)                 \
    X(REPEATER, repeater)                 \
    X(ABORT, abort)                       \
    X(RACE, race)                         \
    X(CASES, cases)                       \
    X(CASE, case)                         \
    X(TIME_LIMIT, time_limit)             \
    X(INDEX, index)                       \
    X(WATCHDOG, watchdog)                 \
    X(ALWAYS_RUNNING, always_running)     \
    X(ONCE, once)                         \
    X(PACED_RETRY, paced_retry)           \
    X(WAIT_TICKS, wait_ticks)             \
    X(LATER, later)                       \
    X(LISTEN, listen)                     \
    X(CONCAT, concat)                     \
    X(MATH, math)

#define SHAPE_CODE_(name, function) SHAPE_##name,
typedef enum shape { SHAPES(SHAPE_CODE_) SHAPE_COUNT } shape;

enum {
    TRAIT_GROOT = 1 << 0,       /* Groot2 has it under this name; other nodes go into its palette */
    TRAIT_WAITS = 1 << 1,       /* it can give RUNNING when no child does */
    TRAIT_SKIPS = 1 << 2,       /* it can give SKIPPED when no child does */
    TRAIT_YIELDS = 1 << 3,      /* between steps, unless the step had been running */
    TRAIT_KEEPS_PLACE = 1 << 4, /* after a failure or a halt */
    TRAIT_PREEMPTS = 1 << 5,    /* it halts a lower child before a higher one's first action */
    TRAIT_TOP = 1 << 6,         /* it stands at the top of a tree, and says what the tree is for */
    TRAIT_HALTS_LAST = 1 << 7,  /* what it abandons is halted after the whole tick */
    TRAIT_RELAYS = 1 << 8,      /* a child's `error` ends it too; to any other node, that is a FAILURE */
    TRAIT_ABORTS = 1 << 9,      /* a fault in it drops all that is running, and fails the tick */
    TRAIT_SECONDS = 1 << 10,    /* its time is in seconds */
    TRAIT_STRICT = 1 << 11,     /* its time must be past, not just reached */
    TRAIT_UNSETS = 1 << 12,     /* an output that it ends without is made none */
    TRAIT_ANY_END = 1 << 13     /* it counts a child's FAILURE as it does a SUCCESS */
};

enum { ANY_NUMBER = INT32_MAX };

/* In a built-in's port, `type_name` may be one of these, on a string port. */
#define PORT_SCRIPT "script"
#define PORT_KEY_NAME "key"
#define PORT_KEY_NAMES "keys"  /* with `;` between; one may be empty */
#define PORT_FORMULA "formula" /* an expression of a Behavior3 workspace */

/* Whether it has one of those roles, so that its text is code. */
static inline bool port_has_role(const larch_port_def *def) {
    return def->type == LARCH_STRING && def->type_name;
}

/* A node's form in a Behavior3 workspace. The lists name ports, with spaces between, and each may be null. A port that
 * is both an arg and an input takes a literal as the first and a key as the second. A slot named `-` has no port, and a
 * PORT_KEY_NAMES port takes all the slots that are left. */
typedef struct workspace_form {
    const char *name, *args, *inputs, *outputs;
} workspace_form;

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
    const char *script;    /* what a leaf does in terms of its ports, or null; see compile/template.c */
    const char *classic;   /* its name in the classic Behavior3 editor, whose properties are its ports; or null */
    workspace_form workspace;
} builtin;

/* Ends with a null name. */
extern const builtin larch_builtins[];

const builtin *larch_find_builtin(const char *name);

/* The constant that a composite with no children stands for. */
const builtin *larch_empty_result(const builtin *row);

typedef enum editor { EDITOR_LARCH, EDITOR_GROOT, EDITOR_CLASSIC, EDITOR_WORKSPACE } editor;

/* The name that the editor itself has for the node; null if it lacks it. */
const char *larch_native_name(const builtin *row, editor where);

/* What a designer knows a type by: that name if there is one, else `type`. `row` may be null. */
static inline const char *name_in_editor(const builtin *row, editor where, const char *type) {
    const char *native = row ? larch_native_name(row, where) : NULL;
    return native ? native : type;
}

/* Its name as a custom node of that editor: its own, with "Larch" in front where the editor means another by that. */
const char *larch_guest_name(const builtin *row, editor where);

/* The node that has this native name in the editor, or else this guest name; or null. */
const builtin *larch_find_native(const char *name, editor where);
const builtin *larch_find_guest(const char *name, editor where);

/* The enum of ports that name a status. */
extern const larch_enum_def larch_status_enum;

#endif
