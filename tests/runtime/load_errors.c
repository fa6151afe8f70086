/* What the compiler refuses, and where it points. */
#include "runtime/tables.h"

#define TREE(name, nodes) "</BehaviorTree><BehaviorTree ID='" name "'>" nodes "</BehaviorTree>"

static larch_status succeed(larch_call *call) {
    (void)call;
    return LARCH_SUCCESS;
}

static rig *open_with_catalog(void) {
    static const larch_port_def ports[] = {{"speed", LARCH_FLOAT}, {"steps", LARCH_INT, LARCH_OUT}, {0}};
    static const larch_constant_def idle[] = {{"IDLE", 0}, {0}};
    rig *r = rig_open(NULL);
    ck_assert(larch_define_leaf(r->library, &(larch_leaf_def){.name = "Walk", .ports = ports, .tick = succeed}));
    ck_assert(larch_define_control(r->library, &(larch_node_def){.name = "Planned", .kind = LARCH_DECORATOR}));
    ck_assert(larch_define_key(r->library, &(larch_key_def){"hp", LARCH_FLOAT}));
    ck_assert(larch_define_enum(r->library, &(larch_enum_def){"Mood", idle}));
    ck_assert(larch_define_enum(r->library, &(larch_enum_def){"Gait", idle}));
    return r;
}

static const struct {
    const char *nodes, *place_and_code, *words;
} errors[] = {
    {"<Wlak/>", "2:1: unknown-node", "'Wlak'"},
    {"<Other/>" TREE("Other", "<AlwaysSuccess/>"), "2:1: unknown-node", "SubTree"},
    {"<Planned><AlwaysSuccess/></Planned>", "2:1: unimplemented", "larch_define_control"},
    {"<Sequence/>", "2:1: child-count", "at least one child"},
    {"<Inverter><AlwaysSuccess/><AlwaysSuccess/></Inverter>", "2:1: child-count", "exactly one child"},
    {"<IfThenElse><AlwaysSuccess/></IfThenElse>", "2:1: child-count", "2 or 3"},
    {"<Walk speed='1'><AlwaysSuccess/></Walk>", "2:1: child-count", "no children"},
    {"<Walk/>", "2:1: missing-port", "'speed'"},
    {"<Walk speed=''/>", "2:1: missing-port", "'speed'"},
    {"<Walk speed='1' sped='1'/>", "2:17: unknown-port", "expected speed or steps"},
    {"<Walk speed='fast'/>", "2:14: bad-literal", "expects a number"},
    {"<Walk speed='1,5'/>", "2:14: bad-literal", "`.`"},
    {"<Walk speed='hp'/>", "2:14: bad-literal", "{braces}"},
    {"<Walk speed='1' steps='3'/>", "2:24: output-needs-key", "{braces}"},
    {"<Walk speed='1' steps='{hp}'/>", "2:24: type-conflict", "the float key 'hp'"},
    {"<Sleep msec='-1'/>", "2:14: bad-literal", "negative"},
    {"<Sleep msec='4000000000'/>", "2:14: bad-literal", "2147483647"},
    {"<Precondition if='true' else='MAYBE'><AlwaysSuccess/></Precondition>", "2:31: bad-literal", "SKIPPED"},
    {"<Parallel success_count='2'><AlwaysSuccess/></Parallel>", "2:26: impossible-threshold", "success_count"},
    {"<SubTree ID='Nowhere'/>", "2:1: unknown-tree", "'Nowhere'"},
    {"<SubTree ID='Main'/>", "2:1: recursion", "calls itself"},
    {"<SubTree ID='B'/>\n" TREE("B", "\n<SubTree ID='Main'/>"), "4:1: recursion", "through 'B'"},
    {"<Do code=''/>", "2:11: bad-expression", "ends here"},
    {"<Do code='größe := (1'/>", "2:22: bad-expression", "`)`"},
    {"<Do code='a := 1;\n  b := * 2'/>", "3:8: bad-expression", "`*`"},
    {"<Test if='{hp} > 1'/>", "2:11: bad-expression", "without braces"},
    {"<Test if='hp + 1 = 2'/>", "2:18: bad-expression", "`==`"},
    {"<AlwaysSuccess _skipIf='hp >'/>", "2:29: bad-expression", "expected"},
    {"<Do code='x := sqrtt(1)'/>", "2:16: unknown-function", "did you mean `sqrt`?"},
    {"<Sequense><AlwaysSuccess/></Sequense>", "2:1: unknown-node", "did you mean `Sequence`?"},
    {"<Sleep mesc='1'/>", "2:8: unknown-port", "did you mean `msec`?"},
    {"<Precondition if='true' else='running'><AlwaysSuccess/></Precondition>", "2:31: bad-literal",
     "did you mean `RUNNING`?"},
    {"<Do code='x := min(1)'/>", "2:16: argument-count", "2 arguments"},
    {"<Do code='hp := vec(1, 2)'/>", "2:17: type-conflict", "the float key 'hp'"},
    {"<Do code='hp := hp.x'/>", "2:17: type-conflict", "no field 'x'"},
    {"<Do code='hp := hp[0]'/>", "2:17: type-conflict", "expected a list"},
    {"<Do code='hp := none + 1'/>", "2:17: type-conflict", "none"},
    {"<Do code=\"x := 'a' + hp\"/>", "2:16: type-conflict", "`..`"},
    {"<Test if='vec(1, 2) < vec(3, 4)'/>", "2:11: type-conflict", "cannot compare"},
    {"<Test if='vec(1, 2)'/>", "2:11: type-conflict", "a condition"},
    {"<Test if='hp == IDLE'/>", "2:17: type-conflict", ".IDLE"},
    {"<Test if='Mood.IDLE == Gait.IDLE'/>", "2:11: type-conflict", "cannot compare"},
    {"<Do code='push([1], 2)'/>", "2:16: type-conflict", "expects a key"},
    {"<Do code='k := vec(1, 2);\nhp := k'/>", "3:7: type-conflict", "tree.xml:2"},
};

