/* The grid of cells, its walls, and ways round them. A step goes to any of the eight neighbours. */
#ifndef ARENA_MAP_H
#define ARENA_MAP_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct cell {
    int32_t x, y;
} cell;

typedef struct map {
    int32_t width, height;
    bool *walls; /* row by row */
} map;

/* In steps, so every range is a square. */
static inline int32_t cells_between(cell a, cell b) {
    int32_t across = abs(a.x - b.x), down = abs(a.y - b.y);
    return across > down ? across : down;
}

static inline bool is_on_map(const map *m, cell c) {
    return c.x >= 0 && c.y >= 0 && c.x < m->width && c.y < m->height;
}

static inline size_t cell_index(const map *m, cell c) {
    return (size_t)c.y * (size_t)m->width + (size_t)c.x;
}

static inline size_t cell_count(const map *m) {
    return (size_t)m->width * (size_t)m->height;
}

static inline bool is_walkable(const map *m, cell c) {
    return is_on_map(m, c) && !m->walls[cell_index(m, c)];
}

/* The cells of the map within `range` of `centre`, which must be on it. Both corners are included. */
typedef struct area {
    cell low, high;
} area;

static inline area area_around(const map *m, cell centre, int32_t range) {
    return (area){{centre.x > range ? centre.x - range : 0, centre.y > range ? centre.y - range : 0},
                  {centre.x + range < m->width ? centre.x + range : m->width - 1,
                   centre.y + range < m->height ? centre.y + range : m->height - 1}};
}

/* ---- Paths (path.c) ---- */

enum { PATH_STEPS = 32, DIRECTIONS = 8 };

/* The next stretch of a way. Its directions are taken from the end. */
typedef struct trail {
    uint8_t directions[PATH_STEPS];
    int32_t length;
} trail;

typedef struct pathfinder pathfinder; /* working memory; free it with free() */

pathfinder *pathfinder_create(void);

/* Leads to `to`, or as near as a search of bounded size gets. It is empty if `from` is that place. */
trail find_path(pathfinder *finder, const map *m, cell from, cell to);

cell step_from(cell from, int direction);

#endif
