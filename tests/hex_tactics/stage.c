#include "stage.h"

#include "common/diagnostics.h"

rulebook rules;
battle position;
const strike_taste staged_taste = {.caution = 0.5F, .cover_weight = 0.125F};

/* A weapon is: name, damage, blows, nearest and furthest range, attack weight, defence weight. */
static const rulebook staged_rules = {
    .kinds =
        {
            [DUMMY] = {"dummy", 96, .worth = 96},
            [SWORDSMAN] = {"swordsman", 32, 3, 16, {{"sword", 8, 2, 1, 1, 1, 1}}, 1},
            [ARCHER] = {"archer", 16, 2, 16, {{"knife", 2, 1, 1, 1, 1, 1}, {"bow", 6, 2, 2, 2, 1, 1}}, 2},
            [PIKEMAN] = {"pikeman", 32, 2, 16, {{"pike", 20, 1, 1, 1, 0, 1}, {"fist", 4, 1, 1, 1, 1, 1}}, 2},
            [LANCER] = {"lancer", 64, 4, 32, {{"mace", 8, 1, 1, 1, 1, 1}, {"lance", 40, 1, 1, 1, 1, 0.4F}}, 2},
            [FROST_MAGE] = {"mage", 16, 2, 16, {{"frost", 4, 1, 2, 2, 1, 1, .slows = true}}, 1},
            [ROGUE] = {"rogue", 16, 3, 8, {{"dagger", 6, 1, 1, 1, 1, 1, .backstabs = true}}, 1},
        },
    .kind_count = KIND_COUNT,
    .terrains = {[GRASS] = {'.', 1}, [HILL] = {'^', 2, 50}, [WALL] = {'X', 99}, [VILLAGE] = {'#', 1, 0, 5}},
    .rounds = 3,
};

void stage(int columns, int rows) {
    rules = staged_rules;
    rules.columns = columns;
    rules.rows = rows;
    position = (battle){&rules};
}

void lay(int terrain_index, int column, int row) {
    rules.map[row][column] = (uint8_t)terrain_index;
}

int place_wounded(int side, int kind, int column, int row, int hp) {
    ck_assert_int_eq(troop_at(&position, (hex){column, row}), NOBODY);
    position.troops[position.troop_count] = (troop){kind, side, hp, {column, row}};
    return position.troop_count++;
}

int place(int side, int kind, int column, int row) {
    return place_wounded(side, kind, column, row, rules.kinds[kind].hp);
}

void tune(match *m, const char *key, float value) {
    ck_assert(larch_set(m->world, m->commanders[WEST], larch_key_named(key), larch_float_value(value)));
}

void set_work_per_tick(match *m, int work) {
    ck_assert(larch_set(m->world, m->commanders[WEST], larch_key_named("work_per_tick"), larch_int_value(work)));
}

match *open_staged_match(void) {
    match *m = open_match(&(match_def){.report = print_diagnostic}, &position);
    ck_assert_ptr_nonnull(m);
    tune(m, "caution", staged_taste.caution);
    tune(m, "cover_weight", staged_taste.cover_weight);
    tune(m, "kill_bonus", 1);
    tune(m, "loss_penalty", 1);
    tune(m, "strike_cost", 0.5F);
    tune(m, "worthwhile", 0);
    tune(m, "rest_below", 0.5F);
    tune(m, "cover_per_hex", 25);
    return m;
}

void finish_turn(match *m) {
    while (m->side == WEST && !m->is_over) step_match(m);
    ck_assert(!match_has_faults(m));
    position = m->battle;
    close_match(m);
}
