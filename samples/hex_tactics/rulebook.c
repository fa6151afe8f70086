#include "rulebook.h"

#include "common/table.h"

#include <stdio.h>

#include <ctype.h>
#include <string.h>

static weapon read_weapon(table *t, const cJSON *row) {
    weapon w = {0};
    table_copy_text(t, row, "name", w.name, sizeof w.name);
    w.damage = table_int(t, row, "damage", 1, 999);
    w.blows = table_int(t, row, "blows", 1, 9);
    w.min_range = table_int(t, row, "min_range", 1, 9);
    w.max_range = table_int(t, row, "max_range", w.min_range, 9);
    w.attack_weight = table_has(row, "attack_weight") ? table_float(t, row, "attack_weight", 0, 100) : 1;
    w.defence_weight = table_has(row, "defence_weight") ? table_float(t, row, "defence_weight", 0, 100) : 1;
    w.slows = table_has(row, "slows") && table_bool(t, row, "slows");
    w.backstabs = table_has(row, "backstabs") && table_bool(t, row, "backstabs");
    return w;
}

static troop_kind read_kind(table *t, const cJSON *row) {
    troop_kind kind = {0};
    table_copy_text(t, row, "name", kind.name, sizeof kind.name);
    if (!t->failed && !isalpha((unsigned char)kind.name[0]))
        table_problem(t, row, "the name must begin with a letter from a to z, which stands for the troop on the map");
    kind.hp = table_int(t, row, "hp", 1, 99);
    kind.moves = table_int(t, row, "moves", 0, MOST_MOVES);
    kind.worth = table_int(t, row, "worth", 1, 999);
    const cJSON *weapons = table_array(t, row, "weapons", 1, MOST_WEAPONS), *item;
    cJSON_ArrayForEach (item, weapons) kind.weapons[kind.weapon_count++] = read_weapon(t, item);
    return kind;
}

static void read_troops(table *t, rulebook *rules) {
    const cJSON *kinds = table_array(t, t->root, "troops", 1, MOST_KINDS), *item;
    cJSON_ArrayForEach (item, kinds) rules->kinds[rules->kind_count++] = read_kind(t, item);
}

static terrain read_terrain(table *t, const cJSON *row, const rulebook *rules) {
    char symbol[2];
    table_copy_text(t, row, "symbol", symbol, sizeof symbol);
    for (int i = 0; i < rules->terrain_count; i++)
        if (symbol[0] && rules->terrains[i].symbol == symbol[0])
            table_problem(t, row, "terrains[%d] already has the symbol '%c'", i, symbol[0]);
    terrain ground = {symbol[0]};
    const char *description = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(row, "description"));
    (void)snprintf(ground.name, sizeof ground.name, "%s", description ? description : symbol);
    ground.move_cost = table_int(t, row, "move_cost", 1, 99);
    ground.cover = table_int(t, row, "cover", 0, 90);
    ground.healing = table_has(row, "healing") ? table_int(t, row, "healing", 0, 99) : 0;
    return ground;
}

static uint8_t terrain_with_symbol(table *t, const cJSON *line, const rulebook *rules, char symbol) {
    for (int i = 0; i < rules->terrain_count; i++)
        if (rules->terrains[i].symbol == symbol) return (uint8_t)i;
    table_problem(t, line, "no terrain has the symbol '%c'", symbol);
    return 0;
}

/* Spaces only line the rows up for the eye. */
static void read_map_row(table *t, const cJSON *line, rulebook *rules) {
    int columns = 0;
    for (const char *c = table_text(t, line, NULL); *c; c++) {
        if (*c == ' ') continue;
        if (columns < MOST_COLUMNS) rules->map[rules->rows][columns] = terrain_with_symbol(t, line, rules, *c);
        columns++;
    }
    if (rules->rows++ == 0) rules->columns = columns;
    if (columns < 2 || columns > MOST_COLUMNS)
        table_problem(t, line, "expected 2 to %d hexes, found %d", MOST_COLUMNS, columns);
    else if (columns != rules->columns)
        table_problem(t, line, "expected %d hexes as in the first row, found %d", rules->columns, columns);
}

static void read_battlefield(table *t, rulebook *rules) {
    rules->rounds = table_int(t, t->root, "rounds", 1, 1000);
    rules->army_size = table_int(t, t->root, "army_size", 1, LARGEST_ARMY);
    const cJSON *terrains = table_array(t, t->root, "terrains", 1, MOST_TERRAINS), *item;
    cJSON_ArrayForEach (item, terrains) {
        terrain ground = read_terrain(t, item, rules);
        rules->terrains[rules->terrain_count++] = ground;
    }
    /* An army lines up in one column, so it needs a row for each troop. */
    const cJSON *map = table_array(t, t->root, "map", rules->army_size, MOST_ROWS);
    cJSON_ArrayForEach (item, map) read_map_row(t, item, rules);
}

bool read_rulebook(rulebook *rules, const char *trees, larch_report_fn *report, void *context) {
    memset(rules, 0, sizeof *rules);
    table troops = table_open(tree_file(trees, "hex_tactics", "troops.json").text, report, context);
    read_troops(&troops, rules);
    bool troops_are_sound = table_close(&troops);

    table battlefield = table_open(tree_file(trees, "hex_tactics", "battlefield.json").text, report, context);
    read_battlefield(&battlefield, rules);
    return table_close(&battlefield) && troops_are_sound;
}
