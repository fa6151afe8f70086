/* The guard: its handlers, and its twelve rows in order. */
#include "stage.h"

#define GUARD(attributes, content) MONSTER(1, "guard", "brain='guard' attack_range='1' " TOUGH attributes, content)
#define BOLT(attributes) "<skill id='1' name='bolt' damage='25' " attributes "/>"
#define HAS_BOLT "<skill id='1'/>"
#define SHOT(at) "<attack at='" #at "' blows='1'/>"

START_TEST(add_sets_the_default_chase_and_reset_ranges) {
    stage(GUARD("sight_range='6'", ""), DEN);
    ck_assert_float_eq(key_of("guard", "chase_range").as.number, 6);
    ck_assert_float_eq(key_of("guard", "reset_range").as.number, 7);
    ck_assert_float_eq(key_of("guard", "home").as.vector.x, 10);
}
END_TEST

START_TEST(add_keeps_ranges_that_are_given) {
    stage(GUARD("leash_range='15'", KEYS("chase_range='3'")), DEN);
    ck_assert_float_eq(key_of("guard", "chase_range").as.number, 3);
    ck_assert_float_eq(key_of("guard", "reset_range").as.number, 15);
}
END_TEST

START_TEST(provoked_and_angry_it_chases_beyond_its_chase_range) {
    stage(GUARD("sight_range='2' leash_range='20'", ""), DEN ARCHER("ann", 19, 10, SHOT(1000)));
    play_until(5000);
    assert_about(when("guard hit target=ann *"), 3000, 4000);
}
END_TEST

START_TEST(provoked_with_a_target_it_keeps_that) {
    stage(GUARD("", ""), DEN HERO("ann", 11, 10, "") ARCHER("bob", 13, 10, "<attack at='1000'/>"));
    play_until(5000);
    assert_count("guard hit target=ann *", 5);
    assert_never("guard hit target=bob *");
}
END_TEST

START_TEST(provoked_and_timid_it_runs_to_a_point_nearby) {
    stage(GUARD("sight_range='0'", KEYS("reaction='RUN' flee_distance='5'")), DEN ARCHER("ann", 12, 10, SHOT(1000)));
    assert_about(farthest("guard", DEN_CELL, 8000), 1, 5);
    assert_never("guard hit *");
    assert_at("guard", 10, 10);
}
END_TEST

START_TEST(provoked_and_timid_but_rooted_it_stays) {
    stage(GUARD("sight_range='0'", KEYS("reaction='RUN'")), DEN ARCHER("ann", 12, 10, "<root for='1100'/>" SHOT(1000)));
    ck_assert_int_eq(farthest("guard", DEN_CELL, 4000), 0);
    assert_happens("ann hit *");
}
END_TEST

START_TEST(provoked_while_disabled_it_still_takes_note) {
    stage(GUARD("sight_range='0'", ""), DEN ARCHER("ann", 12, 10, SHOT(1000)));
    larch_set_enabled(game->world, the("guard")->unit, false);
    ck_assert_int_eq(farthest("guard", DEN_CELL, 3000), 0);
    ck_assert_str_eq(target_of("guard"), "ann");
}
END_TEST

START_TEST(row_1_casting_holds_up_the_other_rows) {
    stage(BOLT("cast_time='3000' cooldown='60000'") GUARD("", HAS_BOLT), DEN HERO("ann", 11, 10, ""));
    play_until(5000);
    assert_about(when("guard hit *") - when("guard skill *"), 3000, 3000);
    assert_about(when("guard hit * damage=10") - when("guard skill *"), 3000, 3000 + TICK);
}
END_TEST

START_TEST(row_2_stunned_holds_up_the_other_rows) {
    stage(GUARD("", ""), DEN HERO("ann", 11, 10, "<stun at='1100' for='3000'/>"));
    play_until(6000);
    assert_about(when_after(1100, "guard hit *"), 4100, 4100 + TICK);
}
END_TEST

START_TEST(row_3_forced_back_it_drops_its_target_and_lets_nothing_stop_it) {
    stage(GUARD("leash_range='6'", ""), DEN ARCHER("ann", 14, 10, "<move at='0' x='20' y='10'/><attack at='2000'/>"));
    while (!key_of("guard", "forced_back").as.boolean && now() < 5000) arena_step(game);
    int turned = now();
    play_until(turned + 3 * TICK + 100);
    ck_assert_str_eq(target_of("guard"), "");
    assert_about(arrival("guard", DEN_CELL, 10000) - turned, 1750, 2500);
    assert_about(count_between(turned, now(), "ann hit *"), 1, 3);
    play_until(now() + TICK);
    ck_assert(!key_of("guard", "forced_back").as.boolean);
}
END_TEST

