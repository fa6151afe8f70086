#include "json/samples.h"

#include <stdio.h>
#include <stdlib.h>

#define TREE(nodes) "{'root': 'a', 'nodes': {" nodes "}}"
#define WALK_THEN_REST                                                                                    \
    "'root': 'a', 'nodes': {'c': {'name': 'Rest'}, 'a': {'name': 'MemSequence', 'children': ['b', 'c']}," \
    " 'b': {'name': 'Walk'}}"

static rig *open_with_leaves(const larch_limits *limits) {
    rig *r = rig_open(limits);
    rig_action(r, "Walk", "S");
    rig_action(r, "Rest", "R");
    return r;
}

static void start(rig *r, const char *sample) {
    ck_assert_msg(load_brain(r, sample), "%s", r->messages);
    rig_start(r);
}

/* ---- Shapes ---- */

static const char *const same_tree[] = {
    "{" WALK_THEN_REST "}",
    "{'version': '0.3.0', 'scope': 'tree', 'id': 't', 'title': null, 'properties': null, " WALK_THEN_REST "}",
    "{'selectedTree': 't', 'trees': [{'id': 'u', 'root': 'x', 'nodes': {'x': {'name': 'Failer'}}},"
    " {'id': 't', " WALK_THEN_REST "}]}",
    "{'selectedTree': 'u', 'trees': [{'id': 'u', 'root': 'x', 'nodes': {'x': {'name': 'Failer'}}},"
    " {'id': 't', 'properties': {'_main': 'true'}, " WALK_THEN_REST "}]}",
    "{'selectedTree': 'u', 'trees': [{'id': 'u', 'root': null, 'nodes': {}}, {'id': 't', " WALK_THEN_REST "}]}",
    "{'name': 'p', 'path': 'C:\\\\p.b3', 'data': {'scope': 'project', 'trees': [{" WALK_THEN_REST "}]}}",
    "{'root': 1, 'nodes': [{'id': 1, 'name': 'MemSequence', 'children': [2, 3]}, {'id': 2, 'name': 'Walk'},"
    " {'id': 3, 'name': 'Rest'}]}",
    "{'version': '1.0.0', 'selectedTreeId': 't', 'customNodes': {}, 'trees': {'t': {'rootId': 'r', 'blocks': {"
    " 'r': {'name': 'root', 'children': ['a']}, 'a': {'name': 'sequence', 'children': ['c', 'b']},"
    " 'b': {'name': 'Walk', 'position': {'x': 0, 'y': -50}}, 'c': {'name': 'Rest', 'position': {'x': 0, 'y': 9}}}}}}",
    /* A call by id, also with the palette entry that the maintained editor adds for it, and by title. */
    "{'selectedTree': 'u', 'trees': [{'id': 'u', 'root': 'x', 'nodes': {'x': {'name': 't', 'category': 'tree'}}},"
    " {'id': 't', " WALK_THEN_REST "}], 'custom_nodes': [{'name': 't', 'category': 'action'}]}",
    "{'selectedTree': 'u', 'trees': [{'id': 'u', 'root': 'x', 'nodes': {'x': {'name': 'A day off'}}},"
    " {'title': 'A day off', " WALK_THEN_REST "}]}",
    /* Blocks that are not connected may be anything. */
    "{'root': 'a', 'nodes': {'a': {'name': 'MemSequence', 'children': ['b', 'c']}, 'b': {'name': 'Walk'},"
    " 'c': {'name': 'Rest'}, 'd': {'name': 'No such', 'children': ['b', 'gone', 'e']}, 'e': {'child': 'd'}, 'f': 3}}",
    /* As text editors save it. */
    "\xEF\xBB\xBF{" WALK_THEN_REST "}",
    "\r\n{\r\n\t'title' :\t'x' ,\r" WALK_THEN_REST "\r\n}\r\n\r\n",
    "{'title': 'Прогулка и 休息', 'root': '根', 'nodes': {'\\u6839': {'name': 'MemSequence', 'title': "
    "'🙂',"
    " 'children': ['é', 'ß']}, 'é': {'name': 'Walk'}, 'ß': {'name': 'Rest'}}}",
};

START_TEST(each_shape_of_file_runs_the_same) {
    rig *r = open_with_leaves(NULL);
    start(r, same_tree[_i]);
    assert_tick(r, "R Walk:S Rest:R");
    ck_assert_str_eq(r->messages, "");
    rig_close(r);
}
END_TEST

START_TEST(utf16_is_read) {
    const char *text = json_text("{" WALK_THEN_REST "}");
    char wide[RIG_TEXT] = {'\xFF', '\xFE'};
    for (size_t i = 0; text[i]; i++) wide[2 + 2 * i] = text[i];
    rig *r = open_with_leaves(NULL);
    rig_bytes(r, "tree.json", wide, 2 + 2 * strlen(text));
    ck_assert_ptr_nonnull(rig_load(r, "tree.json"));
    rig_close(r);
}
END_TEST

