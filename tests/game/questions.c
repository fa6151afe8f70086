/* larch_ask. */
#include "game/game.h"

#define ANSWER(tree, ports, nodes) TREE(tree, "<Answer question='bid' " ports ">" nodes "</Answer>")
#define TRADER                                                                                       \
    ACT("walk")                                                                                      \
    END_MAIN ANSWER("Sword", "topic='sword'",                                                        \
                    SEQUENCE(DO("remark := 'sharp'") IF("price &lt; 50") DO("amount := price + 1"))) \
        ANSWER("Any", "topic=''", SEQUENCE(IF("price &lt; 100") DO("amount := topic == 'pie' ? 2 : 0")))

static larch_setting answers[2];

static void declare_bid(rig *r) {
    static const larch_field_def fields[] = {
        {"price", LARCH_INT}, {"amount", LARCH_INT, LARCH_OUT}, {"remark", LARCH_STRING, LARCH_OUT}, {0}};
    ck_assert(larch_define_question(r->library, &(larch_question_def){"bid", fields}));
}

static larch_answerer bid(larch_world *world, larch_unit unit, const char *topic, int price) {
    larch_setting given = setting("price", larch_int_value(price));
    answers[0].key = larch_key_named("amount");
    answers[1].key = larch_key_named("remark");
    return larch_ask(world, unit, &(larch_question){"bid", topic, &given, 1, answers, 2});
}

START_TEST(the_topic_answers_and_else_the_default) {
    rig *r = game_open();
    declare_bid(r);
    rig_run(r, TRADER);
    ck_assert_int_eq(bid(r->world, r->unit, "sword", 30), LARCH_TOPIC_TREE);
    ck_assert_int_eq(answers[0].value.as.integer, 31);
    ck_assert_str_eq(answers[1].value.as.string, "sharp");
    ck_assert_int_eq(bid(r->world, r->unit, "pie", 30), LARCH_DEFAULT_TREE);
    ck_assert_int_eq(answers[0].value.as.integer, 2);
    ck_assert_int_eq(bid(r->world, r->unit, NULL, 30), LARCH_DEFAULT_TREE);
    ck_assert_int_eq(answers[0].value.as.integer, 0);
    assert_quiet(r);
    rig_close(r);
}
END_TEST

START_TEST(a_row_that_fails_leaves_nothing_in_the_answer) {
    rig *r = game_open();
    declare_bid(r);
    rig_run(r, TRADER);
    ck_assert_int_eq(bid(r->world, r->unit, "sword", 60), LARCH_DEFAULT_TREE);
    ck_assert_int_eq(answers[1].value.type, LARCH_NONE);
    ck_assert_int_eq(bid(r->world, r->unit, "sword", 100), LARCH_NOBODY);
    ck_assert_int_eq(answers[0].value.type, LARCH_NONE);
    assert_quiet(r);
    rig_close(r);
}
END_TEST

START_TEST(asking_leaves_the_main_tree_alone_and_works_while_disabled) {
    rig *r = game_open();
    declare_bid(r);
    rig_run(r, TRADER);
    assert_tick(r, "R walk:1");
    ck_assert_int_eq(bid(r->world, r->unit, "sword", 1), LARCH_TOPIC_TREE);
    assert_tick(r, "R walk:2");
    larch_set_enabled(r->world, r->unit, false);
    ck_assert_int_eq(bid(r->world, r->unit, "sword", 1), LARCH_TOPIC_TREE);
    rig_close(r);
}
END_TEST

START_TEST(a_question_may_go_unanswered_but_not_be_unknown) {
    rig *r = game_open();
    declare_bid(r);
    rig_run(r, ACT("walk"));
    ck_assert_int_eq(bid(r->world, r->unit, "sword", 1), LARCH_NOBODY);
    assert_quiet(r);
    ck_assert_int_eq(larch_ask(r->world, r->unit, &(larch_question){"bdi"}), LARCH_NOBODY);
    assert_contains(r->messages, "unknown-message");
    assert_contains(r->messages, "event or question: bdi");
    rig_close(r);
}
END_TEST

START_TEST(a_field_in_the_wrong_direction_is_a_fault) {
    rig *r = game_open();
    declare_bid(r);
    rig_run(r, TRADER);
    larch_setting price = setting("price", larch_int_value(1)), amount = setting("amount", larch_int_value(1)),
                  wanted = price;
    ck_assert_int_eq(larch_ask(r->world, r->unit, &(larch_question){"bid", NULL, &amount, 1}), LARCH_NOBODY);
    ck_assert_int_eq(larch_ask(r->world, r->unit, &(larch_question){"bid", NULL, &price, 1, &wanted, 1}), LARCH_NOBODY);
    ck_assert_uint_eq(larch_world_fault_count(r->world), 2);
    rig_close(r);
}
END_TEST

START_TEST(running_in_an_answer_is_a_fault) {
    rig *r = game_open();
    declare_bid(r);
    rig_run(r, ACT("walk") END_MAIN ANSWER("Slow", "", ACT("think")));
    ck_assert_int_eq(bid(r->world, r->unit, NULL, 1), LARCH_NOBODY);
    assert_calls(r, "think:1 think:halt");
    assert_contains(r->messages, "still-running");
    rig_close(r);
}
END_TEST

static void ask_self(larch_call *call) {
    game_note(larch_context(call), bid(call->world, larch_self(call), NULL, 1) ? "yes" : "no");
}

START_TEST(only_an_ordered_leaf_may_ask) {
    rig *r = game_open();
    declare_bid(r);
    game_hook = ask_self;
    game_load(r, _i ? "<IsolatedHook/>" END_MAIN ANSWER("Any", "", DO("amount := 1"))
                    : "<Hook/>" END_MAIN ANSWER("Any", "", DO("amount := 1")));
    game_spawn(r, (larch_unit_def){.every_frames = 1});
    assert_step(r, 1, _i ? "no" : "yes");
    ck_assert_int_eq(r->faults, _i);
    rig_close(r);
}
END_TEST

START_TEST(questions_that_nest_for_ever_meet_the_limit) {
    rig *r = game_open();
    declare_bid(r);
    game_hook = ask_self;
    rig_run(r, ACT("walk") END_MAIN ANSWER("Any", "", "<Hook/>"));
    ck_assert_int_eq(bid(r->world, r->unit, NULL, 1), LARCH_DEFAULT_TREE);
    assert_contains(r->messages, "limit of 32");
    int depth = 0;
    for (const char *at = r->calls; (at = strstr(at, "yes")); at++) depth++;
    ck_assert_int_eq(depth + 1, 32);
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_topic_answers_and_else_the_default);
    tcase_add_test(tests, a_row_that_fails_leaves_nothing_in_the_answer);
    tcase_add_test(tests, asking_leaves_the_main_tree_alone_and_works_while_disabled);
    tcase_add_test(tests, a_question_may_go_unanswered_but_not_be_unknown);
    tcase_add_test(tests, a_field_in_the_wrong_direction_is_a_fault);
    tcase_add_test(tests, running_in_an_answer_is_a_fault);
    tcase_add_loop_test(tests, only_an_ordered_leaf_may_ask, 0, 2);
    tcase_add_test(tests, questions_that_nest_for_ever_meet_the_limit);
}