START_TEST(row_4_it_moves_in_battle_and_stops_in_reach) {
    stage(GUARD("leash_range='20'", ""), DEN HERO("ann", 17, 10, "<move at='1000' x='17' y='15'/>"));
    play_until(1000);
    ck_assert_int_eq(key_of("guard", "battle_point").type, LARCH_VECTOR);
    play_until(4000);
    ck_assert_int_eq(gap("guard", "ann"), 1);
    ck_assert_uint_eq(the("guard")->order, 0);
    assert_unset("guard", "battle_point");
}
END_TEST

START_TEST(row_4_rooted_it_does_not_move) {
    stage(GUARD("", ""), DEN HERO("ann", 15, 10, "<root at='0' for='3000'/>"));
    ck_assert_int_eq(farthest("guard", DEN_CELL, 3000), 0);
    play_until(6000);
    assert_happens("guard hit *");
}
END_TEST

START_TEST(row_4_slow_and_with_a_long_reach_it_walks_without_a_break) {
    stage(MONSTER(1, "guard", "brain='guard' sight_range='30' attack_range='14' move_speed='1'", ""),
          DEN HERO("ann", 35, 10, ""));
    play_until(13000);
    ck_assert_uint_eq(the("guard")->last_order_given, 1);
    assert_happens("guard hit *");
}
END_TEST

START_TEST(row_5_it_walks_to_its_point_and_clears_it) {
    stage(GUARD("leash_range='20'", KEYS("walk_point='10,16'")), DEN);
    assert_about(arrival("guard", (cell){10, 16}, 3000), 1400, 1800);
    assert_about(arrival("guard", DEN_CELL, 6000), 3000, 4000);
    play_until(5000);
    assert_unset("guard", "walk_point");
}
END_TEST

START_TEST(row_5_a_target_comes_before_the_walk) {
    stage(GUARD("leash_range='30'", KEYS("walk_point='10,28'")), DEN ARCHER("ann", 13, 10, SHOT(500)));
    assert_about(farthest("guard", DEN_CELL, 4000), 2, 4);
    assert_happens("guard hit *");
}
END_TEST

START_TEST(row_6_beyond_the_reset_range_it_is_forced_back) {
    stage(GUARD("leash_range='6'", ""), DEN HERO("ann", 13, 10, "<move at='0' x='50' y='10'/>"));
    assert_about(farthest("guard", DEN_CELL, 8000), 7, 8);
    assert_at("guard", 10, 10);
    ck_assert_uint_eq(key_of("guard", "ignored").as.list.count, 0);
}
END_TEST

START_TEST(row_7_a_target_beyond_the_chase_range_is_let_go_and_ignored) {
    stage(GUARD("sight_range='9' leash_range='40' move_speed='1'", KEYS("chase_range='3' anger_msec='2000'")),
          DEN HERO("ann", 18, 10, ""));
    play_until(1900);
    ck_assert_str_eq(target_of("guard"), "ann");
    play_until(2000 + 2 * TICK);
    ck_assert_str_eq(target_of("guard"), "");
    play_until(6900);
    assert_at("guard", 10, 10);
    ck_assert_str_eq(target_of("guard"), "");
    play_until(7000 + 2 * TICK);
    ck_assert_str_eq(target_of("guard"), "ann");
}
END_TEST

START_TEST(row_8_it_searches_within_its_range) {
    stage(GUARD("sight_range='4'", ""), DEN HERO("ann", 15, 10, "<move at='2000' x='14' y='10'/>"));
    play_until(2000);
    ck_assert_str_eq(target_of("guard"), "");
    play_until(2000 + 2 * TICK);
    ck_assert_str_eq(target_of("guard"), "ann");
    ck_assert_int_gt(key_of("guard", "anger").as.timer, larch_world_time(game->world));
}
END_TEST

