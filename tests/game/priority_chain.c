/* PriorityChain: who is halted, and when. */
#include "game/game.h"
#include "support/buffer.h"

#include <stdlib.h>

/* Each tree first ticks with `go` false, and then with it true. */
static const struct {
    const char *nodes, *before, *after;
} cases[] = {
    {CHAIN(ROW("go", ACT("flee")) ACT("walk")), "R walk:1", "R walk:halt flee:1"},
    {"<ReactiveFallback>" ROW("go", ACT("flee")) ACT("walk") "</ReactiveFallback>", "R walk:1", "R flee:1 walk:halt"},
    {CHAIN(ROW("go", "<Act what='shout' ticks='1'/>") ACT("walk")), "R walk:1", "S walk:halt shout:1"},
    {CHAIN(ROW("go", NOTE("look") ACT("flee")) ACT("walk")), "R walk:1", "R look walk:halt flee:1"},
    /* Ending in SUCCESS or RUNNING halts the lower child even with no action. */
    {CHAIN(IF("go") ACT("walk")), "R walk:1", "S walk:halt"},
    {CHAIN(ROW("go", "<Sleep msec='5'/>") ACT("walk")), "R walk:1", "R walk:halt"},
    /* What leads to FAILURE or SKIPPED with no action does not. */
    {CHAIN(ROW("go", NOTE("look") DO("seen := 1") "<AlwaysFailure/>") ACT("walk")), "R walk:1", "R look walk:2"},
    {CHAIN(ROW("go", "<Act what='cast' can='false'/>") ACT("walk")), "R walk:1", "R walk:2"},
    {CHAIN("<Act what='cast' _skipIf='go || true'/>" ACT("walk")), "R walk:1", "R walk:2"},
    {CHAIN("<Act what='cast' can='{go}'/>" ACT("walk")), "R walk:1", "R walk:halt cast:1"},
    {CHAIN(ROW("go", "<Fallback><Act what='cast' can='false'/>" ACT("hit") "</Fallback>") ACT("walk")), "R walk:1",
     "R walk:halt hit:1"},
    /* An action that started has cost the lower child its run, whatever came of it. */
    {CHAIN(ROW("go", "<Act what='try' ticks='1'/><AlwaysFailure/>") ACT("walk")), "R walk:1",
     "R walk:halt try:1 walk:1"},
    /* can_start is not asked again, and a row that stops holding halts its own action first. */
    {CHAIN("<Act what='cast' can='{=!go}'/>" ACT("walk")), "R cast:1", "R cast:2"},
    {CHAIN(ROW("!go", ACT("flee")) ACT("walk")), "R flee:1", "R flee:halt walk:1"},
    /* Nested chains, Parallels and subtrees. */
    {CHAIN(CHAIN(ROW("go", ACT("flee")) "<AlwaysFailure/>") ACT("walk")), "R walk:1", "R walk:halt flee:1"},
    {CHAIN(CHAIN(ROW("go", ACT("flee")) ACT("hide")) ACT("walk")), "R hide:1", "R hide:halt flee:1"},
    {CHAIN(ROW("go", ACT("flee")) CHAIN("<AlwaysFailure/>" ACT("walk"))), "R walk:1", "R walk:halt flee:1"},
    {CHAIN(ROW("go", ACT("flee")) "<Parallel>" ACT("a") ACT("b") "</Parallel>"), "R a:1 b:1", "R a:halt b:halt flee:1"},
    {CHAIN(ROW("go", "<Parallel>" ACT("a") ACT("b") "</Parallel>") ACT("walk")), "R walk:1", "R walk:halt a:1 b:1"},
    {CHAIN("<Parallel>" IF("go") ACT("a") "</Parallel>" ACT("walk")), "R walk:1", "R walk:halt a:1"},
    {"<Parallel>" ACT("hum") CHAIN(ROW("go", ACT("flee")) ACT("walk")) "</Parallel>", "R hum:1 walk:1",
     "R hum:2 walk:halt flee:1"},
    {CHAIN(ROW("go", "<Service msec='5'><Act what='scan' ticks='1'/>" ACT("flee") "</Service>") ACT("walk")),
     "R walk:1", "R walk:halt scan:1 flee:1"},
    {CHAIN(ROW("go", "<SubTree ID='Flee'/>") ACT("walk")) END_MAIN TREE("Flee", ACT("flee")), "R walk:1",
     "R walk:halt flee:1"},
    /* The hooks of the halted child come before the new action too. */
    {CHAIN(ROW("go", "<Act what='{said}'/>") "<Act what='walk' _onHalted=\"said := 'new'\"/>")
         END_MAIN ON("add", DO("said := 'old'")),
     "R walk:1", "R walk:halt new:1"},
};

START_TEST(calls_come_in_the_stated_order) {
    rig *r = game_open();
    rig_run(r, cases[_i].nodes);
    rig_set(r, "go", larch_bool_value(false));
    assert_tick(r, cases[_i].before);
    rig_set(r, "go", larch_bool_value(true));
    assert_tick(r, cases[_i].after);
    assert_quiet(r);
    rig_close(r);
}
END_TEST

START_TEST(an_action_that_cannot_start_fails_anywhere) {
    rig *r = game_open();
    rig_run(r, "<Act what='cast' can='false'/>");
    assert_tick(r, "F");
    rig_close(r);
}
END_TEST

/* The chain at the level `n` walks, until `go` lets the innermost one flee. */
static void run_nested_chains(rig *r, int levels, int actions) {
    buffer text = {0};
    for (int i = 0; i < levels; i++) print_to_buffer(&text, "<PriorityChain>");
    print_to_buffer(&text, "<ReactiveSequence>" IF("go") "<Sequence>");
    for (int i = 0; i < actions; i++) print_to_buffer(&text, ACT("flee"));
    print_to_buffer(&text, "</Sequence></ReactiveSequence>");
    for (int i = 0; i < levels; i++) print_to_buffer(&text, ROW("n == %d", ACT("walk")) "</PriorityChain>", i);
    rig_run(r, text.bytes);
    free(text.bytes);
}

START_TEST(a_rival_at_any_level_is_halted_first) {
    rig *r = game_open();
    run_nested_chains(r, 20, 1);
    rig_set(r, "n", larch_int_value(_i));
    rig_set(r, "go", larch_bool_value(false));
    assert_tick(r, "R walk:1");
    rig_set(r, "go", larch_bool_value(true));
    assert_tick(r, "R walk:halt flee:1");
    assert_quiet(r);
    rig_close(r);
}
END_TEST

static void count_lines(void *lines, const char *text, size_t size) {
    for (size_t i = 0; i < size; i++) *(size_t *)lines += text[i] == '\n';
}

START_TEST(the_program_does_not_grow_with_levels_times_actions) {
    size_t lines[2] = {0, 0};
    for (int deep = 0; deep < 2; deep++) {
        rig *r = game_open();
        run_nested_chains(r, deep ? 160 : 8, 2000);
        ck_assert(larch_dump_program(r->program, count_lines, &lines[deep]));
        rig_close(r);
    }
    ck_assert_uint_lt(lines[1], 2 * lines[0]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_rival_at_any_level_is_halted_first, 0, 20);
    tcase_add_test(tests, the_program_does_not_grow_with_levels_times_actions);
    tcase_add_loop_test(tests, calls_come_in_the_stated_order, 0, COUNT(cases));
    tcase_add_test(tests, an_action_that_cannot_start_fails_anywhere);
}
