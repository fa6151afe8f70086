/* Includes, through a game's resolver. */
#include "formats/checks.h"

#define CALLS_B TREE("A", "<SubTree ID='B'/>")
#define SUCCEEDING_B TREE("B", "<AlwaysSuccess/>")

static const struct {
    const char *includer, *written, *resolved;
} paths[] = {
    {"a.xml", "b.xml", "b.xml"},
    {"ai/a.xml", "./more//b.xml", "ai/more/b.xml"},
    {"ai/orc/a.xml", "..\\共通\\b.xml", "ai/共通/b.xml"},
    {"ai/a.xml", "../../../b.xml", "../../b.xml"},
    {"./ai/../a.xml", "x/y/../../b.xml", "b.xml"},
    {"/ai/a.xml", "../b.xml", "/b.xml"},
    {"ai/a.xml", "/trees/b.xml", "/trees/b.xml"},
    {"ai/a.xml", "C:\\trees\\b.xml", "C:/trees/b.xml"},
    {"pak://ai/a.xml", "../b.xml", "pak://b.xml"},
};

START_TEST(a_path_is_relative_to_its_includer) {
    rig *r = rig_open(NULL);
    char text[256];
    (void)snprintf(text, sizeof text, GROOT(INCLUDE("%s") CALLS_B), paths[_i].written);
    rig_file(r, paths[_i].includer, text);
    rig_file(r, paths[_i].resolved, GROOT(SUCCEEDING_B));
    rig_load(r, paths[_i].includer);
    assert_loaded(r, 0);
    rig_close(r);
}
END_TEST

START_TEST(includes_load_first_and_later_trees_win) {
    rig *r = rig_open(NULL);
    rig_file(r, "one.xml", GROOT(TREE("A", "<AlwaysFailure/>") TREE("B", "<AlwaysFailure/>")));
    rig_file(r, "two.xml", "<root BTCPP_format='4' main_tree_to_execute='B'>" SUCCEEDING_B "</root>");
    load_text(r, GROOT(CALLS_B INCLUDE("one.xml") INCLUDE("two.xml")));
    assert_loaded(r, 1);
    assert_contains(r->messages, "two.xml:1:49: duplicate-tree: this tree replaces the 'B' of one.xml:1");
    ck_assert_str_eq(larch_describe(r->program)->name, "A");
    rig_start(r);
    assert_tick(r, "S");
    rig_close(r);
}
END_TEST

START_TEST(a_file_reached_twice_is_read_once) {
    rig *r = rig_open(NULL);
    rig_file(r, "shared.xml", GROOT(TREE("B", "<AlwaysFailure/>")));
    rig_file(r, "x/left.xml", GROOT(INCLUDE("../shared.xml") SUCCEEDING_B));
    rig_file(r, "right.xml", GROOT(INCLUDE("./shared.xml")));
    load_text(r, GROOT(INCLUDE("x/left.xml") INCLUDE("right.xml") CALLS_B));
    rig_start(r);
    assert_tick(r, "S");
    rig_close(r);
}
END_TEST

static const struct {
    const char *other, *message;
} refused[] = {
    {GROOT("\n" INCLUDE("other.xml")), "x/other.xml:2:16: include-cycle: 'x/other.xml'"},
    {GROOT("\n" INCLUDE("..\\.\\tree.xml")), "x/other.xml:2:16: include-cycle: 'tree.xml'"},
    {GROOT("\n" INCLUDE("gone.xml")), "x/other.xml:2:16: unreadable-file: cannot read 'x/gone.xml'"},
    {GROOT("\n<include/>"), "x/other.xml:2:1: bad-include"},
    {GROOT("\n<include ros_pkg='nav' path='b.xml'/>"), "x/other.xml:2:10: bad-include: ros_pkg"},
    {GROOT("\n<a>"), "x/other.xml:2:4: malformed-xml"},
    {GROOT(TREE("B", "\n<Nothing/>")), "x/other.xml:2:1: "},
};

START_TEST(an_error_names_the_included_file) {
    rig *r = rig_open(NULL);
    rig_file(r, "x/other.xml", refused[_i].other);
    load_text(r, GROOT(INCLUDE("x/other.xml") CALLS_B));
    assert_one_error(r, refused[_i].message);
    rig_close(r);
}
END_TEST

START_TEST(each_missing_include_is_named) {
    rig *r = rig_open(NULL);
    ck_assert_ptr_null(load_text(r, GROOT(INCLUDE("one.xml") INCLUDE("two.xml") CALLS_B)));
    ck_assert_int_eq(r->errors, 2);
    assert_contains(r->messages, "'one.xml'");
    assert_contains(r->messages, "'two.xml'");
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_path_is_relative_to_its_includer, 0, CASE_COUNT(paths));
    tcase_add_test(tests, includes_load_first_and_later_trees_win);
    tcase_add_test(tests, a_file_reached_twice_is_read_once);
    tcase_add_loop_test(tests, an_error_names_the_included_file, 0, CASE_COUNT(refused));
    tcase_add_test(tests, each_missing_include_is_named);
}
