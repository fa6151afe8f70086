/* What the game offers to trees. A unit that runs them commands one side, which is its larch_user. */
#ifndef HEX_TACTICS_LEAVES_H
#define HEX_TACTICS_LEAVES_H

#include "planner.h"

#include <stdio.h>

/* What the nodes work on. */
typedef struct war_room {
    battle *battle;
    FILE *events; /* may be null */
    plan_search searches[SIDES];
} war_room;

/* `room` must outlive the library. It may be null if no tree will run. */
bool define_hex_nodes(larch_library *library, war_room *room);

#endif
