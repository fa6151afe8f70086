/* A group's shared keys, and the properties of entities. */
#include "game/game.h"

static larch_unit spawn_squad(rig *r) {
    game_load_file(r, "squad.json", "{\"keys\": {\"alert\": {\"type\": \"float\", \"default\": 0}}}");
    return game_spawn(r, (larch_unit_def){.on_demand = true});
}

START_TEST(members_share_their_own_groups_keys) {
    rig *r = game_open();
    larch_unit red = spawn_squad(r), blue = spawn_squad(r);
    game_load(r, DO("group.alert += 1; seen := group.alert"));
    game_spawn(r, (larch_unit_def){.every_frames = 1, .group = red});
    larch_unit second = game_spawn(r, (larch_unit_def){.every_frames = 1, .group = red});
    game_spawn(r, (larch_unit_def){.every_frames = 1, .group = blue});
    larch_world_step(r->world, FRAME);
    ck_assert_float_eq(float_of(r, second, "seen"), 2);
    ck_assert_float_eq(float_of(r, blue, "alert"), 1);
    larch_set_group(r->world, second, blue);
    larch_world_step(r->world, FRAME);
    ck_assert_float_eq(float_of(r, red, "alert"), 3);
    ck_assert_float_eq(float_of(r, blue, "alert"), 3);
    assert_quiet(r);
    rig_close(r);
}
END_TEST

START_TEST(a_port_reads_a_groups_key) {
    rig *r = game_open();
    larch_unit squad = spawn_squad(r);
    larch_set_float(r->world, squad, larch_key_named("alert"), 2);
    game_load(r, "<Act what='run' ticks='{=group.alert}'/>");
    game_spawn(r, (larch_unit_def){.on_demand = true, .group = squad});
    assert_tick(r, "R run:1");
    assert_tick(r, "S run:2");
    rig_close(r);
}
END_TEST

START_TEST(with_no_group_reading_is_none_and_writing_a_fault) {
    rig *r = game_open();
    larch_unit squad = spawn_squad(r);
    game_load(r, SEQUENCE(IF("group.alert == none") NOTE("alone") DO("group.alert := 1.5")));
    game_spawn(r, (larch_unit_def){.on_demand = true, .group = squad});
    assert_tick(r, "F");
    ck_assert(_i ? larch_despawn(r->world, squad) : larch_set_group(r->world, r->unit, (larch_unit){0}));
    larch_unit member = r->unit;
    spawn_squad(r); /* it may take the old one's place, but not its members */
    r->unit = member;
    ck_assert_uint_eq(larch_unit_group(r->world, member).generation, 0);
    assert_quiet(r);
    assert_tick(r, "F alone");
    assert_contains(r->messages, "no group");
    rig_close(r);
}
END_TEST

START_TEST(a_key_that_the_group_lacks_is_a_fault) {
    rig *r = game_open();
    larch_unit squad = spawn_squad(r);
    game_load(r, IF("group.alret > 1"));
    game_spawn(r, (larch_unit_def){.on_demand = true, .group = squad});
    assert_tick(r, "F");
    assert_contains(r->messages, "does not have that key");
    rig_close(r);
}
END_TEST

START_TEST(only_reading_a_group_keeps_a_program_isolated) {
    rig *r = game_open();
    ck_assert_ptr_null(larch_describe(game_load(r, IF("group.alert > 1")))->ordered_by);
    ck_assert_ptr_nonnull(larch_describe(game_load(r, DO("group.alert := 1")))->ordered_by);
    ck_assert_ptr_nonnull(larch_describe(game_load(r, IF("master != none &amp;&amp; master.hp > 1")))->ordered_by);
    rig_close(r);
}
END_TEST

enum { WIZARD = 1, PLAYER, ROCK };

static larch_unit find_wizard(void *context, larch_entity entity) {
    return entity == WIZARD ? *(larch_unit *)context : (larch_unit){0};
}

static void target_of(larch_call *call) {
    if (larch_in_entity(call, 0) != ROCK) larch_return(call, larch_entity_value(200));
}

static const struct {
    larch_entity master, target; /* 0 for none */
    bool has_function;
} masters[] = {{WIZARD, 100, true}, {PLAYER, 200, true},  {ROCK, 0, true},
               {0, 0, true},        {WIZARD, 100, false}, {PLAYER, 0, false}};

START_TEST(a_property_is_a_units_key_or_else_the_games_function) {
    rig *r = game_open();
    static const larch_port_def parameters[] = {{"of", LARCH_ENTITY}, {0}};
    larch_unit wizard;
    game_new_world(r, (larch_world_def){.find_unit = find_wizard, .context = &wizard});
    if (masters[_i].has_function)
        larch_define_function(r->library, &(larch_function_def){"target", .parameters = parameters,
                                                                .result = {.type = LARCH_ENTITY, .optional = true},
                                                                .call = target_of});
    rig_run(r, IF("target != none"));
    rig_set(r, "target", larch_entity_value(100));
    wizard = r->unit;
    rig_run(r, SEQUENCE("<ForceSuccess>" IF("master != none &amp;&amp; target != none") "</ForceSuccess>" DO(
                   "target := master.target")));
    rig_set(r, "target", larch_entity_value(5));
    if (masters[_i].master) rig_set(r, "master", larch_entity_value(masters[_i].master));
    assert_tick(r, "S");
    larch_value target = rig_get(r, "target");
    ck_assert_uint_eq(target.type == LARCH_NONE ? 0 : target.as.entity, masters[_i].target);
    assert_quiet(r);
    rig_close(r);
}
END_TEST

START_TEST(a_property_cannot_be_written) {
    rig *r = game_open();
    ck_assert_ptr_null(rig_load_nodes(r, SEQUENCE(IF("master != none") DO("master.hp := 1"))));
    assert_contains(r->messages, "tree.xml:2:");
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, members_share_their_own_groups_keys);
    tcase_add_test(tests, a_port_reads_a_groups_key);
    tcase_add_loop_test(tests, with_no_group_reading_is_none_and_writing_a_fault, 0, 2);
    tcase_add_test(tests, a_key_that_the_group_lacks_is_a_fault);
    tcase_add_test(tests, only_reading_a_group_keeps_a_program_isolated);
    tcase_add_loop_test(tests, a_property_is_a_units_key_or_else_the_games_function, 0, COUNT(masters));
    tcase_add_test(tests, a_property_cannot_be_written);
}