START_TEST(row_8_a_target_that_is_no_longer_valid_is_replaced) {
    stage(GUARD("", ""), DEN HERO("ann", 11, 10, "<hide at='2000'/>") HERO("bob", 8, 10, ""));
    play_until(1900);
    ck_assert_str_eq(target_of("guard"), "ann");
    play_until(2000 + TICK);
    ck_assert_str_eq(target_of("guard"), "bob");
}
END_TEST

START_TEST(row_9_with_nobody_found_it_goes_home) {
    stage(GUARD("", ""), DEN PLAYER("ann", 15, 10, "hp='10'", ""));
    ck_assert_int_eq(farthest("guard", DEN_CELL, 5000), 4);
    assert_happens("ann death *");
    assert_at("guard", 10, 10);
}
END_TEST

START_TEST(row_10_it_plans_a_skill_and_gives_it_up_with_the_target_if_that_takes_too_long) {
    stage(BOLT("") GUARD("move_speed='0'", HAS_BOLT), DEN HERO("ann", 15, 10, ""));
    play_until(TICK);
    ck_assert_int_eq(key_of("guard", "next_skill").as.integer, 1);
    while (*target_of("guard") && now() < 9000) arena_step(game);
    assert_about(now(), 3000, 3000 + TICK);
    assert_unset("guard", "next_skill");
    assert_unset("guard", "skill_timer");
    assert_never("guard skill *");
}
END_TEST

START_TEST(row_11_it_gets_in_range_casts_and_clears_the_plan) {
    stage(BOLT("range='4' cooldown='60000'") GUARD("", HAS_BOLT), DEN HERO("ann", 17, 10, ""));
    while (!count("guard skill * target=ann") && now() < 3000) arena_step(game);
    ck_assert_int_eq(gap("guard", "ann"), 4);
    assert_count("guard hit * damage=25", 1);
    assert_unset("guard", "next_skill");
    assert_unset("guard", "skill_timer");
}
END_TEST

START_TEST(row_12_with_no_skill_it_closes_in_and_strikes) {
    stage(MONSTER(1, "guard", "brain='guard' attack_range='3' attack_interval='2000'", ""),
          DEN HERO("ann", 17, 10, ""));
    play_until(8000);
    ck_assert_int_eq(gap("guard", "ann"), 3);
    assert_count("guard hit *", 4);
}
END_TEST

void add_tests(TCase *tests) {
    use_stage(tests);
    tcase_add_test(tests, add_sets_the_default_chase_and_reset_ranges);
    tcase_add_test(tests, add_keeps_ranges_that_are_given);
    tcase_add_test(tests, provoked_and_angry_it_chases_beyond_its_chase_range);
    tcase_add_test(tests, provoked_with_a_target_it_keeps_that);
    tcase_add_test(tests, provoked_and_timid_it_runs_to_a_point_nearby);
    tcase_add_test(tests, provoked_and_timid_but_rooted_it_stays);
    tcase_add_test(tests, provoked_while_disabled_it_still_takes_note);
    tcase_add_test(tests, row_1_casting_holds_up_the_other_rows);
    tcase_add_test(tests, row_2_stunned_holds_up_the_other_rows);
    tcase_add_test(tests, row_3_forced_back_it_drops_its_target_and_lets_nothing_stop_it);
    tcase_add_test(tests, row_4_it_moves_in_battle_and_stops_in_reach);
    tcase_add_test(tests, row_4_rooted_it_does_not_move);
    tcase_add_test(tests, row_4_slow_and_with_a_long_reach_it_walks_without_a_break);
    tcase_add_test(tests, row_5_it_walks_to_its_point_and_clears_it);
    tcase_add_test(tests, row_5_a_target_comes_before_the_walk);
    tcase_add_test(tests, row_6_beyond_the_reset_range_it_is_forced_back);
    tcase_add_test(tests, row_7_a_target_beyond_the_chase_range_is_let_go_and_ignored);
    tcase_add_test(tests, row_8_it_searches_within_its_range);
    tcase_add_test(tests, row_8_a_target_that_is_no_longer_valid_is_replaced);
    tcase_add_test(tests, row_9_with_nobody_found_it_goes_home);
    tcase_add_test(tests, row_10_it_plans_a_skill_and_gives_it_up_with_the_target_if_that_takes_too_long);
    tcase_add_test(tests, row_11_it_gets_in_range_casts_and_clears_the_plan);
    tcase_add_test(tests, row_12_with_no_skill_it_closes_in_and_strikes);
}
