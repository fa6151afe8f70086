/* Each of the twelve questions: the default, and a skill's tree or constant before it. */
#include "stage.h"

enum { DRAWS = 1200 };

static void assert_even(const int *counts, int bins) {
    /* Chi-squared with at most 3 degrees of freedom passes 16.3 once in a thousand times. */
    double expected = (double)DRAWS / bins, chi_squared = 0;
    for (int i = 0; i < bins; i++) chi_squared += (counts[i] - expected) * (counts[i] - expected) / expected;
    ck_assert_double_lt(chi_squared, 16.3);
    ck_assert_int_eq(g->last_answerer, LARCH_DEFAULT_TREE);
}

START_TEST(invoke_skill_defaults_to_whether_it_is_frequent) {
    stage(A_MUTINEER, NULL);
    assert_answer(ask_invoke_skill(g, A_MUTINEER, "night_watch", A_MUTINEER, true), true, LARCH_DEFAULT_TREE);
    assert_answer(ask_invoke_skill(g, A_MUTINEER, "pickpocket", A_MUTINEER, false), false, LARCH_DEFAULT_TREE);
    stage(A_MUTINEER, "rat");
    assert_answer(ask_invoke_skill(g, A_MUTINEER, "pickpocket", A_MUTINEER, false), true, LARCH_TOPIC_CONSTANT);
    stage(THE_MATE, "bosun");
    assert_answer(ask_invoke_skill(g, THE_MATE, "spite", A_MUTINEER, false), true, LARCH_TOPIC_TREE);
    assert_answer(ask_invoke_skill(g, THE_MATE, "spite", THE_CAPTAIN, false), false, LARCH_TOPIC_TREE);
}
END_TEST

static int riposte_at_captain(int seat, const char *name) {
    stage(seat, name);
    HOLD(seat, C(STRIKE));
    move_list strikes = moves_of_kind(g, seat, STRIKE, THE_CAPTAIN);
    return ask_use_card(g, seat, "riposte", &strikes);
}

START_TEST(use_card_defaults_to_none) {
    assert_answer(riposte_at_captain(A_MUTINEER, NULL), REFUSED, LARCH_DEFAULT_CONSTANT);
    assert_answer(riposte_at_captain(A_MUTINEER, "fencer"), 0, LARCH_TOPIC_TREE);
    assert_answer(riposte_at_captain(THE_MATE, "fencer"), REFUSED, LARCH_DEFAULT_CONSTANT);
}
END_TEST

START_TEST(play_card_prefers_a_true_card) {
    stage(THE_MATE, "fencer");
    HOLD(THE_MATE, C(GROG), C(STRIKE), C(PARRY));
    move_list parries = moves_of_kind(g, THE_MATE, PARRY, THE_MATE);
    ck_assert_int_eq(parries.count, 2);
    assert_answer(ask_play_card(g, THE_MATE, "strike", A_MUTINEER, &parries), 1, LARCH_DEFAULT_TREE);
}
END_TEST

START_TEST(choose_option_goes_from_tree_to_constant_to_preset_to_chance) {
    stage(THE_MATE, "cook");
    assert_answer(ask_choose_option(g, THE_MATE, "forage", HEAL, DRAW, DRAW), DRAW, LARCH_DEFAULT_TREE);
    g->players[THE_MATE].life = 1;
    assert_answer(ask_choose_option(g, THE_MATE, "forage", DRAW, HEAL, DRAW), HEAL, LARCH_TOPIC_TREE);
    assert_answer(ask_choose_option(g, THE_MATE, "spite", BLEED, DISCARD, NO_PRESET), DISCARD, LARCH_TOPIC_CONSTANT);
    int counts[OPTION_COUNT] = {0};
    for (int i = 0; i < DRAWS; i++) counts[ask_choose_option(g, THE_MATE, "other", DRAW, HEAL, NO_PRESET)]++;
    assert_even(counts, 2);
}
END_TEST

START_TEST(choose_player_defaults_to_chance) {
    stage(THE_MATE, "rat");
    HOLD(A_MUTINEER, C(STRIKE), C(STRIKE));
    HOLD(OTHER_MUTINEER, C(STRIKE));
    seat_list four = {{0, 1, 2, 3}, 4};
    assert_answer(ask_choose_player(g, THE_MATE, "pickpocket", &four), OTHER_MUTINEER, LARCH_TOPIC_TREE);
    int counts[SEAT_COUNT] = {0};
    for (int i = 0; i < DRAWS; i++) counts[ask_choose_player(g, THE_MATE, "other", &four)]++;
    assert_even(counts, 4);
}
END_TEST

START_TEST(choose_card_disarms_enemies_but_not_friends) {
    stage(THE_MATE, NULL);
    pile theirs = CARDS(C(CUTLASS), {0});
    assert_answer(ask_choose_card(g, A_MUTINEER, "plunder", THE_CAPTAIN, &theirs), 0, LARCH_DEFAULT_TREE);
    assert_answer(ask_choose_card(g, THE_MATE, "plunder", THE_CAPTAIN, &theirs), 1, LARCH_DEFAULT_TREE);
}
END_TEST

