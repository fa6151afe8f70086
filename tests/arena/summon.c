/* The summon: its handlers, and its rows in order. */
#include "stage.h"

#define IMP(attributes, content) MONSTER(9, "imp", "brain='summon' attack_range='1' " TOUGH attributes, content)
#define DUMMY(id, name) MONSTER(id, name, TOUGH "move_speed='0' attack='0' sight_range='0'", KEYS("patrol_range='0'"))
#define MASTER(script) ARCHER("ann", 10, 10, "<summon at='0' monster='imp'/>" script)
#define BOLT(attributes) "<skill id='1' name='bolt' damage='25' " attributes "/>"
#define HAS_BOLT "<skill id='1'/>"
#define RAT DUMMY(1, "rat")
#define RAT_NEARBY SPAWN(1, 15, 10, "")

START_TEST(add_gives_defaults_and_starts_the_patrol_clock) {
    stage(IMP("", KEYS("stay_msec='0'")), MASTER(""));
    play_until(20);
    ck_assert_uint_eq(key_of("imp", "master").as.entity, the("ann")->id);
    ck_assert_float_eq(key_of("imp", "search_range").as.number, 8);
    ck_assert_int_eq(farthest("imp", the("imp")->at, 4000), 0);
    ck_assert_int_gt(farthest("imp", the("imp")->at, 13000), 0);
}
END_TEST

START_TEST(remove_cleans_up_when_it_is_dismissed) {
    stage(IMP("", ""), MASTER("<dismiss at='1000'/>"));
    play_until(2000);
    assert_about(when("imp remark what=dismissed"), 1000, 1000);
    ck_assert_uint_eq(larch_world_unit_count(game->world), 0);
}
END_TEST

START_TEST(remove_leaves_no_order_or_target_to_the_next_brain) {
    stage(RAT IMP("", ""), SPAWN(1, 18, 10, "") MASTER("<attack at='0' blows='9'/>"));
    play_until(3 * TICK);
    ck_assert_uint_ne(the("imp")->order, 0);
    put_tables(RAT MONSTER(9, "imp", "brain='guard'", ""), SPAWN(1, 18, 10, "") MASTER(""));
    ck_assert(arena_reload(game));
    assert_count("imp remark what=dismissed", 1);
    ck_assert_uint_eq(the("imp")->order, 0);
    ck_assert_str_eq(target_of("imp"), "");
}
END_TEST

START_TEST(row_1_stunned_or_hidden_it_does_nothing) {
    stage(RAT IMP("", ""),
          _i ? RAT_NEARBY MASTER("<hide for='3000'/>") : RAT_NEARBY MASTER("<stun monster='imp' for='3000'/>"));
    play_until(20);
    ck_assert_int_eq(farthest("imp", the("imp")->at, 3000), 0);
    ck_assert_str_eq(target_of("imp"), "");
    play_until(6000);
    assert_happens("imp hit target=rat *");
}
END_TEST

START_TEST(row_1_casting_it_does_nothing_else) {
    stage(BOLT("range='9' cast_time='3000' cooldown='60000'") RAT IMP("", HAS_BOLT), RAT_NEARBY MASTER(""));
    play_until(3000);
    assert_happens("imp skill *");
    assert_unset("imp", "battle_point");
    play_until(6000);
    assert_happens("imp hit * damage=10");
}
END_TEST

START_TEST(row_2_at_search_range_0_it_is_passive) {
    stage(RAT IMP("sight_range='0'", ""), SPAWN(1, 12, 10, "") MASTER("<attack at='0'/>"));
    play_until(10000);
    assert_happens("ann hit *");
    assert_never("imp hit *");
}
END_TEST

START_TEST(row_2_it_takes_its_masters_target_first) {
    stage(RAT DUMMY(2, "bat") IMP("", ""),
          SPAWN(1, 13, 10, "") SPAWN(2, 3, 10, "") MASTER("<attack at='0' monster='bat'/>"));
    play_until(5000);
    assert_happens("imp hit target=bat *");
    assert_never("imp hit target=rat *");
}
END_TEST

START_TEST(row_2_otherwise_it_searches_and_later_joins_its_master) {
    stage(RAT DUMMY(2, "bat") IMP("", ""),
          SPAWN(1, 13, 10, "") SPAWN(2, 1, 1, "") MASTER("<attack at='4000' monster='bat'/>"));
    play_until(3900);
    ck_assert_str_eq(target_of("imp"), "rat");
    play_until(4000 + TICK);
    ck_assert_str_eq(target_of("imp"), "bat");
}
END_TEST

