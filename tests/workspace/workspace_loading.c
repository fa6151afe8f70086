/* A game loads workspace trees through its own resolver, with its own leaves. */
#include "formats/checks.h"

#define TREE_OF(node) "{\"root\": " node "}"
#define CALL(path) "{\"name\": \"Sequence\", \"$id\": \"a\", \"path\": \"" path "\"}"
#define LET(variable, value) "{\"name\": \"Let\", \"args\": {\"value\": " value "}, \"output\": [\"" variable "\"]}"
#define SEQUENCE(nodes) "{\"name\": \"Sequence\", \"children\": [" nodes "]}"

static const char setting[] =
    "[{\"name\": \"Scale\", \"type\": \"Action\", \"input\": [\"the amount\"], \"output\": [\"结果\"],"
    " \"args\": [{\"name\": \"factor\", \"type\": \"float\", \"default\": 10}]}]";

static larch_status scale(larch_call *call) {
    larch_out_float(call, 0, larch_in_float(call, 1) * larch_in_float(call, 2));
    return LARCH_SUCCESS;
}

static const struct {
    const char *setting, *args;
    float result;
} scalings[] = {{setting, "{\"factor\": 2}", 6}, {setting, "{}", 30}, {NULL, "{\"factor\": 2}", 6}};

START_TEST(slots_line_up_with_the_games_ports_by_position) {
    static const larch_port_def ports[] = {
        {"product", LARCH_FLOAT, LARCH_OUT}, {"factor", LARCH_FLOAT}, {"amount", LARCH_FLOAT}, {0}};
    char text[512];
    (void)snprintf(text, sizeof text,
                   TREE_OF(SEQUENCE(
                       LET("a", "3") ", {\"name\": \"Scale\", \"args\": %s, \"input\": [\"a\"], \"output\": [\"b\"]}")),
                   scalings[_i].args);
    rig *r = rig_open(NULL);
    ck_assert(larch_define_leaf(r->library, &(larch_leaf_def){"Scale", .ports = ports, .tick = scale}));
    if (scalings[_i].setting) rig_file(r, "ai/node-config.b3-setting", scalings[_i].setting);
    rig_file(r, "ai/trees/main.json", TREE_OF(CALL("parts/scale.json")));
    rig_file(r, "ai/parts/scale.json", text);
    rig_load(r, "ai/trees/main.json");
    assert_loaded(r, 0);
    rig_start(r);
    assert_tick(r, "S");
    ck_assert_float_eq(rig_get(r, "b").as.number, scalings[_i].result);
    rig_close(r);
}
END_TEST

START_TEST(the_games_leaf_replaces_a_built_in_node) {
    rig *r = rig_open(NULL);
    rig_action(r, "Log", "R");
    rig_file(r, "main.json", TREE_OF("{\"name\": \"Log\"}"));
    rig_load(r, "main.json");
    assert_loaded(r, 0);
    rig_start(r);
    assert_tick(r, "R Log:R");
    rig_close(r);
}
END_TEST

static bool open_rig_file(void *context, const char *path, larch_bytes *bytes) {
    const rig *r = context;
    for (int i = 0; i < RIG_FILES && r->files[i].path; i++) {
        *bytes = r->files[i].bytes;
        if (strcmp(r->files[i].path, path) == 0) return true;
    }
    return false;
}

/* Not rig_load, whose stub leaves make every load a new program. */
START_TEST(loading_again_notices_a_change_in_any_file) {
    rig *r = rig_open(NULL);
    larch_load_def def = {.path = "main.json", .resolver = {.open = open_rig_file, .context = r}};
    rig_file(r, "main.json", TREE_OF(CALL("part.json")));
    rig_file(r, "part.json", TREE_OF(LET("x", "1")));
    rig_file(r, "node-config.b3-setting", "[]");
    const larch_program *first = larch_load_from(r->library, &def);
    ck_assert_ptr_eq(larch_load_from(r->library, &def), first);
    rig_file(r, _i ? "part.json" : "node-config.b3-setting", _i ? TREE_OF(LET("x", "2")) : setting);
    const larch_program *changed = larch_load_from(r->library, &def);
    ck_assert(first && changed && changed != first);
    rig_close(r);
}
END_TEST

START_TEST(a_brain_includes_trees_that_share_a_subtree) {
    rig *r = rig_open(NULL);
    rig_file(r, "brain.json",
             "{\"include\": [\"one.json\", \"two.json\"], \"main\": \"two\", \"keys\": {\"x\": \"int\"}}");
    rig_file(r, "one.json", TREE_OF(CALL("two.json")));
    rig_file(r, "two.json", TREE_OF(LET("x", "4")));
    rig_load(r, "brain.json");
    assert_loaded(r, 0);
    rig_start(r);
    assert_tick(r, "S");
    ck_assert_int_eq(rig_get(r, "x").as.integer, 4);
    rig_close(r);
}
END_TEST

START_TEST(limits_are_named) {
    rig *r = rig_open(_i ? &(larch_limits){.depth = 2} : &(larch_limits){.nodes = 2});
    rig_file(r, "main.json", TREE_OF(SEQUENCE(SEQUENCE(LET("x", "1")))));
    rig_load(r, "main.json");
    assert_one_error(r, _i ? "limits.depth" : "limits.nodes");
    rig_close(r);
}
END_TEST

START_TEST(any_allocation_may_fail) {
    bool loaded = false;
    for (size_t failing = 1; !loaded; failing++) {
        rig *r = rig_open(NULL);
        rig_file(r, "node-config.b3-setting", setting);
        rig_file(r, "main.json", TREE_OF(CALL("part.json")));
        rig_file(r, "part.json", TREE_OF("{\"name\": \"Scale\", \"output\": [\"b\"]}"));
        r->heap.fail_at = r->heap.allocations + failing;
        loaded = rig_load(r, "main.json") != NULL;
        if (!loaded) assert_contains(r->messages, "out-of-memory");
        rig_close(r);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, slots_line_up_with_the_games_ports_by_position, 0, CASE_COUNT(scalings));
    tcase_add_test(tests, the_games_leaf_replaces_a_built_in_node);
    tcase_add_loop_test(tests, loading_again_notices_a_change_in_any_file, 0, 2);
    tcase_add_test(tests, a_brain_includes_trees_that_share_a_subtree);
    tcase_add_loop_test(tests, limits_are_named, 0, 2);
    tcase_add_test(tests, any_allocation_may_fail);
}
