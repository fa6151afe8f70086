/* A* in a window round the walker, so that a search costs the same on any size of map. */
#include "map.h"
#include "memory.h"

enum { REACH = 63, SIDE = 2 * REACH + 1, MOST_VISITS = 4096, STRAIGHT = 10, DIAGONAL = 14 };

typedef struct node {
    uint64_t search; /* the other fields count only if this is the current search */
    int32_t cost;
    uint8_t came_by;
} node;

typedef struct lead {
    cell at;
    int32_t cost, to_go;
} lead;

struct pathfinder {
    uint64_t search;
    cell origin;
    node nodes[SIDE][SIDE];
    lead heap[MOST_VISITS * DIRECTIONS + 1];
    size_t lead_count;
};

static const cell offsets[DIRECTIONS] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

pathfinder *pathfinder_create(void) {
    return allocate(1, sizeof(pathfinder));
}

cell step_from(cell from, int direction) {
    return (cell){from.x + offsets[direction].x, from.y + offsets[direction].y};
}

/* ---- The heap of leads, most promising first ---- */

static bool is_better(lead a, lead b) {
    return a.cost + a.to_go != b.cost + b.to_go ? a.cost + a.to_go < b.cost + b.to_go : a.to_go < b.to_go;
}

static void push_lead(pathfinder *finder, lead fresh) {
    size_t place = finder->lead_count++;
    for (; place && is_better(fresh, finder->heap[(place - 1) / 2]); place = (place - 1) / 2)
        finder->heap[place] = finder->heap[(place - 1) / 2];
    finder->heap[place] = fresh;
}

static lead pop_lead(pathfinder *finder) {
    lead *heap = finder->heap, best = heap[0], last = heap[--finder->lead_count];
    size_t place = 0;
    for (size_t child = 1; child < finder->lead_count; place = child, child = 2 * child + 1) {
        if (child + 1 < finder->lead_count && is_better(heap[child + 1], heap[child])) child++;
        if (!is_better(heap[child], last)) break;
        heap[place] = heap[child];
    }
    heap[place] = last;
    return best;
}

/* ---- The search ---- */

static node *node_at(pathfinder *finder, cell c) {
    return &finder->nodes[c.y - finder->origin.y + REACH][c.x - finder->origin.x + REACH];
}

static int32_t cost_without_walls(cell a, cell b) {
    int32_t steps = cells_between(a, b), diagonal_steps = abs(a.x - b.x) + abs(a.y - b.y) - steps;
    return STRAIGHT * steps + (DIAGONAL - STRAIGHT) * diagonal_steps;
}

/* A diagonal step may not cut a corner. */
static bool can_step(const map *m, cell from, cell to) {
    return is_walkable(m, to) && is_walkable(m, (cell){from.x, to.y}) && is_walkable(m, (cell){to.x, from.y});
}

static void visit_neighbours(pathfinder *finder, const map *m, lead from, cell goal) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        cell next = step_from(from.at, direction);
        if (!can_step(m, from.at, next)) continue;
        node *known = node_at(finder, next);
        int32_t cost = from.cost + cost_without_walls(from.at, next);
        if (known->search == finder->search && known->cost <= cost) continue;
        *known = (node){finder->search, cost, (uint8_t)direction};
        push_lead(finder, (lead){next, cost, cost_without_walls(next, goal)});
    }
}

static cell step_back(pathfinder *finder, cell from) {
    cell offset = offsets[node_at(finder, from)->came_by];
    return (cell){from.x - offset.x, from.y - offset.y};
}

static trail first_stretch_to(pathfinder *finder, cell end) {
    int32_t steps = 0;
    for (cell c = end; cells_between(c, finder->origin); c = step_back(finder, c)) steps++;
    trail found = {.length = 0};
    for (cell c = end; steps; c = step_back(finder, c), steps--)
        if (steps <= PATH_STEPS) found.directions[found.length++] = node_at(finder, c)->came_by;
    return found;
}

trail find_path(pathfinder *finder, const map *m, cell from, cell to) {
    lead nearest = {from, 0, cost_without_walls(from, to)};
    finder->origin = from;
    finder->lead_count = 0;
    *node_at(finder, from) = (node){++finder->search};
    push_lead(finder, nearest);
    for (int visits = 0; finder->lead_count && nearest.to_go && visits < MOST_VISITS; visits++) {
        lead next = pop_lead(finder);
        if (next.cost > node_at(finder, next.at)->cost) continue;
        if (next.to_go < nearest.to_go) nearest = next;
        if (cells_between(from, next.at) < REACH)
            visit_neighbours(finder, m, next, to);
        else if (next.to_go == nearest.to_go)
            break; /* the best way leaves the window; a later search carries on from there */
    }
    return first_stretch_to(finder, nearest.at);
}
