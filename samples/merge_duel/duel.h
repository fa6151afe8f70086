/* One game: two camps, and the Larch world in which their brains run. */
#ifndef MERGE_DUEL_DUEL_H
#define MERGE_DUEL_DUEL_H

#include "catalog.h"

enum { PLAYERS = 2, NO_WINNER = -1 };

/* The tables and the brains. They are read once, and serve any number of games. */
typedef struct assets {
    reporter problems;
    tables data;
    larch_library *library;
    const larch_program *camp, *planner, *reflexes;
} assets;

/* `trees` is as for read_tables. Free them whatever the result. */
bool load_assets(assets *loaded, const char *trees, reporter problems);
void free_assets(assets *loaded);

typedef struct duel_def {
    const assets *assets;
    uint64_t seed;
    FILE *events;                  /* may be null */
    bool plays_at_random[PLAYERS]; /* in place of the planner; the reflexes stay */
} duel_def;

/* It points into itself, so it must stay where it was started. */
typedef struct duel {
    duel_def def;
    camp camps[PLAYERS];
    larch_world *world;
    larch_unit groups[PLAYERS];
    larch_unit planners[PLAYERS]; /* no unit for one who plays at random */
    int buried_on_record;         /* tiles; a recorder needs the boards again when one is dug */
} duel;

/* Player 0 is the one in matchmaking.json, and player 1 is matched to it. Close it whatever the result. */
bool start_duel(duel *game, const duel_def *def);
void close_duel(duel *game);

void play_frame(duel *game);
bool is_over(const duel *game);
int winner_of(const duel *game); /* by health of the gate, then by kills */

/* random_player.c: takes one legal action, if there is any. */
void act_at_random(camp *c);

/* view.c */
void draw_duel(const duel *game, FILE *screen);

#endif
