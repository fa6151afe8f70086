/* Nodes to operations. What a node means is written here and nowhere else.
 *
 * A node's operations are entered at the first, whether it is starting or carrying on, and leave by one of its exits.
 * Before it leaves by `running` it has rested the cursor inside its own spot; by any other, nothing in it still runs.
 */
#ifndef LARCH_COMPILE_LOWER_NODES_H
#define LARCH_COMPILE_LOWER_NODES_H

#include "compile/lower/values.h"

/* Where each result goes, by larch_status. None of them is NEXT. */
typedef struct exits {
    label to[4];
} exits;

static inline exits with_exit(exits others, larch_status status, label target) {
    others.to[status] = target;
    return others;
}

static inline larch_status opposite(larch_status status) {
    return status == LARCH_SUCCESS ? LARCH_FAILURE : LARCH_SUCCESS;
}

/* ---- node.c, tracks.c ---- */

void larch_done(compiler *c, larch_status status);

/* The node with its guards and hooks. */
void larch_lower(compiler *c, const instance *node, spot within, exits out);

/* The same on a track of its own, whose cursor is at 0 again when the node has finished. */
void larch_lower_on_track(compiler *c, const instance *node, spot top, exits out);

/* The same where nothing leaves but by `out`: an abort ends here, and so does the tick for what halts last. */
void larch_lower_contained(compiler *c, const instance *node, spot top, exits out);

/* One tick of the node on a new track. It is halted before it leaves by `running`. */
void larch_lower_one_tick(compiler *c, const instance *node, void (*lower)(compiler *, const instance *, spot, exits),
                          exits out);

/* A node whose children can run side by side, each on its own track. Halting its point halts them in order. */
typedef struct branching {
    spot point;
    spot *tracks;
    uint32_t count;
} branching;

branching larch_branch_out(compiler *c, uint32_t count, spot within);
void larch_halt_branches(compiler *c, branching branches);

/* Places the labels of `inner`, for a node that rests at `own` while its children run on other tracks. */
void larch_leave_through(compiler *c, spot own, exits inner, exits out);

/* Where the children of a node go. With TRAIT_HALTS_LAST, what it abandons runs on until the tick ends. */
typedef struct frame {
    spot within;
    exits out;
    value afresh; /* the node is starting; it has no type unless the children have a track of their own */
    branching own;
} frame;

frame larch_open_frame(compiler *c, const instance *node, spot self, exits out);
void larch_lower_in_frame(compiler *c, const frame *around, const instance *child, exits out);
void larch_close_frame(compiler *c, const frame *around, exits out);

/* The number that an expression gives, as a float or a double. NaN is a fault. */
value larch_score(compiler *c, const expression *code, const larch_type_info *type);

/* Goes on only if that script port is true or left out. */
void larch_test_port(compiler *c, const instance *node, uint32_t port, label no);

/* A port's value, converted to its type. It may be none. */
value larch_port_value(compiler *c, const instance *node, uint32_t port);

/* The same, and a recording shows it. */
value larch_shown_port(compiler *c, const instance *node, uint32_t port);

/* The same where none is a fault. */
value larch_read_port(compiler *c, const instance *node, uint32_t port);

/* A port's value that is still needed after a child has been ticked. */
value larch_hold_port(compiler *c, const instance *node, uint32_t port);

/* In milliseconds, whatever the port is in. A key may have a fraction, though the port is an int. */
value larch_read_duration(compiler *c, const instance *node, uint32_t port);

spot *larch_child_spots(compiler *c, spot self, uint32_t count);
label *larch_new_labels(compiler *c, uint32_t count);
exits larch_new_exits(compiler *c);

/* Around a routine that is written in the middle of other operations, which go past it. It ends with SUCCESS. */
label larch_begin_aside(compiler *c, label routine);
void larch_end_aside(compiler *c, label past);

void larch_call_routine(compiler *c, label routine);
void larch_halt_rivals(compiler *c);

/* Lowers a child whose actions first halt the spots from `spots[index + 1]` on, and with `all` those before it too. */
void larch_lower_preempting(compiler *c, const instance *node, const spot *spots, uint32_t index, bool all, exits out);

/* Each child starts at its label, by halting whichever other is running. */
void larch_lower_exclusive(compiler *c, const instance *node, spot self, const label *starts, exits out);

/* Gives RUNNING from a new point of this node. */
void larch_yield(compiler *c, spot within, const char *name, exits out);

/* Goes to the exit that a NodeStatus value names. */
void larch_give_status(compiler *c, value status, spot within, exits out);

/* Goes on, unless the unit has used up this tick's steps: then the node is suspended as RUNNING, with a fault. */
void larch_spend_step(compiler *c, const instance *node, spot suspended, exits out);

/* Goes to `targets[number]`. The number is one of them. */
void larch_dispatch(compiler *c, value number, const label *targets, uint32_t first, uint32_t end);

/* The child if there is one; a leaf of the same shape succeeds there. */
void larch_lower_child_or_succeed(compiler *c, const instance *node, spot within, exits out);

/* Makes each output of a node with TRAIT_UNSETS none, but the one of that name. */
void larch_unset_outputs(compiler *c, const instance *node, const char *spared);

/* ---- deferred.c: the children of B3Delay and B3Listen nodes, and the places that tick them ---- */

void larch_lower_deferred(compiler *c);
void larch_fire_timers(compiler *c);
void larch_tell_listeners(compiler *c, tree_moment now);
void larch_tell_listener(compiler *c, const instance *listener, const message_form *event);

/* ---- The shapes, in the other files of this folder ---- */

/* `self` is a group that holds all of the node's points. */
typedef void node_lowering(compiler *c, const instance *node, spot self, exits out);

#define DECLARE_LOWERING_(name, function) node_lowering larch_lower_##function;
SHAPES(DECLARE_LOWERING_)
node_lowering larch_lower_game_leaf, larch_lower_game_control;

#endif
