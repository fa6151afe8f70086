/* The geometry of a camp's board. Tiles are numbered row by row, and the path's steps from the entrance. */
#ifndef MERGE_DUEL_BOARD_H
#define MERGE_DUEL_BOARD_H

#include "tables.h"

/* Along rows and columns. */
int steps_between(const battlefield *map, int tile, int other);
bool is_on_edge(const battlefield *map, int tile);

/* Fighting and planning both use this, so a piece hits what it was placed to cover. */
bool is_in_range(const battlefield *map, int tile, int other, float range);

/* How the path looks from a tile, to a piece of some range. */
typedef struct outlook {
    int cover;         /* path tiles in range */
    int exit_distance; /* steps from the last of those to the gate; the path's length if there are none */
    int path_distance; /* to the nearest path tile */
    int nearest_step;  /* which step of the path that is */
} outlook;

outlook look_from(const battlefield *map, int tile, float range);

#endif
