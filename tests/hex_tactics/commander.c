/* What the stock brain does with a turn. */
#include "common/diagnostics.h"
#include "stage.h"

static void play_turn(void) {
    finish_turn(open_staged_match());
}

static int hp_of(int id) {
    return position.troops[id].hp;
}

START_TEST(three_combine_to_kill_one_rather_than_wound_two) {
    stage(6, 5);
    int strong = place(EAST, LANCER, 3, 1), weak = place_wounded(EAST, LANCER, 3, 3, 36);
    for (int row = 1; row <= 3; row++) place(WEST, ARCHER, 1, row);
    play_turn();
    ck_assert_int_eq(hp_of(weak), 0);
    ck_assert_int_eq(hp_of(strong), 64);
}
END_TEST

START_TEST(it_plans_again_with_the_troops_that_are_left) {
    stage(6, 5);
    int first = place_wounded(EAST, SWORDSMAN, 3, 1, 12), second = place_wounded(EAST, SWORDSMAN, 3, 3, 12);
    place(WEST, ARCHER, 1, 1);
    place(WEST, ARCHER, 1, 3);
    play_turn();
    ck_assert_int_eq(hp_of(first) + hp_of(second), 0);
}
END_TEST

START_TEST(the_mage_goes_first_to_weaken_the_answer) {
    stage(4, 1);
    place(EAST, SWORDSMAN, 0, 0);
    int swordsman = place(WEST, SWORDSMAN, 1, 0);
    place(WEST, FROST_MAGE, 3, 0);
    play_turn();
    ck_assert_int_eq(hp_of(swordsman), 32 - 8);
}
END_TEST

START_TEST(a_troop_on_its_last_hit_point_does_not_attack) {
    stage(3, 1);
    int foe = place(EAST, SWORDSMAN, 0, 0), dying = place_wounded(WEST, SWORDSMAN, 2, 0, 1);
    play_turn();
    ck_assert_int_eq(hp_of(foe), 32);
    ck_assert_int_eq(hp_of(dying), 1);
}
END_TEST

START_TEST(a_plan_must_score_more_than_the_threshold) {
    stage(2, 1);
    int foe = place(EAST, DUMMY, 0, 0);
    place(WEST, SWORDSMAN, 1, 0);
    match *m = open_staged_match();
    tune(m, "worthwhile", 15.5F); /* its score: 16 for the harm, less the strike's cost */
    finish_turn(m);
    ck_assert_int_eq(hp_of(foe), 96);
    m = open_staged_match();
    tune(m, "worthwhile", 15.25F);
    finish_turn(m);
    ck_assert_int_eq(hp_of(foe), 80);
}
END_TEST

START_TEST(the_wounded_rest_and_the_others_advance) {
    stage(12, 1);
    lay(VILLAGE, 0, 0);
    place(EAST, DUMMY, 11, 0);
    int healthy = place(WEST, SWORDSMAN, 1, 0), wounded = place_wounded(WEST, SWORDSMAN, 2, 0, 15);
    play_turn();
    assert_at(wounded, 0, 0);
    assert_at(healthy, 4, 0);
}
END_TEST

START_TEST(an_advance_stops_short_for_cover) {
    stage(12, 1);
    lay(HILL, 2, 0);
    place(EAST, DUMMY, 11, 0);
    int id = place(WEST, LANCER, 0, 0);
    play_turn();
    assert_at(id, 2, 0);
}
END_TEST

static match *open_slow_search(void) {
    stage(6, 5);
    place(EAST, DUMMY, 3, 2);
    for (int row = 1; row <= 3; row++) place(WEST, ARCHER, 1, row);
    match *m = open_staged_match();
    set_work_per_tick(m, 2);
    return m;
}

START_TEST(the_search_stays_running_across_frames) {
    match *m = open_slow_search();
    for (int tick = 0; tick < 7; tick++) { /* there are 15 plans */
        ck_assert_int_eq(larch_tick(m->world, m->commanders[WEST]), LARCH_RUNNING);
        ck_assert_int_eq(m->battle.troops[0].hp, 96);
    }
    step_match(m);
    ck_assert_int_eq(m->battle.troops[0].hp, 96 - 3 * 12);
    finish_turn(m);
}
END_TEST

START_TEST(a_plan_that_events_overtake_is_dropped_for_a_new_one) {
    match *m = open_slow_search();
    step_match(m);
    m->battle.troops[0].hp = 0;
    int newcomer = m->battle.troop_count++;
    m->battle.troops[newcomer] = (troop){DUMMY, EAST, 96, {3, 2}};
    finish_turn(m);
    ck_assert_int_eq(hp_of(newcomer), 96 - 3 * 12);
}
END_TEST

START_TEST(a_battle_that_nobody_wins_in_time_is_a_draw) {
    stage(2, 1);
    place(WEST, DUMMY, 0, 0);
    place(EAST, DUMMY, 1, 0);
    match *m = open_staged_match();
    while (!m->is_over) step_match(m);
    ck_assert_int_eq(m->winner, NOBODY);
    ck_assert_int_eq(m->round, rules.rounds);
    close_match(m);
}
END_TEST

START_TEST(it_beats_a_random_player_in_nine_games_of_ten) {
    ck_assert(read_rulebook(&rules, NULL, print_diagnostic, NULL));
    int wins = 0;
    for (uint64_t seed = 1; seed <= 200; seed++) {
        int side = seed % 2 ? WEST : EAST;
        battle start = deploy_armies(&rules, seed);
        match_def def = {.seed = seed, .plays_at_random = {side != WEST, side != EAST}, .report = print_diagnostic};
        match *m = open_match(&def, &start);
        ck_assert_ptr_nonnull(m);
        while (!m->is_over) step_match(m);
        ck_assert(!match_has_faults(m));
        wins += m->winner == side;
        close_match(m);
    }
    (void)printf("# won %d of 200\n", wins);
    (void)fflush(stdout);
    ck_assert_int_ge(wins, 180);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, three_combine_to_kill_one_rather_than_wound_two);
    tcase_add_test(tests, it_plans_again_with_the_troops_that_are_left);
    tcase_add_test(tests, the_mage_goes_first_to_weaken_the_answer);
    tcase_add_test(tests, a_troop_on_its_last_hit_point_does_not_attack);
    tcase_add_test(tests, a_plan_must_score_more_than_the_threshold);
    tcase_add_test(tests, the_wounded_rest_and_the_others_advance);
    tcase_add_test(tests, an_advance_stops_short_for_cover);
    tcase_add_test(tests, the_search_stays_running_across_frames);
    tcase_add_test(tests, a_plan_that_events_overtake_is_dropped_for_a_new_one);
    tcase_add_test(tests, a_battle_that_nobody_wins_in_time_is_a_draw);
    tcase_add_test(tests, it_beats_a_random_player_in_nine_games_of_ten);
}
