#include "combat.h"

#include <string.h>

static bool is_in_range(const weapon *w, int distance) {
    return distance >= w->min_range && distance <= w->max_range;
}

bool can_attack_with(const weapon *w, int distance) {
    return w->attack_weight > 0 && is_in_range(w, distance);
}

static fighter fighter_on(const battle *b, int id, hex at) {
    const troop *t = &b->troops[id];
    return (fighter){t->kind, t->hp, terrain_at(b, at)->cover, t->slowed};
}

matchup matchup_of(const battle *b, strike s) {
    const troop *target = &b->troops[s.target];
    int behind = troop_at(b, hex_opposite(s.from, target->at));
    return (matchup){
        .attacker = fighter_on(b, s.attacker, s.from),
        .defender = fighter_on(b, s.target, target->at),
        .weapon = s.weapon,
        .distance = hex_distance(s.from, target->at),
        .flanked = behind != s.attacker && is_living_enemy(b, behind, target->side),
    };
}

static int blow_damage(int damage, const fighter *by, const fighter *on) {
    int dealt = damage * (100 - on->cover) / (by->slowed ? 200 : 100);
    return dealt > 1 ? dealt : 1;
}

static int choose_answer(const troop_kind *defender, const matchup *m) {
    int best = NO_WEAPON;
    float best_rating = 0;
    for (int i = 0; i < defender->weapon_count; i++) {
        const weapon *w = &defender->weapons[i];
        float rating = (float)(w->blows * blow_damage(w->damage, &m->defender, &m->attacker)) * w->defence_weight;
        if (is_in_range(w, m->distance) && rating > best_rating) {
            best = i;
            best_rating = rating;
        }
    }
    return best;
}

/* Returns the hit points that the blow took. */
static int land_blow(const weapon *w, bool doubled, const fighter *by, fighter *on) {
    if (by->hp == 0) return 0;
    int damage = blow_damage(doubled ? 2 * w->damage : w->damage, by, on);
    if (damage > on->hp) damage = on->hp;
    on->hp -= damage;
    on->slowed |= w->slows;
    return damage;
}

/* The two take turns, the attacker first, until one dies or both are out of blows. */
outcome fight(const rulebook *rules, const matchup *m) {
    const troop_kind *defender = &rules->kinds[m->defender.kind];
    outcome o = {m->attacker, m->defender, choose_answer(defender, m)};
    const weapon *attack = &rules->kinds[m->attacker.kind].weapons[m->weapon];
    const weapon *answer = o.answer == NO_WEAPON ? &(const weapon){.blows = 0} : &defender->weapons[o.answer];
    for (int blow = 0; blow < attack->blows || blow < answer->blows; blow++) {
        if (blow < attack->blows)
            o.dealt += land_blow(attack, attack->backstabs && m->flanked, &o.attacker, &o.defender);
        if (blow < answer->blows) o.taken += land_blow(answer, false, &o.defender, &o.attacker);
    }
    return o;
}

static void leave_as(troop *t, const fighter *afterwards) {
    t->hp = afterwards->hp;
    t->slowed = afterwards->slowed;
}

void apply_strike(battle *b, strike s, const outcome *result) {
    b->troops[s.attacker].at = s.from;
    b->troops[s.attacker].has_acted = true;
    leave_as(&b->troops[s.attacker], &result->attacker);
    leave_as(&b->troops[s.target], &result->defender);
}

/* ---- The cache ---- */

static size_t slot_of(const matchup *m) {
    uint32_t words[sizeof *m / sizeof(uint32_t)], hash = 0;
    memcpy(words, m, sizeof words);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) hash = (hash + words[i]) * 2654435761U;
    return (hash >> 16) % COMBAT_CACHE_SIZE;
}

outcome cached_fight(combat_cache *cache, const rulebook *rules, const matchup *m) {
    size_t slot = slot_of(m);
    if (memcmp(&cache->keys[slot], m, sizeof *m) == 0) {
        cache->hits++;
    } else {
        cache->misses++;
        cache->keys[slot] = *m;
        cache->outcomes[slot] = fight(rules, m);
    }
    return cache->outcomes[slot];
}
