/* Sleep, Delay and Timeout, on game time. */
#include "runtime/tables.h"

#define assert_tick_after(r, ms, expected) ck_assert_str_eq(rig_tick_after(r, ms), expected)

START_TEST(sleep_runs_until_its_time_has_passed_and_then_starts_afresh) {
    rig *r = rig_open(NULL);
    rig_run(r, "<Sleep msec='100'/>");
    for (int round = 0; round < 2; round++) {
        assert_tick_after(r, 500, "R");
        assert_tick_after(r, 99, "R");
        assert_tick(r, "R");
        assert_tick_after(r, 1, "S");
    }
    rig_close(r);
}
END_TEST

START_TEST(a_sleep_of_zero_succeeds_at_once) {
    rig *r = rig_open(NULL);
    rig_run(r, "<Sleep msec='0'/>");
    assert_tick(r, "S");
    rig_close(r);
}
END_TEST

START_TEST(each_round_of_a_loop_sleeps_in_full) {
    rig *r = rig_open(NULL);
    rig_run(r, "<Repeat num_cycles='2'><Sleep msec='100'/></Repeat>");
    assert_tick(r, "R");
    assert_tick_after(r, 100, "R");
    assert_tick_after(r, 99, "R");
    assert_tick_after(r, 1, "S");
    rig_close(r);
}
END_TEST

START_TEST(a_time_from_a_key_may_have_a_fraction) {
    rig *r = rig_open(NULL);
    rig_run(r, "<Sequence><Script code='pause := 1.5'/><Sleep msec='{pause}'/></Sequence>");
    assert_tick(r, "R");
    larch_world_step(r->world, 1499);
    assert_tick(r, "R");
    larch_world_step(r->world, 1);
    assert_tick(r, "S");
    rig_close(r);
}
END_TEST

START_TEST(delay_waits_once_and_then_passes_its_child_on) {
    rig *r = rig_open(NULL);
    rig_action(r, "Walk", "RF");
    rig_run(r, "<Delay delay_msec='100'><Walk/></Delay>");
    assert_tick(r, "R");
    assert_tick_after(r, 99, "R");
    assert_tick_after(r, 1, "R Walk:R");
    assert_tick(r, "F Walk:F");
    assert_tick(r, "R");
    rig_close(r);
}
END_TEST

static const char *const waits[] = {
    "<ReactiveSequence><Calm/><Sleep msec='100'/></ReactiveSequence>",
    "<ReactiveSequence><Calm/><Delay delay_msec='100'><AlwaysSuccess/></Delay></ReactiveSequence>"};

START_TEST(a_halt_cancels_a_wait) {
    rig *r = rig_open(NULL);
    rig_condition(r, "Calm", "SFSSS");
    rig_run(r, waits[_i]);
    assert_tick(r, "R Calm:S");
    assert_tick_after(r, 50, "F Calm:F");
    assert_tick_after(r, 50, "R Calm:S");
    assert_tick_after(r, 99, "R Calm:S");
    assert_tick_after(r, 1, "S Calm:S");
    rig_close(r);
}
END_TEST

START_TEST(timeout_halts_a_late_child_without_ticking_it) {
    rig *r = rig_open(NULL);
    rig_action(r, "Walk", "R");
    rig_run(r, "<Timeout msec='100'><Walk/></Timeout>");
    for (int round = 0; round < 2; round++) {
        assert_tick(r, "R Walk:R");
        assert_tick_after(r, 99, "R Walk:R");
        assert_tick_after(r, 1, "F Walk:halt");
    }
    rig_close(r);
}
END_TEST

START_TEST(timeout_passes_on_a_result_that_comes_in_time) {
    rig *r = rig_open(NULL);
    rig_action(r, "Walk", "RS");
    rig_run(r, "<Timeout msec='100'><Walk/></Timeout>");
    assert_tick(r, "R Walk:R");
    assert_tick_after(r, 99, "S Walk:S");
    assert_tick_after(r, 99, "R Walk:R");
    rig_close(r);
}
END_TEST

START_TEST(a_timeout_of_zero_is_no_limit) {
    rig *r = rig_open(NULL);
    rig_action(r, "Walk", "R");
    rig_run(r, "<Timeout msec='0'><Walk/></Timeout>");
    assert_tick(r, "R Walk:R");
    assert_tick_after(r, INT32_MAX, "R Walk:R");
    rig_close(r);
}
END_TEST

START_TEST(a_retry_gives_each_attempt_its_own_timeout) {
    rig *r = rig_open(NULL);
    rig_action(r, "Walk", "R");
    rig_run(r, "<RetryUntilSuccessful num_attempts='2'><Timeout msec='100'><Walk/></Timeout></RetryUntilSuccessful>");
    assert_tick(r, "R Walk:R");
    assert_tick_after(r, 100, "R Walk:halt Walk:R");
    assert_tick_after(r, 99, "R Walk:R");
    assert_tick_after(r, 1, "F Walk:halt");
    rig_close(r);
}
END_TEST

START_TEST(a_timer_is_a_deadline_on_the_clock) {
    rig *r = rig_open(NULL);
    rig_run(r, "<Do code='t := t == none ? after(100) : t; left := remaining(t); on := active(t); over := expired(t);"
               "clock := now()'/>");
    assert_tick_after(r, 20, "S");
    ck_assert_int_eq(rig_get(r, "t").as.timer, 120000);
    assert_tick_after(r, 70, "S");
    ck_assert_float_eq(rig_get(r, "left").as.number, 30);
    ck_assert_float_eq(rig_get(r, "clock").as.number, 90);
    ck_assert(rig_get(r, "on").as.boolean && !rig_get(r, "over").as.boolean);
    assert_tick_after(r, 30, "S");
    ck_assert_float_eq(rig_get(r, "left").as.number, 0);
    ck_assert(!rig_get(r, "on").as.boolean && rig_get(r, "over").as.boolean);
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, sleep_runs_until_its_time_has_passed_and_then_starts_afresh);
    tcase_add_test(tests, a_sleep_of_zero_succeeds_at_once);
    tcase_add_test(tests, each_round_of_a_loop_sleeps_in_full);
    tcase_add_test(tests, a_time_from_a_key_may_have_a_fraction);
    tcase_add_test(tests, delay_waits_once_and_then_passes_its_child_on);
    add_table_test(tests, a_halt_cancels_a_wait, waits);
    tcase_add_test(tests, timeout_halts_a_late_child_without_ticking_it);
    tcase_add_test(tests, timeout_passes_on_a_result_that_comes_in_time);
    tcase_add_test(tests, a_timeout_of_zero_is_no_limit);
    tcase_add_test(tests, a_retry_gives_each_attempt_its_own_timeout);
    tcase_add_test(tests, a_timer_is_a_deadline_on_the_clock);
}
