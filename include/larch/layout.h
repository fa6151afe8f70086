/* The parts of Larch's memory that the inline accessors reach. Nothing here is for games to name. */
#ifndef LARCH_LAYOUT_H
#define LARCH_LAYOUT_H

#include "larch/base.h"

#include <string.h>

#if defined(__GNUC__)
#define LARCH_UNLIKELY_(test) __builtin_expect(!!(test), 0)
#else
#define LARCH_UNLIKELY_(test) (test)
#endif

/* A plane is one bit for each lane; a column is one value for each lane. Bools are planes. */

/* Where a key lives: offsets from the start of a block. A key that needs no such plane points at a spare one. */
typedef struct larch_slot_ {
    uint64_t id;
    uint32_t value, present, written;
    uint32_t type;
    const larch_type_info *info;
} larch_slot_;

typedef struct larch_block_head_ {
    larch_lanes always;  /* all ones */
    larch_lanes touched; /* all but the units whose leading conditions are settled and still hold */
    const larch_slot_ *slots;
    uint64_t slot_mask;
    uint64_t user[LARCH_LANE_COUNT];
    uint32_t index[LARCH_LANE_COUNT];
} larch_block_head_;

typedef struct larch_handle_ {
    uint32_t generation; /* odd while the unit exists */
    uint32_t place;      /* block * 64 + lane */
} larch_handle_;

typedef struct larch_world_head_ {
    larch_handle_ *handles;
    larch_block_head_ **blocks;
    uint32_t handle_count;
} larch_world_head_;

/* An operand is a space in its top two bits and an offset below them. A constant has one value for all lanes. */
enum { LARCH_BLOCK_SPACE_, LARCH_SCRATCH_SPACE_, LARCH_CONSTANT_SPACE_, LARCH_SPACE_COUNT_ };
enum { LARCH_SPACE_SHIFT_ = 30, LARCH_OFFSET_MASK_ = (1 << LARCH_SPACE_SHIFT_) - 1 };

typedef struct larch_port_ {
    uint32_t value, present, written; /* operands */
    uint32_t stride;                  /* 0 for a constant */
    uint8_t reads, writes;            /* the type, or LARCH_NONE if the port does not go that way */
    const larch_type_info *info;
} larch_port_;

/* One use of a game's node or function. */
typedef struct larch_site_ {
    void *context;
    const larch_port_ *ports;
    uint32_t port_count;
    uint32_t state, state_size;
    uint32_t child_count;
} larch_site_;

struct larch_call {
    larch_world *world;
    larch_lanes lanes;    /* the units of a batch leaf or of the sense callback */
    larch_lanes starting; /* those for which the node starts on this call */
    uint32_t lane;        /* the current unit */
    const larch_site_ *site_;
    /* Each one's address less its first operand, so that a sum finds any other. */
    uintptr_t spaces_[LARCH_SPACE_COUNT_];
};

static inline larch_lanes *larch_plane_(void *block, uint32_t offset) {
    return (larch_lanes *)(void *)((unsigned char *)block + offset);
}

static inline void larch_put_bit_(larch_lanes *plane, uint32_t lane, bool value) {
    *plane = (*plane & ~((larch_lanes)1 << lane)) | (larch_lanes)value << lane;
}

/* The slot of that key, or an empty one, whose type is LARCH_NONE. */
static inline const larch_slot_ *larch_probe_(const larch_slot_ *slots, uint64_t mask, larch_key key) {
    uint64_t at = key.id & mask;
    while (LARCH_UNLIKELY_(slots[at].id != key.id) && slots[at].id) at = (at + 1) & mask;
    return &slots[at];
}

static inline void larch_mark_written_(larch_block_head_ *block, const larch_slot_ *slot, larch_lanes lanes) {
    larch_lanes *present = larch_plane_(block, slot->present), *written = larch_plane_(block, slot->written);
    /* Stores that change nothing would still wait for each other. */
    if (!LARCH_UNLIKELY_(lanes & ~(*present & *written & block->touched))) return;
    *present |= lanes;
    *written |= lanes;
    block->touched |= lanes;
}

static inline const larch_handle_ *larch_handle_of_(const larch_world *world, larch_unit unit) {
    const larch_world_head_ *head = (const larch_world_head_ *)(const void *)world;
    if (LARCH_UNLIKELY_(unit.index >= head->handle_count)) return NULL;
    const larch_handle_ *handle = &head->handles[unit.index];
    return LARCH_UNLIKELY_(handle->generation != unit.generation || !(unit.generation & 1)) ? NULL : handle;
}

static inline unsigned char *larch_operand_(const larch_call *call, uint32_t operand) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    return (unsigned char *)(call->spaces_[operand >> LARCH_SPACE_SHIFT_] + operand);
}

static inline const larch_block_head_ *larch_block_of_(const larch_call *call) {
    return (const larch_block_head_ *)(const void *)larch_operand_(call, 0);
}

/* These note the fault of an access that failed. */
LARCH_API void larch_key_fault_(larch_world *world, larch_unit unit, larch_key key, larch_type type);
LARCH_API void larch_port_fault_(larch_call *call);

/* Zeroes, for 64 values of any plain type. */
LARCH_API void *larch_spare_column_(larch_call *call);

/* The types that are stored as they are: name, tag, C type. */
#define LARCH_PLAIN_TYPES_(X)             \
    X(int, LARCH_INT, int32_t)            \
    X(float, LARCH_FLOAT, float)          \
    X(enum, LARCH_ENUM, int32_t)          \
    X(entity, LARCH_ENTITY, larch_entity) \
    X(vector, LARCH_VECTOR, larch_vector) \
    X(timer, LARCH_TIMER, larch_time)     \
    X(opaque, LARCH_OPAQUE, uint64_t)

#endif
