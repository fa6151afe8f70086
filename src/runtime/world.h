/* How a world is put together.
 *
 *   world ── rhythm (an interval) ── phase (one frame of it) ── cohort ── block ── 64 lanes
 *        └── binding (a program in this world) ── troop (its cohorts in one rhythm) ─┘ */
#ifndef LARCH_RUNTIME_WORLD_H
#define LARCH_RUNTIME_WORLD_H

#include "base/sort.h"
#include "larch/world.h"
#include "runtime/lanes.h"
#include "runtime/program.h"
#include "runtime/string_pool.h"

typedef struct binding binding;
typedef struct cohort cohort;
typedef struct machine machine;
typedef struct rhythm rhythm;
typedef struct troop troop;

/* Up to 64 units in its lowest lanes, followed by the program's columns. The vacant lanes hold the initial values, so
 * spawning writes no column. */
typedef struct block {
    larch_block_head_ head;
    binding *binding;
    cohort *cohort;
    struct block *earlier, *later;        /* in the cohort */
    struct block *due_before, *due_after; /* in the world's queue */
    larch_lanes due;                      /* it is in the queue exactly when this is not empty */
    uint32_t id, count;
    uint64_t random[LARCH_LANE_COUNT];
} block;

enum { FIRST_COLUMN = (sizeof(block) + 63) / 64 * 64 };

/* The units of one program that are due together. Only its last block has vacant lanes. */
struct cohort {
    troop *troop;
    uint32_t phase;
    block *first, *last;
    cohort *next; /* in the phase */
};

struct troop {
    rhythm *rhythm;
    troop *next; /* in the binding */
    uint32_t cohort_count;
    cohort *cohorts[]; /* by phase; null where it has no units */
};

typedef enum pace_kind { PACE_FRAMES, PACE_ON_DEMAND } pace_kind;

/* How often a unit ticks. */
typedef struct pace {
    pace_kind kind;
    uint64_t period;
} pace;

typedef struct phase {
    cohort *first;
    uint32_t load; /* units */
} phase;

struct rhythm {
    pace pace;
    rhythm *next; /* in the world, ordered by pace */
    uint32_t phase_count, troop_count;
    /* While `searched` is not 0: no phase has fewer than `lightest` units, and the `searched - 1` that are due next
     * have more. That spares a burst of spawns from going over every phase each time. */
    uint32_t lightest, searched;
    phase phases[];
};

struct binding {
    const larch_program *program;
    unsigned char *constants;
    larch_string *texts;
    block *pristine; /* every lane as a unit starts */
    block *spare;    /* kept so that a count that hovers around a full block allocates nothing */
    troop *troops;
    machine *machines;
    uint32_t first_fault; /* the world's number for the program's fault 0 */
};

/* ---- What ticks leave for the end of the step ---- */

typedef enum misuse {
    MISUSE_STALE_UNIT,
    MISUSE_UNKNOWN_KEY,
    MISUSE_WRONG_TYPE,
    MISUSE_BAD_VALUE,
    MISUSE_BAD_ARGUMENT,
    MISUSE_IN_CALLBACK,
    MISUSE_OUT_OF_MEMORY,
    MISUSE_COUNT
} misuse;

typedef struct pending_fault {
    rank rank;
    const larch_program *program; /* may be null for a misuse */
    const char *detail, *subject; /* each may be null */
    larch_unit unit;
    uint32_t number; /* in the world: misuses first, then each binding's faults */
    uint32_t site;   /* in the program */
} pending_fault;

typedef enum request_kind { REQUEST_DESPAWN } request_kind;

typedef struct request {
    rank rank;
    request_kind kind;
    larch_unit unit;
} request;

/* One thread's share of a step. Its notes are ranked by the unit that was ticking, so they can be put in the same order
 * whichever path ran. */
typedef struct worker {
    const machine *running; /* null outside any unit's callbacks */
    uint64_t notes, fault_count;
    pending_fault *faults;
    uint32_t *fault_places; /* by number: index + 1 in `faults`, or 0 */
    request *requests;
    uint32_t pending_faults, fault_capacity, place_capacity, request_count, request_capacity;
} worker;

struct larch_world {
    larch_world_head_ head;
    larch_world_def def; /* with its defaults filled in */
    larch_time now;
    uint64_t frame;
    uint64_t spawned; /* seeds each unit's random stream */
    uint64_t turns;   /* how many runs of a block or unit have begun */
    uint32_t unit_count;
    uint32_t depth; /* of calls into this world: above 0 in any callback */
    bool closing;
    bool has_notes; /* of a fault or a request */

