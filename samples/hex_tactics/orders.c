#include "orders.h"

#include "common/json_lines.h"

static bool can_move(const battle *b, int side, int id, hex to) {
    if (!awaits_orders(b, id, side) || !is_free_for(b, to, id)) return false;
    reach walk;
    find_reach(b, id, &walk);
    for (int i = 0; i < walk.count; i++)
        if (same_hex(walk.hexes[i], to)) return true;
    return false;
}

static bool can_strike(const battle *b, int side, strike s) {
    if (!is_living_enemy(b, s.target, side) || !can_move(b, side, s.attacker, s.from)) return false;
    const troop_kind *kind = kind_of(b, s.attacker);
    return s.weapon >= 0 && s.weapon < kind->weapon_count &&
           can_attack_with(&kind->weapons[s.weapon], hex_distance(s.from, b->troops[s.target].at));
}

bool order_move(battle *b, int side, int id, hex to, FILE *events) {
    if (!can_move(b, side, id, to)) return false;
    b->troops[id].at = to;
    b->troops[id].has_acted = true;
    LOG_EVENT(events, "move", TEXT("side", side_name(side)), NUMBER("troop", id), NUMBER("column", to.column),
              NUMBER("row", to.row));
    return true;
}

static const char *weapon_name(const battle *b, int id, int index) {
    return index == NO_WEAPON ? "" : kind_of(b, id)->weapons[index].name;
}

static void log_if_dead(const battle *b, int id, FILE *events) {
    if (b->troops[id].hp == 0)
        LOG_EVENT(events, "death", TEXT("side", side_name(b->troops[id].side)), NUMBER("troop", id));
}

bool order_strike(battle *b, int side, strike s, FILE *events) {
    if (!can_strike(b, side, s)) return false;
    matchup m = matchup_of(b, s);
    outcome result = fight(b->rules, &m);
    apply_strike(b, s, &result);
    LOG_EVENT(events, "strike", TEXT("side", side_name(side)), NUMBER("troop", s.attacker),
              NUMBER("column", s.from.column), NUMBER("row", s.from.row), NUMBER("target", s.target),
              TEXT("weapon", weapon_name(b, s.attacker, s.weapon)), NUMBER("dealt", result.dealt),
              TEXT("answer", weapon_name(b, s.target, result.answer)), NUMBER("taken", result.taken));
    log_if_dead(b, s.target, events);
    log_if_dead(b, s.attacker, events);
    return true;
}