START_TEST(trees_of_one_title_stay_apart_and_share_keys) {
    rig *r = open_with_leaves(NULL);
    start(r, "{'selectedTree': '1', 'trees': ["
             "{'id': '1', 'title': 'Sequence', 'root': 'a', 'nodes': {'a': {'name': 'Sequence', 'children': ['b', 'c', "
             "'d', 'e']}, 'b': {'name': 'Script', 'properties': {'code': 'n := 1'}}, 'c': {'name': '2', 'title': 'x'},"
             " 'd': {'name': '2', 'title': 'x'}, 'e': {'name': '3'}}},"
             "{'id': '2', 'title': 'A tree', 'root': 'a', 'nodes': {'a': {'name': 'Script', 'properties': {'code': 'n "
             "*= 3'}}}},"
             "{'id': '3', 'title': 'A tree', 'root': 'a', 'nodes': {'a': {'name': 'Walk', 'properties': {'_skipIf': 'n "
             "!= 9'}}}}]}");
    assert_tick(r, "S Walk:S");
    rig_close(r);
}
END_TEST

/* ---- Properties ---- */

static const struct {
    const char *sample, *tick;
} settings[] = {
    {TREE("'a': {'name': 'Repeater', 'child': 'b', 'parameters': {'maxLoop': 2}}, 'b': {'name': 'Walk'}"),
     "S Walk:S Walk:S"},
    {TREE("'a': {'name': 'Repeater', 'child': 'b', 'properties': {'maxLoop': '1.5', 'note': [{}]}}, 'b': {'name': "
          "'Walk'}"),
     "S Walk:S Walk:S"},
    {TREE("'a': {'name': 'Repeater', 'child': 'b', 'properties': {'maxLoop': '1e999'}}, 'b': {'name': 'Rest'}"),
     "R Rest:R"},
    {TREE("'a': {'name': 'Sequence', 'children': []}"), "S"},
    {TREE("'a': {'name': 'MemPriority'}"), "F"},
    {TREE("'a': {'name': 'Log', 'properties': {'info': '{a} met {b}'}}"), "S"},
    {TREE("'a': {'name': 'Runner'}"), "R"},
    {TREE("'a': {'name': 'Priority', 'children': ['b', 'c']}, 'b': {'name': 'Error'}, 'c': {'name': 'Walk'}"), "F"},
};

START_TEST(built_in_nodes_take_their_settings) {
    rig *r = open_with_leaves(NULL);
    start(r, settings[_i].sample);
    assert_tick(r, settings[_i].tick);
    rig_close(r);
}
END_TEST

START_TEST(a_limiter_counts_for_life) {
    rig *r = open_with_leaves(NULL);
    start(r, TREE("'a': {'name': 'Limiter', 'child': 'b', 'properties': {'maxLoop': 1}}, 'b': {'name': 'Walk'}"));
    assert_tick(r, "S Walk:S");
    assert_tick(r, "F");
    rig_close(r);
}
END_TEST

START_TEST(blocks_need_not_match_their_palette_entry) {
    rig *r = rig_open(NULL);
    start(r, "{'root': 'a', 'nodes': {'a': {'name': 'Say', 'properties': {'volume': 'loud', 'to': 3, 'name': 'x'}}},"
             " 'custom_nodes': [{'name': 'Say', 'category': 'action', 'properties': {'volume': 1}}]}");
    assert_tick(r, "S Say:S");
    ck_assert_str_eq(r->messages, "");
    rig_close(r);
}
END_TEST

static const mistake warnings[] = {
    {TREE("'a': {'name': 'Walk', 'properties': {'sped': 2}}"), "'sped' of Walk is ignored"},
    {TREE("'a': {'name': 'Wait', 'properties': {'time': 2}}"), "expected 'milliseconds'"},
    {"{'root': 'a', 'nodes': {'a': {'name': 'Sleep'}}, 'custom_nodes': [{'name': 'Sleep', 'category': 'action'}]}",
     "the game defines it as 'GameSleep'"},
    {"{'trees': [{'title': 'Draft', 'root': null, 'nodes': {'a': {'name': 'Walk'}}}, {" WALK_THEN_REST "}]}",
     "the tree 'Draft' is left out"},
};

START_TEST(what_has_no_effect_is_said) {
    rig *r = open_with_leaves(NULL);
    start(r, warnings[_i].sample);
    assert_contains(r->messages, warnings[_i].message);
    rig_close(r);
}
END_TEST

/* ---- Palettes ---- */

#define SAY "{'scope': 'node', 'name': 'Say', 'category': 'action', 'title': null, 'properties': {'volume': 1}}"

static const char *const palettes[] = {"[" SAY "]", SAY,
                                       "{'scope': 'project', 'trees': [], 'custom_nodes': [" SAY "]}"};

START_TEST(a_palette_is_a_catalog) {
    rig *r = rig_open(NULL);
    ck_assert_msg(load_catalog(r, palettes[_i]), "%s", r->messages);
    ck_assert_ptr_nonnull(rig_load_nodes(r, "<Say volume='2.5'/>"));
    ck_assert_ptr_null(rig_load_nodes(r, "<Say volume='loud'/>"));
    rig_close(r);
}
END_TEST

