/* What a match shows to a recorder: the commanders' names, the battlefield and the troops. */
#ifndef HEX_TACTICS_RECORDING_H
#define HEX_TACTICS_RECORDING_H

#include "match.h"

#include <larch/record.h>

larch_recorder_def match_recorder_def(match *m);

/* These do nothing with a null recorder. */
void record_battlefield(const match *m, larch_recorder *recorder);
void record_armies(const match *m, larch_recorder *recorder);

#endif
