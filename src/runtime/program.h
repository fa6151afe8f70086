/* A compiled brain. docs/architecture.md explains tracks, points and cursors. */
#ifndef LARCH_RUNTIME_PROGRAM_H
#define LARCH_RUNTIME_PROGRAM_H

#include "base/hash.h"
#include "base/memory.h"
#include "base/position.h"
#include "larch/call.h"
#include "larch/events.h"
#include "larch/program.h"
#include "runtime/ops.h"
#include "runtime/types.h"

enum { NO_NODE = LARCH_NO_NODE };

static inline uint32_t make_operand(uint32_t space, uint32_t offset) {
    return space << LARCH_SPACE_SHIFT_ | offset;
}

static inline uint32_t operand_space(uint32_t operand) {
    return operand >> LARCH_SPACE_SHIFT_;
}

static inline uint32_t operand_offset(uint32_t operand) {
    return operand & LARCH_OFFSET_MASK_;
}

static inline bool is_constant_operand(uint32_t operand) {
    return operand_space(operand) == LARCH_CONSTANT_SPACE_;
}

/* A plane of all ones. Setting a bit in it changes nothing, so it stands in for the planes that a key lacks. */
enum { ALWAYS_PLANE = offsetof(larch_block_head_, always) };

/* A test of a key that is never none has no use for its third. */
static inline uint32_t exit_count(const op *o) {
    const op_info *info = &larch_op_info[o->code];
    return info->signature[3] == 'b' && o->d == ALWAYS_PLANE ? 2 : info->exits;
}

/* How a reader is to think of a node. These numbers are in recordings. */
typedef enum node_role {
    ROLE_TOP,
    ROLE_SEQUENCE,
    ROLE_FALLBACK,
    ROLE_PARALLEL,
    ROLE_CHOICE,
    ROLE_DECORATOR,
    ROLE_CALL,
    ROLE_CONDITION,
    ROLE_ACTION,
    ROLE_COUNT
} node_role;

typedef struct port_text {
    const char *name, *text;
} port_text;

/* What a picture shows of a node. The calls of a subtree share it. No text is null. */
typedef struct node_caption {
    node_role role;
    bool reactive;
    const char *type; /* as its editor names it */
    const char *description, *tree;
    const port_text *ports;
    uint32_t port_count;
} node_caption;

/* These numbers are in recordings. */
typedef enum probe_kind { PROBE_VALUE, PROBE_FIELD, PROBE_ANSWER, PROBE_TEST, PROBE_GUARD, PROBE_REMARK } probe_kind;

/* A place where a node shows a reason, in the traced listing. */
typedef struct probe {
    probe_kind kind;
    uint32_t node;
    const char *text, *hook;     /* the second is "" unless a guard is one */
    const larch_type_info *type; /* of the first three kinds, which have the operands below */
    uint32_t value, present;
} probe;

/* A node after inlining. Nodes are in pre-order, and the top of each tree is under a node that stands for its use:
 * "main", a handler or an answer. */
typedef struct node_info {
    const char *type;
    const char *id, *label; /* "" if it has none */
    position at;
    uint32_t parent;
    uint64_t kind;               /* a hash of its type and, for a call, of the tree */
    uint64_t content;            /* a hash of its own ports and hooks */
    uint32_t outcomes;           /* as in larch_node_info */
    const node_caption *caption; /* null in a program with no traced listing */
} node_info;

/* These numbers are in snapshots. */
typedef enum column_role {
    COLUMN_KEY,     /* a key's value; `node` is the subtree call that it is local to */
    COLUMN_PRESENT, /* whether that key is set */
    COLUMN_WRITTEN, /* whether it was written since a node last looked */
    COLUMN_VERSION, /* how often a node has found it written, where several look */
    COLUMN_RUNNING, /* a node's state, which counts only while the node runs */
    COLUMN_KEPT,    /* a node's state that lasts between runs */
    COLUMN_CHILD,   /* the same, where it is the index of a child + 1, or 0 */
    COLUMN_CURSOR,
    COLUMN_LEAF /* a game node's state struct */
} column_role;

/* One value for each unit of a block. */
typedef struct column {
    uint32_t offset;
    uint32_t size; /* 0 for a plane */
    column_role role;
    uint32_t node;
    const char *name;
    const larch_type_info *type; /* null for a cursor */
    uint32_t initial;            /* a constant operand, or 0 for zero */
    uint32_t present;            /* of a key: its plane */
    bool only_for_halt;          /* in a cooked program: it keeps a port for a `halt` that its node may not have */
} column;

/* In a traced listing, HALT_TRACED is added to each. */
typedef enum halt_kind { HALT_NOTHING, HALT_CALL, HALT_ROUTINE, HALT_TRACED = 4 } halt_kind;

/* A place where a cursor can be. Points are numbered in pre-order within their track, from 1; 0 is "nothing runs". */
typedef struct point {
    uint32_t last;   /* the last point inside this one */
    uint32_t holder; /* the nearest point that this one is inside, or 0 */
    halt_kind halt;
    uint32_t target; /* the call site or the routine that halts it */
    uint32_t runner; /* the node that is running while a cursor is here */
    uint32_t node;   /* the one that a reload keeps it with: that, or one of its children */
    const char *name;
} point;

/* The operations. A program has them twice over the same state: plain, and with marks for the units that are watched.
 */
typedef struct listing {
    const op *ops;
    const point *points;
    uint32_t op_count, tick_entry, halt_entry;
} listing;

typedef struct track {
    uint32_t cursor; /* an operand */
    uint32_t first_point, point_count;
    bool big;
} track;

