/* A world holds units, their schedule, the clock and the seed.
 *
 * Threads: calls on one world must not overlap. Worlds share nothing that changes, so each may have its own thread. */
#ifndef LARCH_WORLD_H
#define LARCH_WORLD_H

#include "larch/base.h"

/* How a block of units is run. Results are the same either way; forcing a path is for tests and measurements. */
typedef enum larch_path { LARCH_PATH_AUTO, LARCH_PATH_SINGLE, LARCH_PATH_WIDE } larch_path;

typedef struct larch_world_def {
    uint64_t seed;
    /* Gets the units of one block just before they tick, so that the game refreshes only those. Walk them with
     * larch_next_unit, or write whole columns. */
    void (*sense)(larch_call *units);
    larch_report_fn *report; /* gets faults; by default, the callback of the library that loaded the program */
    void *context;           /* for `sense` (see larch_context) and `report` */
    larch_allocator allocator;
    size_t max_string_bytes; /* the most that strings in use may take; default 64 MiB */
    larch_path path;
} larch_world_def;

/* `def` may be null. Returns null when out of memory. */
LARCH_API larch_world *larch_world_create(const larch_world_def *def);

/* Despawns every unit, so running actions are halted. Takes null. Not from a callback of this world. */
LARCH_API void larch_world_destroy(larch_world *world);

/* One frame: moves the clock on by `elapsed_us`, then ticks the units that are due. Not from a callback of this
 * world. Returns how many ticked. */
LARCH_API uint32_t larch_world_step(larch_world *world, larch_time elapsed_us);

LARCH_API larch_time larch_world_time(const larch_world *world);
LARCH_API uint64_t larch_world_frame(const larch_world *world); /* steps so far */
LARCH_API uint32_t larch_world_unit_count(const larch_world *world);

/* A fault is a mistake that shows only while running: reading a key that has no value, a stale handle, a loop that
 * never yields. It fails or suspends its node, or makes its call fail. Each place is reported once, when the step or
 * call ends; this counts every occurrence. */
LARCH_API uint64_t larch_world_fault_count(const larch_world *world);

/* ---- Units ---- */

typedef struct larch_setting {
    larch_key key;
    larch_value value;
} larch_setting;

typedef struct larch_unit_def {
    const larch_program *program;
    /* It ticks every so many frames, at most 65,535; by default as its brain says, else 15. Each new unit joins the
     * least crowded of those frames and stays there, so only later spawns even out what despawns leave. */
    uint32_t every_frames;
    bool on_demand;              /* it ticks only by larch_tick */
    uint64_t user;               /* the game's id for it, or a pointer: see larch_user */
    const larch_setting *values; /* in place of the keys' defaults */
    size_t value_count;
} larch_unit_def;

/* Returns no unit (all zero), with a fault, when memory runs out or a value does not fit its key. */
LARCH_API larch_unit larch_spawn(larch_world *world, const larch_unit_def *def);

/* Halts what the unit is running and removes it. From a callback, that happens when the step or tick ends; if the
 * caller's program is ordered, the unit also loses a turn that it has not yet had. Returns false for a stale handle. */
LARCH_API bool larch_despawn(larch_world *world, larch_unit unit);

/* Whether the handle names a unit. Asking is no fault. */
LARCH_API bool larch_exists(const larch_world *world, larch_unit unit);

/* Senses and ticks one unit now, whatever its schedule. From a callback, or with a stale handle, it is a fault and
 * gives FAILURE. */
LARCH_API larch_status larch_tick(larch_world *world, larch_unit unit);

/* These give zero for a stale handle. */
LARCH_API uint64_t larch_unit_user(const larch_world *world, larch_unit unit);
LARCH_API const larch_program *larch_unit_program(const larch_world *world, larch_unit unit);

#endif