START_TEST(pick_from_spread_follows_worth_and_liking) {
    pile spread = CARDS(C(STRIKE), C(PLUNDER), {STRIKE, COINS, 2}, C(CUTLASS));
    stage(THE_MATE, "purser");
    assert_answer(ask_pick_from_spread(g, THE_CAPTAIN, "market", &spread, false), 1, LARCH_DEFAULT_TREE);
    ck_assert_int_eq(ask_pick_from_spread(g, THE_MATE, "market", &spread, false), 2);
    stage(THE_MATE, "gunner");
    ck_assert_int_eq(ask_pick_from_spread(g, THE_MATE, "market", &spread, false), 3);
}
END_TEST

START_TEST(show_card_defaults_to_chance) {
    stage(THE_MATE, "navigator");
    HOLD(THE_MATE, C(GROG), C(MARKET), C(PARRY));
    assert_answer(ask_show_card(g, THE_MATE, "flare", A_MUTINEER), 1, LARCH_TOPIC_TREE);
    int counts[3] = {0};
    for (int i = 0; i < DRAWS; i++) counts[ask_show_card(g, THE_MATE, "other", A_MUTINEER)]++;
    assert_even(counts, 3);
}
END_TEST

START_TEST(name_suit_defaults_to_chance) {
    stage(THE_MATE, "purser");
    assert_answer(ask_name_suit(g, THE_MATE, "riddle", A_MUTINEER), COINS, LARCH_TOPIC_CONSTANT);
    int counts[SUIT_COUNT] = {0};
    for (int i = 0; i < DRAWS; i++) counts[ask_name_suit(g, THE_CAPTAIN, "riddle", A_MUTINEER)]++;
    assert_even(counts + ANCHORS, 4);
}
END_TEST

START_TEST(give_card_serves_a_friends_need_and_never_an_enemy) {
    stage(THE_CAPTAIN, "surgeon");
    pile needed = CARDS(C(GROG), {STRIKE, BELLS, 3}), ordinary = CARDS(C(STRIKE), C(GROG));
    int receiver = NOBODY;
    assert_answer(ask_give_card(g, THE_MATE, "largesse", &needed, &receiver), REFUSED, LARCH_DEFAULT_CONSTANT);
    HOLD(THE_MATE, C(STRIKE), C(STRIKE));
    assert_answer(ask_give_card(g, THE_MATE, "largesse", &needed, &receiver), 1, LARCH_DEFAULT_TREE);
    ck_assert_int_eq(receiver, THE_CAPTAIN);
    ck_assert_int_eq(ask_give_card(g, THE_MATE, "largesse", &ordinary, &receiver), 1);
    HOLD(A_MUTINEER, C(STRIKE), C(STRIKE));
    ck_assert_int_eq(ask_give_card(g, A_MUTINEER, "largesse", &needed, &receiver), REFUSED);
}
END_TEST

START_TEST(point_duel_plays_to_win_except_against_a_weaker_friend) {
    stage(THE_MATE, NULL);
    HOLD(THE_MATE, {STRIKE, BELLS, 7}, {STRIKE, BELLS, 12}, {STRIKE, BELLS, 2});
    g->players[THE_CAPTAIN].life = g->players[A_MUTINEER].life = 1;
    assert_answer(ask_point_duel(g, THE_MATE, "wager", A_MUTINEER), 1, LARCH_DEFAULT_TREE);
    ck_assert_int_eq(ask_point_duel(g, THE_MATE, "wager", THE_CAPTAIN), 2);
}
END_TEST

START_TEST(discard_takes_the_poorest_and_may_refuse_a_precious_card) {
    stage(THE_MATE, NULL);
    HOLD(THE_MATE, {GROG, BELLS, 1}, C(MARKET), {STRIKE, COINS, 1});
    assert_answer(ask_discard(g, THE_MATE, "hand_limit", ANY_SUIT), 1, LARCH_DEFAULT_TREE);
    ck_assert_int_eq(ask_discard(g, THE_MATE, "flare", COINS), 2);
    ck_assert_int_eq(ask_discard(g, THE_MATE, "flare", BELLS), REFUSED);
    HOLD(THE_MATE, C(GROG));
    ck_assert_int_eq(ask_discard(g, THE_MATE, "hand_limit", ANY_SUIT), 0);
}
END_TEST

void add_tests(TCase *tests) {
    use_stage(tests);
    tcase_add_test(tests, invoke_skill_defaults_to_whether_it_is_frequent);
    tcase_add_test(tests, use_card_defaults_to_none);
    tcase_add_test(tests, play_card_prefers_a_true_card);
    tcase_add_test(tests, choose_option_goes_from_tree_to_constant_to_preset_to_chance);
    tcase_add_test(tests, choose_player_defaults_to_chance);
    tcase_add_test(tests, choose_card_disarms_enemies_but_not_friends);
    tcase_add_test(tests, pick_from_spread_follows_worth_and_liking);
    tcase_add_test(tests, show_card_defaults_to_chance);
    tcase_add_test(tests, name_suit_defaults_to_chance);
    tcase_add_test(tests, give_card_serves_a_friends_need_and_never_an_enemy);
    tcase_add_test(tests, point_duel_plays_to_win_except_against_a_weaker_friend);
    tcase_add_test(tests, discard_takes_the_poorest_and_may_refuse_a_precious_card);
}
