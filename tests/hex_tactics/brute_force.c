/* The brain against a search that takes no short cuts. That one tries every hex of the map with every weapon as a real
 * order on a copy of the battle, keeps no cache, and scores a plan from the positions before and after. */
#include "hex_tactics/orders.h"
#include "stage.h"

enum { COLUMNS = 5, ROWS = 4, BOARDS = 150 };

typedef struct choice {
    battle after;
    float score;
    int strikes;
} choice;

static float hp_lost(const battle *before, const battle *after, int id) {
    return (float)(before->troops[id].hp - after->troops[id].hp);
}

static bool strike_best(const battle *before, int attacker, int target, battle *best) {
    bool found = false;
    float best_rating = 0;
    for (int place_index = 0; place_index < ROWS * COLUMNS; place_index++)
        for (int w = 0; w < MOST_WEAPONS; w++) {
            hex from = {place_index % COLUMNS, place_index / COLUMNS};
            battle after = *before;
            if (!order_strike(&after, WEST, (strike){attacker, target, w, from}, NULL)) continue;
            float rating = hp_lost(before, &after, target) - staged_taste.caution * hp_lost(before, &after, attacker) +
                           staged_taste.cover_weight * (float)terrain_at(before, from)->cover;
            if (found && rating <= best_rating) continue;
            found = true;
            best_rating = rating;
            *best = after;
        }
    return found;
}

/* With the staged weights. The staged numbers are all exact as floats, so ties are ties here too. */
static float score_of(const battle *after, int strikes) {
    float score = -0.5F * (float)strikes;
    for (int id = 0; id < position.troop_count; id++) {
        float worth = (float)kind_of(after, id)->worth;
        float harm = worth * hp_lost(&position, after, id) / (float)kind_of(after, id)->hp;
        float death = after->troops[id].hp == 0 ? worth : 0;
        score += after->troops[id].side == EAST ? harm + death : -staged_taste.caution * harm - death;
    }
    return score;
}

static void try_every_order(const battle *so_far, int target, int strikes, choice *best) {
    for (int attacker = 0; attacker < so_far->troop_count; attacker++) {
        battle after;
        if (!strike_best(so_far, attacker, target, &after)) continue;
        float score = score_of(&after, strikes + 1);
        if (score > best->score) *best = (choice){after, score, strikes + 1};
        try_every_order(&after, target, strikes + 1, best);
    }
}

static int roll(random_stream *dice, int bound) {
    return (int)random_draw(dice, (uint32_t)bound);
}

static void stage_at_random(random_stream *dice) {
    stage(COLUMNS, ROWS);
    for (int i = 0; i < 5; i++) {
        int index = roll(dice, COLUMNS * ROWS);
        lay(i < 4 ? HILL : WALL, index % COLUMNS, index / COLUMNS);
    }
    while (position.troop_count < 6) {
        int kind = roll(dice, KIND_COUNT), index = roll(dice, COLUMNS * ROWS);
        hex at = {index % COLUMNS, index / COLUMNS};
        if (troop_at(&position, at) != NOBODY) continue;
        int side = position.troop_count % 3 ? WEST : EAST;
        place_wounded(side, kind, at.column, at.row, 1 + roll(dice, rules.kinds[kind].hp));
    }
}

START_TEST(the_first_plan_carried_out_is_the_best_of_all) {
    random_stream dice = random_start(7, 0);
    int attacks = 0, combined = 0;
    for (int board = 0; board < BOARDS; board++) {
        stage_at_random(&dice);
        choice best = {position};
        for (int target = 0; target < position.troop_count; target++) try_every_order(&position, target, 0, &best);
        attacks += best.strikes > 0;
        combined += best.strikes > 1;

        match *m = open_staged_match();
        set_work_per_tick(m, 1000); /* one plan is carried out in the first tick */
        step_match(m);
        for (int id = 0; id < position.troop_count; id++) {
            const troop *got = &m->battle.troops[id], *wanted = &best.after.troops[id];
            bool stands_right = best.strikes == 0 || same_hex(got->at, wanted->at); /* with no plan, one advances */
            ck_assert_msg(got->hp == wanted->hp && stands_right, "board %d, troop %d", board, id);
        }
        close_match(m);
    }
    ck_assert_int_gt(attacks, BOARDS * 3 / 4);
    ck_assert_int_gt(combined, BOARDS / 3);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_first_plan_carried_out_is_the_best_of_all);
}
