#include "grid.h"

#include "memory.h"

enum { BUCKET_SIDE = 16 };

typedef struct occupant {
    larch_entity who;
    cell at;
} occupant;

typedef struct bucket {
    occupant *occupants;
    size_t count, capacity;
} bucket;

static int32_t buckets_for(int32_t cells) {
    return (cells + BUCKET_SIDE - 1) / BUCKET_SIDE;
}

static size_t bucket_count(const grid *g) {
    return (size_t)g->columns * (size_t)buckets_for(g->bounds.height);
}

static bucket *bucket_at(const grid *g, cell at) {
    return &g->buckets[at.y / BUCKET_SIDE * g->columns + at.x / BUCKET_SIDE];
}

grid grid_create(const map *m) {
    grid g = {{m->width, m->height}, buckets_for(m->width)};
    g.buckets = allocate(bucket_count(&g), sizeof *g.buckets);
    return g;
}

void grid_destroy(grid *g) {
    for (size_t i = 0; i < bucket_count(g); i++) free(g->buckets[i].occupants);
    free(g->buckets);
}

void grid_add(grid *g, larch_entity who, cell at) {
    bucket *b = bucket_at(g, at);
    b->occupants = make_room(b->occupants, &b->capacity, b->count + 1, sizeof *b->occupants);
    b->occupants[b->count++] = (occupant){who, at};
}

void grid_remove(grid *g, larch_entity who, cell at) {
    bucket *b = bucket_at(g, at);
    for (size_t i = 0; i < b->count; i++)
        if (b->occupants[i].who == who) b->occupants[i] = b->occupants[--b->count];
}

bool grid_is_occupied(const grid *g, cell at) {
    const bucket *b = bucket_at(g, at);
    for (size_t i = 0; i < b->count; i++)
        if (cells_between(b->occupants[i].at, at) == 0) return true;
    return false;
}

void grid_search(const grid *g, cell centre, int32_t range, larch_neighbour_fn *found, void *search) {
    area near = area_around(&g->bounds, centre, range);
    for (int32_t row = near.low.y / BUCKET_SIDE; row <= near.high.y / BUCKET_SIDE; row++)
        for (int32_t column = near.low.x / BUCKET_SIDE; column <= near.high.x / BUCKET_SIDE; column++) {
            const bucket *b = &g->buckets[row * g->columns + column];
            for (size_t i = 0; i < b->count; i++)
                if (cells_between(b->occupants[i].at, centre) <= range) found(search, b->occupants[i].who);
        }
}
