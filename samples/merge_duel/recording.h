/* What a duel shows to a recorder: its units' names, and the two boards side by side with what is on them. */
#ifndef MERGE_DUEL_RECORDING_H
#define MERGE_DUEL_RECORDING_H

#include "duel.h"

#include <larch/record.h>

larch_recorder_def duel_recorder_def(duel *game);

/* At the start and after each frame. It does nothing with a null recorder. */
void record_position(duel *game, larch_recorder *recorder);

#endif
