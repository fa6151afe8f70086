/* The route walker: its handlers, and its rows in order. */
#include "stage.h"

#define WALKER(attributes, content) \
    MONSTER(1, "walker", "brain='route_walker' attack_range='1' " TOUGH attributes, content)
#define LONG_ROAD KEYS("route='50,10'")
#define TRIANGLE "route='14,10; 14,14; 10,10' "
#define BOLT(attributes) "<skill id='1' name='bolt' damage='25' " attributes "/>"
#define HAS_BOLT "<skill id='1'/>"
#define SHOT(at) "<attack at='" #at "' blows='1'/>"

static cell anchor(void) {
    larch_value point = key_of("walker", "anchor");
    ck_assert_int_eq(point.type, LARCH_VECTOR);
    return (cell){(int32_t)point.as.vector.x, (int32_t)point.as.vector.y};
}

static void play_until_pursuit(void) {
    while (!*target_of("walker") && now() < 20000) arena_step(game);
    ck_assert_str_eq(target_of("walker"), "ann");
}

START_TEST(add_makes_it_counter_attack_only_with_a_search_range) {
    stage(WALKER("", "") MONSTER(2, "scout", "brain='route_walker' sight_range='3'", ""), DEN SPAWN(2, 20, 20, ""));
    ck_assert_float_eq(key_of("walker", "search_range").as.number, 0);
    ck_assert(!key_of("walker", "counter_attacks").as.boolean);
    ck_assert(!key_of("walker", "loops").as.boolean);
    ck_assert(key_of("scout", "counter_attacks").as.boolean);
}
END_TEST

START_TEST(provoked_it_counter_attacks_from_where_it_stood_and_ends_its_pause) {
    stage(WALKER("sight_range='1'", KEYS("route='12,10; 50,10' pause_msec='60000'")),
          DEN ARCHER("ann", 12, 16, SHOT(2000)));
    play_until(4500);
    ck_assert_int_eq(anchor().x, 12);
    assert_unset("walker", "pause");
    assert_happens("walker hit target=ann *");
}
END_TEST

START_TEST(provoked_at_search_range_0_it_walks_on) {
    stage(WALKER("", LONG_ROAD), DEN ARCHER("ann", 20, 11, "<attack at='0'/>"));
    assert_about(arrival("walker", (cell){50, 10}, 20000), 9900, 10300);
    assert_never("walker hit *");
}
END_TEST

START_TEST(provoked_and_timid_it_flees_no_farther_than_it_would_pursue) {
    stage(WALKER("leash_range='3'", KEYS("route='10,10' reaction='RUN' flee_distance='20'")),
          DEN ARCHER("ann", 12, 10, SHOT(1000)));
    assert_about(farthest("walker", DEN_CELL, 5000), 1, 3);
    assert_never("walker hit *");
}
END_TEST

START_TEST(provoked_on_its_way_back_it_does_not_turn) {
    stage(WALKER("sight_range='1' leash_range='6'", LONG_ROAD), DEN ARCHER("ann", 10, 28, "<attack at='0'/>"));
    while (!key_of("walker", "returning").as.boolean && now() < 9000) arena_step(game);
    int turned = now();
    assert_about(arrival("walker", anchor(), 9000) - turned, 1700, 2100);
    assert_about(count_between(turned, now(), "ann hit *"), 1, 2);
}
END_TEST

START_TEST(row_1_stunned_it_stands) {
    stage(WALKER("", LONG_ROAD), DEN HERO("ann", 10, 20, "<stun at='1000' for='3000'/>"));
    play_until(1000 + TICK + 20);
    ck_assert_uint_eq(the("walker")->order, 0);
    assert_about(arrival("walker", (cell){50, 10}, 20000), 13000, 13600);
}
END_TEST

START_TEST(row_1_casting_it_does_nothing_else) {
    stage(BOLT("cast_time='3000' cooldown='60000'") WALKER("sight_range='3'", LONG_ROAD HAS_BOLT),
          DEN HERO("ann", 11, 10, ""));
    play_until(5000);
    assert_about(when("walker hit * damage=10") - when("walker skill *"), 3000, 3000 + TICK);
}
END_TEST

