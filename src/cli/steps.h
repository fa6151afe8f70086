/* Recording the steps of a tick. Calls and faults go to the step that is open. */
#ifndef LARCH_CLI_STEPS_H
#define LARCH_CLI_STEPS_H

#include "cli/runner.h"

/* Ends the open step, if any. The result lasts until the next one begins. */
step_record *begin_step(runner *run, step_kind kind, const char *name);

/* Notes what the open step changed. It does nothing if none is open. */
void end_step(runner *run);

/* A unit's root blackboard; nothing for no unit. */
named_value *read_keys(const runner *run, larch_unit unit);

#endif
