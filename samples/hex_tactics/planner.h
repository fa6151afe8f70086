/* Lists the attack plans of one side, a little at a time. It makes no calls to Larch and does not score them.
 *
 * A plan is one to six strikes at one enemy. Every order of attackers is tried, and each takes the hex and weapon that
 * suit it best after the strikes before it. */
#ifndef HEX_TACTICS_PLANNER_H
#define HEX_TACTICS_PLANNER_H

#include "combat.h"

enum { LONGEST_PLAN = 6 };

/* How an attacker rates a hex and weapon: damage dealt - caution * damage taken + cover_weight * percent of cover. */
typedef struct strike_taste {
    float caution, cover_weight;
} strike_taste;

/* What a plan would bring about. Trees see this as the record Plan, and leaves.c describes the fields. */
typedef struct plan_facts {
    int32_t target, target_worth, strike_count;
    float harm, own_harm;
    int32_t own_losses;
    bool kills;
} plan_facts;

typedef struct plan {
    plan_facts facts;
    strike strikes[LONGEST_PLAN];
} plan;

/* A plan with the position that it leads to, from which longer ones carry on. */
typedef struct search_level {
    plan so_far;
    battle position;
    int next_attacker;
} search_level;

/* Start with zeros. The recursion is an explicit stack, so the search can pause after any step. */
typedef struct plan_search {
    int side, target, depth;
    strike_taste taste;
    search_level levels[LONGEST_PLAN + 1];
    reach
        reaches[MOST_TROOPS]; /* each is found when first needed; friends do not block, so strikes leave it as it is */
    combat_cache cache;
} plan_search;

/* Takes a copy of the battle, and drops any search that was under way. */
void start_search(plan_search *search, const battle *b, int side, strike_taste taste);

/* The next plan, which lasts until the next call. Trying one attacker uses up one of `*work`. Null when the work or
 * the plans have run out. */
const plan *next_plan(plan_search *search, int *work);

bool search_is_done(const plan_search *search);

#endif
