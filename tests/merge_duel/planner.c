/* The planner's pace, and each of its rows. */
#include "stage.h"

static void begin_digging(dig_style style, uint64_t seed) {
    only_rank->dig_weights[OUTWARDS] = 0;
    only_rank->dig_weights[style] = 1;
    begin_with_seed(seed);
    put(0, SPADE, 1);
}

static void begin_with_one_kind_policy(void) {
    prepare();
    only_rank->policy_weights[HIGHEST_LEVEL] = 0;
    only_rank->policy_weights[ONE_KIND] = 1;
    begin();
}

static void begin_plainly(void) {
    prepare();
    begin();
}

START_TEST(it_first_acts_at_two_seconds_and_then_once_a_second) {
    begin_plainly();
    for (int slot = 0; slot < 4; slot++) put(slot, BLADE, 1);
    play_for(1900);
    ck_assert_int_eq(times_logged("\"reason\""), 0);
    play_for(2100);
    ck_assert_int_eq(times_logged("\"reason\""), 3);
    ck_assert_int_eq(times_logged("\"time_ms\":2000,\"action\""), 1);
    ck_assert_int_eq(times_logged("\"time_ms\":3000,\"action\""), 1);
    ck_assert_int_eq(times_logged("\"time_ms\":4000,\"action\""), 1);
}
END_TEST

START_TEST(rows_go_merge_dig_place_swap_policy_refresh) {
    begin_plainly();
    us->peaches = 12;
    put(AT(0, 1), SPEAR, 1);
    bury_tile(AT(5, 1));
    put(0, SPADE, 1);
    put(1, RIDER, 2);
    put(2, RIDER, 2);
    put(3, BLADE, 1);
    assert_decides("merge", 2, 1);
    assert_decides("dig", 0, AT(5, 1));
    assert_decides("place", 3, AT(5, 1));
    assert_decides("swap", 1, AT(0, 1));
    assert_decides("policy", AT(0, 1), AT(5, 1));
    ck_assert_str_eq(decide(), "refresh");
}
END_TEST

START_TEST(only_one_kind_and_level_below_the_top_merges) {
    begin_plainly();
    put(0, BLADE, 1);
    put(1, BLADE, 2);
    put(2, SPEAR, 1);
    put(3, RIDER, LEVELS);
    put(4, RIDER, LEVELS);
    assert_waits();
}
END_TEST

START_TEST(a_merge_lands_on_the_board_where_it_covers_most) {
    begin_plainly();
    put(AT(0, 0), SPEAR, 1);
    put(AT(3, 1), SPEAR, 1);
    assert_decides("merge", AT(0, 0), AT(3, 1));
    put(0, SPEAR, 2);
    assert_decides("merge", 0, AT(3, 1));
    ck_assert_int_eq(us->at[AT(3, 1)].level, 3);
    ck_assert(is_free_slot(us, 0) && is_free_tile(us, AT(0, 0)));
}
END_TEST

START_TEST(digging_anywhere_is_even) {
    prepare();
    int counts[3] = {0};
    for (uint64_t seed = 0; seed < 300; seed++) {
        begin_digging(ANYWHERE, seed);
        for (int x = 0; x < 3; x++) bury_tile(AT(x, 0));
        decide();
        for (int x = 0; x < 3; x++) counts[x] += is_free_tile(us, AT(x, 0));
    }
    assert_shares(counts, 1, 1, 1);
}
END_TEST

START_TEST(digging_outwards_stays_beside_open_tiles) {
    prepare();
    begin_digging(OUTWARDS, 1);
    bury_tile(AT(1, 1));
    bury_tile(AT(4, 4));
    open_tile(AT(5, 4));
    assert_decides("dig", 0, AT(4, 4));
}
END_TEST

START_TEST(digging_inland_goes_by_open_tiles_then_by_the_path_and_to_the_rim_last) {
    prepare();
    begin_digging(INLAND, 1);
    put(1, SPADE, 1);
    put(2, SPADE, 1);
    open_tile(AT(5, 4));
    bury_tile(AT(4, 4));
    bury_tile(AT(1, 1));
    bury_tile(AT(5, 3));
    assert_decides("dig", 0, AT(5, 3));
    assert_decides("dig", 1, AT(1, 1));
    assert_decides("dig", 2, AT(4, 4));
}
END_TEST

