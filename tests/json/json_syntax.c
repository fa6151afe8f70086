#include "samples.h"

#include <stdio.h>
#include <stdlib.h>

static const mistake mistakes[] = {
    {"{'keys': {'a': 1^,}}", "trailing comma"},
    {"{'enums': {'E': ['A'^,\n]}}", "trailing comma"},
    {"{^// the keys\n'keys': {}}", "no comments"},
    {"{'keys': ^/* none */ {}}", "no comments"},
    {"{^`keys`: {}}", "single quotes"},
    {"{'keys': {'a': 1^\n'b': 2}}", "comma is missing"},
    {"{^keys: {}, ^nodes: {}}", "name in double quotes"},
    {"{'keys' ^= {}}", "expected ':'"},
    {"{'keys': {'a': ^True}}", "found 'True'; expected a value"},
    {"{'keys': {'a': ^}}", "found '}'; expected a value"},
    {"{'keys': {'a': ^01, 'b': ^1., 'c': ^.5, 'd': ^+1, 'e': ^0x1F}}", "is no JSON number"},
    {"{'keys': {'a': ^1e999}}", "too large"},
    {"{'description': 'a^\\u0000b'}", "cannot hold \\u0000"},
    {"{'description': 'a^\\u12g4'}", "four hexadecimal digits"},
    {"{'description': '^\\ud83d alone'}", "surrogate pair"},
    {"{'description': 'C:^\\game'}", "unknown escape"},
    {"{'description': 'a^\tb'}", "control character"},
    {"{'description': ^'two\nlines'}", "not closed on its line"},
    {"{'description': ^'cut short", "not closed"},
    {"{\n  'keys': {'a': 1^]}", "closes the '{' at line 2, column 11"},
    {"{'keys': {}^", "found the end of the file"},
    {"{} ^{}", "expected the end of the file"},
    {"{^\u201Ckeys\u201D : {}}", "curly quotation mark"},
    {"{'keys': {}^\uFF0C'nodes': {}}", "full-width comma"},
    {"{'keys': {'\u602A\u7269': 1, ^'\u602A\u7269': 2}}", "already given at line 1, column 11"},
    {"{'keys': {'a': 1, ^'\\u0061': 2}}", "duplicate-member"},
    {"{'keys': {'a':1,'b':1,'c':1,'d':1,'e':1,'f':1,'g':1,'h':1,'i':1,'j':1,^'b':1}}", "duplicate-member"},
    {"^[1]", "expected a catalog, which is a JSON object"},
    {"{'larch': ^2, 'future': true}", "format version 2"},
    {"{'larch': ^'1'}", "expected the format's version, 1"},
    {"{^# note\n'keys': {'a': ^'flaot'^ 'b': 1^,}, ^'node': {}}", "unknown type 'flaot'"},
};

START_TEST(mistakes_are_explained_at_their_place) {
    assert_catalog_is_refused(&mistakes[_i]);
}
END_TEST

START_TEST(escapes_are_decoded) {
    rig *r = rig_open(NULL);
    load_brain(r, "{'keys': {'s': {'default': 'a\\'\\\\\\/\\n\\u00e9\\ud83d\\ude00'}}, 'tree': 'AlwaysSuccess'}");
    rig_start(r);
    ck_assert_str_eq(rig_get(r, "s").as.string, "a\"\\/\n\u00E9\U0001F600");
    rig_close(r);
}
END_TEST

START_TEST(numbers_keep_their_spelling) {
    rig *r = rig_open(NULL);
    load_brain(r, "{'keys': {'whole': 3, 'real': 3.0, 'id': {'type': 'entity', 'default': 9007199254740993},"
                  "'long': 0.50000000000000000000000000000000000000000000000000000000000000000000000000},"
                  "'tree': 'AlwaysSuccess'}");
    rig_start(r);
    ck_assert_int_eq(rig_get(r, "whole").type, LARCH_INT);
    ck_assert_int_eq(rig_get(r, "real").type, LARCH_FLOAT);
    ck_assert_uint_eq(rig_get(r, "id").as.entity, 9007199254740993U);
    ck_assert_float_eq(rig_get(r, "long").as.number, 0.5F);
    rig_close(r);
}
END_TEST

START_TEST(a_byte_order_mark_and_crlf_keep_positions) {
    rig *r = rig_open(NULL);
    ck_assert(!load_catalog(r, "\uFEFF{\r\n'keys': {\r\n  'a': []}}"));
    assert_contains(r->messages, "larch.json:3:8: bad-value");
    rig_close(r);
}
END_TEST

START_TEST(every_truncation_is_refused) {
    char text[] = "{'enums': {'E': ['A', 'B']}, 'keys': {'a': -1.5e2, 'b': true}, 'description': '\\ud83d\\ude00\\n'}";
    for (size_t length = strlen(text); length-- > 1;) {
        text[length] = 0;
        rig *r = rig_open(NULL);
        ck_assert(!load_catalog(r, text));
        assert_contains(r->messages, "json-syntax");
        rig_close(r);
    }
}
END_TEST

START_TEST(deep_nesting_is_refused_by_name) {
    static char text[100000];
    memset(text, '[', sizeof text);
    rig *r = rig_open(NULL);
    ck_assert(!larch_load_catalog_from(r->library, &(larch_load_def){.path = "a.json", .bytes = {text, sizeof text}}));
    assert_contains(r->messages, "limit of 1000 levels");
    rig_close(r);
}
END_TEST

/* Any step that is quadratic in the members or in the length of a line would run into the test's timeout. */
START_TEST(a_wide_object_on_one_line_is_read_whole) {
    enum { COUNT = 300000 };
    char *text = malloc((size_t)COUNT * 20), *end = text;
    ck_assert_ptr_nonnull(text);
    end += sprintf(end, "{\"keys\":{");
    for (int i = 0; i < COUNT; i++) end += sprintf(end, "\"k%d\":1,", i);
    end += sprintf(end, "\"k7\":1}}");
    rig *r = rig_open(NULL);
    larch_load_def def = {.path = "a.json", .bytes = {text, (size_t)(end - text)}};
    ck_assert(!larch_load_catalog_from(r->library, &def));
    ck_assert_int_eq(r->errors, 1);
    assert_contains(r->messages, "\"k7\" is already given at line 1, column 59");
    rig_close(r);
    free(text);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, mistakes_are_explained_at_their_place, 0, LENGTH(mistakes));
    tcase_add_test(tests, escapes_are_decoded);
    tcase_add_test(tests, numbers_keep_their_spelling);
    tcase_add_test(tests, a_byte_order_mark_and_crlf_keep_positions);
    tcase_add_test(tests, every_truncation_is_refused);
    tcase_add_test(tests, deep_nesting_is_refused_by_name);
    tcase_add_test(tests, a_wide_object_on_one_line_is_read_whole);
}