START_TEST(row_2_past_the_pursuit_distance_it_returns_to_where_that_began) {
    stage(WALKER("sight_range='3' leash_range='5'", LONG_ROAD),
          DEN HERO("ann", 20, 13, "<move at='2000' x='20' y='29'/>"));
    play_until_pursuit();
    cell began = anchor();
    ck_assert_int_eq(began.x, 17);
    assert_about(farthest("walker", began, now() + 2500), 6, 7);
    ck_assert_int_ne(arrival("walker", began, 9000), NEVER);
    ck_assert_int_ne(arrival("walker", (cell){50, 10}, 20000), NEVER);
    assert_unset("walker", "anchor");
}
END_TEST

START_TEST(row_2_past_the_pursuit_time_it_returns_too) {
    stage(WALKER("sight_range='3'", LONG_ROAD KEYS("pursue_msec='4000'")), DEN HERO("ann", 20, 13, ""));
    play_until_pursuit();
    int began = now();
    ck_assert_int_ne(arrival("walker", (cell){50, 10}, 20000), NEVER);
    assert_about(count("walker hit *"), 3, 4);
    assert_about(when_after(began + 4000, "walker hit *"), NEVER, NEVER);
}
END_TEST

START_TEST(row_3_it_takes_its_waypoints_in_order_and_stops_at_the_last) {
    stage(WALKER("", KEYS(TRIANGLE)), DEN);
    assert_about(arrival("walker", (cell){14, 10}, 9000), 950, 1250);
    assert_about(arrival("walker", (cell){14, 14}, 9000), 1950, 2500);
    assert_about(arrival("walker", DEN_CELL, 9000), 2950, 3750);
    ck_assert_int_eq(farthest("walker", DEN_CELL, 20000), 0);
}
END_TEST

START_TEST(row_3_a_looping_route_starts_over) {
    stage(WALKER("", KEYS(TRIANGLE "loops='true'")), DEN);
    for (int lap = 0; lap < 3; lap++) {
        ck_assert_int_ne(arrival("walker", (cell){14, 14}, 12000), NEVER);
        ck_assert_int_ne(arrival("walker", DEN_CELL, 12000), NEVER);
    }
}
END_TEST

START_TEST(row_3_a_looping_route_that_is_cut_short_starts_over) {
    stage(WALKER("", KEYS(TRIANGLE "loops='true'")), DEN);
    play_until(arrival("walker", (cell){14, 14}, 9000) + 2 * TICK);
    put_tables(WALKER("", KEYS("route='20,10; 20,20' loops='true'")), DEN);
    ck_assert(arena_reload(game));
    ck_assert_int_ne(arrival("walker", (cell){20, 20}, 12000), NEVER);
}
END_TEST

START_TEST(row_3_it_pauses_at_each_waypoint) {
    stage(WALKER("", KEYS(TRIANGLE "pause_msec='2000'")), DEN);
    int first = arrival("walker", (cell){14, 10}, 9000);
    ck_assert_int_eq(farthest("walker", (cell){14, 10}, first + 2000), 0);
    assert_about(arrival("walker", (cell){14, 14}, 9000) - first, 3000, 3000 + TICK);
}
END_TEST

START_TEST(row_4_it_moves_in_battle) {
    stage(WALKER("sight_range='6'", LONG_ROAD), DEN HERO("ann", 10, 16, ""));
    play_until(3 * TICK);
    ck_assert_float_eq(key_of("walker", "battle_point").as.vector.y, 16);
    play_until(3000);
    assert_at("walker", 10, 15);
    assert_unset("walker", "battle_point");
}
END_TEST

START_TEST(row_5_it_searches_on_the_way) {
    stage(WALKER("sight_range='4'", LONG_ROAD), DEN HERO("bob", 20, 15, "") HERO("ann", 30, 14, ""));
    play_until_pursuit();
    ck_assert_int_eq(anchor().x, 26);
}
END_TEST

START_TEST(row_5_at_range_0_it_does_not_search) {
    stage(WALKER("sight_range='0'", LONG_ROAD), DEN HERO("ann", 20, 10, ""));
    assert_about(arrival("walker", (cell){50, 10}, 20000), 9900, 10300);
    assert_never("walker hit *");
}
END_TEST