/* In each case the tile that should lose has the lower index, except in the tie. */
static const struct {
    int kind, worse[2], better[2];
} placements[] = {
    {SPEAR, {3, 1}, {6, 4}},  /* the exit, before cover */
    {BLADE, {6, 1}, {5, 3}},  /* then cover */
    {ARCHER, {6, 1}, {6, 4}}, /* then a long range stands back */
    {SPEAR, {5, 3}, {5, 1}},  /* a tie goes to the lower index */
    {FLAG, {0, 1}, {6, 4}},   /* a non-fighter keeps away from the path, */
    {FLAG, {5, 0}, {1, 4}},   /* and then near the entrance */
};

START_TEST(a_piece_takes_the_better_tile) {
    begin_plainly();
    int better = AT(placements[_i].better[0], placements[_i].better[1]);
    open_tile(AT(placements[_i].worse[0], placements[_i].worse[1]));
    open_tile(better);
    put(0, placements[_i].kind, 1);
    assert_decides("place", 0, better);
}
END_TEST

START_TEST(with_equal_cover_a_short_range_stands_in_front) {
    prepare();
    data->pieces[SPEAR].range = 2.3F; /* from either tile it reaches the last three steps */
    begin();
    open_tile(AT(5, 0));
    open_tile(AT(6, 3));
    put(0, SPEAR, 1);
    assert_decides("place", 0, AT(6, 3));
}
END_TEST

START_TEST(short_ranges_are_placed_first_and_non_fighters_last) {
    begin_plainly();
    for (int x = 0; x < 3; x++) open_tile(AT(x, 1));
    put(0, FLAG, 1);
    put(1, ARCHER, 1);
    put(2, BLADE, 1);
    assert_decides("place", 2, AT(2, 1));
    assert_decides("place", 1, AT(1, 1));
    assert_decides("place", 0, AT(0, 1));
}
END_TEST

START_TEST(a_fighter_that_cannot_reach_the_path_makes_way) {
    begin_plainly();
    open_tile(AT(3, 0));
    put(0, BLADE, 1);
    assert_waits();
    put(1, ARCHER, 1);
    assert_decides("place", 1, AT(3, 0));
}
END_TEST

START_TEST(swaps_go_by_level_then_quality) {
    begin_plainly();
    put(AT(5, 1), ARCHER, 1);
    put(AT(5, 3), SPEAR, 1);
    put(0, RIDER, 1);
    put(1, BLADE, 2);
    assert_decides("swap", 1, AT(5, 3));
    ck_assert_int_eq(us->at[1].kind, SPEAR);
    assert_decides("swap", 0, AT(5, 1));
    assert_waits();
}
END_TEST

START_TEST(there_is_no_swap_while_a_tile_is_free) {
    begin_plainly();
    put(AT(5, 1), SPEAR, 1);
    open_tile(AT(0, 0));
    put(0, BLADE, 2);
    assert_waits();
}
END_TEST

START_TEST(the_level_policy_gives_the_best_tile_to_the_highest) {
    begin_plainly();
    put(AT(0, 1), BLADE, LEVELS);
    put(AT(5, 1), SPEAR, 2);
    assert_decides("policy", AT(0, 1), AT(5, 1));
    assert_waits();
}
END_TEST

START_TEST(the_one_kind_policy_fields_its_focus_and_keeps_it_there) {
    begin_with_one_kind_policy();
    put(AT(5, 1), BLADE, LEVELS);
    put(0, SPEAR, 2);
    put(1, RIDER, 1);
    assert_decides("policy", 0, AT(5, 1));
    assert_waits();
}
END_TEST

START_TEST(the_one_kind_policy_merges_its_focus_first) {
    begin_with_one_kind_policy();
    put(AT(5, 1), SPEAR, 3);
    put(0, BLADE, 2);
    put(1, BLADE, 2);
    put(2, SPEAR, 1);
    put(3, SPEAR, 1);
    assert_decides("merge", 3, 2);
}
END_TEST

START_TEST(with_every_piece_maxed_one_kind_acts_as_the_level_policy) {
    begin_with_one_kind_policy();
    put(AT(0, 1), BLADE, LEVELS);
    open_tile(AT(5, 1));
    assert_decides("policy", AT(0, 1), AT(5, 1));
}
END_TEST