/* ---- Errors ---- */

static const mistake mistakes[] = {
    {"{'root': ^'z', 'nodes': {}}", "no node has the id 'z'"},
    {"^{'root': null, 'nodes': {}}", "is empty"},
    {TREE("'a': {'name': 'Sequence', 'children': [^'z',\n ^{}]}"), "the id of a node"},
    {TREE("'a': {'name': 'Sequence', 'children': ^'b'}"), "an array of ids"},
    {TREE("'a': {'name': 'Inverter', 'child': 'b'}, 'b': {'name': 'Inverter', 'child': ^'a'}"), "below itself"},
    {TREE("'a': {'name': 'Sequence', 'children': ['b',\n^'b']}, 'b': {'name': 'Failer'}"), "already a child at line 1"},
    {TREE("'a': ^{'title': 'x'}"), "has no name"},
    {TREE("'a': ^{'name': 'Inverter'}"), "exactly one child"},
    {TREE("'a': ^{'name': 'Dance'}"), "unknown node 'Dance'"},
    {TREE("'a': ^{'name': 'Sleep', 'properties': {'hours': 8}}"), "unknown node 'GameSleep'"},
    {TREE("'a': {'name': ^'Go home'}"), "cannot be named 'Go home'"},
    {TREE("'a': {'name': ^'0b5f34e2-8f0c-4c55-9d3e-6f1a2b3c4d5e'}"), "not in the file"},
    {TREE("'a': {'name': 'Wait', 'properties': {'milliseconds': '^soon'}}"), "'soon'"},
    {TREE("'a': {'name': 'Sleep', 'properties': {'msec': 1, ^'sec': 1}}"), "no port 'sec'"},
    {"{'trees': [{'id': 't', 'root': 'a', 'nodes': {'a': ^{'name': 't'}}}]}", "calls itself"},
    {"{'trees': [{'id': 't', 'root': 'a', 'nodes': {'a': ^{'name': 'u'}}}, {'id': 'u', 'root': null, 'nodes': {}}]}",
     "which is empty"},
    {"{'selectedTree': 't', 'trees': [{'id': 't', 'root': 'a', 'nodes': {'a': {'name': 'Failer'}}},\n"
     " ^{'id': 't', 'root': null, 'nodes': {}}]}",
     "has the id 't' too"},
};

START_TEST(a_mistake_is_reported_where_it_is) {
    assert_brain_is_refused(&mistakes[_i]);
}
END_TEST

/* Each Sequence names the next one `links` times. */
static bool load_chain(rig *r, int length, int links) {
    size_t size = (size_t)length * 100 + 100, used = 0;
    char *text = malloc(size);
    ck_assert_ptr_nonnull(text);
    used += (size_t)snprintf(text, size, "{\"root\": 1, \"nodes\": {");
    for (int i = 1; i < length; i++) {
        used += (size_t)snprintf(text + used, size - used, "\"%d\": {\"name\": \"Sequence\", \"children\": [", i);
        for (int k = 1; k <= links; k++)
            used += (size_t)snprintf(text + used, size - used, "%d%s", i + 1, k < links ? ", " : "]}, ");
    }
    (void)snprintf(text + used, size - used, "\"%d\": {\"name\": \"Failer\"}}}", length);
    rig_file(r, "tree.json", text);
    bool loaded = rig_load(r, "tree.json") != NULL;
    free(text);
    return loaded;
}

START_TEST(limits_hold_on_both_sides) {
    rig *r = rig_open(NULL);
    ck_assert(load_chain(r, 200, 1));
    ck_assert(!load_chain(r, 201, 1));
    assert_contains(r->messages, "limits.depth");
    ck_assert(!load_chain(r, 50000, 1));
    ck_assert(!load_chain(r, 100, 2));
    assert_contains(r->messages, "shared-node");
    rig_close(r);

    r = rig_open(&(larch_limits){.nodes = 10});
    ck_assert(load_chain(r, 10, 1));
    ck_assert(!load_chain(r, 11, 1));
    assert_contains(r->messages, "limits.nodes");
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_shape_of_file_runs_the_same, 0, LENGTH(same_tree));
    tcase_add_test(tests, utf16_is_read);
    tcase_add_test(tests, trees_of_one_title_stay_apart_and_share_keys);
    tcase_add_loop_test(tests, built_in_nodes_take_their_settings, 0, LENGTH(settings));
    tcase_add_test(tests, a_limiter_counts_for_life);
    tcase_add_test(tests, blocks_need_not_match_their_palette_entry);
    tcase_add_loop_test(tests, what_has_no_effect_is_said, 0, LENGTH(warnings));
    tcase_add_loop_test(tests, a_palette_is_a_catalog, 0, LENGTH(palettes));
    tcase_add_loop_test(tests, a_mistake_is_reported_where_it_is, 0, LENGTH(mistakes));
    tcase_add_test(tests, limits_hold_on_both_sides);
}
