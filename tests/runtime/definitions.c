/* What the larch_define functions refuse. */
#include "runtime/tables.h"

#define PORTS(...) ((const larch_port_def[]){__VA_ARGS__, {0}})
#define FIELDS(...) ((const larch_state_def[]){__VA_ARGS__, {0}})

static larch_status succeed(larch_call *call) {
    (void)call;
    return LARCH_SUCCESS;
}

static larch_results succeed_all(larch_call *call) {
    return (larch_results){.success = call->lanes};
}

static void do_nothing(larch_call *call) {
    (void)call;
}

static void assert_refused(rig *r, bool accepted, const char *words) {
    ck_assert(!accepted);
    ck_assert_int_eq(r->errors, 1);
    assert_contains(r->messages, words);
    r->errors = 0;
    r->messages[0] = 0;
}

static const struct {
    larch_leaf_def def;
    const char *words;
} leaves[] = {
    {{NULL}, "needs a name"},
    {{"Two words"}, "needs a name"},
    {{"Root"}, "needs a name"},
    {{"Leaf", LARCH_DECORATOR}, "larch_define_control"},
    {{"Leaf", .tick = succeed, .tick_batch = succeed_all}, "tick_batch"},
    {{"Leaf", .access = LARCH_BATCH, .tick = succeed}, "tick_batch"},
    {{"Leaf", LARCH_CONDITION, .tick = succeed, .halt = do_nothing}, "is a condition"},
    {{"Leaf", .ports = PORTS({"name", LARCH_INT})}, "port 'name'"},
    {{"Leaf", .ports = PORTS({"_skipIf", LARCH_INT})}, "port '_skipIf'"},
    {{"Leaf", .ports = PORTS({"a", LARCH_INT}, {"a", LARCH_BOOL})}, "'a' twice"},
    {{"Leaf", .ports = PORTS({"a", LARCH_ENUM})}, "type_name"},
    {{"Leaf", .ports = PORTS({"a", LARCH_LIST})}, "type of its items"},
    {{"Leaf", .ports = PORTS({"a", LARCH_INT, .list = true, .capacity = UINT32_MAX})}, "capacity"},
    {{"Leaf", .state_size = 4}, "both `state` and `state_size`"},
    {{"Leaf", .state = FIELDS({"a", LARCH_INT, 4, 4}), .state_size = 4}, "state field 'a'"},
    {{"Leaf", .state = FIELDS({"a", LARCH_STRING, 0, 4}), .state_size = 4}, "state field 'a'"},
};

START_TEST(a_wrong_leaf_is_refused_and_leaves_its_name_free) {
    rig *r = rig_open(NULL);
    assert_refused(r, larch_define_leaf(r->library, &leaves[_i].def), leaves[_i].words);
    ck_assert(larch_define_leaf(r->library, &(larch_leaf_def){"Leaf", .tick = succeed}));
    rig_close(r);
}
END_TEST

START_TEST(wrong_controls_functions_and_keys_are_refused) {
    rig *r = rig_open(NULL);
    larch_library *library = r->library;
    assert_refused(r, larch_define_control(library, &(larch_node_def){"Own"}), "composite or decorator");
    assert_refused(r, larch_define_control(library, &(larch_node_def){"Own", LARCH_COMPOSITE, .tick = succeed}),
                   "`steer`");
    assert_refused(r, larch_define_function(library, &(larch_function_def){"f"}), "type for 'result'");
    assert_refused(r, larch_define_function(library, &(larch_function_def){"2f"}), "needs a name");
    assert_refused(r, larch_define_function(library, &(larch_function_def){"f", LARCH_BATCH}), "ordered or isolated");
    larch_function_def writer = {"f", .parameters = PORTS({"a", LARCH_INT, LARCH_OUT})};
    assert_refused(r, larch_define_function(library, &writer), "parameter 'a'");
    assert_refused(r, larch_define_key(library, &(larch_key_def){"hp"}), "needs a type");
    assert_refused(r, larch_define_key(library, &(larch_key_def){"@hp", LARCH_INT}), "'@'");
    rig_close(r);
}
END_TEST

static const larch_constant_def one_constant[] = {{"ONE", 100}, {0}};

START_TEST(wrong_types_are_refused) {
    static const larch_constant_def twins[] = {{"A", 0}, {"A", 1}, {0}};
    rig *r = rig_open(NULL);
    larch_library *library = r->library;
    assert_refused(r, larch_define_enum(library, &(larch_enum_def){"Mood"}), "at least one constant");
    assert_refused(r, larch_define_enum(library, &(larch_enum_def){"Mood", twins}), "'A' twice");
    assert_refused(r, larch_define_record(library, &(larch_record_def){"Card"}), "at least one field");
    assert_refused(r, larch_define_record(library, &(larch_record_def){"Card", PORTS({"a", LARCH_INT, .list = true})}),
                   "field 'a'");
    ck_assert(larch_define_enum(library, &(larch_enum_def){"Mood", one_constant}));
    assert_refused(r, larch_define_record(library, &(larch_record_def){"Mood", PORTS({"a", LARCH_INT})}),
                   "another type");
    rig_close(r);
}
END_TEST

static const char *const taken_names[] = {"int", "vector", "NodeStatus"};

START_TEST(a_type_cannot_take_the_name_of_a_built_in_one) {
    rig *r = rig_open(NULL);
    assert_refused(r, larch_define_enum(r->library, &(larch_enum_def){taken_names[_i], one_constant}), "built-in");
    assert_refused(r, larch_define_record(r->library, &(larch_record_def){taken_names[_i], PORTS({"a", LARCH_INT})}),
                   "built-in");
    rig_close(r);
}
END_TEST

START_TEST(a_name_is_defined_again_only_to_add_callbacks_that_agree) {
    rig *r = rig_open(NULL);
    larch_leaf_def def = {"Leaf", .ports = PORTS({"a", LARCH_INT, .default_value = "1"})};
    ck_assert(larch_define_leaf(r->library, &def));
    def = (larch_leaf_def){"Leaf", .ports = PORTS({"a", LARCH_FLOAT}), .tick = succeed};
    assert_refused(r, larch_define_leaf(r->library, &def), "conflicting-definition");
    def.ports = PORTS({"a", LARCH_INT});
    ck_assert(larch_define_leaf(r->library, &def));
    assert_refused(r, larch_define_leaf(r->library, &def), "already has callbacks");
    rig_run(r, "<Leaf/>");
    assert_tick(r, "S");
    rig_close(r);
}
END_TEST

START_TEST(a_game_may_replace_larchs_own_nodes_but_not_groots) {
    rig *r = rig_open(NULL);
    rig_action(r, "Do", "F");
    rig_action(r, "Sleep", "F");
    rig_run(r, "<Do/>");
    assert_tick(r, "F Do:F");
    assert_refused(r, rig_load_nodes(r, "<Sleep/>"), "tree.xml:2:1: conflicting-definition");
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    add_table_test(tests, a_wrong_leaf_is_refused_and_leaves_its_name_free, leaves);
    tcase_add_test(tests, wrong_controls_functions_and_keys_are_refused);
    tcase_add_test(tests, wrong_types_are_refused);
    add_table_test(tests, a_type_cannot_take_the_name_of_a_built_in_one, taken_names);
    tcase_add_test(tests, a_name_is_defined_again_only_to_add_callbacks_that_agree);
    tcase_add_test(tests, a_game_may_replace_larchs_own_nodes_but_not_groots);
}
