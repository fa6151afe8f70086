/* Each limit from both sides (`_i` is how far past it), and large files below them. */
#include "formats/checks.h"

static void assert_limit(const rig *r, int past, const char *message) {
    if (past)
        assert_one_error(r, message);
    else
        assert_loaded(r, 0);
}

static void load_nested(rig *r, size_t levels) {
    long_text nodes = {0};
    append(&nodes, "<Inverter>\n", levels - 1);
    append(&nodes, "<AlwaysSuccess/>", 1);
    append(&nodes, "</Inverter>", levels - 1);
    rig_load_nodes(r, nodes.text);
    free(nodes.text);
}

START_TEST(depth_by_default) {
    rig *r = rig_open(NULL);
    load_nested(r, 200 + (size_t)_i);
    assert_limit(r, _i, "tree.xml:202:1: too-deep: nodes are nested deeper than the limit of 200");
    rig_close(r);
}
END_TEST

START_TEST(depth_raised_past_that_of_libxml2) {
    rig *r = rig_open(&(larch_limits){.depth = 600});
    load_nested(r, 600 + (size_t)_i);
    assert_limit(r, _i, "the limit of 600");
    rig_close(r);
}
END_TEST

START_TEST(nodes_but_not_model_entries) {
    rig *r = rig_open(&(larch_limits){.nodes = 3 - (uint32_t)_i, .depth = 2});
    rig_load_nodes(r, "<Sequence><A/>\n<B/></Sequence></BehaviorTree>" MODEL(
                          "<Action ID='A'><input_port name='p'/></Action><Action ID='B'/>"));
    assert_limit(r, _i, "tree.xml:3:1: too-many-nodes: the file has more nodes than the limit of 2");
    rig_close(r);
}
END_TEST

START_TEST(bytes_of_a_file) {
    const char *text = GROOT(TREE("A", "<AlwaysSuccess/>"));
    rig *r = rig_open(&(larch_limits){.file_bytes = strlen(text) - (size_t)_i});
    load_text(r, text);
    assert_limit(r, _i, "file-too-large");
    rig_close(r);
}
END_TEST

START_TEST(depth_of_includes) {
    rig *r = rig_open(&(larch_limits){.depth = 2 - (uint32_t)_i});
    rig_file(r, "one.xml", GROOT("\n" INCLUDE("two.xml")));
    rig_file(r, "two.xml", GROOT(""));
    load_text(r, GROOT(INCLUDE("one.xml") TREE("A", "<AlwaysSuccess/>")));
    assert_limit(r, _i, "one.xml:2:16: too-deep: includes are nested deeper than the limit of 1");
    rig_close(r);
}
END_TEST

START_TEST(a_refusal_does_not_build_the_rest) {
    rig *r = rig_open(&(larch_limits){.nodes = 100});
    long_text nodes = {0};
    append(&nodes, "<A/>", 1000000);
    rig_load_nodes(r, nodes.text);
    free(nodes.text);
    assert_one_error(r, "too-many-nodes");
    ck_assert_uint_lt(r->heap.peak_bytes, 3 * nodes.size);
    rig_close(r);
}
END_TEST

/* libxml2 by itself stops at 10 MB of each. */
static const char *const long_parts[][2] = {
    {"<AlwaysSuccess _description='", "'/>"}, {"<!--", "--><AlwaysSuccess/>"}, {"", "<AlwaysSuccess/>"}};

START_TEST(values_comments_and_text_may_be_long) {
    rig *r = rig_open(NULL);
    long_text nodes = {0};
    append(&nodes, long_parts[_i][0], 1);
    append(&nodes, "狼 howls at 🌕 ", 700000);
    append(&nodes, long_parts[_i][1], 1);
    rig_load_nodes(r, nodes.text);
    free(nodes.text);
    assert_loaded(r, 0);
    ck_assert_uint_lt(r->heap.peak_bytes, 4 * nodes.size);
    rig_close(r);
}
END_TEST

/* Comparing each attribute with the others, or counting columns from the start of the line, would not end in time. */
START_TEST(a_line_may_hold_very_many_attributes) {
    rig *r = rig_open(NULL);
    long_text nodes = {0};
    append(&nodes, "<AlwaysSuccess", 1);
    for (int i = 0; i < 400000; i++) {
        char attribute[32];
        (void)snprintf(attribute, sizeof attribute, " _%06d=''", i);
        append(&nodes, attribute, 1);
    }
    append(&nodes, " _000000=''/>", 1);
    rig_load_nodes(r, nodes.text);
    free(nodes.text);
    assert_one_error(r, "tree.xml:2:4400016: malformed-xml: <AlwaysSuccess> has the attribute '_000000' twice");
    rig_close(r);
}
END_TEST

START_TEST(a_name_may_be_long) {
    rig *r = rig_open(NULL);
    long_text name = {0}, nodes = {0};
    append(&name, "狼", 10000);
    append(&nodes, "<", 1);
    append(&nodes, name.text, 1);
    append(&nodes, "></", 1);
    append(&nodes, name.text, 1);
    append(&nodes, _i ? "x>" : ">", 1);
    rig_action(r, name.text, "S");
    rig_load_nodes(r, nodes.text);
    assert_limit(r, _i, "tree.xml:2:10003: malformed-xml");
    rig_close(r);
    free(name.text);
    free(nodes.text);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, depth_by_default, 0, 2);
    tcase_add_loop_test(tests, depth_raised_past_that_of_libxml2, 0, 2);
    tcase_add_loop_test(tests, nodes_but_not_model_entries, 0, 2);
    tcase_add_loop_test(tests, bytes_of_a_file, 0, 2);
    tcase_add_loop_test(tests, depth_of_includes, 0, 2);
    tcase_add_test(tests, a_refusal_does_not_build_the_rest);
    tcase_add_loop_test(tests, values_comments_and_text_may_be_long, 0, CASE_COUNT(long_parts));
    tcase_add_loop_test(tests, a_name_may_be_long, 0, 2);
    tcase_add_test(tests, a_line_may_hold_very_many_attributes);
}
