/* A game's own composites and decorators. */
#include "support/rig.h"

#include <stdio.h>

typedef struct place {
    int32_t child;
} place;

static larch_move backwards(larch_call *call, int child, larch_status result) {
    place *current = larch_state(call);
    if (larch_is_starting(call)) current->child = larch_child_count(call) - 1;
    if (child >= 0 && (result != LARCH_SUCCESS || --current->child < 0)) return larch_give(result);
    return larch_tick_child(current->child);
}

/* Ticks every child, and ends with the first that does. */
static larch_move race(larch_call *call, int child, larch_status result) {
    if (child >= 0 && result != LARCH_RUNNING) return larch_give(result);
    return child + 1 < larch_child_count(call) ? larch_tick_child(child + 1) : larch_give(LARCH_RUNNING);
}

static larch_move gate(larch_call *call, int child, larch_status result) {
    if (child >= 0) return larch_give(result);
    return larch_in_bool(call, 0) ? larch_tick_child(0) : larch_halt_child(0);
}

static larch_move overreach(larch_call *call, int child, larch_status result) {
    (void)result;
    return larch_tick_child(child < 0 ? 0 : larch_child_count(call));
}

static larch_move spin(larch_call *call, int child, larch_status result) {
    (void)call;
    (void)child;
    (void)result;
    return larch_halt_child(0);
}

static void note_halt(larch_call *call) {
    char *calls = ((rig *)larch_context(call))->calls;
    size_t used = strlen(calls);
    (void)snprintf(calls + used, RIG_TEXT - used, " Own:halt");
}

static rig *open_with_control(larch_move (*steer)(larch_call *, int, larch_status), uint32_t budget) {
    static const larch_port_def ports[] = {{"open", LARCH_BOOL, .default_value = "true"}, {0}};
    static const larch_state_def fields[] = {LARCH_STATE(place, child, LARCH_INT), {0}};
    rig *r = rig_open(&(larch_limits){.loop_steps = budget});
    ck_assert(
        larch_define_control(r->library, &(larch_node_def){.name = "Own",
                                                           .kind = steer == gate ? LARCH_DECORATOR : LARCH_COMPOSITE,
                                                           .ports = ports,
                                                           .steer = steer,
                                                           .halt = note_halt,
                                                           .state = fields,
                                                           .state_size = sizeof(place),
                                                           .context = r}));
    rig_action(r, "Walk", "R");
    rig_action(r, "Aim", "RS");
    rig_action(r, "Hit", "S");
    return r;
}

START_TEST(a_composite_steers_and_keeps_its_state) {
    rig *r = open_with_control(backwards, 0);
    rig_run(r, "<Own><AlwaysFailure/><Aim/><Hit/></Own>");
    for (int round = 0; round < 2; round++) {
        assert_tick(r, "R Hit:S Aim:R");
        assert_tick(r, "F Aim:S");
    }
    rig_close(r);
}
END_TEST

START_TEST(children_still_running_at_its_finish_are_halted) {
    rig *r = open_with_control(race, 0);
    rig_run(r, "<Own><Walk/><Aim/><Walk/></Own>");
    assert_tick(r, "R Walk:R Aim:R Walk:R");
    assert_tick(r, "S Walk:R Aim:S Walk:halt Walk:halt");
    rig_close(r);
}
END_TEST

START_TEST(a_halt_reaches_the_children_and_then_the_node) {
    rig *r = open_with_control(race, 0);
    rig_run(r, "<Timeout msec='1'><Own><Walk/><Aim/></Own></Timeout>");
    assert_tick(r, "R Walk:R Aim:R");
    ck_assert_str_eq(rig_tick_after(r, 1), "F Walk:halt Aim:halt Own:halt");
    rig_close(r);
}
END_TEST

START_TEST(a_decorator_reads_its_ports_and_can_halt_its_child) {
    rig *r = open_with_control(gate, 0);
    rig_run(r, "<Own open='{go}'><Walk/></Own>");
    rig_set(r, "go", larch_bool_value(true));
    assert_tick(r, "R Walk:R");
    rig_set(r, "go", larch_bool_value(false));
    assert_tick(r, "K Walk:halt");
    assert_tick(r, "K");
    ck_assert_ptr_null(rig_load_nodes(r, "<Own><Walk/><Walk/></Own>"));
    rig_close(r);
}
END_TEST

START_TEST(naming_a_child_that_it_lacks_is_a_fault_that_halts_it) {
    rig *r = open_with_control(overreach, 0);
    rig_run(r, "<Own><Walk/></Own>");
    assert_tick(r, "F Walk:R Own:halt Walk:halt");
    assert_contains(r->messages, "tree.xml:2:1: callback");
    rig_close(r);
}
END_TEST

START_TEST(steering_for_ever_is_suspended) {
    rig *r = open_with_control(spin, 0);
    rig_run(r, "<Own><Walk/></Own>");
    assert_tick(r, "R");
    assert_contains(r->messages, "tree.xml:2:1: step-budget");
    rig_close(r);
}
END_TEST

START_TEST(a_suspended_composite_has_heard_every_result) {
    rig *r = open_with_control(backwards, 1);
    rig_run(r, "<Own><Hit/><Hit/><Hit/></Own>");
    assert_tick(r, "R Hit:S Hit:S");
    assert_tick(r, "S Hit:S");
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_composite_steers_and_keeps_its_state);
    tcase_add_test(tests, children_still_running_at_its_finish_are_halted);
    tcase_add_test(tests, a_halt_reaches_the_children_and_then_the_node);
    tcase_add_test(tests, a_decorator_reads_its_ports_and_can_halt_its_child);
    tcase_add_test(tests, naming_a_child_that_it_lacks_is_a_fault_that_halts_it);
    tcase_add_test(tests, steering_for_ever_is_suspended);
    tcase_add_test(tests, a_suspended_composite_has_heard_every_result);
}
