/* Whom a monster fights, and when it changes its mind. */
#include "stage.h"

#define BIG_WOLF WOLF(TOUGH "sight_range='0'", "")
#define STRIKER(name, x, attack, script) PLAYER(name, x, 10, TOUGH "attack_range='9' attack='" #attack "'", script)
#define HIT(at) "<attack at='" #at "' blows='1'/>"

/* Ann has more threat than Bob. */
/* NOLINTBEGIN(bugprone-macro-parentheses): these join string literals */
#define RIVALS(script) DEN STRIKER("ann", 11, 50, HIT(0) script) STRIKER("bob", 9, 20, HIT(500))
/* NOLINTEND(bugprone-macro-parentheses) */

START_TEST(damage_adds_up_to_threat) {
    stage(BIG_WOLF, DEN STRIKER("ann", 11, 50, HIT(0)) STRIKER("bob", 9, 20, "<attack at='1000'/>"));
    play_until(2900);
    ck_assert_str_eq(target_of("wolf"), "ann");
    play_until(3000 + TICK);
    ck_assert_str_eq(target_of("wolf"), "bob");
}
END_TEST

START_TEST(healing_its_enemy_gives_threat) {
    stage(WOLF(TOUGH "attack='100' sight_range='0'", ""),
          DEN STRIKER("ann", 11, 50, HIT(0)) HERO(
              "bob", 15, 10, "<heal at='3000' player='ann' amount='100'/><heal at='5000' player='ann' amount='20'/>"));
    play_until(4900);
    ck_assert_str_eq(target_of("wolf"), "ann");
    play_until(5000 + TICK);
    ck_assert_str_eq(target_of("wolf"), "bob");
}
END_TEST

START_TEST(healing_a_stranger_gives_no_threat) {
    stage(BIG_WOLF MONSTER(2, "rat", "", ""), DEN SPAWN(2, 21, 10, "") HERO("ann", 20, 10, "")
                                                  HERO("bob", 11, 10, "<heal at='3000' player='ann' amount='20'/>"));
    play_until(5000);
    assert_happens("bob heal *");
    ck_assert_str_eq(states("wolf"), "IDLE");
}
END_TEST

START_TEST(a_special_blow_gives_more_threat_than_damage) {
    stage(BIG_WOLF,
          DEN STRIKER("ann", 11, 50, HIT(0)) STRIKER("bob", 9, 1, "<attack at='1000' blows='1' threat='80'/>"));
    play_until(1000 + TICK);
    ck_assert_str_eq(target_of("wolf"), "bob");
}
END_TEST

START_TEST(a_taunt_goes_to_the_top_and_stays_there) {
    stage(BIG_WOLF, DEN STRIKER("ann", 11, 900, HIT(0)) HERO("bob", 9, 10, "<taunt at='2000'/>"));
    play_until(10000);
    assert_about(when("wolf hit target=bob *"), 2000, 3000);
    assert_about(when_after(2000, "wolf hit target=ann *"), NEVER, NEVER);
}
END_TEST

START_TEST(a_rival_must_lead_by_the_margin) {
    stage(BIG_WOLF, DEN STRIKER("ann", 11, 100, HIT(0)) STRIKER("bob", 9, 36, HIT(1000) HIT(2000) HIT(3000) HIT(5000)));
    play_until(4900);
    ck_assert_str_eq(target_of("wolf"), "ann");
    play_until(5000 + TICK);
    ck_assert_str_eq(target_of("wolf"), "bob");
}
END_TEST

START_TEST(edge_attacked_by_several_it_does_not_keep_switching) {
    stage(BIG_WOLF, DEN STRIKER("ann", 11, 10, "<attack at='0'/>") STRIKER("bob", 9, 10, "<attack at='300'/>")
                        STRIKER("cat", 12, 10, "<attack at='600'/>"));
    play_until(30000);
    assert_count("wolf hit target=ann *", count("wolf hit *"));
    assert_about(count("wolf hit *"), 29, 30);
}
END_TEST

