/* The nodes that ask whether a key was written. */
#include "runtime/tables.h"

static rig *open_with_news(void) {
    rig *r = rig_open(NULL);
    ck_assert(larch_define_key(r->library, &(larch_key_def){"news", LARCH_INT}));
    return r;
}

static const char *const spellings[] = {"<WasEntryUpdated entry='news'/>", "<WasEntryUpdated entry='{news}'/>"};

START_TEST(each_write_is_seen_once_even_with_the_same_value) {
    rig *r = open_with_news();
    rig_run(r, spellings[_i]);
    assert_tick(r, "F");
    rig_set(r, "news", larch_int_value(1));
    assert_tick(r, "S");
    assert_tick(r, "F");
    ck_assert(larch_set_int(r->world, r->unit, larch_key_named("news"), 1));
    assert_tick(r, "S");
    assert_tick(r, "F");
    rig_close(r);
}
END_TEST

START_TEST(each_watcher_sees_a_write_for_itself) {
    rig *r = open_with_news();
    rig_action(r, "A", "S");
    rig_action(r, "B", "S");
    rig_run(r, "<AsyncSequence><AlwaysSuccess/><SkipUnlessUpdated entry='news'><A/></SkipUnlessUpdated>"
               "<SkipUnlessUpdated entry='news'><B/></SkipUnlessUpdated></AsyncSequence>");
    rig_set(r, "news", larch_int_value(1));
    assert_tick(r, "R");
    assert_tick(r, "R A:S");
    rig_set(r, "news", larch_int_value(2));
    assert_tick(r, "S B:S");
    assert_tick(r, "R");
    assert_tick(r, "R A:S");
    assert_tick(r, "S");
    rig_close(r);
}
END_TEST

static const struct {
    const char *nodes, *when_stale;
} gates[] = {{"<SkipUnlessUpdated entry='news'><Read/></SkipUnlessUpdated>", "K"},
             {"<WaitValueUpdate entry='news'><Read/></WaitValueUpdate>", "R"}};

START_TEST(a_gate_lets_a_running_child_finish) {
    rig *r = open_with_news();
    rig_action(r, "Read", "RS");
    rig_run(r, gates[_i].nodes);
    assert_tick(r, gates[_i].when_stale);
    rig_set(r, "news", larch_int_value(1));
    assert_tick(r, "R Read:R");
    assert_tick(r, "S Read:S");
    assert_tick(r, gates[_i].when_stale);
    rig_close(r);
}
END_TEST

static larch_status announce(larch_call *call) {
    larch_out_int(call, 0, 7);
    return LARCH_SUCCESS;
}

#define WATCHED(writer) "<Sequence><RunOnce>" writer "</RunOnce><WasEntryUpdated entry='k'/></Sequence>"

static const char *const writers[] = {
    WATCHED("<Script code='k := 1'/>"),
    WATCHED("<SetBlackboard output_key='k' value='1'/>"),
    WATCHED("<Do code='push(k, 1)'/>"),
    WATCHED("<Announce to='{k}'/>"),
    WATCHED("<SubTree ID='Inner' out='{k}'/>") "</BehaviorTree><BehaviorTree ID='Inner'><Script code='out := 1'/>"
                                               "</BehaviorTree>",
};

START_TEST(a_write_by_the_tree_counts) {
    static const larch_port_def ports[] = {{"to", LARCH_INT, LARCH_OUT}, {0}};
    rig *r = rig_open(NULL);
    ck_assert(larch_define_leaf(r->library, &(larch_leaf_def){.name = "Announce", .ports = ports, .tick = announce}));
    rig_run(r, writers[_i]);
    assert_tick(r, "S");
    assert_tick(r, "F");
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    add_table_test(tests, each_write_is_seen_once_even_with_the_same_value, spellings);
    tcase_add_test(tests, each_watcher_sees_a_write_for_itself);
    add_table_test(tests, a_gate_lets_a_running_child_finish, gates);
    add_table_test(tests, a_write_by_the_tree_counts, writers);
}
