/* Handles, spawning, despawning and blackboards. */
#include "support/rig.h"

enum { CROWD = 150 };

#define KEY(name) larch_key_named(name)

static rig *run_with_keys(const char *nodes) {
    static const larch_constant_def moods[] = {{"CALM", 0}, {"ANGRY", 5}, {0}};
    static const larch_key_def keys[] = {
        {"hp", LARCH_FLOAT, .default_value = "100"},      {"id", LARCH_INT},
        {"awake", LARCH_BOOL, .default_value = "true"},   {"mood", LARCH_ENUM, .type_name = "Mood"},
        {"pair", LARCH_INT, .list = true, .capacity = 2}, {0}};
    rig *r = rig_open(NULL);
    ck_assert(larch_define_enum(r->library, &(larch_enum_def){"Mood", moods}));
    for (const larch_key_def *key = keys; key->name; key++) ck_assert(larch_define_key(r->library, key));
    rig_run(r, nodes);
    return r;
}

START_TEST(a_stale_handle_never_names_another_unit) {
    rig *r = run_with_keys("<AlwaysSuccess/>");
    larch_unit stale = r->unit;
    ck_assert(larch_despawn(r->world, stale));
    rig_start(r);
    ck_assert(!larch_exists(r->world, stale) && !larch_exists(r->world, (larch_unit){0}));
    ck_assert(!larch_unit_program(r->world, stale) && !larch_unit_user(r->world, stale));
    ck_assert_uint_eq(larch_world_fault_count(r->world), 0);
    ck_assert(!larch_set_float(r->world, stale, KEY("hp"), 1));
    ck_assert_float_eq(larch_get_float(r->world, stale, KEY("hp")), 0);
    ck_assert_int_eq(larch_tick(r->world, stale), LARCH_FAILURE);
    ck_assert(!larch_despawn(r->world, stale));
    ck_assert_uint_eq(larch_world_fault_count(r->world), 4);
    assert_contains(r->messages, "stale-unit");
    ck_assert_float_eq(rig_get(r, "hp").as.number, 100);
    rig_close(r);
}
END_TEST

START_TEST(spawn_values_replace_defaults_and_do_not_linger) {
    rig *r = run_with_keys("<RunOnce><AlwaysSuccess/></RunOnce>");
    larch_setting values[] = {{KEY("hp"), larch_int_value(5)}, {KEY("mood"), larch_string_value("ANGRY")}};
    r->unit = larch_spawn(
        r->world,
        &(larch_unit_def){.program = r->program, .on_demand = true, .user = 9, .values = values, .value_count = 2});
    ck_assert(rig_get(r, "hp").as.number == 5 && rig_get(r, "mood").as.integer == 5 && rig_get(r, "awake").as.boolean);
    ck_assert_uint_eq(larch_unit_user(r->world, r->unit), 9);
    assert_tick(r, "S");
    larch_despawn(r->world, r->unit);
    rig_start(r);
    ck_assert(rig_get(r, "hp").as.number == 100 && rig_get(r, "mood").type == LARCH_NONE);
    assert_tick(r, "S");
    rig_close(r);
}
END_TEST

START_TEST(a_spawn_value_that_does_not_fit_spawns_nothing) {
    rig *r = run_with_keys("<AlwaysSuccess/>");
    larch_setting wrong = {KEY("hp"), larch_string_value("full")};
    larch_unit unit =
        larch_spawn(r->world, &(larch_unit_def){.program = r->program, .values = &wrong, .value_count = 1});
    ck_assert(!unit.index && !unit.generation);
    ck_assert_uint_eq(larch_world_unit_count(r->world), 1);
    assert_contains(r->messages, "the float key 'hp'");
    rig_close(r);
}
END_TEST

START_TEST(a_refused_first_spawn_is_reported_to_the_programs_library) {
    rig *r = rig_open(NULL);
    rig_load_nodes(r, "<AlwaysSuccess/>");
    ck_assert(!larch_spawn(r->world, &(larch_unit_def){.program = r->program, .every_frames = 65536}).generation);
    assert_contains(r->messages, "65535");
    rig_close(r);
}
END_TEST

