/* The play phase, cards that are treated as others, and friends and enemies. */
#include "stage.h"

static const char *cards_used_by(int seat) {
    play_phase(g, seat);
    return logged("use", "card");
}

static int key_at(int viewer, const char *key, int seat) {
    ask_name_suit(g, viewer, "any", seat); /* any question makes a player read the table */
    larch_list list = larch_get(g->world, g->players[viewer].mind, larch_key_named(key)).as.list;
    ck_assert_int_eq(list.count, SEAT_COUNT);
    return ((const int *)list.items)[seat];
}

/* A letter for each seat: Enemy, Neutral or Friend. */
static const char *stances_of(int viewer) {
    static char letters[SEAT_COUNT + 1];
    for (int seat = 0; seat < SEAT_COUNT; seat++) letters[seat] = "ENF"[key_at(viewer, "stance", seat) + 1];
    return letters;
}

START_TEST(cards_go_by_priority_then_value_until_none_is_usable) {
    stage(A_MUTINEER, NULL);
    g->deck = (pile)CARDS(C(PARRY), C(STRIKE));
    HOLD(THE_CAPTAIN, C(MARKET));
    g->players[THE_CAPTAIN].gear = (pile)CARDS(C(CUTLASS));
    HOLD(A_MUTINEER, C(STRIKE), C(CUTLASS), C(PLUNDER), C(GROG), C(WINDFALL));
    ck_assert_str_eq(cards_used_by(A_MUTINEER), "WINDFALL GROG PLUNDER CUTLASS STRIKE STRIKE");
    assert_life(THE_CAPTAIN, 1);
}
END_TEST

START_TEST(one_strike_a_turn_without_a_cutlass) {
    stage(A_MUTINEER, NULL);
    HOLD(A_MUTINEER, C(STRIKE), C(STRIKE));
    ck_assert_str_eq(cards_used_by(A_MUTINEER), "STRIKE");
}
END_TEST

START_TEST(a_characters_own_priority_wins) {
    stage(THE_MATE, "gunner");
    HOLD(THE_MATE, C(GROG), C(BROADSIDE));
    ck_assert_str_eq(cards_used_by(THE_MATE), "BROADSIDE GROG");
}
END_TEST

START_TEST(a_broadside_waits_while_a_friendly_captain_is_weak) {
    stage(THE_MATE, NULL);
    HOLD(THE_MATE, C(BROADSIDE));
    g->players[THE_CAPTAIN].life = 1;
    ck_assert_str_eq(cards_used_by(THE_MATE), "");
}
END_TEST

START_TEST(a_wager_waits_for_a_high_card) {
    stage(A_MUTINEER, NULL);
    HOLD(THE_CAPTAIN, {PARRY, BELLS, 8});
    HOLD(A_MUTINEER, C(WAGER), {PARRY, BELLS, 9});
    ck_assert_str_eq(cards_used_by(A_MUTINEER), "");
    HOLD(A_MUTINEER, C(WAGER), {PARRY, BELLS, 10});
    ck_assert_str_eq(cards_used_by(A_MUTINEER), "WAGER");
    assert_life(THE_CAPTAIN, 2);
}
END_TEST

START_TEST(a_flare_burns_a_card_of_the_shown_suit) {
    stage(A_MUTINEER, NULL);
    HOLD(THE_CAPTAIN, {PARRY, BELLS, 8});
    HOLD(A_MUTINEER, C(FLARE), {WAGER, BELLS, 1});
    ck_assert_str_eq(cards_used_by(A_MUTINEER), "FLARE");
    assert_life(THE_CAPTAIN, 2);
    assert_hand_size(A_MUTINEER, 0);
}
END_TEST

START_TEST(a_card_is_used_as_another_unless_it_is_worth_more) {
    stage(THE_MATE, "surgeon");
    g->players[THE_CAPTAIN].life = 4;
    HOLD(THE_MATE, {PARRY, BELLS, 1}, {STRIKE, BELLS, 1});
    ck_assert_str_eq(cards_used_by(THE_MATE), "GROG");
    ck_assert_int_eq(g->players[THE_MATE].hand.cards[0].kind, PARRY);
}
END_TEST

START_TEST(a_skill_card_is_used_once_on_the_weakest_friend) {
    stage(THE_MATE, "surgeon");
    g->players[THE_CAPTAIN].life = 2;
    g->players[A_MUTINEER].life = 1;
    HOLD(THE_MATE, C(PARRY), C(WAGER));
    ck_assert_str_eq(cards_used_by(THE_MATE), "MEND");
    assert_life(THE_CAPTAIN, 3);
    ck_assert_int_eq(g->players[THE_MATE].hand.cards[0].kind, PARRY);
}
END_TEST

