/* A scenario ticks one unit with every leaf stubbed; docs/cli.md describes the file. Values stay JSON here, because
 * their types are known only once the tree is compiled. */
#ifndef LARCH_CLI_SCENARIO_H
#define LARCH_CLI_SCENARIO_H

#include "formats/json/json.h"

/* Each JSON value may be null. */
typedef struct scenario_tick {
    larch_time advance;
    const json *set;
    const json *status, *calls, *blackboard; /* what is expected */
} scenario_tick;

/* All zero is a scenario with nothing in it. */
typedef struct scenario {
    const json *stubs;     /* letters by leaf type */
    const json *functions; /* answers by function */
    scenario_tick *ticks;  /* an stb_ds array */
    bool lists_ticks;      /* even if none */
} scenario;

/* Returns false if it reported errors. The result lives in the current job. */
bool read_scenario(findings *found, const char *path, scenario *result);

#endif
