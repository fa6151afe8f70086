/* One strike: a troop walks to a hex and trades blows with an enemy. There are no dice. */
#ifndef HEX_TACTICS_COMBAT_H
#define HEX_TACTICS_COMBAT_H

#include "battle.h"

enum { NO_WEAPON = -1 };

/* Trees see this as the record Strike. */
typedef struct strike {
    int32_t attacker, target, weapon;
    hex from;
} strike;

typedef struct fighter {
    int32_t kind, hp, cover, slowed;
} fighter;

/* All that a fight depends on. It is whole numbers without padding, so two can be compared as bytes. */
typedef struct matchup {
    fighter attacker, defender;
    int32_t weapon, distance, flanked;
} matchup;

typedef struct outcome {
    fighter attacker, defender; /* afterwards */
    int32_t answer;             /* the defender's weapon, or NO_WEAPON */
    int32_t dealt, taken;
} outcome;

bool can_attack_with(const weapon *w, int distance);
matchup matchup_of(const battle *b, strike s);
outcome fight(const rulebook *rules, const matchup *m);
void apply_strike(battle *b, strike s, const outcome *result);

/* Remembers fights under their whole matchup. A wound, a death or a move makes another matchup, so an entry cannot go
 * stale and the cache is never cleared. Start with zeros, and keep to one rulebook. */
enum { COMBAT_CACHE_SIZE = 1024 };

typedef struct combat_cache {
    matchup keys[COMBAT_CACHE_SIZE];
    outcome outcomes[COMBAT_CACHE_SIZE];
    uint64_t hits, misses;
} combat_cache;

outcome cached_fight(combat_cache *cache, const rulebook *rules, const matchup *m);

#endif
