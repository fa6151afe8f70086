/* The monster's states, ranges, skills and ways home. */
#include "stage.h"

#define SKILL(id, name, attributes) "<skill id='" #id "' name='" name "' " attributes "/>"

START_TEST(idles_then_patrols_within_its_range) {
    stage(WOLF("", KEYS("patrol_range='3' idle_msec='2000'")), DEN);
    assert_about(farthest("wolf", DEN_CELL, 60000), 2, 3);
    assert_about(when("wolf state to=PATROL"), 2000, 2000 + 2 * TICK);
    assert_contains(states("wolf"), "IDLE PATROL IDLE PATROL IDLE");
}
END_TEST

START_TEST(ticks_every_15_frames) {
    stage(WOLF("attack_interval='0'", ""), DEN HERO("ann", 11, 10, ""));
    play_until(10000);
    assert_count("wolf hit *", 600 / 15);
}
END_TEST

START_TEST(chases_and_attacks_within_its_sight_range) {
    stage(WOLF("sight_range='5' attack_range='2'", ""), DEN HERO("ann", 15, 13, ""));
    play_until(3000);
    ck_assert_str_eq(states("wolf"), "IDLE CHASE ATTACK");
    ck_assert_int_eq(gap("wolf", "ann"), 2);
    assert_happens("wolf hit target=ann damage=10");
}
END_TEST

START_TEST(starts_no_fight_beyond_its_sight_range) {
    stage(WOLF("sight_range='5'", ""), DEN HERO("ann", 16, 10, ""));
    play_until(10000);
    ck_assert_str_eq(states("wolf"), "IDLE");
}
END_TEST

START_TEST(fights_back_when_hit_from_beyond_its_sight_range) {
    stage(WOLF("sight_range='2'", ""), DEN ARCHER("ann", 20, 10, "<attack at='1000' blows='1'/>"));
    play_until(5000);
    assert_about(when("wolf state to=CHASE"), 1000, 1000 + TICK);
    assert_happens("wolf hit target=ann *");
}
END_TEST

/* Ann stands on the den at first, so the wolf comes only when the others are in their places. */
#define LATE_DEN DEN HERO("ann", 10, 10, "<move x='11' y='10'/>")

START_TEST(search_takes_the_type_of_highest_priority_over_the_nearest) {
    stage(WOLF("", KEYS("type_priorities='1; 3'")) MONSTER(2, "imp", "brain='summon' sight_range='0'", ""),
          LATE_DEN HERO("bob", 15, 10, "<summon monster='imp'/>"));
    play_until(1500);
    ck_assert_str_eq(target_of("wolf"), "imp");
}
END_TEST

START_TEST(search_keeps_to_its_flags_and_breaks_ties_by_id) {
    static const struct {
        const char *wolf, *target;
    } cases[] = {{WOLF("", KEYS("search_requires='ENEMY; HIDDEN'")), "bob"},
                 {WOLF("", KEYS("search_requires='ENEMY; MOVING'")), "dan"},
                 {WOLF("", KEYS("search_allows='HIDDEN' search_excludes='MOVING'")), "ann"},
                 {WOLF("", KEYS("search_excludes='ENEMY'")), ""}};
    stage(cases[_i].wolf,
          LATE_DEN HERO("bob", 13, 10, "<hide/>") HERO("cat", 9, 10, "") HERO("dan", 10, 14, "<move x='20' y='14'/>"));
    play_until(3 * TICK);
    ck_assert_str_eq(target_of("wolf"), cases[_i].target);
}
END_TEST

START_TEST(walks_round_walls) {
    stage(WOLF("", ""), DEN "<wall x='13' y='4' height='13'/>" HERO("ann", 16, 10, ""));
    while (now() < 8000) {
        arena_step(game);
        ck_assert(is_walkable(&game->rules->map, the("wolf")->at));
    }
    assert_about(when("wolf hit *"), 3500, 5000);
    assert_never("wolf remark what=stuck");
}
END_TEST

START_TEST(attacks_at_its_interval) {
    stage(WOLF("attack_interval='1500'", ""), DEN HERO("ann", 11, 10, ""));
    play_until(10000);
    assert_count("wolf hit *", 7);
    int first = when("wolf hit *");
    assert_about(when_after(first, "wolf hit *") - first, 1500, 1500);
}
END_TEST

