/* A small game for random brains. It folds all that happens to a unit into a digest, and checks as it goes that each
 * start gets one finish or one halt, and each `add` one `remove`. */
#ifndef LARCH_TESTS_SANDBOX_H
#define LARCH_TESTS_SANDBOX_H

#include "random_brain.h"
#include "support/rig.h"

enum { MOST_UNITS = 2048 };

typedef struct creature {
    larch_unit unit;
    uint32_t digest;
    int32_t running, alive; /* starts less ends; adds less removes */
    uint32_t calls;
    bool broken, has_child;
} creature;

typedef struct sandbox_def {
    larch_access access;
    larch_path path;
    uint32_t workers;
    bool upheaval; /* callbacks despawn, swap, disable, spawn and reload at random */
    counting_heap *heap;
    larch_simd simd;
    bool cooked; /* its programs go by way of larch_cook */
} sandbox_def;

typedef struct sandbox {
    sandbox_def def;
    larch_library *library;
    larch_world *world;
    const larch_program *programs[3]; /* two versions of one brain, and another brain */
    const larch_program *squad, *last_cooked;
    creature creatures[MOST_UNITS];
    uint32_t count, jobs_run;
    uint32_t fault_digest; /* of what was reported, in order */
    char error[512];       /* the last error */
    void (*warned)(const larch_diagnostic *warning);
} sandbox;

/* The brain files follow from the seed. With `def.heap`, some parts may be null afterwards. */
sandbox *open_sandbox(uint32_t seed, sandbox_def def);

/* Destroys the world, and checks that nothing is left running or alive. */
void close_sandbox(sandbox *game);

/* Units with every kind of schedule, a few of them in a group. */
void populate(sandbox *game, uint32_t count);

/* A step, with some events and questions before it. */
void play_frame(sandbox *game);

void assert_same_games(const sandbox *a, const sandbox *b, uint32_t seed);

#endif