static inline larch_port_ make_port(const larch_type_info *type, uint32_t value, uint32_t present, uint32_t written,
                                    larch_direction direction) {
    return (larch_port_){.value = value,
                         .present = present,
                         .written = written,
                         .stride = is_constant_operand(value) ? 0 : storage_size(type),
                         .reads = (uint8_t)(direction == LARCH_OUT ? LARCH_NONE : type->type),
                         .writes = (uint8_t)(direction == LARCH_IN ? LARCH_NONE : type->type),
                         .info = type};
}

static inline larch_direction port_direction(const larch_port_ *port) {
    return !port->writes ? LARCH_IN : port->reads ? LARCH_INOUT : LARCH_OUT;
}

/* The first four are the kinds of node. */
typedef enum site_kind { SITE_FUNCTION = LARCH_DECORATOR + 1, SITE_OTHER_UNIT } site_kind;

typedef struct call_site {
    larch_site_ head;
    larch_status (*tick)(larch_call *call); /* for a batch leaf, larch_tick_batch_of_one */
    larch_results (*tick_batch)(larch_call *call);
    larch_move (*steer)(larch_call *call, int child, larch_status result);
    void (*halt)(larch_call *call);
    bool (*can_start)(larch_call *call);
    void (*function)(larch_call *call);
    larch_key key; /* of another unit */
    const char *name;
    uint32_t node, fault;
    uint32_t kind;                  /* a larch_node_kind or a site_kind */
    bool in_handler;                /* or in an answer */
    const larch_port_def *declared; /* the ports or parameters that it was compiled against */
} call_site;

/* Gives it the game's callbacks. */
void larch_bind_node_site(call_site *site, const larch_node_def *def);

/* "leaf", "function" and so on. */
const char *larch_site_noun(const call_site *site);

static inline halt_kind halt_of(const call_site *site) {
    return site->halt || site->head.state_size ? HALT_CALL : HALT_NOTHING;
}

larch_status larch_tick_batch_of_one(larch_call *call);

typedef struct constant_info {
    uint32_t offset;
    const larch_type_info *type;
} constant_info;

typedef struct fault_site {
    position at;
    const char *code, *message;
} fault_site;

/* A field of an event or a question. It lives in the scratch space. */
typedef struct field_info {
    larch_key key;
    const char *name;
    larch_port_ port;
} field_info;

/* A handler, or one row of an answer table. */
typedef struct entry_point {
    uint64_t topic; /* a key's id, or 0 for any */
    larch_answerer answerer;
    uint32_t start, traced_start;
} entry_point;

/* An event or a kind of question. */
typedef struct signature {
    uint64_t id; /* the key of its name */
    const char *name;
    const field_info *parameters;
    const entry_point *entries; /* by topic, then in the order in which they are tried */
    const field_info *topic;    /* of a question whose trees read it */
    uint32_t parameter_count, entry_count;
} signature;

typedef struct signature_table {
    const signature *rows; /* by id */
    uint32_t count;
} signature_table;

static inline larch_key key_named(const char *name) {
    return (larch_key){name ? hash_text(name) | UINT64_C(1) << 63 : 0};
}

static inline const signature *larch_find_signature(signature_table table, larch_key name) {
    for (uint32_t low = 0, high = table.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (table.rows[middle].id == name.id) return &table.rows[middle];
        if (table.rows[middle].id < name.id)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

const field_info *larch_find_parameter(const signature *owner, larch_key field);

/* A default that a variant changes. A string in it is an index into the variant's texts. */
typedef struct variant_default {
    larch_key key;
    const larch_type_info *type; /* of a list, one that has just room for it */
    const unsigned char *bytes;
} variant_default;

/* What there is to know of a root key besides its slot. */
typedef struct slot_note {
    const char *name;
    bool own_default; /* the brain gives it one */
} slot_note;

struct larch_program {
    larch_program_info info;
    arena memory;
    larch_program *older; /* in its library's list */
    const larch_library *library;
    uint64_t serial; /* tells it from an earlier program at the same address */
    uint64_t source; /* a hash of all that it was made from, or 0 if it must not be reused */
    uint32_t loads;

    /* A variant has these, its `info`, its timing, its slots and its `texts`. All else is its base's. */
    const larch_program *base;   /* the program itself, unless it is a variant */
    const larch_program *parent; /* the brain that it extends */
    const variant_default *defaults;
    uint32_t default_count;

    larch_report_fn *report;
    void *report_context;

    listing plain, traced; /* the same, if it was compiled with no marks */
    const track *tracks;   /* those of handlers, which are in the scratch space, come after `track_count` */
    const call_site *sites;
    const fault_site *faults;
    const node_info *nodes;
    const probe *probes;
    const column *columns; /* planes first */
    uint32_t point_count, track_count, scratch_track_count, site_count, fault_count, node_count, probe_count,
        column_count, plane_count;
    signature_table events, questions;
    const entry_point *on_add, *on_remove; /* each may be null */

    const larch_slot_ *slots; /* the root keys, by hash */
    const slot_note *slot_notes;
    uint64_t slot_mask;

    /* A string constant holds an index into `texts`, which each world replaces with its own number for that text. */
    const unsigned char *constants;
    const char *const *texts;
    const constant_info *constant_infos; /* by offset */
    uint32_t constant_size, constant_count, text_count;

    uint32_t block_size, scratch_size;
    uint32_t every_frames, every_ms, start_after_ms; /* 0 where the brain does not say */
    uint32_t loop_steps;                             /* 0 if no loop needs counting */
    /* Of a cooked program, else 0: the jumps back and calls that it may make between two steps of loops. */
    uint64_t fuel;
    const struct assumption *assumptions; /* of a cooked program */
    uint32_t assumption_count;
    bool makes_strings; /* while ticking */
};

#endif
