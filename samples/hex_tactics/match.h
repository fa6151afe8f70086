/* A whole battle: the armies, the turns, and the Larch world in which the commanders think. */
#ifndef HEX_TACTICS_MATCH_H
#define HEX_TACTICS_MATCH_H

#include "common/random.h"
#include "leaves.h"

typedef struct match_def {
    const char *trees; /* null for the stock ones */
    uint64_t seed;
    bool plays_at_random[SIDES];
    FILE *events; /* may be null */
    larch_report_fn *report;
    void *context;
} match_def;

typedef struct match {
    match_def def;
    battle battle;
    int round, side;
    int order_frames; /* frames of this turn that did not end in the middle of a search */
    bool is_over;
    int winner; /* a side, or NOBODY */
    random_stream dice;

    war_room room;
    larch_library *library;
    larch_world *world;
    larch_unit commanders[SIDES];
} match;

/* Two equal armies, drawn by the seed, on random rows at opposite ends of the map. */
battle deploy_armies(const rulebook *rules, uint64_t seed);

/* West begins. Returns null, having reported why, if the brain does not load. */
match *open_match(const match_def *def, const battle *start);
void close_match(match *m); /* takes null */

/* One frame: a tick of the commander whose turn it is. The turn ends when its tree does. */
void step_match(match *m);

bool match_has_faults(const match *m);

#endif