START_TEST(does_nothing_while_stunned) {
    stage(WOLF("", ""), DEN HERO("ann", 11, 10, "<stun at='1100' for='3000'/>"));
    play_until(6000);
    assert_about(when_after(1100, "wolf hit *"), 4100, 4100 + TICK);
}
END_TEST

/* ---- Skills ---- */

START_TEST(chooses_skills_by_their_probability) {
    stage(SKILL(1, "often", "") SKILL(2, "seldom", "") WOLF(
              "attack='1' attack_interval='0'", "<skill id='1' probability='0.5'/><skill id='2' probability='0.1'/>"),
          DEN HERO("ann", 11, 10, ""));
    play_until(1000 * TICK);
    assert_about(count("wolf skill skill=often *"), 450, 550);
    assert_about(count("wolf skill skill=seldom *"), 70, 130);
    assert_about(count("wolf hit * damage=1"), 350, 450);
}
END_TEST

START_TEST(a_skill_waits_for_its_cooldown) {
    stage(SKILL(1, "bite", "cooldown='4000' damage='25'") WOLF("", "<skill id='1'/>"), DEN HERO("ann", 11, 10, ""));
    play_until(11000);
    int first = when("wolf skill *");
    assert_about(when_after(first, "wolf skill *") - first, 4000, 4000);
    assert_count("wolf hit * damage=25", 3);
    assert_count("wolf hit * damage=10", 8);
}
END_TEST

START_TEST(never_casts_a_skill_that_is_not_configured) {
    stage(SKILL(1, "own", "") SKILL(2, "other", "") SKILL(3, "unlikely", "")
              WOLF("", "<skill id='1'/><skill id='3' probability='0'/>"),
          DEN HERO("ann", 11, 10, ""));
    play_until(30000);
    assert_count("wolf skill skill=own *", 30);
    assert_count("wolf skill *", 30);
}
END_TEST

START_TEST(a_tree_cannot_cast_a_skill_that_is_not_configured) {
    put_file("cheat.json", "{\"tree\": {\"Sequence\": [{\"FindTarget\": {\"range\": 5, \"target\": \"{foe}\"}},"
                           "{\"Fallback\": [{\"Cast\": {\"skill\": 1, \"target\": \"{foe}\"}},"
                           "{\"Report\": \"refused\"}]}]}}");
    stage(SKILL(1, "other", "") MONSTER(1, "cheat", "brain='cheat.json'", ""), DEN HERO("ann", 11, 10, ""));
    play_until(1000);
    assert_happens("cheat remark what=refused");
    assert_never("cheat skill *");
}
END_TEST

START_TEST(skills_go_to_the_highest_threat) {
    stage(SKILL(1, "bolt", "range='9'") WOLF(TOUGH, "<skill id='1'/>"),
          DEN HERO("ann", 11, 10, "") ARCHER("bob", 17, 10, "<attack at='0'/>"));
    play_until(5000);
    assert_about(count("wolf skill * target=bob"), 4, 5);
    assert_about(count_between(TICK, 5000, "wolf skill * target=ann"), 0, 0);
}
END_TEST

START_TEST(a_boss_enters_phases_at_health_thresholds) {
    stage(SKILL(1, "rage", "") SKILL(2, "doom", "")
              WOLF("rank='boss'", "<skill id='1' phase='1' probability='1'/><skill id='2' phase='2'/>" KEYS(
                                      "phase_thresholds='0.7; 0.3'")),
          DEN PLAYER("ann", 11, 10, TOUGH "attack_interval='10000'", "<attack at='0' blows='8'/>"));
    play_until(80000);
    assert_count("wolf remark what=phase", 2);
    assert_about(when("wolf remark what=phase"), 20000, 20100 + TICK);
    assert_about(when("wolf skill skill=rage *"), 20000, 21500);
    assert_about(when_after(21000, "wolf remark what=phase"), 60000, 60100 + TICK);
    assert_about(when("wolf skill skill=doom *"), 60000, 70000);
}
END_TEST

/* ---- Leaving a fight ---- */

START_TEST(flees_when_hurt_then_evades_and_returns) {
    stage(WOLF("", KEYS("flee_below='0.5' flee_distance='6'")),
          DEN PLAYER("ann", 11, 10, TOUGH "attack='60'", "<attack at='1000' blows='1'/><leave at='3000'/>"));
    ck_assert_int_eq(farthest("wolf", (cell){11, 10}, 10000), 7);
    ck_assert_str_eq(states("wolf"), "IDLE ATTACK FLEE EVADE RETURN IDLE");
    assert_at("wolf", 10, 10);
}
END_TEST

