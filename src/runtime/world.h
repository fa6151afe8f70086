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
#include "runtime/wide/wide.h"

typedef struct binding binding;
typedef struct cohort cohort;
typedef struct machine machine;
typedef struct rhythm rhythm;
typedef struct troop troop;

/* Up to 64 units in its lowest lanes, followed by the program's columns. The vacant lanes hold the initial values, so
 * spawning writes no column. */
typedef struct block { /* NOLINT(clang-analyzer-optin.performance.Padding) */
    larch_block_head_ head;
    cohort *cohort;
    struct block *earlier; /* in the cohort */
    larch_lanes owed_add;  /* units that were spawned in a callback, whose `add` has yet to run */
    larch_lanes watched;   /* by any tracer */
    uint32_t id;
    /* What a step looks at before it ticks the block is in one cache line. */
    _Alignas(64) binding *binding;
    struct block *later;                  /* in the cohort */
    struct block *due_before, *due_after; /* in the world's queue */
    const void *ahead; /* only to prefetch: this line of a block that was some way later in the cohort */
    larch_lanes due;   /* it is in the queue exactly when this is not empty */
    larch_lanes moved; /* units whose interval has changed since they last ticked */
    uint32_t count;
    uint64_t random[LARCH_LANE_COUNT];
} block;

/* The same wherever pointers are smaller, so that one cooked program serves every platform. */
enum { FIRST_COLUMN = 1472 };
_Static_assert(sizeof(block) <= FIRST_COLUMN, "the columns come after the block's own fields");

/* The units of one program that are due together. Lanes are taken from its last block and given back to it. */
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

/* These numbers are in snapshots. */
typedef enum pace_kind { PACE_FRAMES, PACE_TIME, PACE_ON_DEMAND, PACE_KIND_COUNT } pace_kind;
typedef enum pace_state { PACE_ACTIVE, PACE_DELAYED, PACE_DISABLED, PACE_STATE_COUNT } pace_state;

enum { DEFAULT_FRAMES = 15, MAX_FRAMES = 65535 };

/* How often a unit ticks, and whether it does. Units that do not have a rhythm of their own, with one phase that never
 * comes, so that the others stay packed. */
typedef struct pace {
    uint8_t kind, state;
    uint32_t period; /* frames or milliseconds */
} pace;

static inline uint64_t pace_order(pace rate) {
    return (uint64_t)rate.state << 40 | (uint64_t)rate.kind << 32 | rate.period;
}

typedef struct phase {
    cohort *first;
    uint32_t load; /* units */
} phase;

struct rhythm {
    pace pace;
    rhythm *next; /* in the world, ordered by pace */
    uint32_t phase_count, troop_count;
    uint32_t load; /* of all phases */
    /* While `searched` is not 0: no phase has fewer than `lightest` units, and the `searched - 1` that are due next
     * have more. That spares a burst of spawns from going over every phase each time. */
    uint32_t lightest, searched;
    uint32_t soonest;      /* the phase that is due next */
    uint64_t beats_before; /* while the clock moves on */
    phase phases[];
};

/* It can be freed after its program has been. */
struct binding {
    const larch_program *program;
    uint64_t serial; /* the program's */
    unsigned char *constants;
    larch_string *texts;
    block *pristine; /* every lane as a unit starts */
    block *spare;    /* kept so that a count that hovers around a full block allocates nothing */
    troop *troops;
    machine *machines;   /* the main thread's, then one for each worker, then those that nested calls have needed */
    machine **by_worker; /* so that one finds its own without reading the cache lines of others */
    size_t size;
    uint32_t block_size, text_count;
    uint32_t first_fault, fault_count; /* the world's numbers for the program's faults */
    uint32_t saved_as;                 /* while a snapshot is being written: its index there + 1 */
    bool in_order;                     /* its program is, or one of its units is a group, which others read */
};

