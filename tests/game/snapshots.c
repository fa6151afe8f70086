/* Saving and restoring worlds and units. */
#include "game/game.h"

#define LIFE(nodes) nodes END_MAIN ON("add", NOTE("add")) ON("remove", NOTE("remove"))

static larch_snapshot saved;

static void save_world(rig *r) {
    ck_assert(larch_save_world(r->world, NULL, 0, &saved));
}

static larch_restore_def from_saved(rig *r) {
    return (larch_restore_def){saved.bytes, &r->program, 1};
}

static void restore_elsewhere(rig *r) {
    game_new_world(r, (larch_world_def){.seed = 99});
    larch_restore_def def = from_saved(r);
    ck_assert_msg(larch_restore_world(r->world, &def), "%s", r->messages);
    larch_snapshot_free(&saved);
}

START_TEST(restoring_retires_the_old_units_and_runs_no_add) {
    rig *r = game_open();
    rig_run(r, LIFE(ACT("walk")));
    assert_tick(r, "R walk:1");
    save_world(r);
    assert_tick(r, "R walk:2");
    larch_unit later = game_spawn(r, (larch_unit_def){.user = 2});
    game_calls(r);
    larch_restore_def def = from_saved(r);
    ck_assert(larch_restore_world(r->world, &def));
    larch_snapshot_free(&saved);
    assert_calls(r, "remove@2 walk:halt remove");
    ck_assert(!larch_exists(r->world, later));
    r->unit = (larch_unit){0, 1};
    assert_tick(r, "R walk:2");
    rig_close(r);
}
END_TEST

START_TEST(what_a_budget_left_over_is_saved_but_the_budget_is_not) {
    rig *r = game_open();
    game_load(r, NOTE("t"));
    for (uint64_t user = 1; user <= 3; user++) game_spawn(r, (larch_unit_def){.every_frames = 1, .user = user});
    larch_world_set_budget(r->world, (larch_budget){.ticks = 1});
    assert_step(r, 1, "t@1");
    save_world(r);
    restore_elsewhere(r);
    assert_step(r, 1, "t@2 t@3 t@1");
    rig_close(r);
}
END_TEST

START_TEST(random_streams_carry_on_also_for_units_spawned_later) {
    rig *r = game_open();
    rig_run(r, DO("roll := random()"));
    larch_unit first = r->unit;
    assert_tick(r, "S");
    save_world(r);
    float rolls[2][2];
    for (int run = 0; run < 2; run++) {
        if (run) restore_elsewhere(r);
        rig_start(r);
        larch_tick(r->world, first);
        larch_tick(r->world, r->unit);
        rolls[run][0] = float_of(r, first, "roll");
        rolls[run][1] = float_of(r, r->unit, "roll");
    }
    ck_assert_float_eq(rolls[0][0], rolls[1][0]);
    ck_assert_float_eq(rolls[0][1], rolls[1][1]);
    rig_close(r);
}
END_TEST

START_TEST(an_event_that_a_node_has_heard_is_saved) {
    rig *r = game_open();
    rig_run(r, "<WaitForEvent event='hit'/>");
    assert_tick(r, "R");
    larch_send(r->world, r->unit, "hit", NULL, 0);
    save_world(r);
    restore_elsewhere(r);
    assert_tick(r, "S");
    rig_close(r);
}
END_TEST

START_TEST(an_empty_world_keeps_its_clock) {
    rig *r = game_open();
    game_step(r, 70);
    save_world(r);
    restore_elsewhere(r);
    ck_assert_int_eq(larch_world_time(r->world), 70000);
    rig_close(r);
}
END_TEST

