/* TreeNodesModel: what it declares, as a stub sees it, and what it may get wrong. */
#include "formats/checks.h"

static larch_status succeed(larch_call *call) {
    (void)call;
    return LARCH_SUCCESS;
}

static larch_move pass_on(larch_call *call, int child, larch_status result) {
    (void)call;
    return child < 0 ? larch_tick_child(0) : larch_give(result);
}

static void keep_declaration(void *context, larch_node_def *def) {
    *(larch_node_def *)context = *def;
    if (def->kind == LARCH_ACTION || def->kind == LARCH_CONDITION)
        def->tick = succeed;
    else
        def->steer = pass_on;
}

/* Loads a tree of `nodes`, which use one of the `entries`, and gives that one. The entries start on line 2. */
static larch_node_def declare(rig *r, const char *nodes, const char *entries) {
    char text[2048];
    int size = snprintf(text, sizeof text, GROOT(TREE("A", "%s") MODEL("\n%s")), nodes, entries);
    larch_node_def declared = {0};
    larch_load_def def = {.path = "tree.xml", .bytes = {text, (size_t)size}, .stubs = {keep_declaration}};
    def.stubs.context = &declared;
    r->program = larch_load_from(r->library, &def);
    ck_assert_msg(r->program && declared.name, "%s", r->messages);
    return declared;
}

static const struct {
    const char *spelling;
    larch_type type;
    bool list;
    const char *type_name;
} types[] = {
    {"bool", LARCH_BOOL},
    {"int", LARCH_INT},
    {"unsigned", LARCH_INT},
    {"long long unsigned int", LARCH_INT},
    {"unsigned char", LARCH_INT},
    {"std::uint16_t", LARCH_INT},
    {"size_t", LARCH_INT},
    {"float", LARCH_FLOAT},
    {"long double", LARCH_FLOAT},
    {"string", LARCH_STRING},
    {"const std::string &amp;", LARCH_STRING},
    {"char const*", LARCH_STRING},
    {"std::__cxx11::basic_string&lt;char, std::char_traits&lt;char&gt;, std::allocator&lt;char&gt; &gt;", LARCH_STRING},
    {"vector", LARCH_VECTOR},
    {"entity", LARCH_ENTITY},
    {"timer", LARCH_TIMER},
    {"opaque", LARCH_OPAQUE},
    {"game::Mood", LARCH_ENUM, false, "Mood"},
    {"Card", LARCH_RECORD, false, "Card"},
    {"list<Card>", LARCH_RECORD, true, "Card"},
    {"list<vector>", LARCH_VECTOR, true},
    {"vector<string>", LARCH_STRING, true},
    {"std::deque<int, std::allocator<int> >", LARCH_INT, true},
    {"std::shared_ptr<std::deque<double> >", LARCH_FLOAT, true},
    {"std::vector<std::vector<int> >"},
    {"std::vector<Pose>"},
    {"std::shared_ptr<int>"},
    {"std::map<int, int>"},
    {"BT::Any"},
    {"int*"},
    {"<"},
    {""},
};

START_TEST(cpp_types_map_to_larch_types) {
    rig *r = rig_open(NULL);
    const larch_constant_def moods[] = {{"CALM", 0}, {0}};
    const larch_field_def fields[] = {{"level", LARCH_INT}, {0}};
    ck_assert(larch_define_enum(r->library, &(larch_enum_def){"Mood", moods}));
    ck_assert(larch_define_record(r->library, &(larch_record_def){"Card", fields}));
    char entry[512];
    (void)snprintf(entry, sizeof entry, "<Action ID='Do'><input_port name='p' type='%s'/></Action>",
                   types[_i].spelling);
    larch_port_def port = declare(r, "<Do/>", entry).ports[0];
    ck_assert_int_eq(port.type, types[_i].type);
    ck_assert_int_eq(port.list, types[_i].list);
    ck_assert_pstr_eq(port.type_name, types[_i].type_name);
    rig_close(r);
}
END_TEST

START_TEST(entries_declare_each_kind) {
    static const char *const words[] = {"Action", "Condition", "Control", "Decorator"};
    rig *r = rig_open(NULL);
    char entry[64];
    (void)snprintf(entry, sizeof entry, "<%s ID='Do' editable='true'/>", words[_i]);
    larch_node_def node = declare(r, _i < LARCH_COMPOSITE ? "<Do/>" : "<Do><AlwaysSuccess/></Do>", entry);
    ck_assert_int_eq(node.kind, _i);
    ck_assert_int_eq(node.access, LARCH_ISOLATED);
    rig_close(r);
}
END_TEST

START_TEST(ports_keep_direction_default_and_description) {
    static const larch_port_def expected[] = {
        {"a", LARCH_INT, LARCH_IN, "3", "Fast & <loud>."},
        {"b", LARCH_INT, LARCH_OUT, NULL, "<b> &lt;", .optional = true},
        {"c", LARCH_INT, LARCH_INOUT, "{c}", "Both ways."},
        {"d", LARCH_INT, LARCH_INOUT, .optional = true},
        {"e", LARCH_STRING, LARCH_IN, ""},
        {"f", LARCH_NONE, LARCH_IN, ""},
        {"g", LARCH_INT, LARCH_IN, .optional = true},
        {"h", LARCH_STRING, LARCH_OUT, .optional = true},
    };
    rig *r = rig_open(NULL);
    larch_node_def node = declare(r, "<Do/>",
                                  "<Action ID='Do'><MetadataFields><Metadata a='b'/></MetadataFields>"
                                  "<input_port name='a' type='int' default='3'>\n Fast & &lt;loud>.\n</input_port>"
                                  "<output_port name='b' type='int'><![CDATA[<b> &lt;]]></output_port>"
                                  "<inout_port name='c' type='int' default='{c}' description='Both ways.'/>"
                                  "<bidirectional_port name='d' type='int'> </bidirectional_port>"
                                  "<input_port name='e' type='std::string' default=''/>"
                                  "<input_port name='f' default=''/>"
                                  "<input_port name='g' type='int' default=''/>"
                                  "<output_port name='h' type='std::string' default=''/></Action>");
    assert_loaded(r, 0);
    for (int i = 0; i < CASE_COUNT(expected); i++) {
        ck_assert_pstr_eq(node.ports[i].name, expected[i].name);
        ck_assert_int_eq(node.ports[i].type, expected[i].type);
        ck_assert_int_eq(node.ports[i].direction, expected[i].direction);
        ck_assert_pstr_eq(node.ports[i].default_value, expected[i].default_value);
        ck_assert_pstr_eq(node.ports[i].description, expected[i].description);
        ck_assert_int_eq(node.ports[i].optional, expected[i].optional);
    }
    rig_close(r);
}
END_TEST

