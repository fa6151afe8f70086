#include "duel.h"

#include "common/paths.h"

/* The random player keeps the pace that planner.json sets for the AI. */
enum { RANDOM_START_MS = 2000, RANDOM_EVERY_MS = 1000 };

static const larch_program *load_brain(larch_library *library, const char *trees, const char *file) {
    file_path path = tree_file(trees, "merge_duel", file);
    return larch_load(library, path.text);
}

bool load_assets(assets *loaded, const char *trees, reporter problems) {
    *loaded = (assets){
        .problems = problems,
        .library = larch_library_create(&(larch_library_def){.report = problems.report, .context = problems.context})};
    if (!loaded->library || !define_merge_duel(loaded->library)) return false;
    loaded->camp = load_brain(loaded->library, trees, "camp.json");
    loaded->planner = load_brain(loaded->library, trees, "planner.json");
    loaded->reflexes = load_brain(loaded->library, trees, "reflexes.json");
    return read_tables(&loaded->data, trees, problems) && loaded->camp && loaded->planner && loaded->reflexes;
}

void free_assets(assets *loaded) {
    larch_library_destroy(loaded->library);
}

/* A camp is three units: a group that holds the rank's numbers and the personality, and two members that think at
 * different rates. */
static void spawn_brains(duel *game, camp *c) {
    const assets *brains = game->def.assets;
    const rank_row *rank = c->profile.rank;
    const larch_setting numbers[] = {
        {larch_key_named("dig_weights"), larch_list_value(rank->dig_weights, DIG_STYLES, sizeof(int32_t))},
        {larch_key_named("policy_weights"), larch_list_value(rank->policy_weights, POLICIES, sizeof(int32_t))},
        {larch_key_named("advert_chance"), larch_int_value(rank->advert_chance)},
    };
    larch_unit group = larch_spawn(
        game->world, &(larch_unit_def){
                         .program = brains->camp, .on_demand = true, .values = numbers, .value_count = COUNT(numbers)});
    game->groups[c->player] = group;

    larch_spawn(game->world, &(larch_unit_def){.program = brains->reflexes, .group = group, .user = (uintptr_t)c});
    if (!game->def.plays_at_random[c->player])
        game->planners[c->player] = larch_spawn(
            game->world, &(larch_unit_def){.program = brains->planner, .group = group, .user = (uintptr_t)c});
}

bool start_duel(duel *game, const duel_def *def) {
    const tables *data = &def->assets->data;
    reporter problems = def->assets->problems;
    *game = (duel){.def = *def, .world = larch_world_create(&(larch_world_def){.seed = def->seed})};

    random_stream matching = random_start(def->seed, PLAYERS);
    standing sides[PLAYERS] = {data->match.player};
    if (!game->world || !match_opponent(data, sides[0], &matching, problems, &sides[1])) return false;
    for (int player = 0; player < PLAYERS; player++) {
        camp *c = &game->camps[player];
        *c = (camp){.data = data,
                    .problems = problems,
                    .events = def->events,
                    .rival = &game->camps[1 - player],
                    .player = player,
                    .random = random_start(def->seed, (uint64_t)player)};
        if (!draw_profile(data, sides[player], &matching, problems, &c->profile) || !open_camp(c)) return false;
        spawn_brains(game, c);
    }
    return larch_world_fault_count(game->world) == 0;
}

void close_duel(duel *game) {
    larch_world_destroy(game->world);
}

void play_frame(duel *game) {
    for (camp *c = game->camps; c < game->camps + PLAYERS; c++) {
        c->time_ms += FRAME_MS;
        fight(c);
    }
    larch_world_step(game->world, (larch_time)FRAME_MS * 1000);
    for (camp *c = game->camps; c < game->camps + PLAYERS; c++)
        if (game->def.plays_at_random[c->player] && c->time_ms >= RANDOM_START_MS && c->time_ms % RANDOM_EVERY_MS == 0)
            act_at_random(c);
}

bool is_over(const duel *game) {
    return game->camps[0].gate_health <= 0 || game->camps[1].gate_health <= 0;
}

int winner_of(const duel *game) {
    const camp *first = &game->camps[0], *second = &game->camps[1];
    if (first->gate_health != second->gate_health) return second->gate_health > first->gate_health;
    return first->kills == second->kills ? NO_WINNER : second->kills > first->kills;
}
