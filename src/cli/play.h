/* Carrying out one tick of a scenario. */
#ifndef LARCH_CLI_PLAY_H
#define LARCH_CLI_PLAY_H

#include "cli/runner.h"

/* Fills in the stand-ins' `record`. The first tick also spawns the unit. It stops at a mistake in the scenario. */
void carry_out_tick(runner *run);

/* The world's sense callback, by which the scheduler's ticks are seen. Its context is the runner. */
void notice_scheduled_tick(larch_call *units);

#endif
