/* utility.json, and the same villager as an array of scores. */
#include "harness.h"

typedef enum option { FLEE, ATTACK, HEAL, EAT, REST, WORK, OPTIONS } option;
enum { FLEE_TICKS = 3, ATTACK_TICKS = 2, EAT_TICKS = 3, REST_TICKS = 5, WORK_TICKS = 4 };

typedef struct needs {
    float hp, hunger, fatigue, danger, dist_food, dist_enemy;
    int32_t potions;
} needs;

static needs new_needs(const game *g, uint32_t u) {
    return (needs){draw_float(g, u, 1, 1),      draw_float(g, u, 2, 1),  draw_float(g, u, 3, 1),
                   draw_float(g, u, 4, 1),      draw_float(g, u, 5, 20), draw_float(g, u, 6, 30),
                   (int32_t)(draw(g, u, 7) % 3)};
}

/* ---- By hand ---- */

typedef struct villager {
    wl_effects effects;
    needs needs;
    bool has_chosen;
    uint8_t chosen, step;
} villager;

/* With literal bounds, compilers turn the functions below into branches, which these senses make unpredictable. */
static const volatile float zero = 0, one = 1, most_panic = 1.5f;

static inline float least(float a, float b) {
    return a < b ? a : b;
}

static inline float most(float a, float b) {
    return a > b ? a : b;
}

static inline float clamp(float x, float low, float high) {
    return least(most(x, low), high);
}

static inline option choose(const villager *v) {
    const needs *n = &v->needs;
    float scores[OPTIONS] = {
        [FLEE] = n->danger * (1 - n->hp) * clamp(2 - n->dist_enemy / 10, zero, most_panic),
        [ATTACK] = n->hp * n->hp * most(1 - n->dist_enemy / 25, zero) * (1.5f - n->fatigue),
        [HEAL] = n->potions > 0 ? clamp(1 - n->hp * 2, zero, one) * (1 - n->danger * 0.5f) : -1,
        [EAT] = least(n->hunger * n->hunger * 3 / (1 + n->dist_food * 0.25f), one),
        [REST] = n->fatigue * (1 - n->danger) * least(n->dist_enemy / 15, one),
        [WORK] = 0.3f * (1 - most(n->hunger, n->fatigue) * 0.5f),
    };
    option best = FLEE;
    float top = scores[FLEE];
    for (option each = ATTACK; each < OPTIONS; each++) {
        best = scores[each] > top ? each : best;
        top = most(scores[each], top);
    }
    return v->has_chosen && top <= scores[v->chosen] + 0.05f ? v->chosen : best;
}

static inline void think(villager *v) {
    option best = choose(v);
    if (best != v->chosen) stop(&v->effects, v->chosen, &v->step);
    v->chosen = best;
    v->has_chosen = true;
    switch (best) {
    case FLEE: carry_on(&v->effects, FLEE, &v->step, FLEE_TICKS); break;
    case ATTACK: carry_on(&v->effects, ATTACK, &v->step, ATTACK_TICKS); break;
    case HEAL: wl_act(&v->effects, HEAL); break;
    case EAT: carry_on(&v->effects, EAT, &v->step, EAT_TICKS); break;
    case REST: carry_on(&v->effects, REST, &v->step, REST_TICKS); break;
    default: carry_on(&v->effects, WORK, &v->step, WORK_TICKS);
    }
}

static void churn_villagers(game *g) {
    villager *all = g->records;
    for (uint32_t u = 0; u < g->count; u++)
        if (churns(g, u)) all[u].needs = new_needs(g, u);
}

static void villagers_think(game *g) {
    for (villager *each = g->records, *end = each + g->count; each < end; each++) think(each);
}

/* ---- Larch ---- */

#define LEAVES(X)                              \
    X(Flee, FLEE, FLEE_TICKS, note_halt)       \
    X(Attack, ATTACK, ATTACK_TICKS, note_halt) \
    X(Heal, HEAL, 1, note_halt)                \
    X(Eat, EAT, EAT_TICKS, note_halt)          \
    X(Rest, REST, REST_TICKS, note_halt)       \
    X(Work, WORK, WORK_TICKS, note_halt)

LEAVES(LEAF_CALLBACKS)

static void open_villagers(game *g) {
    static const leaf leaves[] = {LEAVES(LEAF_ROW){0}};
    open_brain(g, leaves, BENCH_FOLDER "/workloads/utility.json");
}

static void churn_needs(game *g) {
    larch_key hp = larch_key_named("hp"), hunger = larch_key_named("hunger"), fatigue = larch_key_named("fatigue"),
              danger = larch_key_named("danger"), dist_food = larch_key_named("dist_food"),
              dist_enemy = larch_key_named("dist_enemy"), potions = larch_key_named("potions");
    for (uint32_t u = 0; u < g->count; u++) {
        if (!churns(g, u)) continue;
        needs fresh = new_needs(g, u);
        larch_set_float(g->world, g->units[u], hp, fresh.hp);
        larch_set_float(g->world, g->units[u], hunger, fresh.hunger);
        larch_set_float(g->world, g->units[u], fatigue, fresh.fatigue);
        larch_set_float(g->world, g->units[u], danger, fresh.danger);
        larch_set_float(g->world, g->units[u], dist_food, fresh.dist_food);
        larch_set_float(g->world, g->units[u], dist_enemy, fresh.dist_enemy);
        larch_set_int(g->world, g->units[u], potions, fresh.potions);
    }
}

const workload utility_workload = {
    "utility",
    .by_hand = {sizeof(villager), NULL, churn_villagers, villagers_think},
    .larch = {sizeof(wl_effects), open_villagers, churn_needs, step_world},
};