START_TEST(a_duplicate_gives_way_after_the_policy_and_before_a_refresh) {
    begin_plainly();
    us->peaches = 12;
    put(AT(1, 1), BLADE, 2);
    put(AT(5, 1), BLADE, 1);
    put(0, SPEAR, 1);
    assert_decides("policy", AT(1, 1), AT(5, 1));
    assert_decides("duplicate", 0, AT(1, 1));
    ck_assert_str_eq(decide(), "refresh");
}
END_TEST

START_TEST(recycling_comes_only_just_before_a_refresh_and_takes_the_lowest_in_the_bag) {
    begin_plainly();
    data->buffs[RECYCLE].amount = 2;
    give_ready_skill(RECYCLE);
    put(AT(5, 1), RIDER, 3);
    put(0, BLADE, 2);
    put(1, SPEAR, 1);
    assert_waits();
    ck_assert_int_eq(times_logged("Recycle"), 0);
    us->peaches = 12;
    ck_assert_str_eq(decide(), "refresh");
    ck_assert_int_eq(times_logged("\"Recycle\",\"target\":1}"), 1);
    ck_assert_int_eq(us->peaches, 2);
}
END_TEST

START_TEST(the_board_is_never_recycled) {
    begin_plainly();
    give_ready_skill(RECYCLE);
    put(AT(5, 1), RIDER, 1);
    us->peaches = 12;
    ck_assert_str_eq(decide(), "refresh");
    ck_assert_int_eq(times_logged("Recycle"), 0);
}
END_TEST

START_TEST(a_personality_is_rolled_by_the_ranks_weights) {
    prepare();
    *only_rank = (rank_row){"only", 0, 100, .pool_count = 1, .dig_weights = {1, 3, 6}, .policy_weights = {3, 1}};
    int styles[DIG_STYLES] = {0}, policies[POLICIES] = {0};
    for (uint64_t seed = 0; seed < 600; seed++) {
        begin_with_seed(seed);
        styles[larch_get_enum(game.world, game.groups[0], larch_key_named("dig_style"))]++;
        policies[larch_get_enum(game.world, game.groups[0], larch_key_named("policy"))]++;
    }
    assert_shares(styles, 1, 3, 6);
    assert_shares(policies, 3, 1);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, it_first_acts_at_two_seconds_and_then_once_a_second);
    tcase_add_test(tests, rows_go_merge_dig_place_swap_policy_refresh);
    tcase_add_test(tests, only_one_kind_and_level_below_the_top_merges);
    tcase_add_test(tests, a_merge_lands_on_the_board_where_it_covers_most);
    tcase_add_test(tests, digging_anywhere_is_even);
    tcase_add_test(tests, digging_outwards_stays_beside_open_tiles);
    tcase_add_test(tests, digging_inland_goes_by_open_tiles_then_by_the_path_and_to_the_rim_last);
    tcase_add_loop_test(tests, a_piece_takes_the_better_tile, 0, COUNT(placements));
    tcase_add_test(tests, with_equal_cover_a_short_range_stands_in_front);
    tcase_add_test(tests, short_ranges_are_placed_first_and_non_fighters_last);
    tcase_add_test(tests, a_fighter_that_cannot_reach_the_path_makes_way);
    tcase_add_test(tests, swaps_go_by_level_then_quality);
    tcase_add_test(tests, there_is_no_swap_while_a_tile_is_free);
    tcase_add_test(tests, the_level_policy_gives_the_best_tile_to_the_highest);
    tcase_add_test(tests, the_one_kind_policy_fields_its_focus_and_keeps_it_there);
    tcase_add_test(tests, the_one_kind_policy_merges_its_focus_first);
    tcase_add_test(tests, with_every_piece_maxed_one_kind_acts_as_the_level_policy);
    tcase_add_test(tests, a_duplicate_gives_way_after_the_policy_and_before_a_refresh);
    tcase_add_test(tests, recycling_comes_only_just_before_a_refresh_and_takes_the_lowest_in_the_bag);
    tcase_add_test(tests, the_board_is_never_recycled);
    tcase_add_test(tests, a_personality_is_rolled_by_the_ranks_weights);
}
