/* Small positions under a rulebook of the tests' own, so that tuning the game's tables breaks no test. */
#ifndef HEX_TACTICS_STAGE_H
#define HEX_TACTICS_STAGE_H

#include "hex_tactics/match.h"
#include "support/rig.h"

enum { DUMMY, SWORDSMAN, ARCHER, PIKEMAN, LANCER, FROST_MAGE, ROGUE, KIND_COUNT };
enum { GRASS, HILL, WALL, VILLAGE };

extern rulebook rules;
extern battle position;

/* Empties `position`, on a map of grass. */
void stage(int columns, int rows);
void lay(int terrain_index, int column, int row);

/* These give the troop's id. */
int place(int side, int kind, int column, int row);
int place_wounded(int side, int kind, int column, int row, int hp);

/* The stock brain with known weights, about to play the west in a copy of `position`. */
extern const strike_taste staged_taste;
match *open_staged_match(void);
void tune(match *m, const char *key, float value);
void set_work_per_tick(match *m, int work);

/* Plays the rest of the west's turn, copies the result to `position` and closes the match. */
void finish_turn(match *m);

#define assert_at(id, its_column, its_row)                                                         \
    ck_assert_msg(same_hex(position.troops[id].at, (hex){its_column, its_row}), "it is at %d, %d", \
                  position.troops[id].at.column, position.troops[id].at.row)

#endif