START_TEST(a_wrong_access_is_a_fault_and_changes_nothing) {
    static const int32_t three[] = {1, 2, 3};
    rig *r = run_with_keys("<AlwaysSuccess/>");
    larch_world *world = r->world;
    ck_assert(larch_get_int(world, r->unit, KEY("id")) == 0 && !larch_is_set(world, r->unit, KEY("id")));
    ck_assert_uint_eq(larch_find_key(r->program, "mana").id, 0);
    ck_assert_uint_eq(larch_world_fault_count(world), 0);
    ck_assert(!larch_set_float(world, r->unit, KEY("mana"), 1));
    ck_assert(!larch_set_int(world, r->unit, KEY("hp"), 1));
    ck_assert_str_eq(larch_get_string(world, r->unit, KEY("hp")), "");
    ck_assert(!larch_set(world, r->unit, KEY("hp"), larch_none_value()));
    ck_assert(!larch_set(world, r->unit, KEY("mood"), larch_int_value(1)));
    ck_assert(!larch_set(world, r->unit, KEY("pair"), larch_list_value(three, 3, sizeof *three)));
    ck_assert_uint_eq(larch_world_fault_count(world), 6);
    assert_contains(r->messages, "unknown-key");
    assert_contains(r->messages, "wrong-type: the float key 'hp'");
    ck_assert_float_eq(rig_get(r, "hp").as.number, 100);
    rig_close(r);
}
END_TEST

START_TEST(one_key_serves_every_program_that_has_its_name) {
    rig *r = rig_open(NULL);
    rig_run(r, "<Test if='a < b'/>");
    larch_key key = larch_find_key(r->program, "b");
    rig_run(r, "<Test if='b > 1'/>");
    ck_assert(larch_set_float(r->world, r->unit, key, 2));
    assert_tick(r, "S");
    rig_close(r);
}
END_TEST

START_TEST(units_keep_their_keys_and_progress_when_others_go) {
    rig *r = run_with_keys("<Sequence><Sleep msec='{id}'/><Do code='hp := id'/></Sequence>");
    larch_unit units[CROWD];
    for (int i = 0; i < CROWD; i++) {
        units[i] =
            larch_spawn(r->world, &(larch_unit_def){.program = r->program, .every_frames = 1, .user = (uint64_t)i});
        larch_set_int(r->world, units[i], KEY("id"), i);
        larch_set_bool(r->world, units[i], KEY("awake"), i % 2);
    }
    larch_world_step(r->world, 0);
    for (int i = 0; i < CROWD; i += 3) larch_despawn(r->world, units[i]);
    larch_world_step(r->world, 140 * 1000);
    for (int i = 0; i < CROWD; i++) {
        if (i % 3 == 0) continue;
        ck_assert_uint_eq(larch_unit_user(r->world, units[i]), (uint64_t)i);
        ck_assert_int_eq(larch_get_bool(r->world, units[i], KEY("awake")), i % 2);
        ck_assert_float_eq(larch_get_float(r->world, units[i], KEY("hp")), i <= 140 ? (float)i : 100);
    }
    rig_close(r);
}
END_TEST

static float draw(const larch_program *program, uint64_t seed, int spawned_after, int spawned_before) {
    larch_world *world = larch_world_create(&(larch_world_def){.seed = seed});
    larch_unit_def def = {.program = program, .every_frames = 1};
    for (int i = 0; i < spawned_before; i++) larch_spawn(world, &def);
    larch_unit unit = larch_spawn(world, &def);
    for (int i = 0; i < spawned_after; i++) larch_spawn(world, &def);
    larch_world_step(world, 0);
    float drawn = larch_get_float(world, unit, KEY("hp"));
    larch_world_destroy(world);
    return drawn;
}

START_TEST(each_unit_has_its_own_stream_from_the_seed) {
    rig *r = run_with_keys("<Do code='hp := random(); hp := random()'/>");
    float alone = draw(r->program, 1, 0, 0);
    ck_assert_float_eq(draw(r->program, 1, CROWD, 0), alone);
    ck_assert_float_ne(draw(r->program, 2, 0, 0), alone);
    ck_assert_float_ne(draw(r->program, 1, 0, 1), alone);
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_stale_handle_never_names_another_unit);
    tcase_add_test(tests, spawn_values_replace_defaults_and_do_not_linger);
    tcase_add_test(tests, a_spawn_value_that_does_not_fit_spawns_nothing);
    tcase_add_test(tests, a_refused_first_spawn_is_reported_to_the_programs_library);
    tcase_add_test(tests, a_wrong_access_is_a_fault_and_changes_nothing);
    tcase_add_test(tests, one_key_serves_every_program_that_has_its_name);
    tcase_add_test(tests, units_keep_their_keys_and_progress_when_others_go);
    tcase_add_test(tests, each_unit_has_its_own_stream_from_the_seed);
}