START_TEST(acceptance_a_dead_target_gives_way_to_the_next) {
    stage(BIG_WOLF, DEN PLAYER("ann", 11, 10, "hp='30' attack='50'", HIT(0)) STRIKER("bob", 9, 20, HIT(500))
                        STRIKER("cat", 12, 10, HIT(500)));
    play_until(6000);
    assert_about(when("wolf hit target=bob *") - when("ann death killer=wolf"), 1000, 1000);
    assert_never("wolf hit target=cat *");
}
END_TEST

START_TEST(acceptance_a_target_that_leaves_gives_way_to_the_next) {
    stage(BIG_WOLF, _i ? RIVALS("<leave at='3000' offline='true'/>") : RIVALS("<leave at='3000'/>"));
    play_until(2900);
    ck_assert_str_eq(target_of("wolf"), "ann");
    play_until(3000 + TICK);
    ck_assert_str_eq(target_of("wolf"), "bob");
}
END_TEST

START_TEST(acceptance_a_target_hidden_for_over_5_s_gives_way_to_the_next) {
    stage(BIG_WOLF, RIVALS("<hide at='3000'/>"));
    play_until(10000);
    assert_about(when("wolf hit target=bob *"), 8000 - TICK, 8000 + TICK);
    assert_about(when_after(3000, "wolf hit target=ann *"), NEVER, NEVER);
}
END_TEST

START_TEST(a_target_hidden_for_less_is_kept) {
    stage(BIG_WOLF, RIVALS("<hide at='3000' for='4500'/>"));
    play_until(12000);
    assert_about(when_after(3000, "wolf hit target=ann *"), 7500, 7500 + TICK);
    assert_never("wolf hit target=bob *");
}
END_TEST

START_TEST(a_monster_that_allows_hidden_targets_goes_on_fighting_one) {
    stage(WOLF("", KEYS("search_allows='HIDDEN'")), DEN HERO("ann", 11, 10, "<hide/>"));
    play_until(10000);
    ck_assert_str_eq(states("wolf"), "IDLE ATTACK");
    assert_count("wolf hit target=ann *", 10);
}
END_TEST

START_TEST(edge_a_hidden_target_is_lost_from_sight_and_it_returns) {
    stage(WOLF("", ""), DEN HERO("ann", 17, 10, "<hide at='1000'/><move x='17' y='25'/>"));
    play_until(5500);
    assert_at("wolf", 17, 10);
    play_until(12000);
    ck_assert_str_eq(states("wolf"), "IDLE CHASE RETURN IDLE");
    assert_about(when("wolf state to=RETURN"), 6000 - TICK, 6000 + TICK);
    assert_at("wolf", 10, 10);
}
END_TEST

START_TEST(with_no_target_left_it_returns_and_is_counted) {
    stage(WOLF("", ""), DEN HERO("ann", 17, 10, "<leave at='3000'/>"));
    play_until(8000);
    ck_assert_str_eq(states("wolf"), "IDLE CHASE ATTACK RETURN IDLE");
    assert_at("wolf", 10, 10);
    ck_assert_int_eq(game->counters.no_target, 1);
}
END_TEST

void add_tests(TCase *tests) {
    use_stage(tests);
    tcase_add_test(tests, damage_adds_up_to_threat);
    tcase_add_test(tests, healing_its_enemy_gives_threat);
    tcase_add_test(tests, healing_a_stranger_gives_no_threat);
    tcase_add_test(tests, a_special_blow_gives_more_threat_than_damage);
    tcase_add_test(tests, a_taunt_goes_to_the_top_and_stays_there);
    tcase_add_test(tests, a_rival_must_lead_by_the_margin);
    tcase_add_test(tests, edge_attacked_by_several_it_does_not_keep_switching);
    tcase_add_test(tests, acceptance_a_dead_target_gives_way_to_the_next);
    tcase_add_loop_test(tests, acceptance_a_target_that_leaves_gives_way_to_the_next, 0, 2);
    tcase_add_test(tests, acceptance_a_target_hidden_for_over_5_s_gives_way_to_the_next);
    tcase_add_test(tests, a_target_hidden_for_less_is_kept);
    tcase_add_test(tests, a_monster_that_allows_hidden_targets_goes_on_fighting_one);
    tcase_add_test(tests, edge_a_hidden_target_is_lost_from_sight_and_it_returns);
    tcase_add_test(tests, with_no_target_left_it_returns_and_is_counted);
}
