/* What a game shows to a recorder: who sits where, secret roles included. */
#ifndef CARD_TABLE_RECORDING_H
#define CARD_TABLE_RECORDING_H

#include "game.h"

#include <larch/record.h>

larch_recorder_def game_recorder_def(game *g);

#endif
