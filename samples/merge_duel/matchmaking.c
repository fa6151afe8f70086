#include "matchmaking.h"

/* Null if no rank has so many stars. */
static const rank_row *rank_of(const tables *data, int32_t stars) {
    for (int i = 0; i < data->rank_count; i++)
        if (data->ranks[i].from_stars <= stars && stars <= data->ranks[i].to_stars) return &data->ranks[i];
    return NULL;
}

/* A winning streak adds weight to one buff more, and a losing streak to the fewest. */
static int32_t match_buff_count(const buff_count_rule *rule, int32_t players_count, int32_t streak, int32_t streak_from,
                                random_stream *random) {
    offsets odds = rule->offsets;
    int32_t wins = streak - streak_from + 1, losses = -streak - streak_from + 1;
    int32_t stronger = players_count < rule->most ? 1 : 0;
    if (wins > 0) odds.weights[stronger - odds.lowest] += wins * rule->win_bonus;
    if (losses > 0) odds.weights[0] += losses * rule->loss_bonus;

    int32_t count = players_count + odds.lowest + random_weighted(random, odds.weights, odds.count);
    if (count < 0) return 0;
    return count < rule->most ? count : rule->most;
}

bool match_opponent(const tables *data, standing player, random_stream *random, reporter problems, standing *opponent) {
    const match_rules *rules = &data->match;
    offsets odds = rules->stars;
    for (int i = 0; i < odds.count; i++)
        if (!rank_of(data, player.stars + odds.lowest + i)) odds.weights[i] = 0;
    int picked = random_weighted(random, odds.weights, odds.count);
    if (picked < 0)
        return report_table(problems, LARCH_ERROR, "matchmaking.json", "no star offset with a weight leads to a rank");

    *opponent = (standing){.stars = player.stars + odds.lowest + picked};
    opponent->actives = match_buff_count(&rules->actives, player.actives, player.streak, rules->streak_from, random);
    opponent->passives = match_buff_count(&rules->passives, player.passives, player.streak, rules->streak_from, random);
    return true;
}

/* Draws among the effects from `first` up to `end`, without repeats. */
static bool draw_buffs(const tables *data, int first, int end, int count, random_stream *random, bool *has) {
    int32_t weights[EFFECTS] = {0};
    for (int i = first; i < end; i++) weights[i] = data->buffs[i].weight;
    for (; count > 0; count--) {
        int picked = random_weighted(random, weights, EFFECTS);
        if (picked < 0) return false;
        has[picked] = true;
        weights[picked] = 0;
    }
    return true;
}

bool draw_profile(const tables *data, standing side, random_stream *random, reporter problems, profile *drawn) {
    *drawn = (profile){.stars = side.stars, .rank = rank_of(data, side.stars)};
    if (!drawn->rank) return report_table(problems, LARCH_ERROR, "ranks.json", "no rank has the player's stars");
    if (!draw_buffs(data, 0, FIRST_PASSIVE, side.actives, random, drawn->has) ||
        !draw_buffs(data, FIRST_PASSIVE, EFFECTS, side.passives, random, drawn->has))
        return report_table(problems, LARCH_ERROR, "buffs.json", "too few buffs have a weight to draw without repeats");
    return true;
}
