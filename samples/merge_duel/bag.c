/* The bag, and the camp's own pool that it is filled from. */
#include "camp.h"

static bool pool_fills_a_bag(const camp *c) {
    int left = 0;
    for (int kind = 0; kind < c->data->piece_count; kind++) left += c->pool[kind];
    return left >= BAG_SLOTS;
}

bool fill_pool(camp *c) {
    const rank_row *rank = c->profile.rank;
    int32_t pool = rank->pools[random_draw(&c->random, (uint32_t)rank->pool_count)];
    for (int kind = 0; kind < c->data->piece_count; kind++) {
        const piece_row *row = &c->data->pieces[kind];
        c->pool[kind] = row->weight > 0 ? row->copies[pool] : 0;
    }
    return pool_fills_a_bag(c) || report_table(c->problems, LARCH_ERROR, "pieces.json", "the pool cannot fill one bag");
}

int32_t refresh_cost(const camp *c) {
    const battlefield *map = &c->data->level;
    int32_t cost = map->refresh_cost + c->refreshes * map->refresh_cost_step - passive_amount(c, DISCOUNT);
    return cost > 0 ? cost : 0;
}

bool can_refresh(const camp *c) {
    return c->peaches >= refresh_cost(c) && pool_fills_a_bag(c);
}

static int draw_kind(camp *c) {
    int32_t weights[MAX_ROWS];
    for (int kind = 0; kind < c->data->piece_count; kind++)
        weights[kind] = c->data->pieces[kind].weight * c->pool[kind];
    int drawn = random_weighted(&c->random, weights, c->data->piece_count);
    c->pool[drawn]--;
    return drawn;
}

/* What was left in the bag is lost. */
void buy_bag(camp *c) {
    int32_t cost = refresh_cost(c);
    c->peaches -= cost;
    c->refreshes++;
    for (int slot = 0; slot < BAG_SLOTS; slot++) c->at[slot] = (piece){.kind = draw_kind(c), .level = 1};
    LOG_CAMP(c, "bag", NUMBER("cost", cost), NUMBER("peaches", c->peaches));
    if (!pool_fills_a_bag(c))
        report_table(c->problems, LARCH_WARNING, "pieces.json", "the pool has run out, so there are no more refreshes");
}

void gain_shovels(camp *c, int count) {
    int gained = 0;
    for (int slot = 0; slot < BAG_SLOTS && gained < count; slot++) {
        if (!is_free_slot(c, slot)) continue;
        c->at[slot] = (piece){.kind = c->data->shovel, .level = 1};
        gained++;
    }
    LOG_CAMP(c, "advert", TEXT("reward", "shovels"), NUMBER("count", gained));
}
