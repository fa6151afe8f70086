/* Who gets a monster's loot, and the counters. */
#include "stage.h"

#define PRIZE(attributes)                                                                          \
    "<drop_group id='1'><item name='pelt'/><item name='myth' probability='0'/></drop_group>" WOLF( \
        "gold='100' exp='50' drop_group='1' corpse_time='200000' sight_range='0' attack='1' " attributes, "")
#define LAIR SPAWN(1, 10, 10, "respawn_ms='900000'")
#define FIGHTER(name, attributes, script) PLAYER(name, 11, 10, TOUGH attributes, script)
#define TAG(at) "<attack at='" #at "' blows='1'/>"

START_TEST(loot_belongs_to_the_first_damager_not_the_last_blow) {
    stage(PRIZE(""),
          LAIR FIGHTER("ann", "attack='1'", TAG(0) "<loot at='5000'/>") FIGHTER("bob", "attack='99'", TAG(1000)));
    play_until(6000);
    assert_happens("wolf death killer=bob");
    assert_count("wolf loot player=ann gold=100 exp=50", 1);
    assert_count("wolf loot player=ann item=pelt", 1);
    assert_count("wolf loot *", 2);
}
END_TEST

START_TEST(a_blow_that_does_no_damage_claims_nothing) {
    stage(PRIZE("defense='5'"), LAIR FIGHTER("ann", "attack='5'", TAG(0)) FIGHTER("bob", "attack='200'", TAG(1000)));
    play_until(2000);
    assert_happens("ann hit target=wolf damage=0");
    assert_happens("wolf loot player=bob gold=100 *");
}
END_TEST

START_TEST(after_its_time_a_corpse_is_anyones) {
    stage(PRIZE("loot_owner_time='4000'"), LAIR FIGHTER("ann", "attack='100'", "<attack at='1000' loot='false'/>")
                                               FIGHTER("bob", "", "<loot at='4900'/><loot at='5000'/>"));
    play_until(6000);
    assert_about(when("wolf loot player=bob *"), 5000, 5000);
}
END_TEST

START_TEST(after_its_time_a_claim_goes_to_the_next_damager) {
    stage(PRIZE("loot_owner_time='4000'"),
          LAIR FIGHTER("ann", "", TAG(1000)) FIGHTER("bob", "", "<attack at='1500'/>"));
    play_until(12000);
    assert_about(when("wolf owner player=bob"), 5500, 5500);
    assert_happens("wolf loot player=bob *");
}
END_TEST

START_TEST(a_monster_that_gets_home_is_nobodys_again) {
    stage(PRIZE(""), LAIR FIGHTER("ann", "", TAG(0) "<leave at='1000'/>") FIGHTER("bob", "attack='100'", TAG(5000)));
    play_until(6000);
    assert_happens("wolf loot player=bob *");
}
END_TEST

START_TEST(a_summons_blows_claim_for_its_master) {
    stage(PRIZE("") MONSTER(2, "imp", "brain='summon' attack='100'", ""),
          LAIR FIGHTER("ann", "", "<summon monster='imp'/><loot at='4000'/>") FIGHTER("bob", "", "<loot at='3000'/>"));
    play_until(5000);
    assert_happens("wolf death killer=imp");
    assert_about(when("wolf loot player=ann *"), 4000, 4000);
}
END_TEST

START_TEST(acceptance_a_party_shares_with_nothing_lost_or_taken_twice) {
    stage(PRIZE(""),
          LAIR FIGHTER("ann", "party='1'", TAG(0) "<loot at='3000'/>")
              FIGHTER("bob", "party='1' attack='90'", TAG(1000)) FIGHTER("cat", "party='1'", "<loot at='3000'/>")
                  FIGHTER("dan", "party='1'", "<leave/>") FIGHTER("eve", "party='2'", "<loot at='1000'/>"));
    play_until(5000);
    assert_count("wolf loot player=bob gold=34 exp=17", 1);
    assert_count("wolf loot player=ann gold=33 exp=17", 1);
    assert_count("wolf loot player=cat gold=33 exp=16", 1);
    assert_count("wolf loot player=[abc]* item=pelt", 1);
    assert_count("wolf loot *", 4);
}
END_TEST

