#include "tables.h"

#include "board.h"
#include "common/table.h"

#include <string.h>

#define AS_NAME(constant, name) name,
const char *const effect_names[] = {SKILLS(AS_NAME) PASSIVES(AS_NAME) NULL};

enum { MOST_WEIGHT = 10000, MOST_COPIES = 1000, MOST_AMOUNT = 1000, MOST_STARS = 10000, MOST_MS = 600000 };

/* Returns how many there were. */
static int read_numbers(table *t, const cJSON *row, const char *key, int32_t *numbers, int fewest, int most,
                        int32_t highest) {
    const cJSON *items = table_array(t, row, key, fewest, most), *item;
    int count = 0;
    cJSON_ArrayForEach (item, items) numbers[count++] = table_int(t, item, NULL, 0, highest);
    return count;
}

static int read_weights(table *t, const cJSON *row, const char *key, int32_t *weights, int fewest, int most) {
    int count = read_numbers(t, row, key, weights, fewest, most, MOST_WEIGHT), total = 0;
    for (int i = 0; i < count; i++) total += weights[i];
    if (count > 0 && total == 0) table_problem(t, cJSON_GetObjectItem(row, key), "the weights are all 0");
    return count;
}

static void read_weapons(table *t, tables *data) {
    const cJSON *rows = table_array(t, t->root, "weapons", 1, MAX_ROWS), *row;
    cJSON_ArrayForEach (row, rows) {
        weapon_row *weapon = &data->weapons[data->weapon_count++];
        table_copy_text(t, row, "name", weapon->name, NAME_SIZE);
        weapon->type = table_int(t, row, "type", 1, MAX_ROWS);
        weapon->quality = table_int(t, row, "quality", 0, QUALITIES - 1);
        weapon->attack_percent = table_int(t, row, "attack_percent", 0, MOST_AMOUNT);
    }
}

static int read_weapon_name(table *t, const cJSON *row, const char *key, const tables *data) {
    if (!table_has(row, key)) return NO_ROW;
    if (data->weapon_count == 0) { /* The weapons' table is at fault, so any name will do. */
        table_text(t, row, key);
        return NO_ROW;
    }
    const char *names[MAX_ROWS + 1] = {0};
    for (int i = 0; i < data->weapon_count; i++) names[i] = data->weapons[i].name;
    return table_choice(t, row, key, names);
}

static void read_pieces(table *t, tables *data) {
    static const char *const roles[] = {[FIGHTER] = "fighter", [BANNER] = "banner", [SHOVEL] = "shovel", NULL};
    const cJSON *rows = table_array(t, t->root, "pieces", 1, MAX_ROWS), *row;
    data->shovel = NO_ROW;
    cJSON_ArrayForEach (row, rows) {
        piece_row *piece = &data->pieces[data->piece_count++];
        table_copy_text(t, row, "name", piece->name, NAME_SIZE);
        piece->role = (role)table_choice(t, row, "role", roles);
        piece->weight = table_int(t, row, "weight", 0, MOST_WEIGHT);
        read_numbers(t, row, "copies", piece->copies, POOLS, POOLS, MOST_COPIES);
        if (piece->role == SHOVEL) {
            data->shovel = data->piece_count - 1;
            continue;
        }
        piece->quality = table_int(t, row, "quality", 0, QUALITIES - 1);
        piece->max_level = table_int(t, row, "max_level", 1, LEVELS);
        piece->attack = table_int(t, row, "attack", 0, MOST_AMOUNT);
        if (piece->role != FIGHTER) continue;
        piece->range = table_float(t, row, "range", 1, MAX_TILES);
        piece->weapon_type = table_int(t, row, "weapon_type", 1, MAX_ROWS);
        piece->own_weapon = read_weapon_name(t, row, "own_weapon", data);
        piece->start_weapon = read_weapon_name(t, row, "start_weapon", data);
    }
    if (rows && data->shovel == NO_ROW) table_problem(t, rows, "no piece is a shovel");
}

