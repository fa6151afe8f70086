/* The bag, peaches, weapons and drops. */
#include "stage.h"

#include <string.h>

START_TEST(the_opening_bag_is_paid_for_and_each_costs_more) {
    prepare();
    ck_assert(try_to_begin(1));
    ck_assert_int_eq(count_spots(us, is_free_slot), 0);
    ck_assert_int_eq(us->peaches, 15);
    ck_assert(refresh_bag(us, ""));
    ck_assert_int_eq(us->peaches, 3);
    us->peaches = 13;
    ck_assert(!refresh_bag(us, ""));
    us->peaches = 14;
    ck_assert(refresh_bag(us, ""));
}
END_TEST

START_TEST(a_kill_pays_its_own_camp_and_the_planner_waits_for_it) {
    prepare();
    begin();
    us->peaches = 11;
    put(AT(1, 1), BLADE, 4);
    assert_waits();
    put_monster(1);
    ck_assert_str_eq(decide(), "refresh");
    ck_assert_int_eq(us->peaches, 0);
    ck_assert_int_eq(them->peaches, 0);
}
END_TEST

START_TEST(a_draw_goes_by_weight_times_remaining) {
    prepare();
    begin();
    data->pieces[SPEAR].weight = 30;
    int counts[SPADE + 1] = {0};
    for (int i = 0; i < 3000; i++) {
        memcpy(us->pool, (int32_t[MAX_ROWS]){[BLADE] = 2, [SPEAR] = 2, [ARCHER] = 8}, sizeof us->pool);
        buy_bag(us);
        counts[us->at[0].kind]++;
    }
    assert_shares(counts, 20, 60, 80, 0, 0, 0);
}
END_TEST

START_TEST(a_rank_picks_evenly_among_its_pools) {
    prepare();
    begin();
    only_rank->pools[1] = 2;
    only_rank->pool_count = 2;
    data->pieces[BLADE].copies[2] = 7;
    int counts[2] = {0};
    for (int i = 0; i < 1000; i++) {
        ck_assert(fill_pool(us));
        counts[us->pool[BLADE] == 7]++;
    }
    assert_shares(counts, 1, 1);
}
END_TEST

START_TEST(each_camp_uses_up_its_own_pool_and_the_end_is_reported) {
    prepare();
    for (int kind = 0; kind <= SPADE; kind++) data->pieces[kind].copies[0] = kind == RIDER ? 12 : 0;
    begin();
    us->peaches = 100;
    ck_assert_str_eq(problems, "");
    ck_assert(refresh_bag(us, ""));
    ck_assert_str_eq(problems, "pieces.json: the pool has run out, so there are no more refreshes");
    ck_assert(!refresh_bag(us, ""));
    ck_assert_int_eq(us->pool[RIDER], 2);
    ck_assert_int_eq(them->pool[RIDER], 7);
}
END_TEST

START_TEST(an_empty_pool_stops_the_game_from_starting) {
    prepare();
    for (int kind = 0; kind <= SPADE; kind++) data->pieces[kind].weight = 0;
    ck_assert(!try_to_begin(1));
    ck_assert_str_eq(problems, "pieces.json: the pool cannot fill one bag");
}
END_TEST

START_TEST(a_weapon_is_rolled_once_for_a_kind_when_it_first_reaches_the_board) {
    prepare();
    begin();
    open_tile(AT(1, 1));
    open_tile(AT(2, 1));
    put(0, BLADE, 1);
    put(1, BLADE, 2);
    ck_assert_int_eq(times_logged("\"event\":\"weapon\""), 0);
    ck_assert(move_piece(us, 0, AT(1, 1), "") && move_piece(us, 1, AT(2, 1), ""));
    ck_assert_int_eq(times_logged("\"event\":\"weapon\""), 1);
}
END_TEST

static int32_t roll_again(int kind) {
    us->weapon_rolled[kind] = false;
    put(AT(1, 1), kind, 1);
    return us->weapon[kind];
}

START_TEST(a_weapons_quality_goes_by_the_ranks_weights) {
    prepare();
    memcpy(only_rank->weapon_weights, (int32_t[QUALITIES]){4, 3, 0, 2, 1}, sizeof only_rank->weapon_weights);
    begin();
    int counts[QUALITIES] = {0};
    for (int i = 0; i < 2000; i++) counts[data->weapons[roll_again(BLADE)].quality]++;
    assert_shares(counts, 4, 3, 0, 2, 1);
}
END_TEST

START_TEST(a_fighter_takes_its_own_weapon_then_the_first_that_fits_then_its_start_weapon) {
    prepare();
    const weapon_row weapons[] = {{"other type", 2, 0}, {"first", 1, 0}, {"own", 1, 0}, {"fine", 1, 4}};
    memcpy(data->weapons, weapons, sizeof weapons);
    data->weapon_count = COUNT(weapons);
    data->pieces[BLADE].own_weapon = 2;
    data->pieces[SPEAR].own_weapon = 3;
    data->pieces[RIDER].weapon_type = 3;
    data->pieces[RIDER].start_weapon = 3;
    begin();
    ck_assert_int_eq(roll_again(BLADE), 2);
    ck_assert_int_eq(roll_again(SPEAR), 1);
    ck_assert_str_eq(problems, "");
    ck_assert_int_eq(roll_again(RIDER), 3);
    ck_assert_str_eq(problems, "weapons.json: fighter has no weapon of quality 0, and takes its start weapon");
}
END_TEST

START_TEST(kills_drop_by_the_ranks_chance_and_weights) {
    prepare();
    only_rank->drop_chance = 4000;
    only_rank->drop_weights[1] = 3;
    begin();
    for (int i = 0; i < 2000; i++) {
        spawn_monster(us, 0);
        fight(us);
    }
    int counts[] = {us->drops[0], us->drops[1], us->kills - us->drops[0] - us->drops[1]};
    assert_shares(counts, 1, 3, 6);
}
END_TEST

START_TEST(illegal_actions_are_refused) {
    prepare();
    begin();
    bury_tile(AT(1, 1));
    put(0, BLADE, 1);
    const int spots[] = {-7, 0, 1, AT(0, 0), AT(1, 1), AT(1, 2), MAX_SPOTS};
    for (size_t i = 0; i < COUNT(spots); i++) {
        ck_assert(!move_piece(us, 0, spots[i], "") && !move_piece(us, spots[i], 0, ""));
        ck_assert(!dig(us, spots[i], ""));
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_opening_bag_is_paid_for_and_each_costs_more);
    tcase_add_test(tests, a_kill_pays_its_own_camp_and_the_planner_waits_for_it);
    tcase_add_test(tests, a_draw_goes_by_weight_times_remaining);
    tcase_add_test(tests, a_rank_picks_evenly_among_its_pools);
    tcase_add_test(tests, each_camp_uses_up_its_own_pool_and_the_end_is_reported);
    tcase_add_test(tests, an_empty_pool_stops_the_game_from_starting);
    tcase_add_test(tests, a_weapon_is_rolled_once_for_a_kind_when_it_first_reaches_the_board);
    tcase_add_test(tests, a_weapons_quality_goes_by_the_ranks_weights);
    tcase_add_test(tests, a_fighter_takes_its_own_weapon_then_the_first_that_fits_then_its_start_weapon);
    tcase_add_test(tests, kills_drop_by_the_ranks_chance_and_weights);
    tcase_add_test(tests, illegal_actions_are_refused);
}