START_TEST(row_2_it_drops_a_target_that_is_no_longer_valid) {
    stage(MONSTER(1, "rat", "hp='20' move_speed='0'", "") IMP("", ""), RAT_NEARBY MASTER(""));
    play_until(5000);
    assert_happens("rat death killer=imp");
    ck_assert_str_eq(target_of("imp"), "");
}
END_TEST

START_TEST(row_3_too_far_from_its_master_it_drops_the_target_and_comes_back) {
    stage(RAT IMP("sight_range='7'", KEYS("patrol_range='3'")), RAT_NEARBY MASTER("<move at='3000' x='15' y='28'/>"));
    play_until(3000);
    while (*target_of("imp") && now() < 9000) arena_step(game);
    assert_about(gap("imp", "ann"), 11, 12);
    int dropped = now();
    play_until(15000);
    assert_about(gap("imp", "ann"), 0, 3);
    assert_about(when_after(dropped, "imp hit *"), NEVER, NEVER);
}
END_TEST

START_TEST(row_3_a_master_in_another_scene_is_not_too_far) {
    stage(RAT IMP("", ""), RAT_NEARBY MASTER("<leave at='1000'/>"));
    play_until(10000);
    assert_about(count_between(5000, 9999, "imp hit *"), 5, 5);
}
END_TEST

START_TEST(row_3_with_no_patrol_range_it_fights_again_once_it_has_caught_up) {
    stage(RAT IMP("sight_range='7' move_speed='2'", KEYS("patrol_range='0' patrol_msec='900000' follow_range='5'")),
          SPAWN(1, 40, 10, "") MASTER("<move at='1000' x='39' y='10'/>"));
    play_until(9000);
    ck_assert(key_of("imp", "recalled").as.boolean);
    while (gap("imp", "ann") > 5 && now() < 20000) arena_step(game);
    play_until(now() + TICK);
    ck_assert_str_eq(target_of("imp"), "rat");
}
END_TEST

START_TEST(row_4_it_gives_up_a_skill_that_its_timer_outlasts) {
    stage(BOLT("") RAT IMP("move_speed='0'", HAS_BOLT KEYS("skill_patience_msec='2000'")), RAT_NEARBY MASTER(""));
    play_until(2 * TICK);
    ck_assert_int_eq(key_of("imp", "next_skill").as.integer, 1);
    while (*target_of("imp") && now() < 9000) arena_step(game);
    assert_about(now(), 2000, 2050 + TICK);
    assert_unset("imp", "next_skill");
    assert_never("imp skill *");
}
END_TEST

START_TEST(row_5_it_casts_and_clears_the_plan) {
    stage(BOLT("range='2' cooldown='60000'") RAT IMP("", HAS_BOLT), RAT_NEARBY MASTER(""));
    while (!count("imp skill * target=rat") && now() < 3000) arena_step(game);
    ck_assert_int_eq(gap("imp", "rat"), 2);
    assert_count("imp hit * damage=25", 1);
    assert_unset("imp", "next_skill");
    assert_unset("imp", "skill_timer");
}
END_TEST

START_TEST(row_6_with_no_skill_it_closes_in_and_strikes) {
    stage(RAT IMP("", ""), RAT_NEARBY MASTER(""));
    play_until(6000);
    ck_assert_int_eq(gap("imp", "rat"), 1);
    assert_about(count("imp hit target=rat damage=10"), 5, 6);
}
END_TEST

START_TEST(row_7_it_patrols_round_a_master_who_has_stood_long_enough) {
    stage(IMP("", KEYS("stay_msec='5000' patrol_msec='1000' patrol_range='4'")),
          MASTER("<move at='3000' x='10' y='11'/>"));
    play_until(4500);
    ck_assert_int_eq(farthest("imp", the("imp")->at, 7900), 0);
    assert_about(farthest("imp", (cell){10, 11}, 40000), 3, 4);
}
END_TEST

