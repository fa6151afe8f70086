/* Who is where. Entities are sorted into square buckets, so a search looks only at those nearby. */
#ifndef ARENA_GRID_H
#define ARENA_GRID_H

#include "map.h"

#include <larch/kit.h>

typedef struct grid {
    map bounds; /* without its walls */
    int32_t columns;
    struct bucket *buckets;
} grid;

grid grid_create(const map *m);
void grid_destroy(grid *g);

void grid_add(grid *g, larch_entity who, cell at);
void grid_remove(grid *g, larch_entity who, cell at);

bool grid_is_occupied(const grid *g, cell at);

/* The order depends on the past, which a save does not keep, so no result may depend on it. */
void grid_search(const grid *g, cell centre, int32_t range, larch_neighbour_fn *found, void *search);

#endif