START_TEST(an_error_has_its_place_and_says_what_was_expected) {
    rig *r = open_with_catalog();
    ck_assert_ptr_null(rig_load_nodes(r, errors[_i].nodes));
    assert_contains(r->messages, "tree.xml:");
    assert_contains(r->messages, errors[_i].place_and_code);
    assert_contains(r->messages, errors[_i].words);
    ck_assert_msg(r->errors == 1, "%s", r->messages);
    rig_close(r);
}
END_TEST

START_TEST(all_errors_come_in_one_run_in_the_order_of_the_file) {
    static const char *const expected[] = {":3:17: type-conflict", ":4:1: unknown-node", ":5:1: missing-port",
                                           ":6:14: bad-expression", ":7:14: bad-literal"};
    rig *r = open_with_catalog();
    ck_assert_ptr_null(rig_load_nodes(r, "<Sequence>\n<Do code='hp := vec(1, 2)'/>\n<Wlak>\n<Walk/></Wlak>\n"
                                         "<Do code='1 +'/>\n<Walk speed='x'/></Sequence>"));
    ck_assert_int_eq(r->errors, 5);
    const char *rest = r->messages;
    for (int i = 0; i < 5; i++) {
        assert_contains(rest, expected[i]);
        rest = strstr(rest, expected[i]);
    }
    rig_close(r);
}
END_TEST

START_TEST(an_error_in_a_subtree_is_reported_once_in_its_own_file) {
    rig *r = open_with_catalog();
    rig_file(r, "part.xml", "<root BTCPP_format='4'><BehaviorTree ID='Part'>\n<Walk speed='x'/></BehaviorTree></root>");
    rig_load_nodes(r, "<Sequence><SubTree ID='Part'/><SubTree ID='Part'/></Sequence></BehaviorTree>"
                      "<include path='part.xml'/>");
    assert_contains(r->messages, "part.xml:2:14: bad-literal");
    ck_assert_int_eq(r->errors, 1);
    rig_close(r);
}
END_TEST

START_TEST(a_failed_load_leaves_nothing_behind) {
    rig *r = open_with_catalog();
    size_t before = r->heap.live_bytes;
    ck_assert_ptr_null(rig_load_nodes(r, "<Jump high='1'/></BehaviorTree><TreeNodesModel><Action ID='Jump'/>"
                                         "</TreeNodesModel>"));
    ck_assert_uint_eq(r->heap.live_bytes, before);
    ck_assert_ptr_null(rig_load_nodes(r, "<Jump/>"));
    assert_contains(r->messages, "unknown-node");
    rig_close(r);
}
END_TEST

static const struct {
    const char *nodes, *report;
} warnings[] = {{"<Sleep msec='100ms'/>", "2:14: truncated-literal"}, {"<Test if='a and b'/>", "2:11: unused-value"}};

START_TEST(one_mistake_is_one_error) {
    static const char *const files[] = {"<root BTCPP_format='4'><BehaviorTree ID='A'><Sequence><Scan "
                                        "found='{near}'/><ForEach list='{near}'><AlwaysSuccess/>"
                                        "</ForEach><Test if='count(near) > 0'/></Sequence></BehaviorTree></root>",
                                        "{\"tree\": {\"Inverter\": \"AlwaysSuccess\"}}"};
    rig *r = rig_open(NULL);
    rig_file(r, "tree", files[_i]);
    ck_assert_ptr_null(rig_load(r, "tree"));
    ck_assert_msg(r->errors == 1, "%.1500s", r->messages);
    assert_contains(r->messages, _i ? "unknown-port" : "unknown-node");
    rig_close(r);
}
END_TEST

START_TEST(a_warning_does_not_stop_the_load) {
    rig *r = open_with_catalog();
    ck_assert_ptr_nonnull(rig_load_nodes(r, warnings[_i].nodes));
    assert_contains(r->messages, warnings[_i].report);
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    add_table_test(tests, an_error_has_its_place_and_says_what_was_expected, errors);
    tcase_add_test(tests, all_errors_come_in_one_run_in_the_order_of_the_file);
    tcase_add_test(tests, an_error_in_a_subtree_is_reported_once_in_its_own_file);
    tcase_add_loop_test(tests, one_mistake_is_one_error, 0, 2);
    tcase_add_test(tests, a_failed_load_leaves_nothing_behind);
    add_table_test(tests, a_warning_does_not_stop_the_load, warnings);
}
