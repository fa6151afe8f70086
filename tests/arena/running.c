/* The default scene, saving, and files that change while the arena runs. */
#include "stage.h"

#include <string.h>

enum { TEN_THOUSAND_FRAMES_MS = 166666 };

#define DUEL DEN HERO("ann", 11, 10, "")

START_TEST(the_default_scene_shows_four_brains_and_eight_states) {
    ck_assert(open_stage((arena_def){.seed = (uint64_t)_i}));
    play_until(TEN_THOUSAND_FRAMES_MS);
    ck_assert_int_eq(game->frame, 10000);
    assert_happens("* spawn * brain=monster *");
    assert_happens("* spawn * brain=guard *");
    assert_happens("* spawn * brain=route_walker *");
    assert_happens("* spawn * brain=summon *");
    for (state s = IDLE; s < STATE_COUNT; s++) ck_assert_msg(game->counters.entered[s], "no %s", state_names[s]);
    assert_happens("* boss *");
    assert_happens("* skill *");
    assert_happens("* loot *");
}
END_TEST

static const char *default_game(uint64_t seed) {
    ck_assert(open_stage((arena_def){.seed = seed}));
    play_until(TEN_THOUSAND_FRAMES_MS);
    return log_text();
}

START_TEST(one_seed_gives_the_same_events_and_another_others) {
    const char *first = default_game(5);
    ck_assert(strcmp(first, default_game(5)) == 0);
    ck_assert(strcmp(first, default_game(6)) != 0);
}
END_TEST

static bool save_and_resume(const char *scene) {
    larch_snapshot saved = {0};
    ck_assert(arena_save(game, &saved));
    open_stage((arena_def){scene, .saved = saved.bytes, .save_name = "save"});
    larch_snapshot_free(&saved);
    return game != NULL;
}

START_TEST(the_events_are_the_same_across_saves_and_resumes) {
    const char *unbroken = default_game((uint64_t)_i);
    counters expected = game->counters;
    ck_assert(open_stage((arena_def){.seed = (uint64_t)_i}));
    for (int ms = 0; ms < TEN_THOUSAND_FRAMES_MS; ms += 3083 + 17 * _i) {
        play_until(ms);
        ck_assert(save_and_resume(NULL));
    }
    play_until(TEN_THOUSAND_FRAMES_MS);
    ck_assert(strcmp(unbroken, log_text()) == 0);
    ck_assert_mem_eq(&expected, &game->counters, sizeof expected);
}
END_TEST

START_TEST(the_threat_table_is_part_of_a_save) {
    stage(WOLF(TOUGH "sight_range='0'", ""), DEN ARCHER("ann", 11, 10, "<attack blows='2'/><leave at='4000'/>")
                                                 ARCHER("bob", 15, 10, "<attack at='500' blows='1'/>"));
    play_until(3000);
    ck_assert(save_and_resume("scene.xml"));
    play_until(4000 + TICK);
    ck_assert_str_eq(target_of("wolf"), "bob");
}
END_TEST

START_TEST(a_save_that_does_not_fit_the_scene_is_refused) {
    stage(WOLF("", ""), DUEL);
    if (_i)
        put_tables(WOLF("", ""), DUEL TOWER);
    else
        put_tables(MONSTER(2, "rat", "", ""), HERO("ann", 11, 10, ""));
    ck_assert(!save_and_resume("scene.xml"));
    ck_assert_str_eq(take_messages(), _i ? "save:0: the save is of a scene with another map or other players\n"
                                         : "save:0: the save has a monster that the table lacks\n");
}
END_TEST

/* ---- Reloading ---- */

static void edit_stock_tree(const char *name, const char *from, const char *to) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", game->def.trees, name);
    larch_bytes bytes;
    ck_assert(disk_files().open(NULL, path, &bytes));
    size_t size = bytes.size + strlen(to) + 1;
    char *old = memcpy(allocate(size, 1), bytes.data, bytes.size), *edited = allocate(size, 1);
    const char *place = strstr(old, from);
    ck_assert_ptr_nonnull(place);
    (void)snprintf(edited, size, "%.*s%s%s", (int)(place - old), old, to, place + strlen(from));
    put_file(path, edited);
    disk_files().close(NULL, bytes);
    free(old);
    free(edited);
}

START_TEST(an_edited_stock_tree_changes_a_fight_in_progress) {
    stage(WOLF("", ""), DUEL);
    play_until(3000);
    ck_assert(!arena_reload(game));
    edit_stock_tree("monster.xml", "health &lt; flee_below", "true");
    ck_assert(arena_reload(game));
    ck_assert_str_eq(target_of("wolf"), "ann");
    play_until(3000 + TICK);
    ck_assert_str_eq(states("wolf"), "IDLE ATTACK FLEE");
}
END_TEST

