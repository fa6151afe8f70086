#include "random_player.h"

#include "orders.h"

/* Keeping the nth candidate with a chance of 1 in n picks evenly without a list. */
static bool replaces_pick(random_stream *dice, uint32_t *seen) {
    return random_draw(dice, ++*seen) == 0;
}

static bool order_at_random(battle *b, int side, int id, random_stream *dice, FILE *events) {
    const troop_kind *kind = kind_of(b, id);
    reach walk;
    find_reach(b, id, &walk);
    uint32_t moves_seen = 0, strikes_seen = 0;
    hex to = {0};
    strike picked = {0};
    for (const hex *from = walk.hexes; from < walk.hexes + walk.count; from++) {
        if (!is_free_for(b, *from, id)) continue;
        if (replaces_pick(dice, &moves_seen)) to = *from;
        for (int target = 0; target < b->troop_count; target++) {
            if (!is_living_enemy(b, target, side)) continue;
            int distance = hex_distance(*from, b->troops[target].at);
            for (int w = 0; w < kind->weapon_count; w++)
                if (can_attack_with(&kind->weapons[w], distance) && replaces_pick(dice, &strikes_seen))
                    picked = (strike){id, target, w, *from};
        }
    }
    return strikes_seen ? order_strike(b, side, picked, events) : order_move(b, side, id, to, events);
}

bool give_random_order(battle *b, int side, random_stream *dice, FILE *events) {
    for (int id = 0; id < b->troop_count; id++)
        if (awaits_orders(b, id, side)) return order_at_random(b, side, id, dice, events);
    return false;
}
