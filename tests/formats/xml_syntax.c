/* What is and is not XML, and where each complaint points. */
#include "formats/checks.h"

static const char *const hand_edited[] = {
    GROOT(TREE("A", "<ScriptCondition code=\"1 < 2 && 3 > 2\"/>")),
    GROOT(TREE("A", "<ScriptCondition code='1 &lt; 2 &amp;&amp; 1 &#60; &#x32;'/>")),
    GROOT(TREE("A", "<ScriptCondition name=\"a\"code = \"true\"_skipIf\n=\n'false'/>")),
    GROOT("<!------ <old> -- & ---->" TREE("A", "<AlwaysSuccess/>")),
    "\n\n  <?xml version=\"1.0\"?>\n<!-- <!DOCTYPE x> -->" GROOT(TREE("A", "<AlwaysSuccess/>")) "\n<!-- end -->\n",
    GROOT(TREE("A", "this & that > <![CDATA[ <Foo> ]]> <?note <a> ?><AlwaysSuccess></AlwaysSuccess\n>")),
    "<root BTCPP_format='4' xmlns:xsi='a' xsi:noNamespaceSchemaLocation='b'>" TREE("A", "<AlwaysSuccess/>") "</root>",
};

START_TEST(hand_edited_files_load) {
    rig *r = rig_open(NULL);
    load_text(r, hand_edited[_i]);
    assert_loaded(r, 0);
    rig_start(r);
    assert_tick(r, "S");
    rig_close(r);
}
END_TEST

START_TEST(values_arrive_as_typed) {
    rig *r = rig_open(NULL);
    rig_run(r, "<Script code=\"text := 'a\n\tb &nbsp; &amp;lt; &#; &#xE9;&#29436;&#x1F43A;&quot; />'\"/>");
    assert_tick(r, "S");
    ck_assert_str_eq(rig_get(r, "text").as.string, "a\n\tb &nbsp; &lt; &#; é狼🐺\" />");
    rig_close(r);
}
END_TEST

static const struct {
    const char *text, *message;
} malformed[] = {
    {"", "tree.xml:1:1: unknown-format: the file is empty"},
    {" \n ", "tree.xml:1:1: unknown-format: the file is empty"},
    {"\n root", "tree.xml:2:2: unknown-format: the file starts with 'root'"},
    {"<!-- only this -->", "1:19: malformed-xml: found no element here; expected <root>"},
    {ROOT "\n<a>\n <b>\n </a></root>", "4:2: malformed-xml: </a> does not close <b> from line 3; expected </b>"},
    {ROOT "\n<BehaviorTree>\n", "3:1: malformed-xml: the file ends inside <BehaviorTree> from line 2"},
    {ROOT "\n<a", "2:3: malformed-xml: found the end of the file; expected an attribute, '>' or '/>'"},
    {ROOT "\n<a, b='1'/></root>", "2:3: malformed-xml: found ','; expected an attribute"},
    {ROOT "\n<a b/></root>", "2:5: malformed-xml: found '/'; expected '='"},
    {ROOT "\n<狼 b=“1”/></root>", "2:6: malformed-xml: found '“'; expected a value in straight quotes"},
    {ROOT "\n<a b='1/></root>", "2:6: malformed-xml: found '''; expected a value that has its closing quote"},
    {ROOT "\n<a b='1/>\n<a b='2'/></root>", "the value at line 2, column 6 may lack its closing quote"},
    {ROOT "\n<a b='1' b='2'/></root>", "2:10: malformed-xml: <a> has the attribute 'b' twice"},
    {ROOT "\n<a a='' b='' c='' d='' e='' f='' g='' h='' i='' j='' k='' l='' m='' b=''/></root>",
     "2:69: malformed-xml: <a> has the attribute 'b' twice"},
    {ROOT "\n<a b='x&#0;'/></root>", "2:8: malformed-xml: this escape names no character"},
    {ROOT "\n<a b='&#xD800;'/></root>", "2:7: malformed-xml: this escape names no character"},
    {ROOT "\n<a b='&#4294967361;'/></root>", "2:7: malformed-xml: this escape names no character"},
    {ROOT "\n1 < 2</root>", "2:4: malformed-xml: found white space; expected an element's name"},
    {ROOT "\n<a></a b></root>", "2:8: malformed-xml: found 'b'; expected '>'"},
    {ROOT "\n <!-- a -></root>", "2:2: malformed-xml: '<!--' is never closed; expected '-->'"},
    {ROOT "\n<!- a --></root>", "2:3: malformed-xml: found '-'; expected '--'"},
    {ROOT "\n a\x01</root>", "2:3: malformed-xml: this is not well-formed XML"},
    {GROOT("") "\nmore", "2:1: malformed-xml: found 'more' after </root>"},
    {GROOT("") "\n</root>", "2:1: malformed-xml: found '</root>' after </root>"},
    {ROOT "\n<a></b>\n<c d></root>", "2:4: malformed-xml: </b> does not close <a>"},
    {"<?xml version='1.0'?>\n<!DOCTYPE root [<!ENTITY a 'b'>]>" GROOT(""), "2:1: doctype: "},
};