/* What few units have, by handle. */
typedef struct unit_extras {
    larch_unit group;
    larch_time start; /* of its delay; 0 once that is over */
    bool leads;       /* it has been made a group */
    uint8_t watchers; /* this and the rest are a debugger's, and not saved: see trace.h */
    bool held, missed_tick;
} unit_extras;

/* ---- What ticks leave for the end of the step ---- */

typedef enum misuse {
    MISUSE_STALE_UNIT,
    MISUSE_UNKNOWN_KEY,
    MISUSE_WRONG_TYPE,
    MISUSE_BAD_VALUE,
    MISUSE_BAD_ARGUMENT,
    MISUSE_IN_CALLBACK,
    MISUSE_UNKNOWN_MESSAGE,
    MISUSE_BAD_FIELD,
    MISUSE_TOO_MANY_REQUESTS,
    MISUSE_OUT_OF_MEMORY,
    MISUSE_RUNAWAY,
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

typedef enum request_kind {
    REQUEST_SPAWN,
    REQUEST_ADD,
    REQUEST_DESPAWN,
    REQUEST_SWAP,
    REQUEST_ENABLE,
    REQUEST_DISABLE,
    REQUEST_SET_PACE,
    REQUEST_WAKE,
    REQUEST_SET_GROUP,
    REQUEST_SEND,
    REQUEST_REPLACE
} request_kind;

typedef struct reload {
    const larch_program *old, *fresh;
} reload;

typedef struct reload_list {
    reload *items;
    uint32_t count, capacity;
} reload_list;

/* A call that changes units. It is carried out at once, or from a callback copied and queued. */
typedef struct request {
    request_kind kind;
    larch_unit unit;
    larch_unit_def def; /* what of it applies; the values of a send are its payload */
    larch_key event;
    const larch_program *replaced; /* by the program of `def` */
} request;

/* A request is followed in `bytes` by its values and then by what they point to. */
typedef struct queued_request {
    rank rank;
    size_t offset;
} queued_request;

typedef struct request_queue {
    queued_request *entries;
    unsigned char *bytes;
    uint32_t count, capacity, used, byte_capacity;
} request_queue;

/* One thread's share of a step. Its notes are ranked by the unit that was ticking, so they can be put in the same order
 * whichever path ran. */
typedef struct worker {
    const machine *running; /* null outside any unit's callbacks */
    uint64_t notes, fault_count;
    bool has_notes;
    pending_fault *faults;
    uint32_t *fault_places; /* by number: index + 1 in `faults`, or 0 */
    uint32_t pending_faults, fault_capacity, place_capacity;
    request_queue requests;

    block *share;        /* the first block of its part of a step */
    uint32_t share_size; /* in blocks */
    uint64_t first_turn;
    /* What a port that does not exist gives. It also keeps two workers from sharing a cache line. */
    uint64_t spare_column[LARCH_LANE_COUNT * sizeof(larch_vector) / sizeof(uint64_t)];
} worker;

struct larch_world {
    larch_world_head_ head;
    larch_world_def def; /* with its defaults filled in */
    wide_path wide;
    larch_budget budget;
    larch_time now;
    uint64_t frame;
    uint64_t spawned; /* seeds each unit's random stream */
    uint64_t turns;   /* how many runs of a block or unit have begun */
    uint32_t unit_count;
    uint32_t depth; /* of calls into this world: above 0 in any callback */
    uint32_t open_questions;
    bool closing;
    bool sharing; /* workers are running */

    uint32_t handle_capacity, free_handle; /* free ones are chained through `place`, as index + 1 */
    uint32_t block_count, block_capacity, lowest_free_block;
    unit_extras *extras; /* those past the capacity are zero */
    uint32_t extra_capacity;

    binding **bindings; /* ordered by the program's address, only to find one */
    uint32_t binding_count, binding_capacity;
    rhythm *rhythms;
    block *first_due, *last_due;
    uint32_t resume_lane;  /* where the budget stopped in the first block */
    larch_time next_start; /* no delay ends before this */

    struct tracing *tracing; /* null unless it has tracers */
    string_pool strings;
    worker main;
    worker *workers;
    request_queue in_hand; /* the requests that are being carried out */
    reload_list reloads;   /* those that the outermost call has done so far */
    bool *reported;        /* by fault number */
    uint32_t fault_numbers, reported_capacity;
    larch_report_fn *library_report; /* of the last program spawned, for faults that concern no program */
    void *library_context;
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

static inline pace pace_of(const block *home) {
    return home->cohort->troop->rhythm->pace;
}

static inline unit_extras extras_of(const larch_world *world, uint32_t index) {
    return index < world->extra_capacity ? world->extras[index] : (unit_extras){{0, 0}, 0};
}

static inline larch_time later_by(larch_time moment, larch_time span) {
    return span < INT64_MAX - moment ? moment + span : INT64_MAX;
}

/* A unit's block and lane. It holds until units next move, which they never do during a callback. */
typedef struct seat {
    block *home; /* null for no unit */
    uint32_t lane;
} seat;

/* The unit must exist. */
static inline seat seat_of(const larch_world *world, larch_unit unit) {
    uint32_t place = world->head.handles[unit.index].place;
    return (seat){block_at(world, place), place % LARCH_LANE_COUNT};
}

static inline seat find_seat(const larch_world *world, larch_unit unit) {
    return larch_handle_of_(world, unit) ? seat_of(world, unit) : (seat){NULL, 0};
}

/* ---- binding.c ---- */

/* The program's binding, made if need be. Null when out of memory. */
binding *larch_bind(larch_world *world, const larch_program *program);
binding *larch_find_binding(const larch_world *world, const larch_program *program);

/* It must have no units. */
void larch_unbind(larch_world *world, binding *bound);

/* One that is not in use, for that worker. Null when out of memory, which only a nested call can meet. */
machine *larch_idle_machine(larch_world *world, binding *bound, worker *owner);

/* Reclaims the strings that nothing holds. No unit may be in the middle of a tick. */
void larch_collect_strings(larch_world *world);

static inline void tidy_strings(larch_world *world) {
    if (UNLIKELY(world->strings.crowded)) larch_collect_strings(world);
}

/* ---- storage.c ---- */

enum { LIGHTEST_PHASE = INT32_MAX };

/* Takes a vacant lane in that phase. No seat when out of memory. */
seat larch_take_lane(larch_world *world, binding *bound, pace rate, uint32_t phase_index);

/* Adds a block with that many lanes taken to the end of a phase. Null when out of memory. */
block *larch_take_block(larch_world *world, binding *bound, pace rate, uint32_t phase_index, uint32_t count);

/* Moves a unit to a lane that was taken for it in a block of the same program, and vacates the one that it leaves. */
void larch_move_unit(larch_world *world, seat target, seat source);

/* Gives a lane back. The last unit of its cohort moves into it. */
void larch_vacate_lane(larch_world *world, seat vacated);

/* Gives a whole block back, with no regard for its units' handles. */
void larch_vacate_block(larch_world *world, block *home);

/* The blocks in their order: the first with null, and null after the last. */
block *larch_next_block(const larch_world *world, const block *previous);

/* ---- schedule.c ---- */

uint32_t larch_phase_count(pace rate);

/* Null when out of memory. Drop a rhythm when it has no troops. */
rhythm *larch_find_rhythm(larch_world *world, pace rate);
void larch_drop_rhythm(larch_world *world, rhythm *unused);
uint32_t larch_lightest_phase(const larch_world *world, rhythm *beat);

/* The phase that came last. */
uint32_t larch_current_phase(const larch_world *world, pace rate);

/* Changes which of a block's units are due, keeping the queue right. */
void larch_set_due(larch_world *world, block *home, larch_lanes due);

/* Moves the clock on, and queues the units whose turn that brings. */
void larch_advance_schedule(larch_world *world, larch_time elapsed);

/* ---- pacing.c ---- */

/* The pace that a definition asks for, or else its brain. Returns false, with a fault, if it is not valid. */
bool larch_choose_pace(larch_world *world, const larch_unit_def *def, pace *rate);
pace larch_default_pace(const larch_program *program);

bool larch_change_interval(larch_world *world, larch_unit unit, pace rate);
bool larch_change_enabled(larch_world *world, larch_unit unit, bool enabled);
void larch_wake_now(larch_world *world, seat place);

/* Its extras must have been reserved. */
void larch_delay_until(larch_world *world, uint32_t index, larch_time start);
void larch_end_delays(larch_world *world);

/* Moves units out of the phases that have just had their turn, where despawns or delays have left them crowded. */
void larch_even_out(larch_world *world);

/* ---- faults.c ---- */

bool larch_reserve_faults(larch_world *world, uint32_t count);
void larch_release_faults(larch_world *world, uint32_t first, uint32_t count);

/* `detail` and `subject` must last until the fault is reported. These return false. */
void larch_note_fault(machine *m, uint32_t site, const char *detail);
bool larch_note_misuse(larch_world *world, misuse kind, larch_unit unit, const char *detail, const char *subject);
bool larch_out_of_memory(larch_world *world, larch_unit unit);

/* Where the current unit's next note comes among all the notes of this step. */
rank larch_next_rank(const larch_world *world, worker *w);
void larch_gather_faults(larch_world *world, worker *from);
void larch_report_faults(larch_world *world);

/* It points into `text`. */
enum { FAULT_TEXT_SIZE = 640 };
larch_diagnostic larch_describe_fault(const pending_fault *fault, char text[FAULT_TEXT_SIZE]);

/* Reports at once. `program` may be null. */
void larch_report(const larch_world *world, const larch_program *program, const larch_diagnostic *diagnostic);

/* ---- requests.c ---- */

/* Carries it out, or queues it if this is a callback. */
bool larch_request(larch_world *world, const request *wanted);
bool larch_queue_request(larch_world *world, const request *wanted);

/* A queued request with its pointers made good. It lasts until the queue changes. */
request *larch_open_request(const request_queue *queue, uint32_t index);

bool larch_reserve_requests(larch_world *world, request_queue *queue);
void larch_free_requests(larch_world *world, request_queue *queue);
void larch_gather_requests(larch_world *world, worker *from);
void larch_mark_requested_strings(larch_world *world);

/* Reports the faults and carries out the requests. */
void larch_settle(larch_world *world);

/* In save/reload_scope.c. Finishing leaves no unit and no request on a program that was replaced. */
bool larch_begin_reload(larch_world *world, reload wanted);
void larch_finish_reloads(larch_world *world);

/* Every call that may run the game's callbacks is bracketed by these. */
static inline void enter_world(larch_world *world) {
    world->depth++;
}

static inline void leave_world(larch_world *world) {
    if (UNLIKELY(world->main.has_notes) && world->depth == 1) larch_settle(world);
    world->depth--;
}

/* For where the requests must go on waiting. */
static inline void leave_world_unsettled(larch_world *world) {
    if (world->depth == 1) larch_finish_reloads(world);
    world->depth--;
}

/* Notes a fault if this is a callback, and says whether it is. */
static inline bool larch_refuse_in_callback(larch_world *world, const char *what) {
    return UNLIKELY(world->depth) && !larch_note_misuse(world, MISUSE_IN_CALLBACK, (larch_unit){0}, what, NULL);
}

/* ---- handles.c ---- */

/* The unit's handle; null, with a fault, if it is stale. */
static inline const larch_handle_ *larch_expect_unit(larch_world *world, larch_unit unit) {
    const larch_handle_ *handle = larch_handle_of_(world, unit);
    if (!handle) larch_note_misuse(world, MISUSE_STALE_UNIT, unit, NULL, NULL);
    return handle;
}

bool larch_reserve_handle(larch_world *world);
bool larch_reserve_extras(larch_world *world, uint32_t index);
larch_unit larch_take_handle(larch_world *world, seat place);

/* Frees its lane and its handle, with no callbacks. */
void larch_discard_unit(larch_world *world, larch_unit unit);

/* Undoes the last larch_take_handle, whose handle nobody may have kept, so that the world is as it was. */
void larch_retract_unit(larch_world *world, larch_unit unit);

/* ---- units.c ---- */

larch_unit larch_spawn_now(larch_world *world, const larch_unit_def *def);
void larch_despawn_now(larch_world *world, larch_unit unit);
bool larch_swap_now(larch_world *world, larch_unit unit, const larch_unit_def *def);

/* `add` comes before anything else that happens to a unit, even if its own request still waits. */
void larch_run_owed_add(larch_world *world, larch_unit unit);
void larch_run_owed_adds(larch_world *world);

/* An `add` is owed only while a request waits for it, so this spares a look at another cache line. */
static inline void run_any_owed_add(larch_world *world, larch_unit unit) {
    if (UNLIKELY(world->main.requests.count | world->in_hand.count)) larch_run_owed_add(world, unit);
}

/* ---- groups.c, events.c, world.c, save/reload.c ---- */

bool larch_join_group(larch_world *world, larch_unit unit, larch_unit group);

/* Others read a group's keys, so its program must tick in order. Call this when a unit comes to a program. */
void larch_note_leader(larch_world *world, larch_unit unit);

/* `name` is for a fault, and may be null. */
bool larch_deliver(larch_world *world, larch_unit unit, larch_key event, const char *name, const larch_setting *payload,
                   size_t count);
void larch_despawn_all(larch_world *world);
void larch_free_world(larch_world *world); /* with no callbacks */
bool larch_replace_now(larch_world *world, const larch_program *old, const larch_program *fresh);

/* ---- step.c ---- */

/* The one whose thread this is. */
worker *larch_current_worker(larch_world *world);

/* ---- tick.c ---- */

/* Ticks those of the lanes that are due, and returns how many that was. */
uint32_t larch_tick_block(larch_world *world, worker *w, uint64_t turn, block *home, larch_lanes lanes);
larch_status larch_tick_lane(larch_world *world, seat place);
void larch_halt_lane(larch_world *world, seat place);
void larch_visit_block(larch_world *world, block *home, void (*visit)(larch_call *units), void *context);

/* Whether this is a callback that has promised to be isolated. */
bool larch_in_isolation(larch_world *world);

/* ---- values.c ---- */

/* Where one unit's value of a key or a port is. */
typedef struct cell {
    const larch_type_info *type;
    unsigned char *value; /* the value itself, or a bool's plane */
    larch_lanes *present; /* null if it cannot be none */
    uint32_t lane;
} cell;

static inline cell larch_port_cell(larch_call *call, const larch_port_ *port) {
    return (cell){port->info, larch_operand_(call, port->value) + (size_t)call->lane * port->stride,
                  port->present == ALWAYS_PLANE ? NULL : larch_plane_(larch_operand_(call, port->present), 0),
                  call->lane};
}

cell larch_key_cell(block *home, const larch_slot_ *slot, uint32_t lane);
larch_value larch_read_cell(const larch_world *world, cell source);

/* These return null, or why the value does not fit; nothing is changed then. */
const char *larch_write_cell(larch_world *world, cell target, larch_value value);
const char *larch_append_to_cell(larch_world *world, cell target, larch_value item);

/* ---- blackboard.c ---- */

/* As larch_set, for a unit that is known by its lane. */
bool larch_set_in_lane(larch_world *world, block *home, uint32_t lane, larch_key key, larch_value value);

#endif
