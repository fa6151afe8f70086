/* Making up an opponent for a player, before the game. */
#ifndef MERGE_DUEL_MATCHMAKING_H
#define MERGE_DUEL_MATCHMAKING_H

#include "common/random.h"
#include "tables.h"

/* What one side brings to a game. */
typedef struct profile {
    int32_t stars;
    const rank_row *rank;
    bool has[EFFECTS];
} profile;

/* These return false, having reported why, if the tables allow no result. */

/* Moves the player's stars and numbers of buffs by weighted offsets. */
bool match_opponent(const tables *data, standing player, random_stream *random, reporter problems, standing *opponent);

/* Finds the rank and draws the buffs. */
bool draw_profile(const tables *data, standing side, random_stream *random, reporter problems, profile *drawn);

#endif
