/* Snapshots that earlier versions wrote must go on loading. */
#include "game/veterans.h"

static void assert_keys(rig *r, larch_time fuse) {
    ck_assert(rig_get(r, "brave").as.boolean);
    ck_assert_int_eq(rig_get(r, "kills").as.integer, -7);
    ck_assert_float_eq(rig_get(r, "hp").as.number, 95.5F);
    ck_assert_str_eq(rig_get(r, "task").as.string, "march");
    ck_assert_int_eq(rig_get(r, "mood").as.integer, ANGRY);
    ck_assert_uint_eq(rig_get(r, "foe").as.entity, 0x100000002);
    ck_assert_float_eq(rig_get(r, "home").as.vector.z, -3.25F);
    ck_assert_int_eq(rig_get(r, "fuse").as.timer, fuse);
    ck_assert_uint_eq(rig_get(r, "path").as.opaque, 0xFEEDFACE12345678);
    ck_assert_mem_eq(rig_get(r, "ace").as.record.fields, &game_deck[4], sizeof(card));
    ck_assert_uint_eq(rig_get(r, "hand").as.list.count, DECK_SIZE);
    ck_assert_mem_eq(rig_get(r, "hand").as.list.items, game_deck, sizeof game_deck);
    ck_assert_str_eq(larch_text(r->world, *(const larch_string *)rig_get(r, "names").as.list.items), "Åsa");
    ck_assert_int_eq(rig_get(r, "unset").type, LARCH_NONE);
}

START_TEST(a_world_of_version_1_loads_and_carries_on) {
    rig *r = game_open();
    load_veteran(r);
    larch_bytes saved = read_fixture("world-1.snapshot"), own;
    ck_assert_msg(larch_restore_world(r->world, &(larch_restore_def){saved, &r->program, 1}), "%s", r->messages);
    ck_assert(larch_find_section(saved, "game.map", &own));
    ck_assert_mem_eq(own.data, "moor", 4);
    ck_assert_uint_eq(larch_world_unit_count(r->world), 3);
    ck_assert_int_eq(larch_world_time(r->world), 300000);
    ck_assert_uint_eq(larch_world_frame(r->world), 3);

    larch_unit captain = {0, 1}, recruit = {2, 1};
    r->unit = (larch_unit){1, 3};
    assert_keys(r, 5000000);
    ck_assert_uint_eq(larch_unit_user(r->world, r->unit), 42);
    ck_assert(same_unit(larch_unit_group(r->world, r->unit), captain));
    ck_assert(!larch_is_enabled(r->world, captain) && larch_is_enabled(r->world, recruit));
    ck_assert_float_eq(float_of(r, captain, "morale"), 91);

    assert_step(r, 100, "march:3 watch:4");
    ck_assert_float_eq(float_of(r, r->unit, "hp"), 95); /* the event that was waiting */
    assert_step(r, 100, "march:4 watch:5 shout watch:1");
    for (int i = 0; i < 30; i++) game_step(r, 100);
    assert_quiet(r);
    /* This also depends on the columns that the compiler gives the brain. Only a change to those may change it. */
    ck_assert_uint_eq(larch_world_hash(r->world), 0x9B6BCC2320F56FB9);
    rig_close(r);
}
END_TEST

START_TEST(a_unit_of_version_1_loads_and_carries_on) {
    rig *r = game_open();
    load_veteran(r);
    larch_unit captain = game_spawn(r, (larch_unit_def){.disabled = true});
    rig_set(r, "morale", larch_float_value(1));
    r->unit = larch_restore_unit(r->world, &(larch_restore_def){read_fixture("unit-1.snapshot"), &r->program, 1});
    assert_keys(r, 4700000);
    ck_assert_uint_eq(larch_unit_user(r->world, r->unit), 42);
    ck_assert_uint_eq(larch_unit_group(r->world, r->unit).generation, 0);
    larch_set_group(r->world, r->unit, captain);
    assert_step(r, 799, "march:3 watch:4");
    ck_assert_float_eq(float_of(r, r->unit, "hp"), 95);
    assert_step(r, 1, "shout@42 march:halt watch:5");
    assert_quiet(r);
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_world_of_version_1_loads_and_carries_on);
    tcase_add_test(tests, a_unit_of_version_1_loads_and_carries_on);
}
