/* Roots, trees, and the forms and attributes of nodes. */
#include "formats/checks.h"

START_TEST(explicit_and_compact_nodes_are_the_same) {
    rig *r = rig_open(NULL);
    rig_action(r, "Walk", "S");
    rig_condition(r, "Sees", "F");
    rig_run(r, "<Control ID='Sequence' name='all' _description='why' _uid='7'>"
               "<Walk/><Action ID='Walk'/><Condition ID='Walk'/>"
               "<Decorator ID='Inverter'><Condition ID='Sees'/></Decorator></Control>");
    assert_tick(r, "S Walk:S Walk:S Walk:S Sees:F");
    rig_close(r);
}
END_TEST

static larch_status check_own_place(larch_call *call) {
    larch_call_info info = larch_describe_call(call);
    ck_assert_str_eq(info.label, "巡逻 1");
    ck_assert_str_eq(info.file, "tree.xml");
    return info.line == 3 && info.column == 2 ? LARCH_SUCCESS : LARCH_FAILURE;
}

START_TEST(a_leaf_knows_its_label_and_place) {
    rig *r = rig_open(NULL);
    ck_assert(larch_define_leaf(r->library, &(larch_leaf_def){.name = "走", .tick = check_own_place}));
    rig_run(r, "\n <走\n name='巡逻 1'/>");
    assert_tick(r, "S");
    rig_close(r);
}
END_TEST

START_TEST(calls_take_ports_hooks_and_autoremap) {
    rig *r = rig_open(NULL);
    rig_run(r, "<Sequence><Script code='n := 1'/>"
               "<SubTree ID='Add' _autoremap='True' step='10' _post='n *= 2'/>"
               "<SubTree ID='Add' _autoremap='0' n='{n}' step='100'/>"
               "<SubTree ID='Add' _autoremap='1' step='1000' _skipIf='true'/></Sequence>"
               "</BehaviorTree>" TREE("Add", "<Script code='n += step'/>"));
    assert_tick(r, "S");
    larch_value n = rig_get(r, "n");
    ck_assert(n.type == LARCH_INT ? n.as.integer == 122 : n.as.number == 122);
    rig_close(r);
}
END_TEST

static const struct {
    const char *text, *warning;
} succeeding[] = {
    {"<root BTCPP_format='4' main_tree_to_execute='B'>" TREE("A", "<AlwaysFailure/>")
         TREE("B", "<AlwaysSuccess/>") "</root>"},
    {GROOT("<BehaviorTree><AlwaysSuccess/></BehaviorTree>")},
    {"<root>" TREE("A", "<AlwaysSuccess/>") "</root>", "1:1: format-version"},
    {"<root BTCPP_format='5'>" TREE("A", "<AlwaysSuccess/>") "</root>", "1:21: format-version"},
    {GROOT(TREE("A", "<AlwaysSuccess/>") "\n<Notes><Nothing/></Notes>"), "2:1: ignored-element: <Notes>"},
};

START_TEST(the_main_tree_is_found) {
    rig *r = rig_open(NULL);
    load_text(r, succeeding[_i].text);
    assert_loaded(r, succeeding[_i].warning != NULL);
    if (succeeding[_i].warning) assert_contains(r->messages, succeeding[_i].warning);
    rig_start(r);
    assert_tick(r, "S");
    rig_close(r);
}
END_TEST

#define LEAF TREE("Leaf", "<AlwaysSuccess/>")
#define WITH_MAIN(content) "<root BTCPP_format='4' main_tree_to_execute='A'>" content "</root>"

static const struct {
    const char *text, *message;
} refused[] = {
    {"\n<html/>", "2:1: bad-root: the top element is <html>; expected <root>"},
    {"\n" GROOT(TREE("A", "<AlwaysSuccess/>") LEAF), "tree.xml:2:1: "},
    {WITH_MAIN(LEAF), "tree.xml:1:46: "},
    {WITH_MAIN(TREE("A", "<AlwaysSuccess/>") "\n<BehaviorTree><AlwaysSuccess/></BehaviorTree>"), "2:1: missing-id"},
    {GROOT("\n" TREE("A", "")), "2:1: child-count: the tree 'A' is empty"},
    {GROOT(TREE("A", "<AlwaysSuccess/>\n<AlwaysSuccess/>")), "2:1: child-count: the tree 'A' has a second top node"},
    {GROOT(TREE("A", "\n<Action/>")), "2:1: missing-id: <Action> has no ID"},
    {GROOT(TREE("A", "\n<SubTree ID=''/>")), "2:1: missing-id: <SubTree> has no ID"},
    {GROOT(TREE("A", "\n<Action ID='SubTree'/>")), "2:1: missing-id: this call names no tree"},
    {GROOT(TREE("A", "\n<AlwaysSuccess ID='a'/>")), "2:16: unexpected-id"},
    {WITH_MAIN(TREE("A", "\n<SubTree ID='Leaf' _autoremap='yes'/>") LEAF), "2:32: bad-literal: _autoremap is 'yes'"},
    {WITH_MAIN(TREE("A", "<Sequence><SubTree ID='Leaf' name='a'/>\n<SubTree ID='Leaf' name='a'/></Sequence>") LEAF),
     "2:1: duplicate-name"},
    {GROOT(LEAF MODEL("") "\n" MODEL("")), "2:1: duplicate-model"},
    {GROOT(TREE("A", "<AlwaysFailure/>") "\n" TREE("A", "<AlwaysSuccess/>")), "2:1: duplicate-tree"},
};

START_TEST(a_wrong_structure_is_refused_at_its_place) {
    rig *r = rig_open(NULL);
    load_text(r, refused[_i].text);
    assert_one_error(r, refused[_i].message);
    rig_close(r);
}
END_TEST

START_TEST(all_errors_come_in_one_run) {
    rig *r = rig_open(NULL);
    rig_load_nodes(r, "<Control>\n<Nothing/>\n<Script ID='a' code='1 +'/></Control>\n<Inverter/>");
    const char *const places[] = {":2:1: missing-id", ":3:1: ", ":4:9: unexpected-id", ":4:25: ", ":5:1: child-count"};
    const char *rest = r->messages;
    for (int i = 0; i < CASE_COUNT(places); i++) {
        rest = strstr(rest, places[i]);
        ck_assert_msg(rest, "expected %s in order in:\n%s", places[i], r->messages);
    }
    ck_assert_int_eq(r->errors, 6);
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, explicit_and_compact_nodes_are_the_same);
    tcase_add_test(tests, a_leaf_knows_its_label_and_place);
    tcase_add_test(tests, calls_take_ports_hooks_and_autoremap);
    tcase_add_loop_test(tests, the_main_tree_is_found, 0, CASE_COUNT(succeeding));
    tcase_add_loop_test(tests, a_wrong_structure_is_refused_at_its_place, 0, CASE_COUNT(refused));
    tcase_add_test(tests, all_errors_come_in_one_run);
}
