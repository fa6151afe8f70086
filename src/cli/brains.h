/* The brains of a run: the tree's, the group's, and those that the scenario swaps or reloads to. */
#ifndef LARCH_CLI_BRAINS_H
#define LARCH_CLI_BRAINS_H

#include "cli/runner.h"

/* Loads them all, and fills in the runner's `program`, `group_program` and `stages`. Returns false if errors were
 * reported, except those of a file to reload. */
bool load_brains(runner *run);

#endif
