/* Spawn points, corpses and restarts. */
#include "stage.h"

#define SLAYER(x, y, script) PLAYER("ann", x, y, TOUGH "attack='100' attack_range='20'", script)
#define SHEEP(attributes) WOLF("sight_range='0' " attributes, "")

static int living_wolves(void) {
    int living = 0;
    EACH_ACTOR (who, game) living += is_wild(who) && is_active(who);
    return living;
}

static void assert_all_stand_apart_within(int radius) {
    EACH_ACTOR (who, game) {
        if (who->presence != HERE) continue;
        ck_assert(is_walkable(&game->rules->map, who->at));
        if (who->type) ck_assert_int_le(cells_between(who->at, DEN_CELL), radius);
        for (const actor *other = game->actors.items; other < who; other++)
            if (other->presence == HERE) ck_assert_int_gt(cells_between(who->at, other->at), 0);
    }
}

START_TEST(a_point_spawns_its_count_within_its_radius) {
    stage(SHEEP(""), SPAWN(1, 10, 10, "count='12' radius='3'"));
    play_until(40000);
    assert_count("wolf spawn *", 12);
    assert_all_stand_apart_within(3);
}
END_TEST

START_TEST(a_full_point_neither_overlaps_nor_lands_on_a_wall) {
    stage(SHEEP(""), "<wall x='10' y='0' height='30'/>" SPAWN(1, 10, 10, "count='20' radius='2'"));
    ck_assert_int_eq(living_wolves(), 20);
    assert_all_stand_apart_within(2);
}
END_TEST

START_TEST(points_that_share_ground_do_not_overlap) {
    stage(SHEEP("") MONSTER(2, "rat", "", ""),
          SPAWN(1, 10, 10, "count='6' radius='1'") SPAWN(2, 10, 10, "count='6' radius='1'"));
    ck_assert_int_eq(living_wolves(), 9);
    assert_all_stand_apart_within(1);
}
END_TEST

START_TEST(each_death_is_replaced_after_the_interval) {
    stage(SHEEP("corpse_time='20000'"),
          SPAWN(1, 10, 10, "count='3' radius='2' respawn_ms='5000'")
              SLAYER(20, 10, "<attack at='1000' loot='false'/><attack at='3000' loot='false'/>"));
    play_until(30000);
    assert_about(when_after(0, "wolf spawn *"), 6000, 6000);
    assert_about(when_after(6000, "wolf spawn *"), 8000, 8000);
    assert_count("wolf spawn *", 5);
}
END_TEST

START_TEST(a_boss_is_announced_on_its_channel_each_time) {
    stage(SHEEP("rank='boss' corpse_time='0'") MONSTER(2, "rat", "rank='elite'", ""),
          SPAWN(1, 10, 10, "respawn_ms='2000' channel='guild'") SPAWN(2, 50, 10, "")
              SLAYER(20, 10, "<attack at='1000'/>"));
    play_until(5000);
    assert_count("wolf boss channel=guild", 2);
    assert_about(when_after(0, "wolf boss *"), 3000, 3000);
    assert_never("rat boss *");
}
END_TEST

START_TEST(a_corpse_lasts_its_time) {
    stage(SHEEP("corpse_time='4000'"), DEN SLAYER(20, 10, "<attack at='1000' loot='false'/>"));
    play_until(6000);
    assert_about(when("wolf state to=DEAD"), 1000, 1020);
    assert_about(when("wolf vanish"), 5000, 5000);
    ck_assert_uint_eq(larch_world_unit_count(game->world), 0);
}
END_TEST

START_TEST(without_a_corpse_it_still_dies_first) {
    stage(SHEEP("corpse_time='0'"), SPAWN(1, 10, 10, "respawn_ms='0'") SLAYER(20, 10, "<attack at='1000'/>"));
    larch_entity first = the("wolf")->id;
    play_until(1100);
    ck_assert_str_eq(states("wolf"), "IDLE DEAD IDLE");
    ck_assert_uint_ne(the("wolf")->id, first);
}
END_TEST

START_TEST(edge_a_player_on_the_point_moves_the_spawn_within_the_radius) {
    stage(SHEEP(""), "<wall x='9' y='9' width='3'/>" SPAWN(1, 10, 10, "count='5' radius='1'") HERO("ann", 10, 10, ""));
    ck_assert_int_eq(living_wolves(), 5);
    assert_all_stand_apart_within(1);
}
END_TEST

