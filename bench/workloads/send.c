/* send.json, and the same orc with a function for being hit. Only the hits are timed; the orcs think in between. */
#include "harness.h"

enum { GROWL = 1, FLINCH, FIGHT, PATROL };
enum { FIGHT_TICKS = 4, PATROL_TICKS = 3, HEROES = 4 };

typedef struct hit {
    uint32_t victim;
    float damage;
    larch_entity attacker;
} hit;

static void roll_hits(game *g) {
    hit *hits = g->inputs;
    for (uint32_t i = 0; i < g->count; i++)
        hits[i] = (hit){draw(g, i, 0) % g->count, draw_float(g, i, 1, 30), 1 + draw(g, i, 2) % HEROES};
}

static void note_grudge(wl_effects *effects, larch_entity target, float threat, float wounds) {
    wl_act(effects, (uint32_t)target);
    note_float(effects, threat);
    note_float(effects, wounds);
}

/* ---- By hand ---- */

typedef struct orc {
    wl_effects effects;
    larch_entity target; /* or 0 */
    float threat, wounds;
    uint8_t fight, patrol;
} orc;

static inline void take_hit(orc *o, larch_entity attacker, float damage) {
    o->wounds += damage;
    if (attacker == o->target)
        o->threat += damage;
    else if (!o->target || damage > o->threat * 1.25f) {
        o->target = attacker;
        o->threat = damage;
        wl_act(&o->effects, GROWL);
        stop(&o->effects, FIGHT, &o->fight);
        stop(&o->effects, PATROL, &o->patrol);
    } else
        wl_act(&o->effects, FLINCH);
}

static void deal_hits(game *g) {
    orc *all = g->records;
    for (const hit *each = g->inputs, *end = each + g->count; each < end; each++)
        take_hit(&all[each->victim], each->attacker, each->damage);
}

static void orcs_think(game *g) {
    for (orc *o = g->records, *end = o + g->count; o < end; o++) {
        note_grudge(&o->effects, o->target, o->threat, o->wounds);
        if (!o->target)
            carry_on(&o->effects, PATROL, &o->patrol, PATROL_TICKS);
        else if (carry_on(&o->effects, FIGHT, &o->fight, FIGHT_TICKS))
            o->target = 0;
    }
}

/* ---- Larch ---- */

#define LEAVES(X)                           \
    X(Growl, GROWL, 1, note_halt)           \
    X(Flinch, FLINCH, 1, note_halt)         \
    X(Fight, FIGHT, FIGHT_TICKS, note_halt) \
    X(Patrol, PATROL, PATROL_TICKS, note_halt)

LEAVES(LEAF_CALLBACKS)

static struct { larch_key attacker, damage, target, threat, wounds; } keys;

static void open_orcs(game *g) {
    static const leaf leaves[] = {LEAVES(LEAF_ROW){0}};
    open_brain(g, leaves, BENCH_FOLDER "/workloads/send.json");
    keys.attacker = larch_key_named("attacker");
    keys.damage = larch_key_named("damage");
    keys.target = larch_key_named("target");
    keys.threat = larch_key_named("threat");
    keys.wounds = larch_key_named("wounds");
}

static void send_hits(game *g) {
    for (const hit *each = g->inputs, *end = each + g->count; each < end; each++) {
        larch_setting payload[] = {{keys.attacker, larch_entity_value(each->attacker)},
                                   {keys.damage, larch_float_value(each->damage)}};
        larch_send(g->world, g->units[each->victim], "hit", payload, 2);
    }
}

static void note_and_step(game *g) {
    for (uint32_t u = 0; u < g->count; u++)
        note_grudge((wl_effects *)g->records + u, larch_get_entity(g->world, g->units[u], keys.target),
                    larch_get_float(g->world, g->units[u], keys.threat),
                    larch_get_float(g->world, g->units[u], keys.wounds));
    step_world(g);
}

const workload send_workload = {
    "events_send",
    .by_hand = {sizeof(orc), NULL, roll_hits, deal_hits, orcs_think},
    .larch = {sizeof(wl_effects), open_orcs, roll_hits, send_hits, note_and_step},
    .input_size = sizeof(hit),
};