START_TEST(the_games_sections_are_found_by_tag) {
    rig *r = game_open();
    larch_section own[] = {{"game.map", {"moor", 4}}, {"game.empty", {NULL, 0}}};
    larch_bytes found;
    ck_assert(larch_save_world(r->world, own, 2, &saved));
    ck_assert(larch_find_section(saved.bytes, "game.map", &found));
    ck_assert_uint_eq(found.size, 4);
    ck_assert_mem_eq(found.data, "moor", 4);
    ck_assert(larch_find_section(saved.bytes, "game.empty", &found));
    ck_assert_uint_eq(found.size, 0);
    ck_assert(!larch_find_section(saved.bytes, "game", &found));
    ck_assert(!larch_find_section((larch_bytes){saved.bytes.data, saved.bytes.size - 1}, "game.map", &found));
    larch_snapshot_free(&saved);
    rig_close(r);
}
END_TEST

START_TEST(a_tag_that_is_taken_or_repeated_is_refused) {
    rig *r = game_open();
    ck_assert(!larch_save_world(r->world, (larch_section[]){{"larch.mine"}}, 1, &saved));
    ck_assert(!larch_save_world(r->world, (larch_section[]){{"a"}, {"a"}}, 2, &saved));
    ck_assert_uint_eq(larch_world_fault_count(r->world), 2);
    rig_close(r);
}
END_TEST

static larch_entity add_1000(void *context, larch_entity entity) {
    (void)context;
    return entity + 1000;
}

START_TEST(remap_translates_entities_and_users_but_no_opaque) {
    rig *r = game_open();
    larch_define_key(r->library, &(larch_key_def){"path", LARCH_OPAQUE, .default_value = "5"});
    game_load(r, SEQUENCE("<Deal cards='{hand}'/>" IF("foe != none &amp;&amp; friend == none")));
    game_spawn(r, (larch_unit_def){.on_demand = true, .user = 3});
    rig_set(r, "foe", larch_entity_value(7));
    assert_tick(r, "S");
    ck_assert(_i ? larch_save_unit(r->world, r->unit, NULL, 0, &saved) : larch_save_world(r->world, NULL, 0, &saved));
    larch_restore_def def = {saved.bytes, &r->program, 1, add_1000};
    if (_i)
        r->unit = larch_restore_unit(r->world, &def);
    else
        ck_assert(larch_restore_world(r->world, &def));
    larch_snapshot_free(&saved);
    ck_assert_uint_eq(larch_unit_user(r->world, r->unit), 1003);
    ck_assert_uint_eq(rig_get(r, "foe").as.entity, 1007);
    ck_assert_int_eq(rig_get(r, "friend").type, LARCH_NONE);
    ck_assert_uint_eq(((const card *)rig_get(r, "hand").as.list.items)[4].owner, 1014);
    ck_assert_uint_eq(rig_get(r, "path").as.opaque, 5);
    rig_close(r);
}
END_TEST

static void move_unit(rig *r, int ms_there) {
    game_calls(r);
    ck_assert(larch_save_unit(r->world, r->unit, NULL, 0, &saved));
    ck_assert(larch_hand_over(r->world, r->unit));
    ck_assert(!larch_exists(r->world, r->unit));
    assert_calls(r, "");
    game_new_world(r, (larch_world_def){0});
    game_step(r, ms_there);
    larch_restore_def def = from_saved(r);
    r->unit = larch_restore_unit(r->world, &def);
    larch_snapshot_free(&saved);
    assert_calls(r, "");
}

static const int other_clocks[] = {0, 5400, 90000000};

START_TEST(a_moved_unit_keeps_the_time_that_it_had_left) {
    rig *r = game_open();
    rig_run(r, LIFE("<Parallel><Timeout msec='1000'>" ACT(
                   "walk") "</Timeout><ForceSuccess><Cooldown "
                           "msec='9'><AlwaysFailure/></Cooldown></ForceSuccess></Parallel>"));
    ck_assert_str_eq(rig_tick_after(r, 5000), "R walk:1");
    game_step(r, 400);
    move_unit(r, other_clocks[_i]);
    ck_assert_str_eq(rig_tick_after(r, 599), "R walk:2");
    ck_assert_str_eq(rig_tick_after(r, 2), "F walk:halt");
    rig_close(r);
}
END_TEST

