/* Plays a scenario on one unit. */
#ifndef LARCH_CLI_RUNNER_H
#define LARCH_CLI_RUNNER_H

#include "cli/watch.h"
#include "larch/record.h"

typedef struct runner_def {
    const char *path;
    const char *catalog, *main_tree; /* each may be null */
    const scenario *script;
    uint64_t seed;
    bool watched;            /* notes which nodes are ticked */
    larch_report_fn *report; /* gets errors, warnings and faults */
    void *context;
} runner_def;

/* The brains of one tick of the scenario. */
typedef struct stage {
    const larch_program *restored;
    const larch_program *reloaded; /* null if the file has errors */
    const larch_program *program;  /* once any swap is done too */
} stage;

typedef struct runner {
    runner_def def;
    larch_library *library;
    const larch_program *program;       /* the unit's present one */
    const larch_program *group_program; /* null with no group */
    stage *stages;                      /* by tick */
    name_table snapshots;               /* of larch_snapshot */
    stand_ins *cast;
    watch **watches; /* if watched, one for each program */
    larch_observer *observer;
    larch_recorder *recorder;
    larch_world *world;
    larch_unit unit, group;
    uint64_t tick_count;
    bool quiet;               /* during a trial load, and while the world is destroyed */
    uint32_t quiet_errors;    /* of the trial load */
    bool had_errors;          /* in a file to reload, which does not end the run */
    bool stepping;            /* the scheduler is at work */
    named_value *keys_before; /* when the open step began */
    uint64_t faults_before;
} runner;

/* Loads the brains and checks the scenario's values against them. Returns null if it reported
 * errors. The runner lasts until the current job ends. */
runner *open_runner(const runner_def *def);

/* Each returns false if it reported a problem. The second takes a runner that is not recording. */
bool begin_recording(runner *run, const char *path);
bool end_recording(runner *run);

typedef void tick_observer_fn(void *context, const tick_record *tick);

/* Plays the scenario's next tick, or past its end a tick with no inputs. Returns false, without calling `observe`, if
 * it reported a mistake in the scenario. */
bool play_tick(runner *run, tick_observer_fn *observe, void *context);

#endif
