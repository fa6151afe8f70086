/* A program while it is being written: operations that name labels and spots, and the memory that they use. */
#ifndef LARCH_COMPILE_BUILDER_H
#define LARCH_COMPILE_BUILDER_H

#include "compile/compiler.h"

/* A place among the operations. NEXT is the one after the operation that names it. */
typedef uint32_t label;
enum { NEXT = 0 };

/* A node of the tree of places in a track. Those that a cursor can be at become points. */
typedef uint32_t spot;

typedef enum spot_kind {
    SPOT_GROUP, /* only names the points inside it */
    SPOT_POINT
} spot_kind;

typedef struct spot_info {
    spot_kind kind;
    spot parent; /* a track's top is its own parent */
    uint32_t track;
    halt_kind halt;
    uint32_t target;       /* a call site or a label */
    uint32_t runner, node; /* as in a point */
    const char *name;
} spot_info;

typedef struct track_info {
    spot top;
    uint32_t node;
    const char *name;
    bool in_scratch;
    bool needs_clearing; /* its cursor can be left at a point whose node has finished */
} track_info;

/* Registers of one size that expressions share. */
typedef struct register_class {
    uint32_t size, taken;
    uint32_t *operands;
} register_class;

/* Children of a node that must be halted before an action of their sibling starts. */
typedef struct rivals {
    spot first, last;
    const struct rivals *more;
    uint32_t count; /* of this and `more` */
    label routine;  /* if not NEXT, it stands for a whole list and halts them all */
} rivals;

/* What the operations being written belong to. */
typedef struct origin {
    uint32_t node;
    scope *scope;
    label on_fault;
    const rivals *rivals;
    label on_error, on_abort; /* Behavior3's ways to end more than one node; see TRAIT_RELAYS and TRAIT_ABORTS */
    bool relays_error;        /* a child has the same `on_error` */
    bool ticked_once;         /* in a handler: nothing here can have been running */
    bool in_tick_loop;        /* a node can be started again in the tick that abandoned it */
} origin;

/* A script that decides which way a node goes, in a lowering for analysis. */
typedef struct guard_place {
    const expression *code;
    uint32_t node;
    uint32_t first, answers; /* operations: its first, and the one for yes, which the one for no follows */
    bool forbids;            /* the node runs if it is false */
} guard_place;

typedef struct builder {
    op *ops;
    uint32_t *labels; /* the operation that each is at */
    bool *label_used;
    uint32_t last_placed; /* where the latest label is */
    label *routines;
    spot_info *spots;
    track_info *tracks;
    call_site *sites;
    fault_site *faults;
    probe *probes;
    column *columns;
    unsigned char *constants;
    constant_info *constant_infos;
    uint32_t *fault_buckets; /* a hash table of each fault's number + 1; its length is a power of two */
    name_table known_constants;
    register_class *registers;
    uint64_t sizes[2];       /* of the block and the scratch space */
    uint32_t free_planes[2]; /* the next in a cache line that is set aside for planes; 0 when it is full */
    label tick_entry, halt_entry;
    spot main_track;
    const message_form
        *serving; /* null in the main tree. A handler ends in one call, so its state is in the scratch space. */
    entry_point **entries;       /* whose `start` is still a label */
    struct branching *lingering; /* tracks that a finished node may leave running until the tick ends */
    struct timers *timers;       /* what all B3Delay nodes share */
    guard_place *guards;
    uint32_t errors_placed; /* how many have been put down to a node */
    origin here;
    uint32_t expression_depth;
} builder;

builder *larch_new_builder(void);

/* ---- Operations ---- */

label larch_new_label(compiler *c);
void larch_place_label(compiler *c, label here);
void larch_emit(compiler *c, op written);
void larch_jump(compiler *c, label target);

/* A label that is entered from outside the operations' own flow. */
label larch_new_routine(compiler *c);

/* A fault at run time. The same message at the same place is the same fault, whichever call it is inlined in. */
uint32_t larch_fault_site(compiler *c, position at, const char *code, const char *message);

/* "the limit of 10000 steps a tick". */
const char *larch_step_limit(compiler *c);

/* Notes the fault and goes to `here.on_fault`. */
void larch_emit_fault(compiler *c, position at, const char *code, const char *message);

/* An operation whose `alt` exit is that fault. */
void larch_emit_checked(compiler *c, op written, position at, const char *code, const char *message);

/* Says that the program must tick its units one after another, unless something said so before. */
void larch_require_order(compiler *c, const char *reason);

/* ---- Tracks and spots ---- */

spot larch_new_track(compiler *c);
spot larch_new_group(compiler *c, spot parent);
spot larch_new_point(compiler *c, spot parent, const char *name, halt_kind halt, uint32_t target);

/* These take the spots from `first` to `last`, which are siblings. */
void larch_if_at(compiler *c, spot first, spot last, label yes, label no);
void larch_leave(compiler *c, spot first, spot last);

/* Leaves a spot that will not be entered again in this tick. If nothing in it reacts to a halt, that takes no
 * operation: the cursor is put right when it next rests or its track finishes. */
void larch_abandon(compiler *c, spot ended);

/* Leaves a point whose node has finished: what is inside is halted, but not the point itself. */
void larch_finish(compiler *c, spot finished);

void larch_rest(compiler *c, spot resting, label then);

/* ---- Memory. A size of 0 is a plane. ---- */

/* In the block, and listed among the program's columns; but what a handler needs only while it runs is a register. */
uint32_t larch_new_column(compiler *c, column wanted);

/* In the scratch space, for its owner alone. */
uint32_t larch_new_register(compiler *c, uint32_t size);

/* In the scratch space, until larch_release_temporaries. */
uint32_t larch_new_temporary(compiler *c, uint32_t size);
void larch_release_temporaries(compiler *c);

/* A value in the layout of compile/literal.h; null bytes are zeroes. A bool becomes a plane. */
uint32_t larch_constant(compiler *c, const larch_type_info *type, const void *bytes);

#endif