START_TEST(with_no_free_cell_it_waits_for_one) {
    stage(SHEEP(""), DEN HERO("ann", 10, 10, "<move at='2000' x='20' y='10'/>"));
    play_until(4000);
    assert_about(when("wolf spawn *"), 2200, 2300);
}
END_TEST

START_TEST(acceptance_the_count_is_never_exceeded_and_spawns_never_overlap) {
    stage(SHEEP("move_speed='0' corpse_time='3000'"),
          SPAWN(1, 10, 10, "count='6' radius='1' respawn_ms='700'")
              PLAYER("ann", 20, 10, "attack='100' attack_range='20' attack_interval='0' repeat='400'",
                     "<attack loot='false'/>"));
    while (now() < 20000) {
        arena_step(game);
        ck_assert_int_le(living_wolves(), 6);
        assert_all_stand_apart_within(1);
    }
    assert_about(count("wolf spawn *"), 40, 60);
}
END_TEST

START_TEST(twenty_thousand_monsters_spawn_and_patrol) {
    put_tables(WOLF("", KEYS("patrol_range='3' idle_msec='0'")), "");
    put_file("scene.xml",
             "<scene width='600' height='600'>" SPAWN(1, 300, 300, "count='20000' radius='299'") "</scene>");
    ck_assert(open_stage((arena_def){"scene.xml"}));
    play_until(600);
    ck_assert_int_eq(living_wolves(), 20000);
    ck_assert_int_ge(game->counters.entered[PATROL], 20000);
}
END_TEST

/* ---- Restarts ---- */

/* A wolf, a boss that is reset and a boss that is kept all die in the first 3 s, and the server goes down at 5 s. */
static void kill_all_and_come_back(void) {
    stage(SHEEP("") MONSTER(2, "hag", "rank='boss' sight_range='0'", "")
              MONSTER(3, "ogre", "rank='boss' sight_range='0'", ""),
          SPAWN(1, 10, 10, "respawn_ms='20000'") SPAWN(2, 10, 12, "respawn_ms='20000'")
              SPAWN(3, 10, 14, "respawn_ms='20000' on_restart='keep'")
                  SLAYER(20, 10,
                         "<attack at='1000' monster='wolf'/><attack at='2000' monster='hag'/>"
                         "<attack at='3000' monster='ogre' loot='false'/>"));
    play_until(5000);
    larch_snapshot saved = {0};
    ck_assert(arena_save(game, &saved));
    ck_assert(open_stage((arena_def){"scene.xml", .saved = saved.bytes}));
    larch_snapshot_free(&saved);
}

START_TEST(edge_after_a_restart_monsters_spawn_afresh_and_bosses_as_configured) {
    kill_all_and_come_back();
    arena_restart(game);
    play_until(30000);
    assert_about(when_after(0, "wolf spawn *"), 5000, 5000);
    assert_about(when_after(0, "hag boss *"), 5000, 5000);
    assert_about(when_after(0, "ogre boss *"), 23000, 23000);
    assert_count("* spawn * brain=*", 6);
}
END_TEST

START_TEST(acceptance_spawn_timers_are_restored_from_a_save) {
    kill_all_and_come_back();
    play_until(30000);
    assert_about(when_after(0, "wolf spawn *"), 21000, 21000);
    assert_about(when_after(0, "hag spawn *"), 22000, 22000);
    assert_about(when_after(0, "ogre spawn *"), 23000, 23000);
}
END_TEST

void add_tests(TCase *tests) {
    use_stage(tests);
    tcase_add_test(tests, a_point_spawns_its_count_within_its_radius);
    tcase_add_test(tests, a_full_point_neither_overlaps_nor_lands_on_a_wall);
    tcase_add_test(tests, points_that_share_ground_do_not_overlap);
    tcase_add_test(tests, each_death_is_replaced_after_the_interval);
    tcase_add_test(tests, a_boss_is_announced_on_its_channel_each_time);
    tcase_add_test(tests, a_corpse_lasts_its_time);
    tcase_add_test(tests, without_a_corpse_it_still_dies_first);
    tcase_add_test(tests, edge_a_player_on_the_point_moves_the_spawn_within_the_radius);
    tcase_add_test(tests, with_no_free_cell_it_waits_for_one);
    tcase_add_test(tests, acceptance_the_count_is_never_exceeded_and_spawns_never_overlap);
    tcase_add_test(tests, twenty_thousand_monsters_spawn_and_patrol);
    tcase_add_test(tests, edge_after_a_restart_monsters_spawn_afresh_and_bosses_as_configured);
    tcase_add_test(tests, acceptance_spawn_timers_are_restored_from_a_save);
}
