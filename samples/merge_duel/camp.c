/* Setting a camp up, and the questions about its spots that all the rules ask. */
#include "camp.h"

#include <string.h>

bool open_camp(camp *c) {
    const battlefield *map = &c->data->level;
    memcpy(c->ground, map->ground, sizeof c->ground);
    c->peaches = map->peaches + passive_amount(c, SAVINGS);
    c->gate_health = map->gate_health + passive_amount(c, THICK_GATE);
    LOG_CAMP(c, "camp", TEXT("rank", c->profile.rank->name), NUMBER("stars", c->profile.stars));
    for (int i = 0; i < EFFECTS; i++)
        if (c->profile.has[i]) LOG_CAMP(c, "buff", TEXT("buff", effect_names[i]));
    equip_skills(c);

    if (!fill_pool(c)) return false;
    if (!can_refresh(c)) return report_table(c->problems, LARCH_ERROR, "level.json", "too few peaches for a first bag");
    buy_bag(c);
    return true;
}

const piece_row *row_of(const camp *c, int spot) {
    return &c->data->pieces[c->at[spot].kind];
}

/* Spots come from trees, so any number may turn up here. */
static bool is_taken(const camp *c, int spot) {
    return spot >= 0 && spot < MAX_SPOTS && c->at[spot].level > 0;
}

bool has_ground(const camp *c, int spot, ground wanted) {
    return is_on_board(spot) && spot < MAX_SPOTS && c->ground[tile_of(spot)] == wanted;
}

bool holds_piece(const camp *c, int spot) {
    return is_taken(c, spot) && row_of(c, spot)->role != SHOVEL;
}

bool holds_fighter(const camp *c, int spot) {
    return is_taken(c, spot) && row_of(c, spot)->role == FIGHTER;
}

bool holds_shovel(const camp *c, int spot) {
    return is_taken(c, spot) && row_of(c, spot)->role == SHOVEL;
}

bool is_free_tile(const camp *c, int spot) {
    return has_ground(c, spot, OPEN) && !is_taken(c, spot);
}

bool is_free_slot(const camp *c, int spot) {
    return spot >= 0 && !is_on_board(spot) && !is_taken(c, spot);
}

bool is_dig_site(const camp *c, int spot) {
    return has_ground(c, spot, BURIED);
}

bool is_maxed(const camp *c, int spot) {
    return c->at[spot].level >= row_of(c, spot)->max_level;
}

float range_of(const camp *c, int spot) {
    return row_of(c, spot)->range + (float)(c->at[spot].far_sighted ? c->data->buffs[FAR_SIGHT].amount : 0);
}

int32_t passive_amount(const camp *c, effect passive) {
    return c->profile.has[passive] ? c->data->buffs[passive].amount : 0;
}

int first_spot(const camp *c, spot_test *test) {
    for (int spot = 0; spot < MAX_SPOTS; spot++)
        if (test(c, spot)) return spot;
    return NO_SPOT;
}

int count_spots(const camp *c, spot_test *test) {
    int count = 0;
    for (int spot = 0; spot < MAX_SPOTS; spot++) count += test(c, spot);
    return count;
}