START_TEST(evades_past_its_leash_range) {
    stage(WOLF("leash_range='8'", ""), DEN HERO("ann", 14, 10, "<move at='0' x='55' y='10'/>"));
    assert_about(farthest("wolf", DEN_CELL, 10000), 9, 10);
    ck_assert_str_eq(states("wolf"), "IDLE CHASE EVADE RETURN IDLE");
    assert_at("wolf", 10, 10);
    ck_assert_int_eq(game->counters.entered[EVADE], 1);
}
END_TEST

START_TEST(evades_too_far_from_where_it_was_born) {
    stage(WOLF("leash_range='40'", KEYS("roam_range='6'")), DEN HERO("ann", 14, 10, "<move at='0' x='55' y='10'/>"));
    assert_about(farthest("wolf", DEN_CELL, 10000), 7, 8);
    ck_assert_str_eq(states("wolf"), "IDLE CHASE EVADE RETURN IDLE");
}
END_TEST

START_TEST(heals_at_its_rate_while_returning) {
    stage(WOLF("move_speed='2'", KEYS("return_heal_per_second='0.05'")),
          DEN PLAYER("ann", 22, 10, TOUGH "attack='80' attack_range='20'",
                     "<attack at='0' blows='1'/><leave at='8000'/>"));
    play_until(8000);
    ck_assert_int_eq(the("wolf")->hp, 20);
    play_until(12100);
    ck_assert_int_eq(the("wolf")->state, RETURN);
    assert_about(the("wolf")->hp, 40, 40);
    play_until(30000);
    ck_assert_int_eq(the("wolf")->hp, 100);
}
END_TEST

START_TEST(reengages_when_hit_on_the_way_back_but_not_after_three_times) {
    stage(WOLF(TOUGH "leash_range='3' move_speed='2'", KEYS("roam_range='50'")),
          DEN ARCHER("ann", 40, 10, "<attack at='0'/>"));
    while (count("wolf state to=IDLE") < 2 && now() < 60000) arena_step(game);
    assert_count("wolf state to=CHASE", 1 + 3);
    assert_count("wolf state to=EVADE", 1 + 3);
    assert_contains(states("wolf"), "RETURN CHASE");
    assert_at("wolf", 10, 10);
    assert_about(count_between(now() - 4000, now(), "ann hit *"), 4, 5);
    play_until(now() + 1500);
    ck_assert_int_eq(the("wolf")->state, CHASE);
}
END_TEST

START_TEST(goes_on_home_if_what_turned_it_back_is_gone) {
    stage(WOLF(TOUGH "leash_range='8'", ""),
          DEN ARCHER("ann", 30, 10,
                     "<attack at='0' blows='1'/><attack at='3100' blows='1'/><leave at='3110' offline='true'/>"));
    play_until(10000);
    assert_contains(states("wolf"), "RETURN CHASE RETURN IDLE");
    assert_at("wolf", 10, 10);
}
END_TEST

START_TEST(edge_stuck_for_5_s_gives_up_and_ignores_the_target) {
    stage(WOLF("", KEYS("ignore_msec='8000'")), DEN TOWER HERO("ann", 16, 10, ""));
    int at_the_wall = arrival("wolf", (cell){13, 10}, 2000);
    play_until(16000);
    int stuck = when("wolf remark what=stuck");
    assert_about(stuck - at_the_wall, 5000, 5000 + TICK);
    ck_assert_str_eq(states("wolf"), "IDLE CHASE RETURN IDLE CHASE");
    assert_about(when_after(stuck, "wolf state to=CHASE") - stuck, 8000, 8000 + TICK);
    ck_assert_int_eq(game->counters.stuck, 1);
}
END_TEST

START_TEST(edge_stuck_for_5_s_teleports_to_the_target) {
    stage(WOLF("", KEYS("teleports_when_stuck='true'")), DEN TOWER HERO("ann", 16, 10, "<leave at='9000'/>"));
    play_until(9000);
    assert_about(when("wolf teleport *"), 5700, 6300);
    assert_happens("wolf hit target=ann *");
    play_until(20000);
    assert_count("wolf teleport x=10 y=10", 1);
}
END_TEST