static void read_ranks(table *t, tables *data) {
    const cJSON *rows = table_array(t, t->root, "ranks", 1, MAX_ROWS), *row;
    int32_t next_stars = 0;
    cJSON_ArrayForEach (row, rows) {
        rank_row *rank = &data->ranks[data->rank_count++];
        table_copy_text(t, row, "name", rank->name, NAME_SIZE);
        rank->from_stars = next_stars;
        rank->to_stars = table_int(t, row, "to_stars", next_stars, next_stars + MOST_STARS);
        next_stars = rank->to_stars + 1;
        rank->pool_count = read_numbers(t, row, "pools", rank->pools, 1, POOLS, POOLS - 1);
        read_weights(t, row, "dig_weights", rank->dig_weights, DIG_STYLES, DIG_STYLES);
        read_weights(t, row, "policy_weights", rank->policy_weights, POLICIES, POLICIES);
        read_weights(t, row, "weapon_weights", rank->weapon_weights, QUALITIES, QUALITIES);
        read_weights(t, row, "drop_weights", rank->drop_weights, QUALITIES, QUALITIES);
        rank->advert_chance = table_int(t, row, "advert_chance", 0, CERTAIN);
        rank->drop_chance = table_int(t, row, "drop_chance", 0, CERTAIN);
    }
}

static bool has_amount(effect buff) {
    return buff != PROMOTE && buff != REWRITE && buff != MIRROR && buff != STEAL && buff != TRANSFORM;
}

static void read_buffs(table *t, tables *data) {
    for (int i = 0; i < EFFECTS; i++) {
        const cJSON *row = table_object(t, t->root, effect_names[i]);
        buff_row *buff = &data->buffs[i];
        buff->weight = table_int(t, row, "weight", 0, MOST_WEIGHT);
        if (has_amount((effect)i)) buff->amount = table_int(t, row, "amount", 0, i == NET ? MOST_MS : MOST_AMOUNT);
        if (i < FIRST_PASSIVE) buff->cooldown_ms = table_int(t, row, "cooldown_ms", 1, MOST_MS);
    }
}

static offsets read_offsets(table *t, const cJSON *row) {
    offsets read = {.lowest = table_int(t, row, "lowest_offset", 1 - MAX_OFFSETS, 0)};
    /* A streak adds to the weight of +1, so the weights must reach that far. */
    int fewest = 2 - read.lowest;
    read.count = read_weights(t, row, "weights", read.weights, fewest, MAX_OFFSETS);
    return read;
}

static buff_count_rule read_buff_count_rule(table *t, const char *key, int32_t limit) {
    const cJSON *row = table_object(t, t->root, key);
    buff_count_rule rule = {.offsets = read_offsets(t, row)};
    rule.most = table_int(t, row, "most", 0, limit);
    rule.win_bonus = table_int(t, row, "win_bonus", 0, MOST_WEIGHT);
    rule.loss_bonus = table_int(t, row, "loss_bonus", 0, MOST_WEIGHT);
    return rule;
}

static void read_matchmaking(table *t, tables *data) {
    match_rules *match = &data->match;
    match->stars = read_offsets(t, table_object(t, t->root, "stars"));
    match->actives = read_buff_count_rule(t, "actives", MAX_ACTIVES);
    match->passives = read_buff_count_rule(t, "passives", EFFECTS - FIRST_PASSIVE);
    match->streak_from = table_int(t, t->root, "streak_from", 1, MOST_AMOUNT);

    const cJSON *player = table_object(t, t->root, "player");
    match->player.stars = table_int(t, player, "stars", 0, MOST_STARS);
    match->player.actives = table_int(t, player, "actives", 0, match->actives.most);
    match->player.passives = table_int(t, player, "passives", 0, match->passives.most);
    match->player.streak = table_int(t, player, "streak", -MOST_AMOUNT, MOST_AMOUNT);
}

