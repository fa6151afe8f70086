#include "json/samples.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_FILE = 1 << 18 };

static void keep_text(void *context, const char *text, size_t size) {
    ck_assert_uint_lt(size, LONGEST_FILE);
    memcpy(context, text, size);
    ((char *)context)[size] = 0;
}

static bool keep_file(void *context, const larch_text_file *files, size_t count) {
    ck_assert_uint_eq(count, 1);
    keep_text(context, files->text, strlen(files->text));
    return true;
}

/* The result lasts for the next few calls. */
static const char *convert(rig *r, const char *text, larch_format format) {
    static char results[4][LONGEST_FILE];
    static size_t next;
    char *result = results[next++ % 4];
    larch_convert_def def = {{"in", {text, strlen(text)}}, format, "out.json", keep_file, result};
    ck_assert_msg(larch_convert_file(r->library, &def), "%s", r->messages);
    return result;
}

/* Also checks that the result is written the same when it is read again. */
static const char *to_classic(rig *r, const char *sample) {
    const char *first = convert(r, json_text(sample), LARCH_FORMAT_BEHAVIOR3);
    const char *second = convert(r, first, LARCH_FORMAT_BEHAVIOR3);
    size_t same = 0;
    while (first[same] && first[same] == second[same]) same++;
    ck_assert_msg(first[same] == second[same], "%.200s\nbecame\n%.200s", first + same, second + same);
    return first;
}

static void start(rig *r, const char *text) {
    rig_file(r, "tree.json", text);
    ck_assert_msg(rig_load(r, "tree.json"), "%s", r->messages);
    rig_start(r);
}

static void assert_has(const char *text, const char *sample) {
    const char *part = json_text(sample);
    assert_contains(text, part);
}

#define GROOT(nodes, rest)                                                                                          \
    "<root BTCPP_format='4' main_tree_to_execute='Main'><BehaviorTree ID='Main'>" nodes "</BehaviorTree>" rest "</" \
    "root>"

START_TEST(hooks_scopes_and_subtree_ports_survive) {
    rig *r = rig_open(NULL);
    const char *text = to_classic(
        r, GROOT("<Sequence><Script code='n := 1; step := 100'/><SubTree ID='Add' sum='{n}'/>"
                 "<SubTree ID='Add' sum='{n}' step='20' _post='n += 1000'/><AlwaysFailure _skipIf='n == 1026'/>"
                 "<SubTree ID='Double' _autoremap='true'/></Sequence>",
                 "<BehaviorTree ID='Add'><Script code='sum += step'/></BehaviorTree>"
                 "<BehaviorTree ID='Double'><Script code='n *= 2'/></BehaviorTree><TreeNodesModel><SubTree ID='Add'>"
                 "<inout_port name='sum'/><input_port name='step' default='5'/></SubTree></TreeNodesModel>"));
    ck_assert_msg(strstr(text, "\"title\": \"Double\"") < strstr(text, "\"title\": \"Main\""), "callees come first");
    start(r, text);
    assert_tick(r, "S");
    assert_has(convert(r, text, LARCH_FORMAT_GROOT), "<input_port name='step' default='5'/>");
    ck_assert_str_eq(r->messages, "");
    rig_close(r);
}
END_TEST

START_TEST(a_game_node_keeps_its_name_and_ports) {
    rig *r = rig_open(NULL);
    const char *text = to_classic(
        r, "{'nodes': {'Wait': {'description': 'Idles.', 'ports': {'why': 'string',"
           " 'path': {'type': 'list<vector>', 'direction': 'out', 'capacity': 4, 'description': 'The way.'}}}},"
           " 'tree': {'Wait': 'tired'}}");
    assert_has(text, "'name': 'GameWait'");
    assert_has(text, "'why': 'tired'");
    assert_has(text,
               "Idles.\\n\\n[Larch: game node]\\n- why (in string)\\n- path (out list<vector>, capacity 4): The way.");
    start(r, text);
    assert_tick(r, "S Wait:S");
    rig_close(r);
}
END_TEST

static const struct {
    const char *value, *property;
} texts[] = {{"12", "12"},
             {"-0.5", "-0.5"},
             {"007", "'\\'007\\''"},
             {"3.0", "'\\'3.0\\''"},
             {"0x10", "'\\'0x10\\''"},
             {"", "'\\'\\''"},
             {" ", "'\\' \\''"},
             {"\\'1\\'", "'\\'\\'1\\'\\''"},
             {"\\'hi\\'", "'\\'hi\\''"},
             {"true", "'true'"},
             {"9007199254740993", "'\\'9007199254740993\\''"}};

START_TEST(text_that_an_editor_would_change_is_quoted) {
    char sample[200], expected[100];
    (void)snprintf(sample, sizeof sample, "{'nodes': {'Say': {'ports': {'text': 'string'}}}, 'tree': {'Say': '%s'}}",
                   texts[_i].value);
    (void)snprintf(expected, sizeof expected, "'text': %s\n", texts[_i].property);
    rig *r = rig_open(NULL);
    assert_has(to_classic(r, sample), expected);
    rig_close(r);
}
END_TEST

START_TEST(properties_that_an_editor_fills_in_change_nothing) {
    rig *r = rig_open(NULL);
    start(r,
          json_text("{'root': 'a', 'nodes': {'a': {'name': 'Find', 'properties': {'kind': '', 'found': 0}}},"
                    " 'custom_nodes': [{'name': 'Find', 'category': 'action', 'properties': {'kind': '', 'found': 0},"
                    " 'description': '[Larch: game node]\\n- kind (in int, optional)\\n- found (out int)'}]}"));
    assert_tick(r, "S Find:S");
    rig_close(r);
}
END_TEST

