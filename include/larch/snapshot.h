/* Saving and restoring. A snapshot has the same bytes on every platform; docs/saving.md has the format.
 * The world's thread rules apply, and none of these may be called from a callback. */
#ifndef LARCH_SNAPSHOT_H
#define LARCH_SNAPSHOT_H

#include "larch/base.h"

/* Start with all zero. Saving into one again reuses its memory. */
typedef struct larch_snapshot {
    larch_bytes bytes;
    size_t capacity_;
    larch_allocator allocator_;
} larch_snapshot;

LARCH_API void larch_snapshot_free(larch_snapshot *snapshot);

/* The game's own data, saved and checksummed with the rest. Tags that start with "larch." are taken. */
typedef struct larch_section {
    const char *tag;
    larch_bytes bytes;
} larch_section;

/* These return false, with a fault, when memory runs out or a tag is taken or repeated. */
LARCH_API bool larch_save_world(larch_world *world, const larch_section *sections, size_t section_count,
                                larch_snapshot *snapshot);
LARCH_API bool larch_save_unit(larch_world *world, larch_unit unit, const larch_section *sections, size_t section_count,
                               larch_snapshot *snapshot);

/* Finds one of the game's sections, which then points into `snapshot`. False if it is not there or the snapshot is
 * damaged. */
LARCH_API bool larch_find_section(larch_bytes snapshot, const char *tag, larch_bytes *section);

typedef struct larch_restore_def {
    larch_bytes snapshot;
    /* Each saved brain is looked for among these by name. It may have changed since: the rules of hot reload apply. */
    const larch_program *const *programs;
    size_t program_count;
    /* Optional: the entity that a saved one is now. It gets each unit's `user` too. It must not call into the world. */
    larch_entity (*remap)(void *context, larch_entity saved);
    void *context;
} larch_restore_def;

/* Despawns the world's units and puts the saved ones in their place, with the saved handles, clock and seed. No `add`
 * handler runs. If the snapshot is damaged, a brain is missing or memory runs out, it reports an error, returns false
 * and leaves the world as it was. */
LARCH_API bool larch_restore_world(larch_world *world, const larch_restore_def *def);

/* Adds a saved unit to the world, with a new handle and no group. Its timers have as long to go as when it was saved.
 * On an error the result is no unit. */
LARCH_API larch_unit larch_restore_unit(larch_world *world, const larch_restore_def *def);

/* Removes a unit without halting it or running `remove`, because it lives on elsewhere from its snapshot. */
LARCH_API bool larch_hand_over(larch_world *world, larch_unit unit);

/* A hash of all that decides the world's future, for lockstep games to compare. Since they may be pointers, each unit's
 * `user` and opaque values are left out. */
LARCH_API uint64_t larch_world_hash(larch_world *world);

#endif
