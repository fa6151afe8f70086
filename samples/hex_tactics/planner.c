#include "planner.h"

/* ---- One strike ---- */

typedef struct rated_strike {
    strike chosen;
    outcome result;
    float rating;
} rated_strike;

static const reach *reach_of(plan_search *search, int id) {
    reach *walk = &search->reaches[id];
    if (walk->count == 0) find_reach(&search->levels[0].position, id, walk);
    return walk;
}

static rated_strike rate_strike(plan_search *search, const battle *b, strike s) {
    matchup m = matchup_of(b, s);
    outcome result = cached_fight(&search->cache, b->rules, &m);
    float rating = (float)result.dealt - search->taste.caution * (float)result.taken +
                   search->taste.cover_weight * (float)m.attacker.cover;
    return (rated_strike){s, result, rating};
}

/* The earlier hex wins a tie, then the earlier weapon. */
static bool find_best_strike(plan_search *search, const battle *b, int attacker, rated_strike *best) {
    const troop_kind *kind = kind_of(b, attacker);
    const reach *walk = reach_of(search, attacker);
    bool found = false;
    for (const hex *from = walk->hexes; from < walk->hexes + walk->count; from++) {
        int distance = hex_distance(*from, b->troops[search->target].at);
        for (int w = 0; w < kind->weapon_count; w++) {
            if (!can_attack_with(&kind->weapons[w], distance) || !is_free_for(b, *from, attacker)) continue;
            rated_strike candidate = rate_strike(search, b, (strike){attacker, search->target, w, *from});
            if (!found || candidate.rating > best->rating) *best = candidate;
            found = true;
        }
    }
    return found;
}

static void add_strike(search_level *level, strike s, const outcome *result) {
    const troop_kind *attacker = kind_of(&level->position, s.attacker), *target = kind_of(&level->position, s.target);
    plan_facts *facts = &level->so_far.facts;
    level->so_far.strikes[facts->strike_count++] = s;
    facts->target = s.target;
    facts->target_worth = target->worth;
    facts->harm += (float)(target->worth * result->dealt) / (float)target->hp;
    facts->own_harm += (float)(attacker->worth * result->taken) / (float)attacker->hp;
    if (result->attacker.hp == 0) facts->own_losses += attacker->worth;
    facts->kills = result->defender.hp == 0;
    apply_strike(&level->position, s, result);
}

/* ---- The search ---- */

/* Goes one level deeper if the attacker can strike. Only the new strike is worked out. */
static bool extend_plan(plan_search *search, int attacker) {
    search_level *level = &search->levels[search->depth];
    rated_strike best;
    if (!find_best_strike(search, &level->position, attacker, &best)) return false;
    search_level *deeper = &search->levels[++search->depth];
    *deeper = (search_level){level->so_far, level->position};
    add_strike(deeper, best.chosen, &best.result);
    return true;
}

static bool is_exhausted(const plan_search *search) {
    const search_level *level = &search->levels[search->depth];
    return search->depth == LONGEST_PLAN || level->next_attacker == level->position.troop_count ||
           !is_living_enemy(&level->position, search->target, search->side);
}

static void step_back(plan_search *search) {
    if (search->depth > 0) {
        search->depth--;
    } else {
        search->target++;
        search->levels[0].next_attacker = 0;
    }
}

void start_search(plan_search *search, const battle *b, int side, strike_taste taste) {
    search->side = side;
    search->taste = taste;
    search->target = search->depth = 0;
    search->levels[0] = (search_level){.position = *b};
    for (int id = 0; id < b->troop_count; id++) search->reaches[id].count = 0;
}

bool search_is_done(const plan_search *search) {
    return search->target == search->levels[0].position.troop_count;
}

const plan *next_plan(plan_search *search, int *work) {
    while (*work > 0 && !search_is_done(search)) {
        if (is_exhausted(search)) {
            step_back(search);
            continue;
        }
        search_level *level = &search->levels[search->depth];
        int attacker = level->next_attacker++;
        if (!awaits_orders(&level->position, attacker, search->side)) continue;
        --*work;
        if (extend_plan(search, attacker)) return &search->levels[search->depth].so_far;
    }
    return NULL;
}
