/* Reading and writing a unit's keys, between steps or from a callback.
 *
 * A stale handle, a key that the unit's program lacks and a value of another type are faults: a write then returns
 * false and a read gives zero. A key that is none reads as zero with no fault; larch_is_set tells the two apart.
 * The world's thread rules apply. */
#ifndef LARCH_BLACKBOARD_H
#define LARCH_BLACKBOARD_H

#include "larch/layout.h"

/* ---- Any type ---- */

/* An int is accepted for a float key, and a constant's name or an int for an enum key. None is accepted by a key that
 * has no default, is optional, or that the tree sets to or compares with none. Lists and records are copied. */
LARCH_API bool larch_set(larch_world *world, larch_unit unit, larch_key key, larch_value value);

/* What the value points to lasts until the world next changes. */
LARCH_API larch_value larch_get(larch_world *world, larch_unit unit, larch_key key);

static inline bool larch_is_set(larch_world *world, larch_unit unit, larch_key key) {
    return larch_get(world, unit, key).type != LARCH_NONE;
}

/* ---- Strings ---- */

static inline bool larch_set_string(larch_world *world, larch_unit unit, larch_key key, const char *text) {
    return larch_set(world, unit, key, larch_string_value(text));
}

/* Never null. It lasts until the world next changes. */
LARCH_API const char *larch_get_string(larch_world *world, larch_unit unit, larch_key key);

/* The number of a text, for a list or a record. Store it before the next tick: a string that no blackboard holds is
 * reclaimed. Gives 0, with a fault, when there is no room. Not from an isolated callback. */
LARCH_API larch_string larch_intern(larch_world *world, const char *text);
LARCH_API const char *larch_text(const larch_world *world, larch_string string);

/* ---- One type, inline ----
 *
 *   bool  larch_set_float(larch_world *world, larch_unit unit, larch_key key, float value);
 *   float larch_get_float(larch_world *world, larch_unit unit, larch_key key);
 *
 * and likewise for bool, int, enum, entity, vector, timer and opaque. Unlike larch_set, these and the columns do not
 * check that an enum's number is one of its constants. */

typedef struct larch_cell_ {
    larch_block_head_ *block;
    const larch_slot_ *slot;
    uint32_t lane;
} larch_cell_;

static inline bool larch_locate_(larch_world *world, larch_unit unit, larch_key key, larch_type type,
                                 larch_cell_ *place) {
    const larch_handle_ *handle = larch_handle_of_(world, unit);
    if (handle) {
        place->block = ((larch_world_head_ *)(void *)world)->blocks[handle->place / LARCH_LANE_COUNT];
        place->lane = handle->place % LARCH_LANE_COUNT;
        place->slot = larch_probe_(place->block->slots, place->block->slot_mask, key);
        if (!LARCH_UNLIKELY_(place->slot->type != (uint32_t)type)) return true;
    }
    larch_key_fault_(world, unit, key, type);
    return false;
}

static inline bool larch_set_bool(larch_world *world, larch_unit unit, larch_key key, bool value) {
    larch_cell_ place;
    if (!larch_locate_(world, unit, key, LARCH_BOOL, &place)) return false;
    larch_put_bit_(larch_plane_(place.block, place.slot->value), place.lane, value);
    larch_mark_written_(place.block, place.slot, (larch_lanes)1 << place.lane);
    return true;
}

static inline bool larch_get_bool(larch_world *world, larch_unit unit, larch_key key) {
    larch_cell_ place;
    return larch_locate_(world, unit, key, LARCH_BOOL, &place) &&
           (*larch_plane_(place.block, place.slot->value) >> place.lane & 1);
}

#define LARCH_KEY_ACCESSORS_(name, tag, c_type)                                                             \
    static inline bool larch_set_##name(larch_world *world, larch_unit unit, larch_key key, c_type value) { \
        larch_cell_ place;                                                                                  \
        if (!larch_locate_(world, unit, key, tag, &place)) return false;                                    \
        ((c_type *)(void *)((unsigned char *)place.block + place.slot->value))[place.lane] = value;         \
        larch_mark_written_(place.block, place.slot, (larch_lanes)1 << place.lane);                         \
        return true;                                                                                        \
    }                                                                                                       \
    static inline c_type larch_get_##name(larch_world *world, larch_unit unit, larch_key key) {             \
        larch_cell_ place;                                                                                  \
        if (larch_locate_(world, unit, key, tag, &place))                                                   \
            return ((c_type *)(void *)((unsigned char *)place.block + place.slot->value))[place.lane];      \
        c_type zero;                                                                                        \
        memset(&zero, 0, sizeof zero);                                                                      \
        return zero;                                                                                        \
    }

LARCH_PLAIN_TYPES_(LARCH_KEY_ACCESSORS_)

/* ---- Columns ----
 *
 * In the sense callback and in batch leaves, a key's values for the whole block are an array indexed by lane:
 *
 *   const float *larch_read_float_column(larch_call *call, larch_key key);
 *   float       *larch_write_float_column(larch_call *call, larch_key key);
 *
 * and likewise for int, enum, entity, vector, timer and opaque. The bool forms give one larch_lanes, a bit for each
 * lane. Writing counts every unit in `call->lanes` as written, so give each of them a value, and touch no other lane.
 * The pointer lasts until the callback returns. It is null, with no fault, if this block's program lacks the key, and
 * null with a fault if the key has another type. */

LARCH_API void *larch_column_(larch_call *call, larch_key key, larch_type type, bool write);

/* NOLINTBEGIN(bugprone-macro-parentheses): `c_type` is a type */
#define LARCH_COLUMN_ACCESSORS_(name, tag, c_type)                                            \
    static inline const c_type *larch_read_##name##_column(larch_call *call, larch_key key) { \
        return (const c_type *)larch_column_(call, key, tag, false);                          \
    }                                                                                         \
    static inline c_type *larch_write_##name##_column(larch_call *call, larch_key key) {      \
        return (c_type *)larch_column_(call, key, tag, true);                                 \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

LARCH_PLAIN_TYPES_(LARCH_COLUMN_ACCESSORS_)
LARCH_COLUMN_ACCESSORS_(bool, LARCH_BOOL, larch_lanes)

/* Every block of the world in turn, outside any tick, for writing or reading columns in bulk. `visit` counts as a
 * callback, and larch_context gives it `context`. */
LARCH_API void larch_each_block(larch_world *world, void (*visit)(larch_call *units), void *context);

#endif
