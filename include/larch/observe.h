/* Being told which nodes chosen units tick, for a game's own overlay or for coverage. It changes no result, and units
 * that are not chosen pay nothing. The world's thread rules apply. */
#ifndef LARCH_OBSERVE_H
#define LARCH_OBSERVE_H

#include "larch/base.h"

typedef struct larch_observer larch_observer;

/* Nodes are numbered as for larch_describe_node, in the unit's program. The calls for one tick, handler or answer come
 * together when it has ended, on the thread that steps the world. They may ask the world about a unit but not change
 * it. Any callback may be null. */
typedef struct larch_observer_def {
    bool (*choose)(void *context, larch_unit unit); /* asked about each unit that exists, is spawned or is restored */
    void (*enter)(void *context, larch_unit unit, uint32_t node);
    void (*leave)(void *context, larch_unit unit, uint32_t node, larch_status result); /* an abort passes over this */
    void (*halt)(void *context, larch_unit unit, uint32_t node);
    void *context;
} larch_observer_def;

/* A `choose` that takes them all. */
LARCH_API bool larch_every_unit(void *context, larch_unit unit);

/* Not from a callback. A world takes eight observers and recorders. Returns null, with a fault, if it cannot be made.
 */
LARCH_API larch_observer *larch_observer_create(larch_world *world, const larch_observer_def *def);

/* Before or after the world is destroyed, but not from a callback. Takes null. */
LARCH_API void larch_observer_destroy(larch_observer *observer);

/* Starts or stops observing one unit. Returns false for a null observer and, with a fault, for a stale handle or from
 * an isolated callback. */
LARCH_API bool larch_observe_unit(larch_observer *observer, larch_unit unit, bool observed);

#endif
