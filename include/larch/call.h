/* What a callback sees. A larch_call lasts until the callback returns, and these fields of it may be read:
 *
 *   world     the world
 *   lane      the current unit's index into columns
 *   lanes     in a batch leaf or the sense callback, its units
 *   starting  in a batch leaf, those of them for which the action starts now
 *
 * The functions below concern the current unit. A callback with many units chooses it with larch_next_unit. */
#ifndef LARCH_CALL_H
#define LARCH_CALL_H

#include "larch/layout.h"
#include "larch/library.h"

/* Takes the lowest unit out of `rest` and makes it the current one:
 *
 *     for (larch_lanes rest = call->lanes; larch_next_unit(call, &rest);) ... */
static inline bool larch_next_unit(larch_call *call, larch_lanes *rest) {
    if (!*rest) return false;
    call->lane = larch_lowest_lane(*rest);
    *rest &= *rest - 1;
    return true;
}

/* The current unit's bit, for building a larch_results. */
static inline larch_lanes larch_lane_bit(const larch_call *call) {
    return (larch_lanes)1 << call->lane;
}

/* The `context` of the definition that gave this callback. */
static inline void *larch_context(const larch_call *call) {
    return call->site_->context;
}

/* The `user` that each lane's unit was spawned with, and the current unit's. */
static inline const uint64_t *larch_user_column(const larch_call *call) {
    return larch_block_of_(call)->user;
}

static inline uint64_t larch_user(const larch_call *call) {
    return larch_user_column(call)[call->lane];
}

static inline larch_unit larch_self(const larch_call *call) {
    uint32_t index = larch_block_of_(call)->index[call->lane];
    larch_unit unit = {index, ((const larch_world_head_ *)(const void *)call->world)->handles[index].generation};
    return unit;
}

/* Whether the node starts on this call, rather than carrying on. */
static inline bool larch_is_starting(const larch_call *call) {
    return call->starting >> call->lane & 1;
}

/* The node's state struct for every lane, and for the current unit. */
static inline void *larch_state_column(const larch_call *call) {
    return larch_operand_(call, call->site_->state);
}

static inline void *larch_state(const larch_call *call) {
    return larch_operand_(call, call->site_->state) + (size_t)call->lane * call->site_->state_size;
}

/* The unit's own random stream: 32 bits, a number in [0, 1), and a whole number in [0, bound). */
LARCH_API uint32_t larch_random(larch_call *call);
LARCH_API float larch_random_float(larch_call *call);
LARCH_API uint32_t larch_random_below(larch_call *call, uint32_t bound);

/* Notes a fault at this node's line, and returns FAILURE. `message` must outlive the step, as a literal does. */
LARCH_API larch_status larch_fail(larch_call *call, const char *message);

/* The node or function that is being called. The strings last as long as the program. */
typedef struct larch_call_info {
    const char *type, *label; /* the label is "" if the designer gave none */
    const char *file;
    uint32_t line, column;
} larch_call_info;

LARCH_API larch_call_info larch_describe_call(const larch_call *call);

/* ---- Ports ----
 *
 * A port is named by its index in the definition.
 *
 *   float larch_in_float(larch_call *call, int port);
 *   void  larch_out_float(larch_call *call, int port, float value);
 *
 * and likewise for bool, int, string, enum, entity, vector, timer and opaque. The wrong index, type or direction is a
 * fault and reads as zero. A leaf is not called while a required input is none; an optional one that is none reads as
 * zero. An output that the tree leaves out may be written all the same. */

/* Any type, as larch_get and larch_set take it. A list that does not fit is a fault, and is not written. */
LARCH_API larch_value larch_in(larch_call *call, int port);
LARCH_API bool larch_out(larch_call *call, int port, larch_value value);

/* Adds one item to a list output. Returns false, with a fault, when the list is full. */
LARCH_API bool larch_out_append(larch_call *call, int port, larch_value item);

/* Null if there is no such port. */
LARCH_API const larch_type_info *larch_port_type(const larch_call *call, int port);

/* Empties a list output. */
static inline void larch_out_clear(larch_call *call, int port) {
    larch_out(call, port, larch_list_value(NULL, 0, 0));
}

static inline bool larch_has(larch_call *call, int port) {
    return larch_in(call, port).type != LARCH_NONE;
}

/* Never null. It lasts until the callback returns. */
LARCH_API const char *larch_in_string(larch_call *call, int port);

static inline void larch_out_string(larch_call *call, int port, const char *text) {
    larch_out(call, port, larch_string_value(text));
}

/* The answer of a function. */
static inline void larch_return(larch_call *call, larch_value value) {
    larch_out(call, (int)call->site_->port_count - 1, value);
}

static inline const larch_port_ *larch_input_(larch_call *call, int port, larch_type type) {
    const larch_site_ *site = call->site_;
    if (!LARCH_UNLIKELY_((uint32_t)port >= site->port_count || site->ports[port].reads != type))
        return &site->ports[port];
    larch_port_fault_(call);
    return NULL;
}

static inline void larch_mark_port_(larch_call *call, const larch_port_ *port, larch_lanes lanes) {
    *larch_plane_(larch_operand_(call, port->present), 0) |= lanes;
    if (LARCH_UNLIKELY_(port->written)) *larch_plane_(larch_operand_(call, port->written), 0) |= lanes;
}

static inline const larch_port_ *larch_output_(larch_call *call, int port, larch_type type) {
    const larch_site_ *site = call->site_;
    if (LARCH_UNLIKELY_((uint32_t)port >= site->port_count || site->ports[port].writes != type)) {
        larch_port_fault_(call);
        return NULL;
    }
    larch_mark_port_(call, &site->ports[port], larch_lane_bit(call));
    return &site->ports[port];
}

