/* Who ticks when, and what the sense callback is handed. */
#include "support/rig.h"

enum { UNITS = 1000, PERIOD = 15 };

static rig *open_counting(void) {
    rig *r = rig_open(NULL);
    ck_assert(larch_define_key(r->library, &(larch_key_def){"ticks", LARCH_INT, .default_value = "0"}));
    ck_assert(larch_define_key(r->library, &(larch_key_def){"seen", LARCH_FLOAT, .default_value = "0"}));
    ck_assert_ptr_nonnull(rig_load_nodes(r, "<Do code='ticks += 1; copy := seen'/>"));
    return r;
}

static int ticks_of(larch_world *world, larch_unit unit) {
    return larch_get_int(world, unit, larch_key_named("ticks"));
}

static void assert_equal_shares(larch_world *world) {
    uint32_t total = 0, count = larch_world_unit_count(world);
    for (int frame = 0; frame < PERIOD; frame++) {
        uint32_t ticked = larch_world_step(world, 0);
        ck_assert(ticked == count / PERIOD || ticked == count / PERIOD + 1);
        total += ticked;
    }
    ck_assert_uint_eq(total, count);
}

START_TEST(every_frame_carries_an_equal_share_whatever_the_programs) {
    rig *r = open_counting();
    const larch_program *programs[] = {r->program, rig_load_nodes(r, "<Do code='ticks += 1'/>")};
    larch_unit units[UNITS];
    for (int i = 0; i < UNITS; i++) units[i] = larch_spawn(r->world, &(larch_unit_def){.program = programs[i % 2]});
    assert_equal_shares(r->world);
    assert_equal_shares(r->world);
    for (int i = 0; i < UNITS; i++) ck_assert_int_eq(ticks_of(r->world, units[i]), 2);
    rig_close(r);
}
END_TEST

START_TEST(new_units_fill_the_frames_that_despawns_have_emptied) {
    rig *r = open_counting();
    larch_unit units[UNITS];
    for (int i = 0; i < UNITS; i++) units[i] = larch_spawn(r->world, &(larch_unit_def){.program = r->program});
    for (int i = 0; i < UNITS; i += 5) larch_despawn(r->world, units[i]);
    larch_world_step(r->world, 0);
    for (int i = 0; i < UNITS; i += 5) larch_spawn(r->world, &(larch_unit_def){.program = r->program});
    assert_equal_shares(r->world);
    rig_close(r);
}
END_TEST

START_TEST(each_unit_keeps_its_own_interval) {
    static const uint32_t intervals[] = {1, 2, 5, 60};
    rig *r = open_counting();
    larch_unit units[4];
    for (int i = 0; i < 4; i++)
        units[i] = larch_spawn(r->world, &(larch_unit_def){.program = r->program, .every_frames = intervals[i]});
    rig_start(r);
    for (int frame = 0; frame < 120; frame++) larch_world_step(r->world, 10);
    for (int i = 0; i < 4; i++) ck_assert_int_eq(ticks_of(r->world, units[i]), 120 / intervals[i]);
    ck_assert_int_eq(ticks_of(r->world, r->unit), 0);
    ck_assert(larch_world_frame(r->world) == 120 && larch_world_time(r->world) == 1200);
    rig_close(r);
}
END_TEST

START_TEST(the_clock_neither_goes_back_nor_overflows) {
    rig *r = open_counting();
    rig_start(r);
    larch_world_step(r->world, 5);
    larch_world_step(r->world, -1);
    ck_assert(larch_world_time(r->world) == 5 && r->faults == 1);
    larch_world_step(r->world, INT64_MAX);
    ck_assert_int_eq(larch_world_time(r->world), INT64_MAX);
    rig_close(r);
}
END_TEST

static void sense_users(larch_call *units) {
    float *seen = larch_write_float_column(units, larch_key_named("seen"));
    ck_assert_ptr_null(larch_write_float_column(units, larch_key_named("absent")));
    for (larch_lanes rest = units->lanes; larch_next_unit(units, &rest);) {
        seen[units->lane] = (float)larch_user(units);
        ++*(uint32_t *)larch_context(units);
    }
}

START_TEST(sense_gets_just_the_units_that_are_about_to_tick) {
    uint32_t sensed = 0;
    rig *r = open_counting();
    larch_world *world = larch_world_create(&(larch_world_def){.sense = sense_users, .context = &sensed});
    larch_unit units[UNITS];
    for (int i = 0; i < UNITS; i++)
        units[i] =
            larch_spawn(world, &(larch_unit_def){.program = r->program, .every_frames = 4, .user = (uint64_t)i + 1});
    larch_world_step(world, 0);
    ck_assert_uint_eq(sensed, UNITS / 4);
    ck_assert_int_eq(larch_tick(world, units[UNITS - 1]), LARCH_SUCCESS);
    ck_assert_uint_eq(sensed, UNITS / 4 + 1);
    for (int i = 0; i < UNITS; i++) {
        float expected = ticks_of(world, units[i]) ? (float)i + 1 : 0;
        ck_assert_float_eq(larch_get_float(world, units[i], larch_key_named("seen")), expected);
        ck_assert_float_eq(larch_get_float(world, units[i], larch_key_named("copy")), expected);
    }
    ck_assert_uint_eq(larch_world_fault_count(world), 0);
    larch_world_destroy(world);
    rig_close(r);
}
END_TEST

START_TEST(a_tick_on_demand_is_besides_the_schedule) {
    rig *r = open_counting();
    larch_unit unit = larch_spawn(r->world, &(larch_unit_def){.program = r->program});
    larch_tick(r->world, unit);
    assert_equal_shares(r->world);
    ck_assert_int_eq(ticks_of(r->world, unit), 2);
    rig_close(r);
}
END_TEST

static void sum_seen(larch_call *units) {
    const float *seen = larch_read_float_column(units, larch_key_named("seen"));
    ck_assert_ptr_null(larch_read_bool_column(units, larch_key_named("seen")));
    for (larch_lanes rest = units->lanes; larch_next_unit(units, &rest);)
        *(float *)larch_context(units) += seen[units->lane];
}

START_TEST(each_block_reaches_every_unit_once) {
    uint32_t visited = 0;
    float sum = 0;
    rig *r = open_counting();
    for (uint32_t i = 0; i < UNITS; i++)
        larch_spawn(r->world, &(larch_unit_def){
                                  .program = r->program, .every_frames = i % 3, .on_demand = i % 7 == 0, .user = i});
    larch_each_block(r->world, sense_users, &visited);
    larch_each_block(r->world, sum_seen, &sum);
    ck_assert_uint_eq(visited, UNITS);
    ck_assert_float_eq(sum, UNITS * (UNITS - 1) / 2.0F);
    assert_contains(r->messages, "wrong-type");
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_frame_carries_an_equal_share_whatever_the_programs);
    tcase_add_test(tests, new_units_fill_the_frames_that_despawns_have_emptied);
    tcase_add_test(tests, each_unit_keeps_its_own_interval);
    tcase_add_test(tests, the_clock_neither_goes_back_nor_overflows);
    tcase_add_test(tests, sense_gets_just_the_units_that_are_about_to_tick);
    tcase_add_test(tests, a_tick_on_demand_is_besides_the_schedule);
    tcase_add_test(tests, each_block_reaches_every_unit_once);
}
