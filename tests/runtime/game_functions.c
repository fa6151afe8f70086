/* A game's functions in expressions. */
#include "runtime/tables.h"

static void distance_to(larch_call *call) {
    ++*(int *)larch_context(call);
    larch_return(call, larch_float_value((float)larch_in_entity(call, 0) * larch_in_float(call, 1)));
}

/* Entity 0 has no leader. */
static void leader_of(larch_call *call) {
    if (larch_in_entity(call, 0)) larch_return(call, larch_entity_value(larch_in_entity(call, 0) - 1));
}

static void same(larch_call *call) {
    larch_return(call, larch_in(call, 0));
}

static rig *open_with_functions(int *calls) {
    static const larch_port_def who[] = {{"who", LARCH_ENTITY}, {0}};
    static const larch_port_def scaled[] = {{"who", LARCH_ENTITY}, {"scale", LARCH_FLOAT, .default_value = "2"}, {0}};
    static const larch_port_def text[] = {{"text", LARCH_STRING, .optional = true}, {0}};
    static const larch_port_def ints[] = {{"ints", LARCH_INT, .list = true}, {0}};
    const larch_function_def functions[] = {
        {"distance", LARCH_ISOLATED, NULL, scaled, {.type = LARCH_FLOAT}, distance_to, calls},
        {"leader", LARCH_ORDERED, NULL, who, {.type = LARCH_ENTITY, .optional = true}, leader_of},
        {"sure_leader", LARCH_ISOLATED, NULL, who, {.type = LARCH_ENTITY}, leader_of},
        {"same_text", LARCH_ISOLATED, NULL, text, {.type = LARCH_STRING, .optional = true}, same},
        {"same_ints", LARCH_ISOLATED, NULL, ints, {.type = LARCH_INT, .list = true}, same},
        {"planned", LARCH_ISOLATED, NULL, NULL, {.type = LARCH_BOOL}},
        {0}};
    rig *r = rig_open(NULL);
    for (const larch_function_def *def = functions; def->name; def++) ck_assert(larch_define_function(r->library, def));
    return r;
}

static const char *const truths[] = {
    "<Test if='distance(3) == 6 && distance(3, 10) == 30'/>",
    "<Test if='distance(leader(3), distance(1)) + distance(5) == 14'/>",
    "<Test if='leader(0) == none && leader(1) != none && leader(0) != leader(1)'/>",
    "<Test if='boss := leader(1); boss := leader(boss); boss == none'/>",
    "<Test if=\"same_text('a' .. 1) == 'a1' && same_text() == none && same_text(unset) == none\"/>",
    "<Test if='same_ints([4, 5])[1] == 5 && count(same_ints([])) == 0'/>",
};

START_TEST(arguments_defaults_and_answers_arrive) {
    int calls = 0;
    rig *r = open_with_functions(&calls);
    rig_run(r, truths[_i]);
    assert_tick(r, "S");
    ck_assert_str_eq(r->messages, "");
    rig_close(r);
}
END_TEST

START_TEST(a_function_behind_a_test_for_none_is_not_called) {
    int calls = 0;
    rig *r = open_with_functions(&calls);
    rig_run(r, "<Test if='target != none && distance(target) < 5'/>");
    assert_tick(r, "F");
    ck_assert_int_eq(calls, 0);
    rig_set(r, "target", larch_entity_value(2));
    assert_tick(r, "S");
    ck_assert(calls == 1 && r->faults == 0);
    ck_assert_ptr_null(larch_describe(r->program)->ordered_by);
    rig_close(r);
}
END_TEST

START_TEST(a_missing_answer_or_argument_is_a_fault) {
    int calls = 0;
    rig *r = open_with_functions(&calls);
    rig_run(r, "<Fallback><Do code='k := sure_leader(0)'/><Do code='distance(leader(0))'/></Fallback>");
    assert_tick(r, "F");
    assert_contains(r->messages, "no-value: sure_leader() gave no value");
    assert_contains(r->messages, "no-value: leader() gave no value");
    ck_assert_int_eq(calls, 0);
    ck_assert_str_eq(larch_describe(r->program)->ordered_by, "the function leader");
    rig_close(r);
}
END_TEST

static const struct {
    const char *nodes, *report;
} wrong_calls[] = {
    {"<Test if='distance() > 1'/>", "2:11: argument-count: distance() takes 1 to 2 arguments"},
    {"<Test if='distance(vec(1, 2)) > 1'/>", "2:20: type-conflict: the parameter 'who' of distance()"},
    {"<Test if='planned()'/>", "2:11: unimplemented"},
};

START_TEST(a_call_is_checked_at_load) {
    int calls = 0;
    rig *r = open_with_functions(&calls);
    ck_assert_ptr_null(rig_load_nodes(r, wrong_calls[_i].nodes));
    assert_contains(r->messages, wrong_calls[_i].report);
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    add_table_test(tests, arguments_defaults_and_answers_arrive, truths);
    tcase_add_test(tests, a_function_behind_a_test_for_none_is_not_called);
    tcase_add_test(tests, a_missing_answer_or_argument_is_a_fault);
    add_table_test(tests, a_call_is_checked_at_load, wrong_calls);
}
