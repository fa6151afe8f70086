/* Actions without ports, written once for a unit and once for a batch. Their context is the game's array of wl_effects.
 *
 * A game lists them as X(name, action, ticks, halt): `ticks` is how long the action takes, 1 if it is instant, and
 * `halt` is the function that notes an interruption. */
#ifndef LARCH_BENCH_LEAVES_H
#define LARCH_BENCH_LEAVES_H

#include "workload.h"

#include <larch/larch.h>

typedef struct progress {
    uint8_t step;
} progress;

typedef struct leaf {
    const char *name; /* null ends a list */
    larch_status (*tick)(larch_call *call);
    larch_results (*tick_batch)(larch_call *call);
    void (*halt)(larch_call *call); /* a leaf that has one lasts, and its state is a `progress` */
    const larch_port_def *ports;
    larch_node_kind kind;
} leaf;

void define_leaves(larch_library *library, const leaf *leaves, larch_access access, void *context);

static inline wl_effects *effects_of(const larch_call *call) {
    return (wl_effects *)larch_context(call) + larch_user(call);
}

/* One tick of an action that takes `ticks` of them. True on its last. */
static inline bool take_step(wl_effects *effects, uint32_t action, uint32_t step, uint32_t ticks) {
    wl_step(effects, action, step);
    return step + 1 == ticks;
}

static inline larch_status tick_action(larch_call *call, uint32_t action, uint32_t ticks) {
    uint32_t step = ticks > 1 ? ((progress *)larch_state(call))->step++ : 0;
    return take_step(effects_of(call), action, step, ticks) ? LARCH_SUCCESS : LARCH_RUNNING;
}

static inline larch_results tick_action_batch(larch_call *call, uint32_t action, uint32_t ticks) {
    progress *states = ticks > 1 ? larch_state_column(call) : NULL;
    wl_effects *effects = larch_context(call);
    const uint64_t *users = larch_user_column(call);
    larch_lanes done = 0;
    for (larch_lanes rest = call->lanes; rest; rest &= rest - 1) {
        size_t lane = larch_lowest_lane(rest);
        uint32_t step = ticks > 1 ? states[lane].step++ : 0;
        done |= (larch_lanes)take_step(&effects[users[lane]], action, step, ticks) << lane;
    }
    if (ticks == 1) return (larch_results){.success = call->lanes};
    return (larch_results){.success = done, .running = call->lanes & ~done};
}

/* Each leaf is a function of its own, as in a game. */
#define LEAF_CALLBACKS(name, action, ticks, halt)              \
    static larch_status tick_##name(larch_call *call) {        \
        return tick_action(call, action, ticks);               \
    }                                                          \
    static larch_results tick_batch_##name(larch_call *call) { \
        return tick_action_batch(call, action, ticks);         \
    }                                                          \
    static void halt_##name(larch_call *call) {                \
        halt(effects_of(call), action);                        \
    }

#define LEAF_ROW(name, action, ticks, halt) {#name, tick_##name, tick_batch_##name, (ticks) > 1 ? halt_##name : NULL},

#endif