START_TEST(being_rooted_is_not_being_stuck) {
    stage(WOLF("", ""), DEN HERO("ann", 16, 10, "<root at='0' for='9000'/>"));
    ck_assert_int_eq(farthest("wolf", DEN_CELL, 8900), 0);
    play_until(12000);
    assert_never("wolf remark *");
    assert_happens("wolf hit *");
}
END_TEST

START_TEST(being_slow_with_a_long_reach_is_not_being_stuck) {
    stage(WOLF("sight_range='30' attack_range='14' move_speed='1'", ""), DEN HERO("ann", 35, 10, ""));
    play_until(13000);
    assert_never("wolf remark *");
    assert_about(when("wolf hit *"), 11000, 11000 + 2 * TICK);
}
END_TEST

START_TEST(acceptance_runs_through_its_states_and_finds_a_target_again) {
    stage(WOLF("leash_range='8' corpse_time='1000'", KEYS("patrol_range='1' idle_msec='500'")),
          SPAWN(1, 10, 10, "respawn_ms='3000'")
              PLAYER("ann", 24, 10, TOUGH "attack='100'",
                     "<move at='2000' x='16' y='10'/><move at='7000' x='40' y='10'/><move at='15000' x='16' y='10'/>"
                     "<attack at='25000'/><leave at='25500'/>"));
    play_until(28400);
    assert_contains(states("wolf"), "IDLE PATROL");
    assert_contains(states("wolf"), "CHASE ATTACK CHASE");
    assert_contains(states("wolf"), "EVADE RETURN IDLE PATROL");
    assert_about(when_after(15000, "wolf state to=ATTACK"), 19000, 23000);
    assert_contains(states("wolf"), "ATTACK DEAD IDLE");
}
END_TEST

START_TEST(acceptance_200_monsters_share_the_frames_evenly) {
    stage(WOLF("", ""), SPAWN(1, 30, 15, "count='200' radius='14'"));
    ck_assert_ptr_null(larch_describe(the("wolf")->type->brain->program)->ordered_by);
    for (int frame = 0; frame < 30; frame++) assert_about((int)larch_world_step(game->world, 16667), 13, 14);
}
END_TEST

void add_tests(TCase *tests) {
    use_stage(tests);
    tcase_add_test(tests, idles_then_patrols_within_its_range);
    tcase_add_test(tests, ticks_every_15_frames);
    tcase_add_test(tests, chases_and_attacks_within_its_sight_range);
    tcase_add_test(tests, starts_no_fight_beyond_its_sight_range);
    tcase_add_test(tests, fights_back_when_hit_from_beyond_its_sight_range);
    tcase_add_test(tests, search_takes_the_type_of_highest_priority_over_the_nearest);
    tcase_add_loop_test(tests, search_keeps_to_its_flags_and_breaks_ties_by_id, 0, 4);
    tcase_add_test(tests, walks_round_walls);
    tcase_add_test(tests, attacks_at_its_interval);
    tcase_add_test(tests, does_nothing_while_stunned);
    tcase_add_test(tests, chooses_skills_by_their_probability);
    tcase_add_test(tests, a_skill_waits_for_its_cooldown);
    tcase_add_test(tests, never_casts_a_skill_that_is_not_configured);
    tcase_add_test(tests, a_tree_cannot_cast_a_skill_that_is_not_configured);
    tcase_add_test(tests, skills_go_to_the_highest_threat);
    tcase_add_test(tests, a_boss_enters_phases_at_health_thresholds);
    tcase_add_test(tests, flees_when_hurt_then_evades_and_returns);
    tcase_add_test(tests, evades_past_its_leash_range);
    tcase_add_test(tests, evades_too_far_from_where_it_was_born);
    tcase_add_test(tests, heals_at_its_rate_while_returning);
    tcase_add_test(tests, reengages_when_hit_on_the_way_back_but_not_after_three_times);
    tcase_add_test(tests, goes_on_home_if_what_turned_it_back_is_gone);
    tcase_add_test(tests, edge_stuck_for_5_s_gives_up_and_ignores_the_target);
    tcase_add_test(tests, edge_stuck_for_5_s_teleports_to_the_target);
    tcase_add_test(tests, being_rooted_is_not_being_stuck);
    tcase_add_test(tests, being_slow_with_a_long_reach_is_not_being_stuck);
    tcase_add_test(tests, acceptance_runs_through_its_states_and_finds_a_target_again);
    tcase_add_test(tests, acceptance_200_monsters_share_the_frames_evenly);
}
