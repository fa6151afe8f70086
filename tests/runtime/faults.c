/* Mistakes that show only while a tree runs. */
#include "runtime/tables.h"

static rig *run_with_keys(const char *nodes) {
    static const larch_key_def keys[] = {{"n", LARCH_INT, .default_value = "3"},
                                         {"half", LARCH_FLOAT, .default_value = "0.5"},
                                         {"pair", LARCH_INT, .default_value = "1;2", .list = true, .capacity = 2},
                                         {0}};
    rig *r = rig_open(NULL);
    for (const larch_key_def *key = keys; key->name; key++) ck_assert(larch_define_key(r->library, key));
    rig_action(r, "Walk", "R");
    rig_condition(r, "Dither", "R");
    rig_run(r, nodes);
    return r;
}

static const struct {
    const char *nodes, *report;
} faults[] = {
    {"<Test if='helth > 0'/>", "2:11: no-value: the key 'helth' has no value"},
    {"<Test if='helth == 0'/>", "2:11: no-value"},
    {"<Test if='ready'/>", "2:11: no-value"},
    {"<Do code='n := other'/>", "2:16: no-value"},
    {"<Do code='total += 1'/>", "2:11: no-value"},
    {"<Do code='spot.x := 1'/>", "2:11: no-value"},
    {"<Sleep msec='{pause}'/>", "2:14: no-value"},
    {"<Do code='n := half'/>", "2:16: not-an-int: the int key 'n'"},
    {"<Do code='n /= 2'/>", "2:11: not-an-int"},
    {"<Do code='n += 2147483647'/>", "2:11: not-an-int"},
    {"<Do code='n *= 1e10'/>", "2:11: not-an-int"},
    {"<Do code='n := n / 0'/>", "2:16: not-an-int"},
    {"<Do code='n := half & 1'/>", "2:16: not-an-int"},
    {"<Repeat num_cycles='{half}'><Walk/></Repeat>", "2:21: not-an-int: the port 'num_cycles'"},
    {"<Do code='n := pair[2]'/>", "2:21: bad-index"},
    {"<Do code='pair[-1] := 0'/>", "2:16: bad-index"},
    {"<Do code='remove_at(pair, n)'/>", "2:27: bad-index"},
    {"<Do code='push(pair, 1)'/>", "2:16: list-full"},
    {"<Do code='pair := [1, 2, n]'/>", "2:19: list-full"},
    {"<Do code='t := after(-n)'/>", "2:22: bad-time"},
    {"<Timeout msec='{=-n}'><Walk/></Timeout>", "2:18: bad-time"},
    {"<Do code='n := random_int(n, 1)'/>", "2:16: bad-range"},
    {"<Parallel success_count='{n}'><Walk/></Parallel>", "2:26: impossible-threshold"},
    {"<ParallelAll max_failures='{n}'><Walk/></ParallelAll>", "2:28: impossible-threshold"},
    {"<IfThenElse><Walk _skipIf='true'/><Walk/></IfThenElse>", "2:1: skipped-test"},
    {"<WhileDoElse><Walk _skipIf='true'/><Walk/></WhileDoElse>", "2:1: skipped-test"},
    {"<Dither/>", "2:1: callback: Dither"},
};

START_TEST(a_fault_fails_its_node_changes_nothing_and_is_reported_once) {
    rig *r = run_with_keys(faults[_i].nodes);
    ck_assert_int_eq(*rig_tick(r), 'F');
    ck_assert_int_eq(*rig_tick(r), 'F');
    assert_contains(r->messages, faults[_i].report);
    ck_assert_int_eq(r->faults, 1);
    ck_assert_uint_eq(larch_world_fault_count(r->world), 2);
    ck_assert_int_eq(rig_get(r, "n").as.integer, 3);
    ck_assert_uint_eq(rig_get(r, "pair").as.list.count, 2);
    rig_close(r);
}
END_TEST

START_TEST(a_fault_halts_what_the_node_was_running_and_its_parent_goes_on) {
    rig *r = run_with_keys("<Fallback><Repeat num_cycles='{limit}'><Walk/></Repeat><AlwaysSuccess/></Fallback>");
    rig_set(r, "limit", larch_int_value(2));
    assert_tick(r, "R Walk:R");
    rig_set(r, "limit", larch_none_value());
    assert_tick(r, "S Walk:halt");
    rig_close(r);
}
END_TEST

START_TEST(a_fault_in_a_guard_runs_the_failure_hooks) {
    rig *r = run_with_keys("<Walk _skipIf='missing' _onFailure='n += 1' _post='n *= 2'/>");
    assert_tick(r, "F");
    ck_assert_int_eq(rig_get(r, "n").as.integer, 8);
    rig_close(r);
}
END_TEST

START_TEST(a_fault_in_a_hook_makes_the_result_failure) {
    rig *r = run_with_keys("<AlwaysSuccess _post='n := missing'/>");
    assert_tick(r, "F");
    rig_close(r);
}
END_TEST

static void note_unit(void *context, const larch_diagnostic *diagnostic) {
    *(larch_unit *)context = diagnostic->unit;
}

static const larch_path paths[] = {LARCH_PATH_SINGLE, LARCH_PATH_WIDE};

START_TEST(a_report_names_the_first_unit_that_met_the_fault) {
    enum { UNITS = 10, FIRST_UNSET = 4 };
    rig *r = run_with_keys("<Test if='hp > 0'/>");
    larch_unit units[UNITS], blamed = {0};
    larch_world *world =
        larch_world_create(&(larch_world_def){.report = note_unit, .context = &blamed, .path = paths[_i]});
    for (int i = 0; i < UNITS; i++) {
        units[i] = larch_spawn(world, &(larch_unit_def){.program = r->program, .every_frames = 1});
        if (i < FIRST_UNSET) larch_set_float(world, units[i], larch_key_named("hp"), 1);
    }
    larch_world_step(world, 0);
    ck_assert_mem_eq(&blamed, &units[FIRST_UNSET], sizeof blamed);
    ck_assert_uint_eq(larch_world_fault_count(world), UNITS - FIRST_UNSET);
    ck_assert_int_eq(r->faults, 0);
    larch_world_destroy(world);
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    add_table_test(tests, a_fault_fails_its_node_changes_nothing_and_is_reported_once, faults);
    tcase_add_test(tests, a_fault_halts_what_the_node_was_running_and_its_parent_goes_on);
    tcase_add_test(tests, a_fault_in_a_guard_runs_the_failure_hooks);
    tcase_add_test(tests, a_fault_in_a_hook_makes_the_result_failure);
    add_table_test(tests, a_report_names_the_first_unit_that_met_the_fault, paths);
}
