/* The library holds the catalog (what the game offers to trees) and owns the programs loaded against it.
 *
 * Threads: calls on one library must not overlap. Its programs are immutable, so worlds on any threads may run them
 * meanwhile. */
#ifndef LARCH_LIBRARY_H
#define LARCH_LIBRARY_H

#include "larch/base.h"

/* Past a limit, loading stops at once with an error that names it. */
typedef struct larch_limits {
    size_t file_bytes;   /* of one file; default 64 MiB */
    uint32_t depth;      /* levels of nodes, subtrees inlined, and of an expression; default 200 */
    uint32_t nodes;      /* after inlining subtrees; default 1,000,000 */
    uint32_t loop_steps; /* times that one unit's loops may go round again in one tick; default 10,000 */
} larch_limits;

typedef struct larch_library_def {
    larch_report_fn *report; /* gets each error and warning, and by default the faults of this library's programs */
    void *context;           /* for `report` */
    larch_allocator allocator;
    larch_limits limits;
} larch_library_def;

/* `def` may be null. Returns null when out of memory. */
LARCH_API larch_library *larch_library_create(const larch_library_def *def);

/* Frees its programs too, so destroy the worlds that ran them first. Takes null. */
LARCH_API void larch_library_destroy(larch_library *library);

/* Undoes one load of a program, and frees it if that was the last. No unit may then be running it or waiting to swap to
 * it; larch_replace_program sees to both. Takes null. */
LARCH_API void larch_unload(larch_library *library, const larch_program *program);

/* ---- Ports, keys, parameters and fields ---- */

typedef enum larch_direction { LARCH_IN, LARCH_OUT, LARCH_INOUT } larch_direction;

/* A named, typed thing. An array of them ends with an entry whose name is null. */
typedef struct larch_port_def {
    const char *name;
    larch_type type;           /* with `list`, the type of the items */
    larch_direction direction; /* of a port */
    const char *default_value; /* as typed in an editor: "1.5", "1;2;3", for a port also "{key}" */
    const char *description;
    const char *type_name; /* which enum or record */
    bool optional;         /* it may be none; a port may also be left out */
    bool list;
    uint32_t capacity; /* the most items in a list; default 32 */
} larch_port_def;

typedef larch_port_def larch_key_def;
typedef larch_port_def larch_field_def;

/* ---- Nodes ---- */

typedef enum larch_node_kind {
    LARCH_ACTION,    /* may stay RUNNING; every start is followed by exactly one finish or one halt */
    LARCH_CONDITION, /* answers at once and gives the game no orders; may write its output ports */
    LARCH_COMPOSITE, /* one child or more */
    LARCH_DECORATOR  /* exactly one child */
} larch_node_kind;

/* What a callback promises. One ordered callback makes its whole program ordered. */
typedef enum larch_access {
    LARCH_ORDERED,  /* nothing: each unit's tick ends before the next one's begins */
    LARCH_ISOLATED, /* it writes only its own unit, and reads nothing that another unit's tick writes */
    LARCH_BATCH     /* the same, and `tick_batch` takes up to 64 units at once */
} larch_access;

/* One member of a node's per-unit state struct. Write it with LARCH_STATE; an array of them ends with a null name. The
 * type is bool, int (any integer up to 64 bits), float (or double), entity, vector, timer or opaque. */
typedef struct larch_state_def {
    const char *name;
    larch_type type;
    size_t offset, size;
} larch_state_def;

#define LARCH_STATE(state_struct, member, type) \
    { #member, type, offsetof(state_struct, member), sizeof(((state_struct *)0)->member) }

/* The answer of a batch leaf. Units in neither mask fail. */
typedef struct larch_results {
    larch_lanes success, running;
} larch_results;

/* What a composite or decorator does next. Make one with larch_tick_child, larch_halt_child or larch_give. */
typedef struct larch_move {
    int32_t code;
} larch_move;

typedef struct larch_node_def {
    const char *name;
    larch_node_kind kind;
    larch_access access;
    const char *description;
    const larch_port_def *ports; /* callbacks name a port by its index here */

    larch_status (*tick)(larch_call *call);        /* of an ordered or isolated leaf */
    larch_results (*tick_batch)(larch_call *call); /* of a batch leaf; giving it implies LARCH_BATCH */
    /* Of a composite or decorator. On each tick it is called with `child` -1, then after each move with the child
     * that was ticked and its result (SKIPPED for a halted one), until it gives a status. Children may run side by
     * side; those still running when it finishes are halted. */
    larch_move (*steer)(larch_call *call, int child, larch_status result);
    void (*halt)(larch_call *call); /* one unit at a time: the node was RUNNING and will not be ticked again */

    /* Of an action, optional: asked before each start, which does not happen if the answer is no; the node then fails.
     * It must change nothing. Under a PriorityChain, a lower child is halted only after a yes. */
    bool (*can_start)(larch_call *call);

    const larch_state_def *state; /* per unit and place in the tree, zeroed at each start */
    size_t state_size;            /* sizeof that struct */
    void *context;                /* for the callbacks: see larch_context */
} larch_node_def;

typedef larch_node_def larch_leaf_def;

/* The larch_define functions return false, having reported why and changed nothing, when the definition is wrong or
 * memory runs out. A name may be defined again only to add callbacks to what a catalog file declared, and the two must
 * then agree. Definitions count for programs loaded afterwards. */

/* An action or a condition. */
LARCH_API bool larch_define_leaf(larch_library *library, const larch_leaf_def *def);

/* A composite or a decorator. */
LARCH_API bool larch_define_control(larch_library *library, const larch_node_def *def);

/* ---- Functions, keys and types ---- */

/* A function for expressions. It must not change anything that a tree can see. It reads its arguments as input ports
 * 0, 1, ... and answers with larch_return; no answer is none. */
typedef struct larch_function_def {
    const char *name;
    larch_access access; /* ordered or isolated */
    const char *description;
    const larch_port_def *parameters;
    larch_port_def result; /* its name is not used */
    void (*call)(larch_call *call);
    void *context;
} larch_function_def;

LARCH_API bool larch_define_function(larch_library *library, const larch_function_def *def);

/* A key that every program has. Without a default value it starts as none. */
LARCH_API bool larch_define_key(larch_library *library, const larch_key_def *def);

typedef struct larch_constant_def {
    const char *name;
    int32_t value;
} larch_constant_def;

typedef struct larch_enum_def {
    const char *name;
    const larch_constant_def *constants; /* ends with a null name */
    const char *description;
} larch_enum_def;

LARCH_API bool larch_define_enum(larch_library *library, const larch_enum_def *def);

/* Laid out like the C struct with these members in this order. A field is no list and no record. */
typedef struct larch_record_def {
    const char *name;
    const larch_field_def *fields;
    const char *description;
} larch_record_def;

LARCH_API bool larch_define_record(larch_library *library, const larch_record_def *def);

/* ---- Events and questions ---- */

/* A field may be of any type. An event's fields are its payload. A question's inputs are what the game tells, and its
 * outputs are the answer. A brain can also declare these itself. */
typedef larch_record_def larch_event_def;
typedef larch_record_def larch_question_def;

LARCH_API bool larch_define_event(larch_library *library, const larch_event_def *def);
LARCH_API bool larch_define_question(larch_library *library, const larch_question_def *def);

#endif
