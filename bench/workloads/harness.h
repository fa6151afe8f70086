/* What a workload gives to main.c, and the parts that workloads share. docs/performance.md has the method. */
#ifndef LARCH_BENCH_HARNESS_H
#define LARCH_BENCH_HARNESS_H

#include "monster_game.h"

#include <string.h>

enum { CHURN = 25, MS = 1000, ROUND_US = 100 * MS };

typedef struct game {
    uint32_t count, round;
    void *records; /* the game's own struct for each unit, zeroed at first; it starts with a wl_effects */
    void *inputs;  /* what the game has ready for the timed part, one for each unit */

    /* The rest is unused by hand. */
    larch_access access;
    larch_library *library;
    larch_world *world;
    larch_unit *units;
    size_t heap;
} game;

/* One way to do a workload. Each round is `before`, `timed` and `after`; only `timed` must be given. */
typedef struct side {
    size_t record_size;
    void (*open)(game *g);
    void (*before)(game *g), (*timed)(game *g), (*after)(game *g);
} side;

typedef struct workload {
    const char *name;
    side by_hand, larch;
    size_t input_size;
} workload;

extern const workload deep_workload, utility_workload, ports_workload, parallel_workload, many_workload,
    sparse_workload, on_demand_workload, send_workload, ask_workload, set_workload, columns_workload;

/* ---- Larch's side ---- */

/* Makes the library, with these leaves if any, and the world. The context of `sense`, which may be null, is the game.
 */
void open_world(game *g, const leaf *leaves, void (*sense)(larch_call *units));

/* Spawns the units from `first` up to `end`. Each has its index as `user`. */
void spawn_units(game *g, uint32_t first, uint32_t end, larch_unit_def def);

/* Both of those, for a brain whose units tick in every step. */
void open_brain(game *g, const leaf *leaves, const char *path);

void step_world(game *g);

/* Gives a quarter of the units new wl_senses. */
void churn_keys(game *g);

/* ---- Both sides ---- */

/* Random bits that are the same on both sides: draw number `n` for that index in this round. */
static inline uint32_t draw(const game *g, uint32_t index, uint32_t n) {
    return wl_hash(wl_hash(index * 0x9e3779b9U + g->round * 0x85ebca6bU) + n);
}

/* From 0 up to `limit`, in 1,024 steps. */
static inline float draw_float(const game *g, uint32_t index, uint32_t n, float limit) {
    return (float)(draw(g, index, n) % 1024) / 1024 * limit;
}

/* Whether the unit gets new senses in this round. It uses draw 0. */
static inline bool churns(const game *g, uint32_t unit) {
    return g->round == 0 || draw(g, unit, 0) % 100 < CHURN;
}

static inline void note_float(wl_effects *effects, float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    wl_act(effects, bits);
}

/* Unlike wl_halt, this also tells when the halt came among the unit's other calls. */
static inline void note_halt(wl_effects *effects, uint32_t action) {
    wl_act(effects, ~action);
}

/* ---- By hand ---- */

/* Ticks a lasting action. True when it has finished. `*step` is 0 unless it is running. */
static inline bool carry_on(wl_effects *effects, uint32_t action, uint8_t *step, uint32_t ticks) {
    bool done = take_step(effects, action, *step, ticks);
    *step = done ? 0 : *step + 1;
    return done;
}

static inline void stop(wl_effects *effects, uint32_t action, uint8_t *step) {
    if (*step) note_halt(effects, action);
    *step = 0;
}

/* As churn_keys, for records that have a member `senses`. */
#define CHURN_RECORDS(g, type) \
    for (uint32_t u = 0; u < (g)->count; u++) wl_sense(&((type *)(g)->records)[u].senses, u, (g)->round, CHURN)

#endif