START_TEST(a_locked_card_is_no_longer_what_is_printed_on_it) {
    stage(A_MUTINEER, "gunner");
    HOLD(A_MUTINEER, {PARRY, DAGGERS, 1});
    ck_assert_int_eq(moves_of_kind(g, A_MUTINEER, PARRY, A_MUTINEER).count, 0);
    ck_assert_str_eq(cards_used_by(A_MUTINEER), "STRIKE");
}
END_TEST

START_TEST(a_converted_parry_answers_a_strike_and_allows_a_riposte) {
    stage(THE_CAPTAIN, "fencer");
    g->turn = A_MUTINEER;
    HOLD(THE_CAPTAIN, C(STRIKE), C(STRIKE));
    HOLD(A_MUTINEER, C(STRIKE));
    ck_assert_str_eq(cards_used_by(A_MUTINEER), "STRIKE STRIKE");
    assert_life(THE_CAPTAIN, 3);
    assert_life(A_MUTINEER, 2);
}
END_TEST

START_TEST(roles_are_secret_until_deeds_show_them) {
    stage(THE_CAPTAIN, NULL);
    ck_assert_str_eq(stances_of(THE_CAPTAIN), "FNNNN");
    ck_assert_str_eq(stances_of(A_MUTINEER), "ENFNN");
    announce_deed(g, OTHER_MUTINEER, THE_CAPTAIN, STRIKE);
    announce_deed(g, THE_MATE, OTHER_MUTINEER, STRIKE);
    ck_assert_str_eq(stances_of(THE_CAPTAIN), "FFNEN");
    ck_assert_str_eq(stances_of(A_MUTINEER), "EEFFN");
    announce_deed(g, OTHER_MUTINEER, THE_CAPTAIN, GROG);
    ck_assert_str_eq(stances_of(THE_CAPTAIN), "FFNFN");
}
END_TEST

START_TEST(the_stowaway_turns_on_the_captain_last) {
    stage(THE_STOWAWAY, NULL);
    announce_deed(g, THE_MATE, THE_CAPTAIN, GROG);
    ck_assert_str_eq(stances_of(THE_STOWAWAY), "FFEEF");
    g->players[A_MUTINEER].out = g->players[OTHER_MUTINEER].out = true;
    ck_assert_str_eq(stances_of(THE_STOWAWAY), "FEEEF");
    g->players[THE_MATE].out = true;
    ck_assert_int_eq(stances_of(THE_STOWAWAY)[THE_CAPTAIN], 'E');
}
END_TEST

static const char *target_of_the_mate(const char *name_of_seat_3) {
    stage(OTHER_MUTINEER, name_of_seat_3);
    g->turn = THE_MATE;
    HOLD(THE_MATE, C(STRIKE));
    play_phase(g, THE_MATE);
    return logged("use", "target");
}

START_TEST(taunt_decides_between_equal_enemies) {
    ck_assert_str_eq(target_of_the_mate(NULL), "2");
    ck_assert_str_eq(target_of_the_mate("surgeon"), "3");
}
END_TEST

START_TEST(only_a_friend_comes_to_the_rescue) {
    stage(THE_CAPTAIN, NULL);
    g->players[THE_CAPTAIN].life = 1;
    HOLD(A_MUTINEER, C(GROG));
    HOLD(THE_STOWAWAY, C(GROG));
    hurt(g, THE_CAPTAIN, A_MUTINEER);
    ck_assert_str_eq(logged("use", "player"), "4");
    hurt(g, THE_CAPTAIN, A_MUTINEER);
    ck_assert(has_won(g, OTHER_MUTINEER) && !has_won(g, THE_STOWAWAY));
}
END_TEST

void add_tests(TCase *tests) {
    use_stage(tests);
    tcase_add_test(tests, cards_go_by_priority_then_value_until_none_is_usable);
    tcase_add_test(tests, one_strike_a_turn_without_a_cutlass);
    tcase_add_test(tests, a_characters_own_priority_wins);
    tcase_add_test(tests, a_broadside_waits_while_a_friendly_captain_is_weak);
    tcase_add_test(tests, a_wager_waits_for_a_high_card);
    tcase_add_test(tests, a_flare_burns_a_card_of_the_shown_suit);
    tcase_add_test(tests, a_card_is_used_as_another_unless_it_is_worth_more);
    tcase_add_test(tests, a_skill_card_is_used_once_on_the_weakest_friend);
    tcase_add_test(tests, a_locked_card_is_no_longer_what_is_printed_on_it);
    tcase_add_test(tests, a_converted_parry_answers_a_strike_and_allows_a_riposte);
    tcase_add_test(tests, roles_are_secret_until_deeds_show_them);
    tcase_add_test(tests, the_stowaway_turns_on_the_captain_last);
    tcase_add_test(tests, taunt_decides_between_equal_enemies);
    tcase_add_test(tests, only_a_friend_comes_to_the_rescue);
}