static inline bool larch_in_bool(larch_call *call, int port) {
    const larch_port_ *input = larch_input_(call, port, LARCH_BOOL);
    return input && (*larch_plane_(larch_operand_(call, input->value), 0) >> call->lane & 1);
}

static inline void larch_out_bool(larch_call *call, int port, bool value) {
    const larch_port_ *output = larch_output_(call, port, LARCH_BOOL);
    if (output) larch_put_bit_(larch_plane_(larch_operand_(call, output->value), 0), call->lane, value);
}

#define LARCH_PORT_ACCESSORS_(name, tag, c_type)                                                                 \
    static inline c_type larch_in_##name(larch_call *call, int port) {                                           \
        const larch_port_ *input = larch_input_(call, port, tag);                                                \
        if (input)                                                                                               \
            return *(c_type *)(void *)(larch_operand_(call, input->value) + (size_t)call->lane * input->stride); \
        c_type zero;                                                                                             \
        memset(&zero, 0, sizeof zero);                                                                           \
        return zero;                                                                                             \
    }                                                                                                            \
    static inline void larch_out_##name(larch_call *call, int port, c_type value) {                              \
        const larch_port_ *output = larch_output_(call, port, tag);                                              \
        if (output) ((c_type *)(void *)larch_operand_(call, output->value))[call->lane] = value;                 \
    }

LARCH_PLAIN_TYPES_(LARCH_PORT_ACCESSORS_)

/* ---- Ports of a batch leaf ----
 *
 * A loop over the units is quicker if it finds each port once, before it starts:
 *
 *     larch_floats speed = larch_in_floats(call, SPEED);
 *     float *eta = larch_out_floats(call, ETA);
 *     for (larch_lanes rest = call->lanes; larch_next_unit(call, &rest);)
 *         eta[call->lane] = 100 / larch_float_at(speed, call->lane);
 *     larch_wrote(call, ETA, call->lanes);
 *
 * and likewise for ints, enums, entities, vectors, timers and opaques. They last until the callback returns. After a
 * fault, an input reads as zero and an output is thrown away, so neither needs checking. */

/* Counts those units' values of an output as written. Until then, one that was none still is. */
static inline void larch_wrote(larch_call *call, int port, larch_lanes lanes) {
    const larch_site_ *site = call->site_;
    if (LARCH_UNLIKELY_((uint32_t)port >= site->port_count || !site->ports[port].writes))
        larch_port_fault_(call);
    else
        larch_mark_port_(call, &site->ports[port], lanes & call->lanes);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `c_type` is a type */
#define LARCH_PORT_COLUMNS_(name, plural, tag, c_type)                                                        \
    typedef struct larch_##plural {                                                                           \
        const c_type *values;                                                                                 \
        size_t lane_mask; /* 0 for a literal, which all units share */                                        \
    } larch_##plural;                                                                                         \
    static inline c_type larch_##name##_at(larch_##plural column, size_t lane) {                              \
        return column.values[lane & column.lane_mask];                                                        \
    }                                                                                                         \
    static inline larch_##plural larch_in_##plural(larch_call *call, int port) {                              \
        const larch_port_ *input = larch_input_(call, port, tag);                                             \
        larch_##plural column = {                                                                             \
            (const c_type *)(input ? (void *)larch_operand_(call, input->value) : larch_spare_column_(call)), \
            input && input->stride ? (size_t)LARCH_LANE_COUNT - 1 : 0};                                       \
        return column;                                                                                        \
    }                                                                                                         \
    static inline c_type *larch_out_##plural(larch_call *call, int port) {                                    \
        const larch_site_ *site = call->site_;                                                                \
        if (!LARCH_UNLIKELY_((uint32_t)port >= site->port_count || site->ports[port].writes != tag))          \
            return (c_type *)(void *)larch_operand_(call, site->ports[port].value);                           \
        larch_port_fault_(call);                                                                              \
        return (c_type *)larch_spare_column_(call);                                                           \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

LARCH_PORT_COLUMNS_(int, ints, LARCH_INT, int32_t)
LARCH_PORT_COLUMNS_(float, floats, LARCH_FLOAT, float)
LARCH_PORT_COLUMNS_(enum, enums, LARCH_ENUM, int32_t)
LARCH_PORT_COLUMNS_(entity, entities, LARCH_ENTITY, larch_entity)
LARCH_PORT_COLUMNS_(vector, vectors, LARCH_VECTOR, larch_vector)
LARCH_PORT_COLUMNS_(timer, timers, LARCH_TIMER, larch_time)
LARCH_PORT_COLUMNS_(opaque, opaques, LARCH_OPAQUE, uint64_t)

/* ---- Composites and decorators ---- */

static inline int larch_child_count(const larch_call *call) {
    return (int)call->site_->child_count;
}

enum { LARCH_FIRST_CHILD_MOVE_ = 4 };

static inline larch_move larch_give(larch_status status) {
    larch_move move = {(int32_t)status};
    return move;
}

static inline larch_move larch_tick_child(int child) {
    larch_move move = {child < 0 || child > INT32_MAX / 4 ? -1 : LARCH_FIRST_CHILD_MOVE_ + 2 * child};
    return move;
}

/* Halts the child if it is running. */
static inline larch_move larch_halt_child(int child) {
    larch_move move = larch_tick_child(child);
    move.code |= 1;
    return move;
}

#endif