START_TEST(row_6_with_its_target_dead_it_walks_on) {
    stage(WALKER("sight_range='4'", LONG_ROAD), DEN PLAYER("ann", 20, 14, "hp='20'", ""));
    ck_assert_int_ne(arrival("walker", (cell){50, 10}, 20000), NEVER);
    assert_happens("ann death killer=walker");
}
END_TEST

START_TEST(row_7_it_plans_a_skill_and_gives_it_up_with_the_target_if_that_takes_too_long) {
    stage(BOLT("") WALKER("sight_range='6' move_speed='0'", HAS_BOLT), DEN HERO("ann", 15, 10, ""));
    play_until_pursuit();
    int planned = now();
    ck_assert_int_eq(key_of("walker", "next_skill").as.integer, 1);
    while (*target_of("walker") && now() < 9000) arena_step(game);
    assert_about(now() - planned, 3000, 3000);
    assert_unset("walker", "next_skill");
}
END_TEST

START_TEST(row_7_having_given_up_a_skill_it_walks_on_past_a_target_out_of_reach) {
    stage(BOLT("") WALKER("sight_range='4'", KEYS("route='13,10; 13,28'") HAS_BOLT), DEN TOWER HERO("ann", 16, 10, ""));
    play_until_pursuit();
    ck_assert_int_ne(arrival("walker", (cell){13, 28}, 20000), NEVER);
}
END_TEST

START_TEST(row_8_it_casts_and_clears_the_plan) {
    stage(BOLT("range='5' cooldown='60000'") WALKER("sight_range='5'", LONG_ROAD HAS_BOLT),
          DEN HERO("ann", 20, 10, ""));
    play_until_pursuit();
    assert_count("walker hit target=ann damage=25", 1);
    ck_assert_int_eq(gap("walker", "ann"), 5);
    assert_unset("walker", "next_skill");
    assert_unset("walker", "skill_timer");
}
END_TEST

START_TEST(row_9_with_no_skill_it_closes_in_and_strikes) {
    stage(WALKER("sight_range='5'", LONG_ROAD), DEN HERO("ann", 10, 15, ""));
    play_until(5000);
    ck_assert_int_eq(gap("walker", "ann"), 1);
    assert_count("walker hit target=ann damage=10", 4);
}
END_TEST

void add_tests(TCase *tests) {
    use_stage(tests);
    tcase_add_test(tests, add_makes_it_counter_attack_only_with_a_search_range);
    tcase_add_test(tests, provoked_it_counter_attacks_from_where_it_stood_and_ends_its_pause);
    tcase_add_test(tests, provoked_at_search_range_0_it_walks_on);
    tcase_add_test(tests, provoked_and_timid_it_flees_no_farther_than_it_would_pursue);
    tcase_add_test(tests, provoked_on_its_way_back_it_does_not_turn);
    tcase_add_test(tests, row_1_stunned_it_stands);
    tcase_add_test(tests, row_1_casting_it_does_nothing_else);
    tcase_add_test(tests, row_2_past_the_pursuit_distance_it_returns_to_where_that_began);
    tcase_add_test(tests, row_2_past_the_pursuit_time_it_returns_too);
    tcase_add_test(tests, row_3_it_takes_its_waypoints_in_order_and_stops_at_the_last);
    tcase_add_test(tests, row_3_a_looping_route_starts_over);
    tcase_add_test(tests, row_3_a_looping_route_that_is_cut_short_starts_over);
    tcase_add_test(tests, row_3_it_pauses_at_each_waypoint);
    tcase_add_test(tests, row_4_it_moves_in_battle);
    tcase_add_test(tests, row_5_it_searches_on_the_way);
    tcase_add_test(tests, row_5_at_range_0_it_does_not_search);
    tcase_add_test(tests, row_6_with_its_target_dead_it_walks_on);
    tcase_add_test(tests, row_7_it_plans_a_skill_and_gives_it_up_with_the_target_if_that_takes_too_long);
    tcase_add_test(tests, row_7_having_given_up_a_skill_it_walks_on_past_a_target_out_of_reach);
    tcase_add_test(tests, row_8_it_casts_and_clears_the_plan);
    tcase_add_test(tests, row_9_with_no_skill_it_closes_in_and_strikes);
}