START_TEST(a_healer_only_assists) {
    stage(PRIZE(""), LAIR FIGHTER("ann", "", "<attack at='0' loot='false'/><loot at='12000'/>")
                         FIGHTER("bob", "", "<heal at='3000' player='ann' amount='1'/><loot at='11000'/>"));
    play_until(13000);
    assert_count("wolf assist player=bob", 1);
    assert_count("wolf assist *", 1);
    assert_never("wolf loot player=bob *");
    assert_happens("wolf loot player=ann *");
}
END_TEST

/* Ann is first. Of the others Bob does the most damage but dies of it, and Cat does more than Dan. */
/* NOLINTBEGIN(bugprone-macro-parentheses): these join string literals */
#define CROWD(away)                                                                             \
    LAIR FIGHTER("ann", "", TAG(0) away) PLAYER("bob", 11, 10, "hp='3' attack='500'", TAG(500)) \
        FIGHTER("dan", "attack='20'", TAG(600)) FIGHTER("cat", "attack='30'", TAG(700))
/* NOLINTEND(bugprone-macro-parentheses) */

START_TEST(edge_after_60_s_offline_the_claim_passes_to_the_top_living_damager) {
    stage(PRIZE(TOUGH), CROWD("<leave at='2000' offline='true'/>"));
    play_until(70000);
    assert_happens("bob death *");
    assert_about(when("wolf owner player=cat"), 62000, 62000);
    assert_count("wolf owner *", 2);
}
END_TEST

START_TEST(after_60_s_on_another_map_a_corpse_passes_too) {
    stage(PRIZE(""), LAIR FIGHTER("ann", "", TAG(0) "<leave at='500'/>")
                         FIGHTER("bob", "attack='90'", TAG(600) "<loot at='60000'/><loot at='61000'/>"));
    play_until(62000);
    assert_about(when("wolf loot player=bob *"), 61000, 61000);
}
END_TEST

START_TEST(an_owner_who_is_back_in_time_keeps_the_claim) {
    stage(PRIZE(TOUGH), CROWD("<leave at='2000' for='59000'/>"));
    play_until(70000);
    assert_count("wolf owner *", 1);
}
END_TEST

START_TEST(kills_time_to_kill_and_drops_are_counted) {
    stage(PRIZE(""), SPAWN(1, 10, 10, "count='2' radius='1'")
                         FIGHTER("ann", "attack='25' attack_range='3'", "<attack at='1000'/><attack at='10000'/>"));
    play_until(20000);
    ck_assert_int_eq(game->counters.kills, 2);
    ck_assert_int_eq(game->counters.frames_to_kill, 2 * frames_in(3000));
    ck_assert_int_eq(game->counters.gold, 200);
    ck_assert_int_eq(game->counters.items, 2);
}
END_TEST

void add_tests(TCase *tests) {
    use_stage(tests);
    tcase_add_test(tests, loot_belongs_to_the_first_damager_not_the_last_blow);
    tcase_add_test(tests, a_blow_that_does_no_damage_claims_nothing);
    tcase_add_test(tests, after_its_time_a_corpse_is_anyones);
    tcase_add_test(tests, after_its_time_a_claim_goes_to_the_next_damager);
    tcase_add_test(tests, a_monster_that_gets_home_is_nobodys_again);
    tcase_add_test(tests, a_summons_blows_claim_for_its_master);
    tcase_add_test(tests, acceptance_a_party_shares_with_nothing_lost_or_taken_twice);
    tcase_add_test(tests, a_healer_only_assists);
    tcase_add_test(tests, edge_after_60_s_offline_the_claim_passes_to_the_top_living_damager);
    tcase_add_test(tests, after_60_s_on_another_map_a_corpse_passes_too);
    tcase_add_test(tests, an_owner_who_is_back_in_time_keeps_the_claim);
    tcase_add_test(tests, kills_time_to_kill_and_drops_are_counted);
}