#define PORT_A "<input_port name='a' type='int'/>"
#define PORT_B "<input_port name='b'/>"
#define DO(ports) "<Action ID='Do'>" ports "</Action>"

static const struct {
    const char *entries, *warning;
} tolerated[] = {
    {DO(PORT_A PORT_B) DO(PORT_B PORT_A)},
    {DO(PORT_A PORT_B) "\n" DO(PORT_A), "3:1: conflicting-model: 'Do' is declared differently at tree.xml:2"},
    {DO(PORT_A PORT_B) "\n" DO("<input_port name='a' type='bool'/>" PORT_B), "3:1: conflicting-model"},
    {DO(PORT_A PORT_B) "\n<Condition ID='Do'>" PORT_A PORT_B "</Condition>", "3:1: conflicting-model"},
    {DO(PORT_A "\n<input_port name='a' type='bool'/>" PORT_B), "3:1: bad-model: the port 'a' is declared again"},
    {DO(PORT_A "\n<input_port name='name'/>" PORT_B), "3:1: bad-model: a port cannot be named 'name'"},
    {DO(PORT_A "\n<input_port/>" PORT_B), "3:1: bad-model: this port has no name"},
    {DO(PORT_A "\n<in_port name='c'/>" PORT_B), "3:1: ignored-element: <in_port>"},
    {"<Action/>" DO(PORT_A PORT_B), "2:1: bad-model: <Action> has no ID"},
    {"<Action ID='a b'/>" DO(PORT_A PORT_B), "2:1: bad-model: the node 'a b'"},
    {"<Leaf ID='Do'/>" DO(PORT_A PORT_B), "2:1: ignored-element: <Leaf>"},
};

START_TEST(a_faulty_entry_is_only_a_warning) {
    rig *r = rig_open(NULL);
    larch_node_def node = declare(r, "<Do/>", tolerated[_i].entries);
    assert_loaded(r, tolerated[_i].warning != NULL);
    if (tolerated[_i].warning) assert_contains(r->messages, tolerated[_i].warning);
    ck_assert_int_eq(node.kind, LARCH_ACTION);
    ck_assert_int_eq(node.ports[0].type, LARCH_INT);
    ck_assert_pstr_eq(node.ports[1].name, "b");
    ck_assert_ptr_null(node.ports[2].name);
    rig_close(r);
}
END_TEST

#define CALLING(entries) \
    "<SubTree ID='Sub'/></BehaviorTree>" TREE("Sub", "<ScriptCondition code='a + b == 12'/>") MODEL(entries)
#define SUB(ports) "<SubTree ID='Sub'>" ports "</SubTree>"
#define DEFAULTS "<input_port name='a' default='10'/><input_port name='b' default='1'/>"

START_TEST(subtree_models_add_up_across_files) {
    rig *r = rig_open(NULL);
    rig_file(r, "model.xml", GROOT(MODEL(SUB(DEFAULTS))));
    rig_run(r, CALLING(SUB("<input_port name='b' default='2'/>")) INCLUDE("model.xml"));
    assert_tick(r, "S");
    rig_close(r);
}
END_TEST

static const struct {
    const char *nodes, *message;
} bad_subtrees[] = {
    {CALLING(SUB(DEFAULTS) "\n<SubTree/>"), "3:1: missing-id"},
    {CALLING(SUB(DEFAULTS "\n<input_port/>")), "3:1: bad-model: this port has no name"},
    {CALLING(SUB(DEFAULTS "\n<input_port name='1st'/>")), "3:1: bad-model: a port cannot be named '1st'"},
    {CALLING(SUB(DEFAULTS "\n<input_port name='_while'/>")), "3:1: bad-model: a port cannot be named '_while'"},
    {CALLING(SUB(DEFAULTS "<input_port name='needed'/>")), "'needed'"},
    {CALLING(SUB(DEFAULTS "<input_port name='needed' default=''/>")), "'needed'"},
};

START_TEST(a_subtree_model_is_binding) {
    rig *r = rig_open(NULL);
    rig_load_nodes(r, bad_subtrees[_i].nodes);
    assert_one_error(r, bad_subtrees[_i].message);
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, cpp_types_map_to_larch_types, 0, CASE_COUNT(types));
    tcase_add_loop_test(tests, entries_declare_each_kind, LARCH_ACTION, LARCH_DECORATOR + 1);
    tcase_add_test(tests, ports_keep_direction_default_and_description);
    tcase_add_loop_test(tests, a_faulty_entry_is_only_a_warning, 0, CASE_COUNT(tolerated));
    tcase_add_test(tests, subtree_models_add_up_across_files);
    tcase_add_loop_test(tests, a_subtree_model_is_binding, 0, CASE_COUNT(bad_subtrees));
}
