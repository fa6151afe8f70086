/* Where BehaviorTree.CPP departs from its own rules, Larch keeps to the rules. */
#include "runtime/tables.h"

START_TEST(a_halted_precondition_tests_again) {
    rig *r = rig_open(NULL);
    rig_condition(r, "Calm", "SFS");
    rig_action(r, "Walk", "R");
    rig_run(r, "<ReactiveSequence><Calm/><Precondition if='go'><Walk/></Precondition></ReactiveSequence>");
    rig_set(r, "go", larch_bool_value(true));
    assert_tick(r, "R Calm:S Walk:R");
    assert_tick(r, "F Calm:F Walk:halt");
    rig_set(r, "go", larch_bool_value(false));
    assert_tick(r, "F Calm:S");
    rig_close(r);
}
END_TEST

START_TEST(a_precondition_whose_child_was_skipped_tests_again) {
    rig *r = rig_open(NULL);
    rig_run(r, "<Precondition if='go'><AlwaysSuccess _skipIf='true'/></Precondition>");
    rig_set(r, "go", larch_bool_value(true));
    assert_tick(r, "K");
    rig_set(r, "go", larch_bool_value(false));
    assert_tick(r, "F");
    rig_close(r);
}
END_TEST

START_TEST(a_skipped_parent_is_not_running) {
    rig *r = rig_open(NULL);
    rig_action(r, "Walk", "R");
    rig_action(r, "Catch", "S");
    rig_run(r, "<ReactiveSequence><TryCatch catch_on_halt='true' _onHalted='halted := true' _failureIf='stop'>"
               "<Walk _skipIf='true'/><Catch/></TryCatch><Walk/></ReactiveSequence>");
    rig_set(r, "stop", larch_bool_value(false));
    assert_tick(r, "R Walk:R");
    rig_set(r, "stop", larch_bool_value(true));
    assert_tick(r, "F Walk:halt");
    ck_assert_int_eq(rig_get(r, "halted").type, LARCH_NONE);
    rig_close(r);
}
END_TEST

START_TEST(a_skipped_repeat_forgets_its_count) {
    rig *r = rig_open(NULL);
    rig_action(r, "Hit", "S");
    rig_run(r, "<Repeat num_cycles='2'><Hit _skipIf='skip'/></Repeat>");
    rig_set(r, "skip", larch_bool_value(false));
    assert_tick(r, "R Hit:S");
    rig_set(r, "skip", larch_bool_value(true));
    assert_tick(r, "K");
    rig_set(r, "skip", larch_bool_value(false));
    assert_tick(r, "R Hit:S");
    assert_tick(r, "S Hit:S");
    rig_close(r);
}
END_TEST

START_TEST(the_test_of_while_do_else_starts_afresh_on_every_tick) {
    rig *r = rig_open(NULL);
    rig_action(r, "Look", "S");
    rig_action(r, "Walk", "R");
    rig_run(r, "<WhileDoElse><Look _failureIf='blind'/><Walk/></WhileDoElse>");
    rig_set(r, "blind", larch_bool_value(false));
    assert_tick(r, "R Look:S Walk:R");
    assert_tick(r, "R Look:S Walk:R");
    rig_set(r, "blind", larch_bool_value(true));
    assert_tick(r, "F Walk:halt");
    rig_close(r);
}
END_TEST

START_TEST(the_test_of_if_then_else_starts_afresh_after_failing) {
    rig *r = rig_open(NULL);
    rig_action(r, "Look", "F");
    rig_run(r, "<IfThenElse><Look _successIf='known'/><AlwaysSuccess/></IfThenElse>");
    rig_set(r, "known", larch_bool_value(false));
    assert_tick(r, "F Look:F");
    assert_tick(r, "F Look:F");
    rig_set(r, "known", larch_bool_value(true));
    assert_tick(r, "S");
    rig_close(r);
}
END_TEST

