/* ask.json, and the same trader as a function that bids. It has no leaves, so the three ways to declare them are alike.
 */
#include "harness.h"

typedef enum ware { SWORD, POTION, PELT, WARES } ware;

typedef struct offer {
    uint32_t trader;
    ware ware;
    int32_t price;
} offer;

typedef struct purse {
    int32_t gold;
    float greed, hp;
} purse;

static void roll_offers(game *g) {
    offer *offers = g->inputs;
    for (uint32_t i = 0; i < g->count; i++)
        offers[i] = (offer){draw(g, i, 1) % g->count, draw(g, i, 2) % WARES, (int32_t)(1 + draw(g, i, 3) % 100)};
}

static purse new_purse(const game *g, uint32_t u) {
    return (purse){(int32_t)(draw(g, u, 4) % 200), draw_float(g, u, 5, 1), draw_float(g, u, 6, 1)};
}

/* ---- By hand ---- */

typedef struct trader {
    wl_effects effects;
    purse purse;
} trader;

static inline float bid(const purse *p, ware offered, int32_t price) {
    if (offered == SWORD) return p->gold >= price * 2 ? (float)price * (1.25f - p->greed * 0.5f) : 1;
    if (offered == POTION && p->hp < 0.5f && p->gold >= price) return (float)price * (2 - p->hp);
    return p->greed < 0.5f ? (float)price * (0.75f - p->greed) : 0;
}

static void churn_traders(game *g) {
    trader *all = g->records;
    for (uint32_t u = 0; u < g->count; u++)
        if (churns(g, u)) all[u].purse = new_purse(g, u);
    roll_offers(g);
}

static void call_for_bids(game *g) {
    for (const offer *each = g->inputs, *end = each + g->count; each < end; each++) {
        trader *bidder = (trader *)g->records + each->trader;
        note_float(&bidder->effects, bid(&bidder->purse, each->ware, each->price));
    }
}

/* ---- Larch ---- */

static struct { larch_key gold, greed, hp, price, amount; } keys;

static void open_traders(game *g) {
    open_brain(g, NULL, BENCH_FOLDER "/workloads/ask.json");
    keys.gold = larch_key_named("gold");
    keys.greed = larch_key_named("greed");
    keys.hp = larch_key_named("hp");
    keys.price = larch_key_named("price");
    keys.amount = larch_key_named("amount");
}

static void churn_purses(game *g) {
    for (uint32_t u = 0; u < g->count; u++) {
        if (!churns(g, u)) continue;
        purse fresh = new_purse(g, u);
        larch_set_int(g->world, g->units[u], keys.gold, fresh.gold);
        larch_set_float(g->world, g->units[u], keys.greed, fresh.greed);
        larch_set_float(g->world, g->units[u], keys.hp, fresh.hp);
    }
    roll_offers(g);
}

static void ask_for_bids(game *g) {
    static const char *const topics[WARES] = {[SWORD] = "sword", [POTION] = "potion", [PELT] = "pelt"};
    for (const offer *each = g->inputs, *end = each + g->count; each < end; each++) {
        larch_setting price = {keys.price, larch_int_value(each->price)}, amount = {keys.amount};
        larch_ask(g->world, g->units[each->trader],
                  &(larch_question){"bid", topics[each->ware], &price, 1, &amount, 1});
        note_float((wl_effects *)g->records + each->trader, amount.value.as.number);
    }
}

const workload ask_workload = {
    "events_ask",
    .by_hand = {sizeof(trader), NULL, churn_traders, call_for_bids},
    .larch = {sizeof(wl_effects), open_traders, churn_purses, ask_for_bids},
    .input_size = sizeof(offer),
};