START_TEST(malformed_files_get_one_message) {
    rig *r = rig_open(NULL);
    load_text(r, malformed[_i].text);
    assert_one_error(r, malformed[_i].message);
    ck_assert_int_eq(r->warnings, 0);
    rig_close(r);
}
END_TEST

START_TEST(a_second_top_element_is_a_warning) {
    rig *r = rig_open(NULL);
    load_text(r, GROOT(TREE("A", "<AlwaysSuccess/>")) "\n" GROOT(TREE("A", "<AlwaysFailure/>")));
    assert_loaded(r, 1);
    assert_contains(r->messages, "tree.xml:2:1: ignored-element");
    rig_start(r);
    assert_tick(r, "S");
    rig_close(r);
}
END_TEST

static const struct {
    const char *nodes, *place;
} misplaced[] = {
    {"<Script code=\"a := $\"/>", "tree.xml:2:20:"},
    {"<Script name=\"狼é\" code=\"a := '🐺' .. $\"/>", "tree.xml:2:37:"},
    {"<Script code=\"a := 1 &lt; 2 &amp;&amp; $\"/>", "tree.xml:2:40:"},
    {"<Script\n  code=\"a := 1;\r\n   b := 1 &#60; $\"/>", "tree.xml:4:17:"},
    {"<AlwaysSuccess\n  name='a'\n  speed='1'\n/>", "tree.xml:4:3:"},
    {"\r\r <Nothing\n/>", "tree.xml:4:2:"},
    {"<game::Walk/>", "'game::Walk'"},
};

START_TEST(errors_point_to_the_character) {
    rig *r = rig_open(NULL);
    rig_load_nodes(r, misplaced[_i].nodes);
    assert_one_error(r, misplaced[_i].place);
    rig_close(r);
}
END_TEST

START_TEST(places_stay_exact_far_into_a_file) {
    rig *r = rig_open(NULL);
    long_text nodes = {0};
    append(&nodes, "\n", 70000);
    append(&nodes, "狼é ", 30000);
    append(&nodes, "<Nothing/>", 1);
    rig_load_nodes(r, nodes.text);
    free(nodes.text);
    assert_one_error(r, "tree.xml:70002:90001:");
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, hand_edited_files_load, 0, CASE_COUNT(hand_edited));
    tcase_add_test(tests, values_arrive_as_typed);
    tcase_add_loop_test(tests, malformed_files_get_one_message, 0, CASE_COUNT(malformed));
    tcase_add_test(tests, a_second_top_element_is_a_warning);
    tcase_add_loop_test(tests, errors_point_to_the_character, 0, CASE_COUNT(misplaced));
    tcase_add_test(tests, places_stay_exact_far_into_a_file);
}