static const struct {
    const char *nodes, *ending;
} loops[] = {{"<Repeat num_cycles='{limit}'><Walk/></Repeat>", "S Walk:halt"},
             {"<RetryUntilSuccessful num_attempts='{limit}'><Walk/></RetryUntilSuccessful>", "F Walk:halt"}};

START_TEST(a_loop_whose_limit_drops_halts_its_child) {
    rig *r = rig_open(NULL);
    rig_action(r, "Walk", "R");
    rig_run(r, loops[_i].nodes);
    rig_set(r, "limit", larch_int_value(3));
    assert_tick(r, "R Walk:R");
    rig_set(r, "limit", larch_int_value(0));
    assert_tick(r, loops[_i].ending);
    rig_close(r);
}
END_TEST

static const char *const succeeding[] = {
    "<Sequence><Script code='k := 1'/><SetBlackboard output_key='k' value='2'/><Test if='k == 2'/></Sequence>",
    "<Sequence><SetBlackboard output_key='k' value='a'/><SetBlackboard output_key='k' value='b'/>"
    "<Test if=\"k == 'b'\"/></Sequence>",
    "<Sequence><SubTree ID='Inner' out='{@k}'/><Test if='k == 2'/></Sequence></BehaviorTree>"
    "<BehaviorTree ID='Inner'><SetBlackboard output_key='out' value='2'/></BehaviorTree>",
    "<ReactiveSequence><Action ID='AlwaysSuccess'/></ReactiveSequence>",
    "<Switch2 variable='{level}' case_1='1' case_2='2'><AlwaysFailure/><AlwaysSuccess/><AlwaysFailure/></Switch2>",
};

START_TEST(what_it_wrongly_refuses_or_loses_works) {
    rig *r = rig_open(NULL);
    ck_assert(larch_define_key(r->library, &(larch_key_def){"level", LARCH_INT, .default_value = "2"}));
    rig_run(r, succeeding[_i]);
    assert_tick(r, "S");
    rig_close(r);
}
END_TEST

static void count_call(larch_call *call) {
    ++*(int *)larch_context(call);
    larch_return(call, larch_bool_value(true));
}

START_TEST(despawning_runs_the_halt_hooks_of_running_nodes_only) {
    int hooks = 0;
    rig *r = rig_open(NULL);
    rig_action(r, "Walk", "SR");
    ck_assert(larch_define_function(
        r->library,
        &(larch_function_def){.name = "note", .result = {.type = LARCH_BOOL}, .call = count_call, .context = &hooks}));
    rig_run(r, "<Sequence><Walk _onHalted='note()'/><Walk _onHalted='note()'/><Walk _onHalted='note()'/></Sequence>");
    assert_tick(r, "R Walk:S Walk:R");
    ck_assert(larch_despawn(r->world, r->unit));
    ck_assert_int_eq(hooks, 1);
    rig_close(r);
}
END_TEST

START_TEST(a_file_that_includes_itself_is_an_error) {
    rig *r = rig_open(NULL);
    rig_file(r, "self.xml",
             "<root BTCPP_format='4'>\n<include path='self.xml'/><BehaviorTree ID='Main'><AlwaysSuccess/>"
             "</BehaviorTree></root>");
    ck_assert_ptr_null(rig_load(r, "self.xml"));
    assert_contains(r->messages, "self.xml:2:");
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_halted_precondition_tests_again);
    tcase_add_test(tests, a_precondition_whose_child_was_skipped_tests_again);
    tcase_add_test(tests, a_skipped_parent_is_not_running);
    tcase_add_test(tests, a_skipped_repeat_forgets_its_count);
    tcase_add_test(tests, the_test_of_while_do_else_starts_afresh_on_every_tick);
    tcase_add_test(tests, the_test_of_if_then_else_starts_afresh_after_failing);
    add_table_test(tests, a_loop_whose_limit_drops_halts_its_child, loops);
    add_table_test(tests, what_it_wrongly_refuses_or_loses_works, succeeding);
    tcase_add_test(tests, despawning_runs_the_halt_hooks_of_running_nodes_only);
    tcase_add_test(tests, a_file_that_includes_itself_is_an_error);
}
