/* The position: who stands where, and where they can go. It is a small value, so a planner can copy it. */
#ifndef HEX_TACTICS_BATTLE_H
#define HEX_TACTICS_BATTLE_H

#include "hex.h"
#include "rulebook.h"

enum { WEST, EAST, SIDES };
enum { NOBODY = -1, MOST_TROOPS = SIDES * LARGEST_ARMY };

typedef struct troop {
    int32_t kind, side, hp; /* it is dead at 0 hp */
    hex at;
    bool slowed;
    bool has_acted; /* in one turn it may move, or move and strike */
} troop;

typedef struct battle {
    const rulebook *rules;
    troop troops[MOST_TROOPS]; /* a troop's id is its index; the dead keep theirs */
    int troop_count;
} battle;

const char *side_name(int side);
const troop_kind *kind_of(const battle *b, int id);
const terrain *terrain_at(const battle *b, hex at);
int troop_at(const battle *b, hex at); /* or NOBODY */

bool awaits_orders(const battle *b, int id, int side);
bool is_living_enemy(const battle *b, int id, int side);
int count_living(const battle *b, int side);
int distance_to_enemy(const battle *b, hex from, int side);

/* Whether `id` could stop there, as far as other troops are concerned. */
bool is_free_for(const battle *b, hex at, int id);

enum { LARGEST_REACH = 1 + HEX_SIDES * MOST_MOVES * (MOST_MOVES + 1) / 2 };

typedef struct reach {
    hex hexes[LARGEST_REACH];
    int count;
} reach;

/* The hexes that a troop can walk to, row by row. It passes friends but not enemies, so these include its own hex and
 * those of friends, who may yet leave. */
void find_reach(const battle *b, int id, reach *found);

void begin_turn(battle *b, int side);
void end_turn(battle *b, int side);

#endif