static void read_map(table *t, battlefield *map) {
    static const char marks[] = {[ROCK] = '^', [PATH] = '=', [BURIED] = '#', [OPEN] = '.', '\0'};
    const cJSON *rows = table_array(t, t->root, "map", 1, MAX_TILES), *row;
    cJSON_ArrayForEach (row, rows) {
        const char *line = table_text(t, row, NULL);
        int width = (int)strlen(line);
        if (map->tile_count == 0) map->width = width;
        if (width != map->width || line[strspn(line, marks)] || map->tile_count + width > MAX_TILES) {
            table_problem(t, row, "expected rows of one length, made of \"%s\", with %d tiles at most", marks,
                          MAX_TILES);
            return;
        }
        for (; *line; line++) map->ground[map->tile_count++] = (ground)(strchr(marks, *line) - marks);
    }
}

/* Follows the path from its entrance, one unvisited neighbour at a time. */
static void trace_path(table *t, battlefield *map) {
    bool visited[MAX_TILES] = {false};
    for (int at = table_int(t, t->root, "entrance", 0, MAX_TILES - 1); at != NO_ROW && map->ground[at] == PATH;) {
        int from = at;
        visited[from] = true;
        map->path[map->path_length++] = from;
        at = NO_ROW;
        for (int tile = 0; tile < map->tile_count; tile++)
            if (map->ground[tile] == PATH && !visited[tile] && steps_between(map, from, tile) == 1) at = tile;
    }
    if (map->path_length < 2 && !t->failed) table_problem(t, NULL, "no path leads from the entrance");
    for (int tile = 0; tile < map->tile_count && !t->failed; tile++)
        if (map->ground[tile] == PATH && !visited[tile])
            table_problem(t, cJSON_GetArrayItem(table_array(t, t->root, "map", 1, MAX_TILES), tile / map->width),
                          "the path forks or breaks, so monsters never reach column %d", tile % map->width);
}

static void read_level(table *t, tables *data) {
    battlefield *map = &data->level;
    read_map(t, map);
    trace_path(t, map);
    map->peaches = table_int(t, t->root, "peaches", 0, MOST_AMOUNT);
    map->refresh_cost = table_int(t, t->root, "refresh_cost", 0, MOST_AMOUNT);
    map->refresh_cost_step = table_int(t, t->root, "refresh_cost_step", 0, MOST_AMOUNT);
    map->gate_health = table_int(t, t->root, "gate_health", 1, MOST_AMOUNT);
    read_numbers(t, t->root, "attack_percent", map->attack_percent, LEVELS, LEVELS, MOST_WEIGHT);

    const cJSON *waves = table_object(t, t->root, "waves");
    map->first_wave_ms = table_int(t, waves, "first_ms", 0, MOST_MS);
    map->wave_ms = table_int(t, waves, "every_ms", 1, MOST_MS);
    map->wave_size = table_int(t, waves, "size", 1, MAX_ROWS);
    map->spawn_gap_ms = table_int(t, waves, "gap_ms", 1, MOST_MS);
    map->monster_health = table_int(t, waves, "health", 1, MOST_AMOUNT);
    map->growth_percent = table_int(t, waves, "growth_percent", 1, MOST_AMOUNT);
    map->step_ms = table_int(t, waves, "step_ms", 1, MOST_MS);
}

bool read_tables(tables *data, const char *trees, reporter problems) {
    static const struct {
        const char *file;
        void (*read)(table *t, tables *data);
    } readers[] = {
        {"tables/weapons.json", read_weapons}, {"tables/pieces.json", read_pieces},
        {"tables/ranks.json", read_ranks},     {"tables/buffs.json", read_buffs},
        {"tables/level.json", read_level},     {"tables/matchmaking.json", read_matchmaking},
    };
    *data = (tables){0};
    bool sound = true;
    for (size_t i = 0; i < sizeof readers / sizeof *readers; i++) {
        file_path path = tree_file(trees, "merge_duel", readers[i].file);
        table t = table_open(path.text, problems.report, problems.context);
        readers[i].read(&t, data);
        sound &= table_close(&t);
    }
    return sound;
}

bool report_table(reporter problems, larch_severity severity, const char *file, const char *message) {
    problems.report(problems.context,
                    &(larch_diagnostic){.severity = severity, .file = file, .code = "table", .message = message});
    return false;
}
