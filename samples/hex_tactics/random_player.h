/* An opponent to measure the brain against. */
#ifndef HEX_TACTICS_RANDOM_PLAYER_H
#define HEX_TACTICS_RANDOM_PLAYER_H

#include "battle.h"
#include "common/random.h"

#include <stdio.h>

/* The next troop makes a random legal strike or, if it has none, a random move. False when all have acted. */
bool give_random_order(battle *b, int side, random_stream *dice, FILE *events);

#endif