START_TEST(what_a_designer_drew_survives) {
    static const char *const parts[] = {
        "'id': 'tree-1'",  "'title': 'On guard'", "'description': 'At the gate.'", "'team': 'red'",
        "'camera_x': 7",   "'title': 'Look out'", "'description': 'Twice?'",       "'colour': [1, 'x']",
        "'shuffle': 'no'", "'x': 360, 'y': -24",  "'name': 'Unfinished'",          "'title': 'Look around'",
        "'name': 'bell'",  "'children': []"};
    rig *r = rig_open(NULL);
    const char *text = to_classic(
        r, "{'id': 'tree-1', 'title': 'On guard', 'description': 'At the gate.', 'properties': {'team': 'red'},"
           " 'display': {'camera_x': 7}, 'root': 'a', 'nodes': {"
           " 'a': {'name': 'Sequence', 'children': ['b', 'c'], 'properties': {'shuffle': 'no'}, 'display': {'x': 0, "
           "'y': 0}},"
           " 'b': {'name': 'Look', 'title': 'Look out', 'description': 'Twice?', 'colour': [1, 'x'],"
           "  'properties': {'name': 'bell'}, 'display': {'x': 360, 'y': -24}},"
           " 'c': {'name': 'Priority', 'display': {'x': 360, 'y': 48}},"
           " 'd': {'name': 'Unfinished', 'display': {'x': 0, 'y': 480}}},"
           " 'custom_nodes': [{'name': 'Look', 'category': 'action', 'title': 'Look around'}]}");
    for (int i = 0; i < LENGTH(parts); i++) assert_has(text, parts[i]);
    ck_assert_str_eq(r->messages, "");
    rig_close(r);
}
END_TEST

static double coordinate(const char *text, const char *type, const char *axis) {
    const char *block = strstr(text, type), *member = block ? strstr(block, axis) : NULL;
    ck_assert_ptr_nonnull(member);
    return strtod(member + strlen(axis), NULL);
}

static const char *const out_of_order[] = {
    GROOT("<Sequence><Fallback><AlwaysFailure/><Sleep msec='1'/></Fallback><AlwaysSuccess/></Sequence>", ""),
    "{'root': 'a', 'nodes': {'a': {'name': 'Sequence', 'children': ['b', 'c'], 'display': {'x': 0, 'y': 0}},"
    " 'b': {'name': 'MemPriority', 'display': {'x': 96, 'y': 96}}, 'c': {'name': 'Succeeder', 'display': {'x': 96, "
    "'y': 0}}}}"};

START_TEST(the_layout_shows_the_order) {
    rig *r = rig_open(NULL);
    const char *text = to_classic(r, out_of_order[_i]);
    ck_assert(coordinate(text, "MemPriority", "\"y\":") + 12 < coordinate(text, "Succeeder", "\"y\":"));
    ck_assert(coordinate(text, "MemPriority", "\"x\":") < coordinate(text, "Succeeder", "\"x\":"));
    rig_close(r);
}
END_TEST

START_TEST(a_disabled_branch_is_lost) {
    rig *r = rig_open(NULL);
    const char *text = to_classic(r, "{'name': 't', 'root': {'id': 1, 'name': 'Selector', 'children': ["
                                     "{'id': 2, 'name': 'JustSuccess', 'disabled': true}]}}");
    assert_contains(r->messages, "lost: this disabled AlwaysSuccess");
    start(r, text);
    assert_tick(r, "F");
    rig_close(r);
}
END_TEST

static void write_catalog(const char *sample, char *palette, char *catalog) {
    rig *r = rig_open(NULL);
    ck_assert(sample ? load_catalog(r, sample)
                     : larch_load_catalog_from(
                           r->library, &(larch_load_def){.path = "p.json", .bytes = {palette, strlen(palette)}}));
    ck_assert(larch_write_palette(r->library, LARCH_FORMAT_BEHAVIOR3, keep_text, palette));
    ck_assert(larch_write_catalog(r->library, keep_text, catalog));
    ck_assert_str_eq(r->messages, "");
    rig_close(r);
}

START_TEST(a_palette_gives_its_catalog_back) {
    static char palette[LONGEST_FILE], before[LONGEST_FILE], after[LONGEST_FILE];
    write_catalog(
        "{'nodes': {'Priority': {'kind': 'decorator', 'access': 'isolated', 'description': 'Ranks [it].',"
        " 'ports': {'rank': {'type': 'int', 'default': 2}, 'tag': {'type': 'string', 'default': ''},"
        " 'who': {'type': 'entity', 'direction': 'inout', 'optional': true, 'description': 'A (foe): any.'}}}}}",
        palette, before);
    assert_has(palette, "'name': 'Cooldown'");
    ck_assert_ptr_null(strstr(palette, "\"name\": \"SubTree\""));
    write_catalog(NULL, palette, after);
    ck_assert_str_eq(before, after);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, hooks_scopes_and_subtree_ports_survive);
    tcase_add_test(tests, a_game_node_keeps_its_name_and_ports);
    tcase_add_loop_test(tests, text_that_an_editor_would_change_is_quoted, 0, LENGTH(texts));
    tcase_add_test(tests, properties_that_an_editor_fills_in_change_nothing);
    tcase_add_test(tests, what_a_designer_drew_survives);
    tcase_add_loop_test(tests, the_layout_shows_the_order, 0, LENGTH(out_of_order));
    tcase_add_test(tests, a_disabled_branch_is_lost);
    tcase_add_test(tests, a_palette_gives_its_catalog_back);
}