START_TEST(a_moved_unit_keeps_its_delay_and_an_unused_cooldown_is_ready) {
    rig *r = game_open();
    game_load(r, "<Cooldown msec='1000'>" NOTE("cast") "</Cooldown>");
    game_step(r, 5000);
    game_spawn(r, (larch_unit_def){.every_frames = 1, .start_after_ms = 500});
    game_step(r, 400);
    move_unit(r, other_clocks[_i]);
    assert_step(r, 99, "");
    assert_step(r, 1, "cast");
    move_unit(r, other_clocks[_i]);
    assert_step(r, 999, "");
    assert_step(r, 1, "cast");
    rig_close(r);
}
END_TEST

START_TEST(a_missing_brain_or_the_wrong_kind_is_refused) {
    rig *r = game_open();
    rig_run(r, ACT("walk"));
    assert_tick(r, "R walk:1");
    save_world(r);
    const larch_program *own = r->program, *other = game_load_file(r, "other.json", "{\"tree\": \"AlwaysSuccess\"}");
    ck_assert(!larch_restore_world(r->world, &(larch_restore_def){saved.bytes, &other, 1}));
    assert_contains(r->messages, "unknown-brain");
    assert_contains(r->messages, "'tree'");
    ck_assert(!larch_restore_world(r->world, &(larch_restore_def){saved.bytes}));
    ck_assert_uint_eq(larch_restore_unit(r->world, &(larch_restore_def){saved.bytes, &own, 1}).generation, 0);
    assert_contains(r->messages, "not of a unit");
    ck_assert(larch_save_unit(r->world, r->unit, NULL, 0, &saved));
    ck_assert(!larch_restore_world(r->world, &(larch_restore_def){saved.bytes, &own, 1}));
    assert_contains(r->messages, "not of a world");
    larch_snapshot_free(&saved);
    ck_assert_int_eq(r->errors, 4);
    assert_tick(r, "R walk:2");
    rig_close(r);
}
END_TEST

START_TEST(a_snapshot_of_an_older_tree_loads_as_a_reload_would) {
    rig *r = game_open();
    rig_run(r, CHAIN(ROW("hp &lt; 30", ACT("flee")) ACT("walk")));
    rig_set(r, "hp", larch_float_value(10));
    assert_tick(r, "R flee:1");
    assert_tick(r, "R flee:2");
    save_world(r);
    game_load(r,
              _i ? CHAIN(IF("hp > 90") ACT("walk")) : CHAIN(IF("hp > 90") ROW("hp &lt; 20", ACT("flee")) ACT("walk")));
    restore_elsewhere(r);
    assert_calls(r, _i ? "halt-after-2" : "");
    assert_tick(r, _i ? "R walk:1" : "R flee:3");
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, restoring_retires_the_old_units_and_runs_no_add);
    tcase_add_test(tests, what_a_budget_left_over_is_saved_but_the_budget_is_not);
    tcase_add_test(tests, random_streams_carry_on_also_for_units_spawned_later);
    tcase_add_test(tests, an_event_that_a_node_has_heard_is_saved);
    tcase_add_test(tests, an_empty_world_keeps_its_clock);
    tcase_add_test(tests, the_games_sections_are_found_by_tag);
    tcase_add_test(tests, a_tag_that_is_taken_or_repeated_is_refused);
    tcase_add_loop_test(tests, remap_translates_entities_and_users_but_no_opaque, 0, 2);
    tcase_add_loop_test(tests, a_moved_unit_keeps_the_time_that_it_had_left, 0, COUNT(other_clocks));
    tcase_add_loop_test(tests, a_moved_unit_keeps_its_delay_and_an_unused_cooldown_is_ready, 0, COUNT(other_clocks));
    tcase_add_test(tests, a_missing_brain_or_the_wrong_kind_is_refused);
    tcase_add_loop_test(tests, a_snapshot_of_an_older_tree_loads_as_a_reload_would, 0, 2);
}