START_TEST(a_broken_tree_is_reported_once_and_the_old_one_runs_on) {
    stage(WOLF("", ""), DUEL);
    edit_stock_tree("common.xml", "<Attack ", "<Attach ");
    ck_assert(!arena_reload(game));
    const char *messages = take_messages();
    assert_contains(messages, "common.xml:");
    ck_assert(!arena_reload(game));
    play_until(3000);
    assert_count("wolf hit *", 3);
    edit_stock_tree("common.xml", "after(@attack_interval_msec)", "after(@attack_interval_msec + 0)");
    ck_assert(arena_reload(game));
}
END_TEST

START_TEST(an_edited_table_changes_living_monsters) {
    stage(WOLF("", ""), DEN PLAYER("ann", 11, 10, TOUGH "attack='50'", "<attack blows='1'/>"));
    play_until(2900);
    put_tables(WOLF("rank='elite' hp='400' attack='33' attack_interval='2000'", ""), DUEL);
    ck_assert(arena_reload(game));
    ck_assert_int_eq(the("wolf")->hp, 200);
    ck_assert_int_eq(the("wolf")->rank, RANK_ELITE);
    play_until(8900);
    assert_count("wolf hit * damage=33", 3);
}
END_TEST

START_TEST(a_longer_leash_reaches_living_monsters) {
    stage(WOLF("leash_range='3'", ""), DEN HERO("ann", 25, 10, ""));
    put_tables(WOLF("leash_range='20'", ""), DEN HERO("ann", 25, 10, ""));
    ck_assert(arena_reload(game));
    larch_provoke(game->world, the("wolf")->unit, the("ann")->id, 1);
    play_until(6000);
    ck_assert_str_eq(states("wolf"), "IDLE CHASE ATTACK");
}
END_TEST

START_TEST(an_edited_scene_changes_intervals_counts_and_points) {
    stage(WOLF("", "") MONSTER(2, "rat", "", ""),
          DEN SPAWN(2, 50, 20, "") PLAYER("ann", 11, 10, "attack='100'", "<attack at='1000'/>"));
    play_until(2000);
    put_tables(WOLF("", "") MONSTER(2, "rat", "", ""),
               SPAWN(1, 10, 10, "radius='2' count='2' respawn_ms='3000'") HERO("ann", 11, 10, ""));
    ck_assert(arena_reload(game));
    play_until(9000);
    assert_about(when_after(0, "wolf spawn *"), 2000, 2020);
    assert_about(when_after(2020, "wolf spawn *"), 4000, 4000);
    ck_assert_ptr_null(the("rat")->point);
}
END_TEST

START_TEST(what_cannot_change_while_it_runs_is_refused) {
    stage(WOLF("", ""), DUEL);
    put_tables(WOLF("", ""), DUEL TOWER);
    ck_assert(!arena_reload(game));
    put_tables("", HERO("ann", 11, 10, ""));
    ck_assert(!arena_reload(game));
    ck_assert_str_eq(take_messages(), "scene.xml:0: the map and the players' names cannot change while the arena runs\n"
                                      "scene.xml:0: monster 1 is in use, so it cannot be taken out of the table\n");
    play_until(1000);
    assert_happens("wolf hit *");
}
END_TEST

void add_tests(TCase *tests) {
    use_stage(tests);
    tcase_add_loop_test(tests, the_default_scene_shows_four_brains_and_eight_states, 0, 8);
    tcase_add_test(tests, one_seed_gives_the_same_events_and_another_others);
    tcase_add_loop_test(tests, the_events_are_the_same_across_saves_and_resumes, 0, 2);
    tcase_add_test(tests, the_threat_table_is_part_of_a_save);
    tcase_add_loop_test(tests, a_save_that_does_not_fit_the_scene_is_refused, 0, 2);
    tcase_add_test(tests, an_edited_stock_tree_changes_a_fight_in_progress);
    tcase_add_test(tests, a_broken_tree_is_reported_once_and_the_old_one_runs_on);
    tcase_add_test(tests, an_edited_table_changes_living_monsters);
    tcase_add_test(tests, a_longer_leash_reaches_living_monsters);
    tcase_add_test(tests, an_edited_scene_changes_intervals_counts_and_points);
    tcase_add_test(tests, what_cannot_change_while_it_runs_is_refused);
}
