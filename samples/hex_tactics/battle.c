#include "battle.h"

#include <string.h>

const char *side_name(int side) {
    return side == WEST ? "west" : "east";
}

const troop_kind *kind_of(const battle *b, int id) {
    return &b->rules->kinds[b->troops[id].kind];
}

const terrain *terrain_at(const battle *b, hex at) {
    return &b->rules->terrains[b->rules->map[at.row][at.column]];
}

int troop_at(const battle *b, hex at) {
    for (int id = 0; id < b->troop_count; id++)
        if (b->troops[id].hp > 0 && same_hex(b->troops[id].at, at)) return id;
    return NOBODY;
}

static bool is_alive(const battle *b, int id) {
    return id >= 0 && id < b->troop_count && b->troops[id].hp > 0;
}

bool awaits_orders(const battle *b, int id, int side) {
    return is_alive(b, id) && b->troops[id].side == side && !b->troops[id].has_acted;
}

bool is_living_enemy(const battle *b, int id, int side) {
    return is_alive(b, id) && b->troops[id].side != side;
}

int count_living(const battle *b, int side) {
    int count = 0;
    for (int id = 0; id < b->troop_count; id++) count += is_alive(b, id) && b->troops[id].side == side;
    return count;
}

int distance_to_enemy(const battle *b, hex from, int side) {
    int nearest = MOST_COLUMNS + MOST_ROWS;
    for (int id = 0; id < b->troop_count; id++) {
        int distance = hex_distance(from, b->troops[id].at);
        if (is_living_enemy(b, id, side) && distance < nearest) nearest = distance;
    }
    return nearest;
}

bool is_free_for(const battle *b, hex at, int id) {
    int occupant = troop_at(b, at);
    return occupant == NOBODY || occupant == id;
}

/* ---- Walking ---- */

static bool is_on_map(const battle *b, hex at) {
    return at.column >= 0 && at.column < b->rules->columns && at.row >= 0 && at.row < b->rules->rows;
}

/* Notes in `most_left` the most moves with which each hex can be reached. */
static void walk_from(const battle *b, int side, hex from, int moves, int most_left[MOST_ROWS][MOST_COLUMNS]) {
    most_left[from.row][from.column] = moves;
    for (int direction = 0; direction < HEX_SIDES && moves > 0; direction++) {
        hex to = hex_neighbour(from, direction);
        if (!is_on_map(b, to)) continue;
        int left = moves - terrain_at(b, to)->move_cost;
        if (left > most_left[to.row][to.column] && !is_living_enemy(b, troop_at(b, to), side))
            walk_from(b, side, to, left, most_left);
    }
}

void find_reach(const battle *b, int id, reach *found) {
    int most_left[MOST_ROWS][MOST_COLUMNS];
    memset(most_left, -1, sizeof most_left);
    walk_from(b, b->troops[id].side, b->troops[id].at, kind_of(b, id)->moves, most_left);
    found->count = 0;
    for (int row = 0; row < b->rules->rows; row++)
        for (int column = 0; column < b->rules->columns; column++)
            if (most_left[row][column] >= 0) found->hexes[found->count++] = (hex){column, row};
}

/* ---- Turns ---- */

void begin_turn(battle *b, int side) {
    for (int id = 0; id < b->troop_count; id++) {
        troop *t = &b->troops[id];
        if (t->side != side || t->hp == 0) continue;
        t->has_acted = false;
        t->hp += terrain_at(b, t->at)->healing;
        if (t->hp > kind_of(b, id)->hp) t->hp = kind_of(b, id)->hp;
    }
}

void end_turn(battle *b, int side) {
    for (int id = 0; id < b->troop_count; id++)
        if (b->troops[id].side == side) b->troops[id].slowed = false;
}
