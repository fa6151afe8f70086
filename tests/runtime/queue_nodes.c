/* LoopInt and its kin. */
#include "runtime/tables.h"

START_TEST(a_literal_queue_gives_one_item_a_tick_and_is_refilled) {
    rig *r = rig_open(NULL);
    rig_action(r, "Use", "S");
    rig_run(r, "<LoopInt queue='4;5;6' value='{item}'><Use/></LoopInt>");
    for (int round = 0; round < 2; round++) {
        for (int item = 4; item <= 6; item++) {
            assert_tick(r, "R Use:S");
            ck_assert_int_eq(rig_get(r, "item").as.integer, item);
        }
        assert_tick(r, "S");
    }
    rig_close(r);
}
END_TEST

START_TEST(a_running_child_keeps_its_item_and_a_failure_ends_the_loop) {
    rig *r = rig_open(NULL);
    rig_action(r, "Use", "RSF");
    rig_run(r, "<LoopInt queue='4;5;6' value='{item}'><Use/></LoopInt>");
    assert_tick(r, "R Use:R");
    assert_tick(r, "R Use:S");
    ck_assert_int_eq(rig_get(r, "item").as.integer, 4);
    assert_tick(r, "F Use:F");
    assert_tick(r, "R Use:R");
    ck_assert_int_eq(rig_get(r, "item").as.integer, 4);
    rig_close(r);
}
END_TEST

START_TEST(a_halt_rewinds_a_literal_queue) {
    rig *r = rig_open(NULL);
    rig_condition(r, "Calm", "SFS");
    rig_run(r, "<ReactiveSequence><Calm/><LoopInt queue='4;5' value='{item}'><AlwaysSuccess/></LoopInt>"
               "</ReactiveSequence>");
    assert_tick(r, "R Calm:S");
    assert_tick(r, "F Calm:F");
    assert_tick(r, "R Calm:S");
    ck_assert_int_eq(rig_get(r, "item").as.integer, 4);
    rig_close(r);
}
END_TEST

START_TEST(a_queue_in_a_key_is_used_up) {
    static const float items[] = {1.5F, 2.5F};
    rig *r = rig_open(NULL);
    rig_run(r, "<LoopDouble queue='{jobs}' value='{item}' if_empty='FAILURE'><AlwaysSuccess/></LoopDouble>");
    assert_tick(r, "F");
    rig_set(r, "jobs", larch_list_value(items, 2, sizeof *items));
    for (uint32_t i = 0; i < 2; i++) {
        assert_tick(r, "R");
        ck_assert_float_eq(rig_get(r, "item").as.number, items[i]);
        ck_assert_uint_eq(rig_get(r, "jobs").as.list.count, 1 - i);
    }
    assert_tick(r, "F");
    assert_tick(r, "F");
    rig_close(r);
}
END_TEST

START_TEST(queues_hold_bools_and_strings) {
    rig *r = rig_open(NULL);
    rig_run(r, "<Parallel><LoopBool queue='true;false' value='{flag}'><AlwaysSuccess/></LoopBool>"
               "<LoopString queue='a\\;b;c' value='{word}'><AlwaysSuccess/></LoopString></Parallel>");
    assert_tick(r, "R");
    ck_assert(rig_get(r, "flag").as.boolean);
    ck_assert_str_eq(rig_get(r, "word").as.string, "a;b");
    assert_tick(r, "R");
    ck_assert(!rig_get(r, "flag").as.boolean);
    ck_assert_str_eq(rig_get(r, "word").as.string, "c");
    assert_tick(r, "S");
    rig_close(r);
}
END_TEST

static const struct {
    const char *nodes, *result;
} empty_queues[] = {
    {"<LoopInt queue=''><AlwaysFailure/></LoopInt>", "S"},
    {"<LoopInt queue='{q}' if_empty='SKIPPED'><AlwaysFailure/></LoopInt>", "K"},
    {"<LoopInt queue='{q}' if_empty='RUNNING'><AlwaysFailure/></LoopInt>", "R"},
};

START_TEST(an_empty_queue_gives_if_empty) {
    rig *r = rig_open(NULL);
    rig_run(r, empty_queues[_i].nodes);
    assert_tick(r, empty_queues[_i].result);
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_literal_queue_gives_one_item_a_tick_and_is_refilled);
    tcase_add_test(tests, a_running_child_keeps_its_item_and_a_failure_ends_the_loop);
    tcase_add_test(tests, a_halt_rewinds_a_literal_queue);
    tcase_add_test(tests, a_queue_in_a_key_is_used_up);
    tcase_add_test(tests, queues_hold_bools_and_strings);
    add_table_test(tests, an_empty_queue_gives_if_empty, empty_queues);
}