    uint32_t handle_capacity, free_handle; /* free ones are chained through `place`, as index + 1 */
    uint32_t block_count, block_capacity, lowest_free_block;

    binding **bindings; /* ordered by the program's address, only to find one */
    uint32_t binding_count, binding_capacity;
    rhythm *rhythms;
    block *first_due, *last_due;

    string_pool strings;
    worker main;
    larch_report_fn *library_report; /* of the last program given to larch_spawn: for faults that concern no unit */
    void *library_context;
    bool *reported; /* by fault number */
    uint32_t fault_numbers, reported_capacity;
};

static inline block *block_at(const larch_world *world, uint32_t place) {
    return (block *)world->head.blocks[place / LARCH_LANE_COUNT];
}

static inline larch_unit unit_in(const larch_world *world, const block *home, uint32_t lane) {
    uint32_t index = home->head.index[lane];
    return (larch_unit){index, world->head.handles[index].generation};
}

static inline unsigned char *column_of(block *home, uint32_t offset) {
    return (unsigned char *)home + offset;
}

/* ---- binding.c ---- */

/* The program's binding, made if need be. Null when out of memory. */
binding *larch_bind(larch_world *world, const larch_program *program);
void larch_free_bindings(larch_world *world);

/* Reclaims the strings that nothing holds. No unit may be in the middle of a tick. */
void larch_collect_strings(larch_world *world);

/* ---- storage.c ---- */

/* Takes a vacant lane in that phase, and returns its block; the lane is the block's last. Null when out of memory. */
block *larch_take_lane(larch_world *world, binding *bound, pace rate);

/* Gives a lane back. The last unit of its cohort moves into it. */
void larch_vacate_lane(larch_world *world, block *home, uint32_t lane);

/* The blocks in their order: the first with null, and null after the last. */
block *larch_next_block(const larch_world *world, const block *previous);

/* ---- schedule.c ---- */

/* Null when out of memory. Drop a rhythm when it has no troops. */
rhythm *larch_find_rhythm(larch_world *world, pace rate);
void larch_drop_rhythm(larch_world *world, rhythm *unused);
uint32_t larch_lightest_phase(const larch_world *world, rhythm *beat);

/* Changes which of a block's units are due, keeping the queue right. */
void larch_set_due(larch_world *world, block *home, larch_lanes due);

/* Queues the units whose frame it is, and counts the frame. */
void larch_advance_schedule(larch_world *world, larch_time elapsed);

/* ---- notes.c ---- */

bool larch_reserve_faults(larch_world *world, uint32_t count);
void larch_free_notes(larch_world *world);

/* `detail` and `subject` must last until the fault is reported. */
void larch_note_fault(machine *m, uint32_t site, const char *detail);
void larch_note_misuse(larch_world *world, misuse kind, larch_unit unit, const char *detail, const char *subject);
bool larch_note_request(larch_world *world, request wanted);

/* Carries out the requests and reports the faults. */
void larch_settle_notes(larch_world *world);

/* Every call that may run the game's callbacks is bracketed by these. */
static inline void enter_world(larch_world *world) {
    world->depth++;
}

static inline void leave_world(larch_world *world) {
    if (UNLIKELY(world->has_notes) && world->depth == 1) larch_settle_notes(world);
    world->depth--;
}

/* ---- units.c ---- */

/* The unit's handle; null, with a fault, if it is stale. */
const larch_handle_ *larch_expect_unit(larch_world *world, larch_unit unit);
void larch_carry_out(larch_world *world, const request *wanted);

/* ---- tick.c ---- */

/* Ticks its due units, and returns how many that was. */
uint32_t larch_tick_block(larch_world *world, block *home);
larch_status larch_tick_lane(larch_world *world, block *home, uint32_t lane);
void larch_halt_lane(larch_world *world, block *home, uint32_t lane);
void larch_visit_block(larch_world *world, block *home, void (*visit)(larch_call *units), void *context);

/* ---- values.c ---- */

/* Where one unit's value of a key or a port is. */
typedef struct cell {
    const larch_type_info *type;
    unsigned char *value; /* the value itself, or a bool's plane */
    larch_lanes *present; /* null if it cannot be none */
    uint32_t lane;
} cell;

larch_value larch_read_cell(const larch_world *world, cell source);

/* These return null, or why the value does not fit; nothing is changed then. */
const char *larch_write_cell(larch_world *world, cell target, larch_value value);
const char *larch_append_to_cell(larch_world *world, cell target, larch_value item);

/* ---- blackboard.c ---- */

/* As larch_set, for a unit that is known by its lane. */
bool larch_set_in_lane(larch_world *world, block *home, uint32_t lane, larch_key key, larch_value value);

#endif
