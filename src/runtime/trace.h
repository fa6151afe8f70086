/* Watching chosen units. A watched unit runs its program's traced listing, which leaves marks; when the run ends, the
 * tracers that watch it get them. Other units pay one test a block. Tracers run on the main thread only. */
#ifndef LARCH_RUNTIME_TRACE_H
#define LARCH_RUNTIME_TRACE_H

#include "runtime/world.h"

/* These numbers are in recordings. */
typedef enum run_cause { CAUSE_TICK, CAUSE_EVENT, CAUSE_QUESTION, CAUSE_HALT, CAUSE_COUNT } run_cause;

typedef struct mark {
    uint8_t kind;   /* a mark_kind */
    bool none;      /* of a value */
    uint32_t index; /* of a node, a probe or one of the run's faults */
    union {
        uint64_t ns; /* of a result, if a tracer has a clock: how long the node took */
        unsigned char bytes[16];
        const unsigned char *far; /* a value too large for `bytes` */
    } as;
} mark;

/* Here a bool is a byte. */
static inline const unsigned char *marked_value(const mark *shown, const larch_type_info *type) {
    return type->size <= sizeof shown->as.bytes ? shown->as.bytes : shown->as.far;
}

/* It lasts until the tracer returns. */
typedef struct run_trace {
    larch_unit unit;
    seat place;
    run_cause cause;
    const char *name, *topic; /* of an event or a question; else null */
    larch_status result;
    const mark *marks;
    uint32_t mark_count;
    const pending_fault *faults;
    bool cut; /* some marks were dropped */
} run_trace;

/* Any callback may be null. */
typedef struct tracer tracer;
struct tracer {
    void (*met)(tracer *self, larch_unit unit); /* any unit that is spawned or restored, before it runs */
    void (*begins)(tracer *self, seat place);
    void (*ran)(tracer *self, const run_trace *run);
    void (*lost)(tracer *self, larch_unit unit); /* a watched unit is about to be removed */
    void (*stepped)(tracer *self);
    void (*ends)(tracer *self); /* the world has been destroyed */
    /* Units have moved to a later version of their brain. `partners` has each old node's new one, or NO_NODE. */
    void (*reloaded)(tracer *self, const larch_program *old, const larch_program *fresh, const uint32_t *partners);
    uint64_t (*clock_ns)(void *context);
    void *context;
    larch_world *world; /* null once it has been destroyed */
    uint8_t bit;        /* in a unit's `watchers` */
};

enum { MOST_TRACERS = 8 };

/* Where a node stands while a run's marks are gone through. */
typedef struct node_progress {
    uint64_t entered_ns;
    uint32_t listed_before; /* the nodes that have been running form a list */
    bool listed, open, running, rests;
} node_progress;

typedef struct tracing {
    tracer *tracers[MOST_TRACERS];
    const tracer *timer; /* one that has a clock, or null */
    bool stepping;

    /* The runs that are open, one after another: a question can start one inside another. */
    mark *marks;
    uint32_t mark_count, mark_capacity;
    pending_fault *faults;
    uint32_t fault_count, fault_capacity;
    bool cut;

    node_progress *nodes; /* zero between uses */
    uint32_t node_capacity;
} tracing;

/* ---- tracers.c ---- */

/* Tells it of the units that exist. Returns false, with a fault, if there are too many or memory runs out. */
bool larch_add_tracer(larch_world *world, tracer *added);
void larch_remove_tracer(tracer *removed);

/* Tracers are the main thread's. From an isolated callback, this notes a fault that names `what`. */
bool larch_may_change_tracers(larch_world *world, const char *what);

/* The unit must exist. Returns false, with a fault, when out of memory. */
bool larch_watch(tracer *watcher, larch_unit unit, bool watched);

static inline bool is_watching(const tracer *watcher, uint32_t index) {
    return extras_of(watcher->world, index).watchers & watcher->bit;
}

/* A held unit loses its ticks, and nothing is halted. It must be watched, and is let go when it no longer is. */
void larch_hold(larch_world *world, larch_unit unit, bool held);

/* The world's side. `world->tracing` must not be null. */
void larch_introduce_unit(larch_world *world, larch_unit unit);
void larch_introduce_units(larch_world *world);
void larch_lose_unit(larch_world *world, larch_unit unit);
void larch_tell_of_reload(larch_world *world, const larch_program *old, const larch_program *fresh,
                          const uint32_t *partners);
void larch_end_traced_step(larch_world *world);
void larch_end_tracing(larch_world *world);

/* NOLINTBEGIN(bugprone-macro-parentheses): `name` is being declared */
#define EACH_TRACER(name, world, watchers)                                                                       \
    for (tracer **at_ = (world)->tracing->tracers, *name; at_ < (world)->tracing->tracers + MOST_TRACERS; at_++) \
        if ((name = *at_) && (name->bit & (watchers)))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline bool is_watched(const larch_world *world, seat place) {
    return UNLIKELY(world->tracing) && place.home->watched >> place.lane & 1;
}

/* Whether a watched unit is held. If so, it has now missed a tick. */
bool larch_misses_tick(larch_world *world, seat place);

/* ---- trace.c ---- */

/* Puts the machine on the traced listing for its current unit, which is watched. */
void larch_begin_trace(machine *m);

/* `run` needs only its cause, names and result. */
void larch_end_trace(machine *m, run_trace run);

void larch_mark_fault(larch_world *world, const pending_fault *fault);

/* Calls `visit` with the innermost running node of each track. */
void larch_each_resting_node(seat place, void (*visit)(void *context, uint32_t node), void *context);

#endif
