/* A loop that never yields cannot hang a frame. */
#include "runtime/tables.h"

static rig *run_counting(uint32_t budget, const char *nodes) {
    rig *r = rig_open(&(larch_limits){.loop_steps = budget});
    ck_assert(larch_define_key(r->library, &(larch_key_def){"rounds", LARCH_INT, .default_value = "0"}));
    rig_run(r, nodes);
    return r;
}

static const char *const endless[] = {
    "<RepeatWithinTick num_cycles='-1'><Do code='rounds += 1'/></RepeatWithinTick>",
    "<RetryWithinTick num_attempts='-1'><AlwaysFailure _post='rounds += 1'/></RetryWithinTick>",
    ("<RepeatWithinTick num_cycles='-1'><RepeatWithinTick num_cycles='1'><Do code='rounds += 1'/></RepeatWithinTick>"
     "</RepeatWithinTick>"),
};

START_TEST(an_endless_loop_is_suspended_reported_once_and_counted) {
    rig *r = run_counting(0, endless[_i]);
    assert_tick(r, "R");
    ck_assert_int_eq(rig_get(r, "rounds").as.integer, 1 + 10000);
    assert_tick(r, "R");
    assert_contains(r->messages, "tree.xml:2:1: step-budget");
    ck_assert_int_eq(r->faults, 1);
    ck_assert_uint_eq(larch_world_fault_count(r->world), 2);
    rig_close(r);
}
END_TEST

START_TEST(a_suspended_loop_carries_on_where_it_stopped) {
    rig *r = run_counting(10, "<RepeatWithinTick num_cycles='25'><Do code='rounds += 1'/></RepeatWithinTick>");
    assert_tick(r, "R");
    assert_tick(r, "R");
    assert_tick(r, "S");
    ck_assert_int_eq(rig_get(r, "rounds").as.integer, 25);
    rig_close(r);
}
END_TEST

START_TEST(each_tick_has_a_new_budget) {
    rig *r = run_counting(10, "<RepeatWithinTick num_cycles='10'><Do code='rounds += 1'/></RepeatWithinTick>");
    for (int tick = 0; tick < 3; tick++) assert_tick(r, "S");
    ck_assert_int_eq(r->faults, 0);
    rig_close(r);
}
END_TEST

START_TEST(nested_loops_share_the_budget) {
    rig *r = run_counting(10, "<RepeatWithinTick num_cycles='8'><RepeatWithinTick num_cycles='8'>"
                              "<Do code='rounds += 1'/></RepeatWithinTick></RepeatWithinTick>");
    assert_tick(r, "R");
    ck_assert_int_eq(rig_get(r, "rounds").as.integer, 1 + 10);
    rig_close(r);
}
END_TEST

START_TEST(a_loop_that_yields_needs_no_budget) {
    rig *r = run_counting(1, "<Repeat num_cycles='-1'><Do code='rounds += 1'/></Repeat>");
    for (int tick = 0; tick < 5; tick++) assert_tick(r, "R");
    ck_assert_int_eq(rig_get(r, "rounds").as.integer, 5);
    ck_assert_int_eq(r->faults, 0);
    rig_close(r);
}
END_TEST

START_TEST(each_unit_of_a_block_has_its_own_budget) {
    enum { UNITS = 20 };
    rig *r = run_counting(10, endless[0]);
    larch_unit units[UNITS];
    for (int i = 0; i < UNITS; i++)
        units[i] = larch_spawn(r->world, &(larch_unit_def){.program = r->program, .every_frames = 1});
    larch_world_step(r->world, 0);
    for (int i = 0; i < UNITS; i++)
        ck_assert_int_eq(larch_get_int(r->world, units[i], larch_key_named("rounds")), 1 + 10);
    ck_assert_uint_eq(larch_world_fault_count(r->world), UNITS);
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    add_table_test(tests, an_endless_loop_is_suspended_reported_once_and_counted, endless);
    tcase_add_test(tests, a_suspended_loop_carries_on_where_it_stopped);
    tcase_add_test(tests, each_tick_has_a_new_budget);
    tcase_add_test(tests, nested_loops_share_the_budget);
    tcase_add_test(tests, a_loop_that_yields_needs_no_budget);
    tcase_add_test(tests, each_unit_of_a_block_has_its_own_budget);
}
