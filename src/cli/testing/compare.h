/* Compares a tick with what its scenario expects. Results live in the current job. */
#ifndef LARCH_CLI_TESTING_COMPARE_H
#define LARCH_CLI_TESTING_COMPARE_H

#include "cli/runner.h"
#include "cli/testing/json_edit.h"

typedef struct difference {
    const char *what;     /* such as "calls" or "blackboard hp" */
    const char *expected; /* as JSON; null if the scenario did not say */
    position at;
    json_edit edit; /* makes the scenario expect what happened */
} difference;

bool expects_something(const scenario_tick *plan);

/* An stb_ds array. With `recording`, all that a tick does is a difference if it expects nothing. An expectation that
 * can never be met, such as one of an unknown key, is an error in `mistakes`. */
difference *compare_tick(const runner *run, const tick_record *tick, bool recording, findings *mistakes);

#endif
