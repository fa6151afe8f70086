/* A world holds units, their schedule, the clock and the seed.
 *
 * Callbacks: the calls that change units are legal inside any callback. They take effect when the outermost call into
 * the world ends, in the order in which the units that made them ticked. docs/scheduling.md has the details.
 *
 * Threads: calls on one world must not overlap, except those that its own callbacks make. Worlds share nothing that
 * changes, so each may have its own thread. */
#ifndef LARCH_WORLD_H
#define LARCH_WORLD_H

#include "larch/base.h"

/* How a block of units is run. Results are the same either way; forcing a path is for tests and measurements. */
typedef enum larch_path { LARCH_PATH_AUTO, LARCH_PATH_SINGLE, LARCH_PATH_WIDE } larch_path;

/* The widest vector instructions to use, of those that the processor has. Results are the same with each. */
typedef enum larch_simd { LARCH_SIMD_ANY, LARCH_SIMD_128, LARCH_SIMD_256 } larch_simd;

/* The game's job system. `run` calls `job(argument, i)` for each i below `count`, on any threads, and returns when all
 * have finished. Only programs whose callbacks are all isolated are shared out. Their sense callback then runs on those
 * threads too, and the allocator must be safe to call from them. */
typedef struct larch_jobs {
    uint32_t workers; /* the most that `count` will be, up to 256; with fewer than 2, no jobs are made */
    void (*run)(void *context, void (*job)(void *argument, uint32_t index), void *argument, uint32_t count);
    void *context;
} larch_jobs;

typedef struct larch_world_def {
    uint64_t seed;
    /* Gets the units of one block just before they tick, so that the game refreshes only those. Walk them with
     * larch_next_unit, or write whole columns. For an isolated program it must keep the same promise as the leaves. */
    void (*sense)(larch_call *units);
    /* The unit of one of the game's entities, or no unit. With it, `master.target` reads another unit's key. */
    larch_unit (*find_unit)(void *context, larch_entity entity);
    larch_report_fn *report; /* gets faults; by default, the callback of the library that loaded the program */
    void *context;           /* for `sense` (see larch_context), `find_unit` and `report` */
    larch_allocator allocator;
    larch_jobs jobs;
    size_t max_string_bytes; /* the most that strings in use may take; default 64 MiB */
    larch_path path;
    larch_simd simd;
} larch_world_def;

/* `def` may be null. Returns null when out of memory. */
LARCH_API larch_world *larch_world_create(const larch_world_def *def);

/* Despawns every unit, so running actions are halted and `remove` handlers run. Takes null. Not from a callback. */
LARCH_API void larch_world_destroy(larch_world *world);

/* One frame: moves the clock on by `elapsed_us`, then ticks the units that are due. Not from a callback. Returns how
 * many ticked. */
LARCH_API uint32_t larch_world_step(larch_world *world, larch_time elapsed_us);

/* The most that one step may do; 0 is no limit. Units that are left over go first in the next step. */
typedef struct larch_budget {
    uint32_t ticks;
    uint32_t microseconds; /* looked at between blocks; it makes results depend on the machine */
    /* The game's real-time clock, for `microseconds`. It gets the world's context. */
    uint64_t (*clock_us)(void *context);
} larch_budget;

LARCH_API bool larch_world_set_budget(larch_world *world, larch_budget budget);

LARCH_API larch_time larch_world_time(const larch_world *world);
LARCH_API uint64_t larch_world_frame(const larch_world *world); /* steps so far */
LARCH_API uint32_t larch_world_unit_count(const larch_world *world);

/* A fault is a mistake that shows only while running: reading a key that has no value, a stale handle, a loop that
 * never yields. It fails or suspends its node, or makes its call fail. Each place is reported once, when the step or
 * call ends; this counts every occurrence. */
LARCH_API uint64_t larch_world_fault_count(const larch_world *world);

/* ---- Units ----
 *
 * The calls that return a bool give false, with a fault, for a stale handle, a bad argument or lack of memory. */

