/* Plays a scenario on one unit, through the library's public API. */
#ifndef LARCH_CLI_RUNNER_H
#define LARCH_CLI_RUNNER_H

#include "cli/stand_ins.h"

typedef struct runner_def {
    const char *path;
    const char *catalog, *main_tree; /* each may be null */
    const scenario *script;
    uint64_t seed;
    larch_report_fn *report; /* gets errors, warnings and faults */
    void *context;
} runner_def;

typedef struct runner {
    runner_def def;
    larch_library *library;
    const larch_program *program;
    stand_ins *cast;
    larch_world *world;
    larch_unit unit;
    uint64_t tick_count;
    bool quiet;            /* during a trial load, and while the world is destroyed */
    uint32_t quiet_errors; /* of the trial load */
    const json *setting;   /* the scenario's value that is being set, to which a fault then belongs */
} runner;

/* Loads the tree, spawns the unit and checks the scenario's values against its keys. Returns null if it reported
 * errors. The runner lasts until the current job ends. */
runner *open_runner(const runner_def *def);

typedef void tick_observer_fn(void *context, const tick_record *tick);

/* Plays the scenario's next tick, or past its end a tick with no inputs. Returns false, without calling `observe`, if
 * it reported a mistake in the scenario. */
bool play_tick(runner *run, tick_observer_fn *observe, void *context);

#endif