START_TEST(rows_7_and_8_it_neither_patrols_nor_follows_with_its_master_in_another_scene) {
    stage(IMP("", KEYS("patrol_msec='1000'")), MASTER("<leave at='500' for='15000'/>"));
    play_until(500);
    ck_assert_int_eq(farthest("imp", the("imp")->at, 15500), 0);
    ck_assert_int_gt(farthest("imp", the("imp")->at, 20000), 0);
}
END_TEST

START_TEST(row_8_it_follows_a_moving_master) {
    stage(IMP("move_speed='5'", ""), MASTER("<move at='1000' x='50' y='10'/>"));
    play_until(20);
    while (now() < 12500) {
        arena_step(game);
        ck_assert_int_le(gap("imp", "ann"), 6);
    }
    assert_about(the("imp")->at.x, 46, 54);
}
END_TEST

START_TEST(row_8_with_no_patrol_range_it_rests_within_its_follow_range) {
    stage(IMP("", KEYS("patrol_range='0' patrol_msec='900000' follow_range='5'")),
          MASTER("<move at='1000' x='30' y='10'/>"));
    play_until(10000);
    ck_assert_int_eq(farthest("imp", the("imp")->at, 15000), 0);
    assert_about(gap("imp", "ann"), 0, 5);
}
END_TEST

START_TEST(row_9_it_walks_to_its_point_and_clears_it) {
    stage(IMP("", KEYS("walk_point='13,13'")), MASTER(""));
    play_until(20);
    assert_about(arrival("imp", (cell){13, 13}, 3000), TICK, 1750);
    play_until(now() + TICK);
    assert_unset("imp", "walk_point");
}
END_TEST

START_TEST(row_9_rooted_it_stays) {
    stage(IMP("", ""), MASTER("<root monster='imp' for='4000'/><move x='30' y='10'/>"));
    play_until(20);
    ck_assert_int_eq(farthest("imp", the("imp")->at, 4000), 0);
    play_until(11000);
    assert_about(gap("imp", "ann"), 0, 4);
}
END_TEST

START_TEST(standing_it_faces_its_master_if_told_to) {
    stage(_i ? IMP("", "") : IMP("", KEYS("faces_master='false'")), MASTER(""));
    play_until(1000);
    ck_assert_int_eq(cells_between(the("imp")->facing, the("ann")->at) == 0, _i);
}
END_TEST

void add_tests(TCase *tests) {
    use_stage(tests);
    tcase_add_test(tests, add_gives_defaults_and_starts_the_patrol_clock);
    tcase_add_test(tests, remove_cleans_up_when_it_is_dismissed);
    tcase_add_test(tests, remove_leaves_no_order_or_target_to_the_next_brain);
    tcase_add_loop_test(tests, row_1_stunned_or_hidden_it_does_nothing, 0, 2);
    tcase_add_test(tests, row_1_casting_it_does_nothing_else);
    tcase_add_test(tests, row_2_at_search_range_0_it_is_passive);
    tcase_add_test(tests, row_2_it_takes_its_masters_target_first);
    tcase_add_test(tests, row_2_otherwise_it_searches_and_later_joins_its_master);
    tcase_add_test(tests, row_2_it_drops_a_target_that_is_no_longer_valid);
    tcase_add_test(tests, row_3_too_far_from_its_master_it_drops_the_target_and_comes_back);
    tcase_add_test(tests, row_3_a_master_in_another_scene_is_not_too_far);
    tcase_add_test(tests, row_3_with_no_patrol_range_it_fights_again_once_it_has_caught_up);
    tcase_add_test(tests, row_4_it_gives_up_a_skill_that_its_timer_outlasts);
    tcase_add_test(tests, row_5_it_casts_and_clears_the_plan);
    tcase_add_test(tests, row_6_with_no_skill_it_closes_in_and_strikes);
    tcase_add_test(tests, row_7_it_patrols_round_a_master_who_has_stood_long_enough);
    tcase_add_test(tests, rows_7_and_8_it_neither_patrols_nor_follows_with_its_master_in_another_scene);
    tcase_add_test(tests, row_8_it_follows_a_moving_master);
    tcase_add_test(tests, row_8_with_no_patrol_range_it_rests_within_its_follow_range);
    tcase_add_test(tests, row_9_it_walks_to_its_point_and_clears_it);
    tcase_add_test(tests, row_9_rooted_it_stays);
    tcase_add_loop_test(tests, standing_it_faces_its_master_if_told_to, 0, 2);
}