typedef struct larch_unit_def {
    const larch_program *program;
    /* By default it ticks as its brain says, else every 15 frames. It joins the least crowded frame of its interval. */
    uint32_t every_frames; /* at most 65,535 */
    uint32_t every_ms;     /* of game time, in place of `every_frames` */
    bool on_demand;        /* it ticks only by larch_tick and larch_wake */

    uint32_t start_after_ms; /* its first tick comes then; by default as its brain says */
    bool disabled;
    uint64_t user;               /* the game's id for it, or a pointer: see larch_user */
    larch_unit group;            /* see larch_set_group */
    const larch_setting *values; /* in place of the keys' defaults */
    size_t value_count;
    larch_unit *handle; /* if given, it gets the unit when that exists, and must stay valid until then */
} larch_unit_def;

/* Makes a unit and runs its `add` handler. From an ordered callback the unit exists at once and only `add` waits. From
 * an isolated one all of it waits, so the result is no unit: use `handle`. On a fault the result is no unit (all zero).
 */
LARCH_API larch_unit larch_spawn(larch_world *world, const larch_unit_def *def);

/* Halts what the unit is running, runs its `remove` handler and removes it. When an ordered callback asks for this, for
 * larch_swap or for disabling, the unit also loses a tick that it was still due in this step. */
LARCH_API bool larch_despawn(larch_world *world, larch_unit unit);

/* Gives a unit another brain: halts, the old `remove`, the new `add`. It keeps its handle, group and random stream, and
 * each key that both have, except where the new brain gives its own default. `values` come last, before `add`. It takes
 * the new brain's interval if that names one, unless it is on demand. */
LARCH_API bool larch_swap(larch_world *world, larch_unit unit, const larch_program *program,
                          const larch_setting *values, size_t value_count);

/* Disabling halts what the unit is running. It then does not tick, but its handlers and answers still run. */
LARCH_API bool larch_set_enabled(larch_world *world, larch_unit unit, bool enabled);

/* Changes the interval; 0 is on demand. */
LARCH_API bool larch_set_every_frames(larch_world *world, larch_unit unit, uint32_t frames);
LARCH_API bool larch_set_every_ms(larch_world *world, larch_unit unit, uint32_t ms);

/* The unit ticks in the next step, unless it is disabled. Its usual ticks stay where they were. */
LARCH_API bool larch_wake(larch_world *world, larch_unit unit);

/* A group is a unit whose keys its members share, as `group.alert`. Its brain needs no tree. To leave one, pass
 * an all-zero `group`. */
LARCH_API bool larch_set_group(larch_world *world, larch_unit unit, larch_unit group);

/* Senses and ticks one unit now, whatever its schedule, and so uses up a wake; a disabled one gives SKIPPED. From a
 * callback, or with a stale handle, it is a fault and gives FAILURE. */
LARCH_API larch_status larch_tick(larch_world *world, larch_unit unit);

/* Asking is no fault: these give zero for a stale handle. The program of a variant's unit is the one that it shares. */
LARCH_API bool larch_exists(const larch_world *world, larch_unit unit);
LARCH_API bool larch_is_enabled(const larch_world *world, larch_unit unit);
LARCH_API uint64_t larch_unit_user(const larch_world *world, larch_unit unit);
LARCH_API larch_unit larch_unit_group(const larch_world *world, larch_unit unit);
LARCH_API const larch_program *larch_unit_program(const larch_world *world, larch_unit unit);

/* ---- Hot reload ---- */

/* Moves every unit of `old` to `fresh`, a later version of the same brain. They keep their keys and any running branch
 * that still exists; other branches are halted. No handlers run. When memory runs out some units may be left on `old`,
 * and the call can be repeated.
 *
 * It holds until the outermost call ends, also for units that callbacks spawn or swap to `old` meanwhile. Unload `old`
 * only after that. Call it for each variant that is to be unloaded, as well as for their base. */
LARCH_API bool larch_replace_program(larch_world *world, const larch_program *old, const larch_program *fresh);

#endif
