#include "samples.h"

#include <stdio.h>

static void gather(void *context, const char *text, size_t size) {
    char *written = context;
    size_t used = strlen(written);
    ck_assert_uint_lt(used + size, RIG_TEXT);
    memcpy(written + used, text, size);
    written[used + size] = 0;
}

/* Checks on the way that a fresh library reads the text and writes the same again. */
static const char *write_catalog(const rig *r) {
    static char first[RIG_TEXT], second[RIG_TEXT];
    first[0] = second[0] = 0;
    ck_assert(larch_write_catalog(r->library, gather, first));
    rig *again = rig_open(NULL);
    larch_load_def def = {.path = "written.json", .bytes = {first, strlen(first)}};
    ck_assert_msg(larch_load_catalog_from(again->library, &def), "%.1500s", again->messages);
    ck_assert(larch_write_catalog(again->library, gather, second));
    ck_assert_str_eq(first, second);
    rig_close(again);
    return first;
}

static const char every_section[] =
    "{'$schema': 'catalog.schema.json', 'description': 'A card game.',"
    " 'nodes': {'Idle': 'action', 'Shuffle': {'kind': 'composite'},"
    "  'Play': {'access': 'batch', 'description': 'Plays \\'one\\'.', 'ports': {"
    "   'card': 'Card', 'with': 'any', 'left': {'type': 'list<Card>', 'direction': 'out', 'capacity': 5},"
    "   'target': {'type': 'entity', 'optional': true, 'default': '{foe}', 'description': 'Whom.'}}}},"
    " 'functions': {'worth': {'access': 'isolated', 'parameters': {'card': 'Card'},"
    "  'result': {'type': 'float', 'optional': true}}},"
    " 'keys': {'hp': 20, 'speed': 1.0, 'awake': true, 'mood': 'Mood', 'title': {'default': 'Sir'}},"
    " 'records': {'Card': {'level': 'int', 'mood': {'type': 'Mood', 'default': 'ANGRY'}}},"
    " 'enums': {'Mood': ['CALM', 'ANGRY'], 'Side': {'LEFT': -1, 'RIGHT': 1},"
    "  'Suit': {'description': 'Of a card.', 'constants': ['CUPS']}}}";

static const char every_section_written[] =
    "{\n"
    "  'larch': 1,\n"
    "  'enums': {\n"
    "    'Mood': {\n      'constants': {\n        'CALM': 0,\n        'ANGRY': 1\n      }\n    },\n"
    "    'Side': {\n      'constants': {\n        'LEFT': -1,\n        'RIGHT': 1\n      }\n    },\n"
    "    'Suit': {\n      'description': 'Of a card.',\n      'constants': {\n        'CUPS': 0\n      }\n    }\n"
    "  },\n"
    "  'records': {\n"
    "    'Card': {\n"
    "      'fields': {\n"
    "        'level': 'int',\n"
    "        'mood': {'type': 'Mood', 'default': 'ANGRY'}\n"
    "      }\n"
    "    }\n"
    "  },\n"
    "  'keys': {\n"
    "    'hp': {'type': 'int', 'default': 20},\n"
    "    'speed': {'type': 'float', 'default': 1.0},\n"
    "    'awake': {'type': 'bool', 'default': true},\n"
    "    'mood': 'Mood',\n"
    "    'title': {'type': 'string', 'default': 'Sir'}\n"
    "  },\n"
    "  'functions': {\n"
    "    'worth': {\n"
    "      'access': 'isolated',\n"
    "      'parameters': {\n        'card': 'Card'\n      },\n"
    "      'result': {'type': 'float', 'optional': true}\n"
    "    }\n"
    "  },\n"
    "  'nodes': {\n"
    "    'Idle': {\n      'kind': 'action'\n    },\n"
    "    'Shuffle': {\n      'kind': 'composite'\n    },\n"
    "    'Play': {\n"
    "      'kind': 'action',\n"
    "      'access': 'batch',\n"
    "      'description': 'Plays \\'one\\'.',\n"
    "      'ports': {\n"
    "        'card': 'Card',\n"
    "        'with': 'any',\n"
    "        'left': {'type': 'list<Card>', 'direction': 'out', 'capacity': 5},\n"
    "        'target': {'type': 'entity', 'optional': true, 'default': '{foe}', 'description': 'Whom.'}\n"
    "      }\n"
    "    }\n"
    "  }\n"
    "}\n";

START_TEST(sections_in_any_order_are_written_in_one) {
    rig *r = rig_open(NULL);
    ck_assert_msg(load_catalog(r, every_section), "%s", r->messages);
    ck_assert_str_eq(write_catalog(r), json_text(every_section_written));
    rig_close(r);
}
END_TEST

START_TEST(events_and_questions_are_read_and_written_back) {
    rig *r = rig_open(NULL);
    ck_assert_msg(
        load_catalog(
            r,
            "{'records': {'Card': {'level': 'int'}},"
            " 'events': {'woke': {}, 'rang': {'description': 'A bell.', 'fields': {}},"
            "  'dealt': {'cards': {'type': 'list<Card>', 'capacity': 4}, 'by': {'type': 'entity', 'optional': true}}},"
            " 'questions': {'bid': {'price': {'type': 'int', 'default': 3}, 'card': {'type': 'Card', 'direction': "
            "'out'}}}}"),
        "%s", r->messages);
    static const char *const parts[] = {"'woke': {\n      'fields': {}",
                                        "'description': 'A bell.',\n      'fields': {}",
                                        "'cards': {'type': 'list<Card>', 'capacity': 4}",
                                        "'by': {'type': 'entity', 'optional': true}",
                                        "'price': {'type': 'int', 'default': 3}",
                                        "'card': {'type': 'Card', 'direction': 'out'}"};
    const char *written = write_catalog(r);
    for (int i = 0; i < LENGTH(parts); i++) {
        const char *part = json_text(parts[i]);
        assert_contains(written, part);
    }
    rig_close(r);
}
END_TEST

START_TEST(names_may_be_the_words_of_the_format) {
    rig *r = rig_open(NULL);
    ck_assert_msg(load_catalog(r, "{'enums': {'E': {'constants': 1, 'description': 2}},"
                                  " 'records': {'R': {'fields': 'int', 'type': 'int', 'description': 'string'}},"
                                  " 'keys': {'description': 'string', 'type': 1}}"),
                  "%s", r->messages);
    const char *written = write_catalog(r);
    assert_contains(written, json_text("'constants': 1,\n        'description': 2"));
    assert_contains(written, json_text("'fields': 'int',\n        'type': 'int',\n        'description': 'string'"));
    rig_close(r);
}
END_TEST

static const struct {
    larch_key_def key;
    const char *written;
} defaults[] = {
    {{.type = LARCH_FLOAT, .default_value = "-2e3"}, "-2e3"},
    {{.type = LARCH_FLOAT, .default_value = ".5"}, "'.5'"},
    {{.type = LARCH_INT, .default_value = "0x1F"}, "'0x1F'"},
    {{.type = LARCH_BOOL, .default_value = "TRUE"}, "'TRUE'"},
    {{.type = LARCH_STRING, .default_value = "12"}, "'12'"},
    {{.type = LARCH_STRING, .default_value = "a\\;\x1B"}, "'a\\\\;\\u001b'"},
    {{.type = LARCH_ENTITY, .default_value = "18446744073709551615"}, "18446744073709551615"},
    {{.type = LARCH_VECTOR, .default_value = "1 2.5 3"}, "'1 2.5 3'"},
    {{.type = LARCH_VECTOR, .default_value = "1;2"}, "[1, 2]"},
    {{.type = LARCH_INT, .list = true, .default_value = ""}, "[]"},
    {{.type = LARCH_VECTOR, .list = true, .default_value = "1 2;3 4 5"}, "[[1, 2], [3, 4, 5]]"},
    {{.type = LARCH_STRING, .list = true, .default_value = "a\\;b;c d;\\{e}"}, "['a;b', 'c d', '{e}']"},
    {{.type = LARCH_STRING, .list = true, .default_value = "a; b"}, "['a', ' b']"},
    {{.type = LARCH_STRING, .list = true, .default_value = "a;b;"}, "'a;b;'"},
    {{.type = LARCH_STRING, .list = true, .default_value = ";"}, "['']"},
    {{.type = LARCH_INT, .list = true, .default_value = "1;0x2"}, "'1;0x2'"},
    {{.type = LARCH_RECORD, .type_name = "Spot", .default_value = "at=1 2,tag=x\\,y"}, "{'at': [1, 2], 'tag': 'x,y'}"},
    {{.type = LARCH_RECORD, .type_name = "Spot", .default_value = "1 2,x"}, "'1 2,x'"},
    {{.type = LARCH_RECORD, .type_name = "Spot", .list = true, .default_value = "tag=1;tag=b"},
     "[{'tag': '1'}, {'tag': 'b'}]"},
};

START_TEST(defaults_from_c_are_natural_where_that_is_faithful) {
    rig *r = rig_open(NULL);
    ck_assert(load_catalog(r, "{'records': {'Spot': {'at': 'vector', 'tag': 'string'}}}"));
    larch_key_def key = defaults[_i].key;
    key.name = "k";
    ck_assert(larch_define_key(r->library, &key));
    char expected[200];
    (void)snprintf(expected, sizeof expected, "'default': %s}\n", defaults[_i].written);
    const char *written = write_catalog(r), *part = json_text(expected);
    assert_contains(written, part);
    rig_close(r);
}
END_TEST

static const mistake mistakes[] = {
    {"{^'node': {}}", "expected \"larch\", \"enums\", \"records\", \"keys\", \"functions\", \"nodes\", \"events\", "
                      "\"questions\" or \"check\"; did you mean `nodes`?"},
    {"{'nodes': ^[]}", "\"nodes\" is an empty array; expected an object"},
    {"{'nodes': {'A': {'kind': ^'leaf', ^'port': {}}, 'B': ^3}}", "\"action\", \"condition\""},
    {"{'nodes': {'A': {'ports': {^'name': 'int', 'b': ^3, 'c': ^{}}}}}", "neither 'name' nor 'ID'"},
    {"{'nodes': {'A': {'ports': {'a': {'type': 'int', 'direction': ^'input'}}}}}", "\"in\", \"out\" or \"inout\""},
    {"{'nodes': {^'Move To': {}}}", "without spaces"},
    {"{'keys': {'title': ^'Sir'}}", "{\"default\": \"...\"}"},
    {"{'keys': {'a': ^'any', 'b': ^'list<any>', 'c': ^'list<list<int>>', 'd': ^[1, 2]}}", "a definite type"},
    {"{'keys': {'a': {'type': 'float', 'default': ^true}}}", "expected a value of type float"},
    {"{'keys': {'a': {'type': 'int', 'default': ^1.5}}}", "expected a value of type int"},
    {"{'keys': {'a': {'type': 'int', 'capacity': ^4, 'direction': ^'out'}}}", "only a list has"},
    {"{'keys': {'a': {'type': 'list<int>', 'capacity': ^0}}}", "a whole number from 1"},
    {"{'keys': {'a': {'type': 'list<int>', 'default': [1, ^null, ^[1]]}}}", "lists do not nest"},
    {"{'enums': {'E': ['A', ^2], 'F': {'A': ^1.5}, ^'G': [], ^'float': ['A']}, 'keys': {'e': 'E'}}", "built-in type"},
    {"{'records': {'R': {'a': ^'list<int>'}}, 'keys': {'r': 'R'}}", "neither a list nor a record"},
    {"{'functions': {^'f': {}, 'g': {'result': 'int', 'access': ^'batch'}}}", "has no \"result\""},
};

START_TEST(mistakes_are_explained_at_their_place) {
    assert_catalog_is_refused(&mistakes[_i]);
}
END_TEST

START_TEST(a_refused_catalog_adds_nothing) {
    rig *r = rig_open(NULL);
    ck_assert(!load_catalog(r, "{'keys': {'good': 1, 'bad': 'nothing'}}"));
    ck_assert_str_eq(write_catalog(r), json_text("{\n  'larch': 1\n}\n"));
    rig_close(r);
}
END_TEST

START_TEST(running_out_of_memory_anywhere_leaks_nothing) {
    bool loaded = false;
    for (size_t failing = 1; !loaded; failing++) {
        rig *r = rig_open(NULL);
        r->heap.fail_at = r->heap.allocations + failing;
        loaded = load_catalog(r, every_section);
        if (!loaded) assert_contains(r->messages, "out-of-memory");
        rig_close(r);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, sections_in_any_order_are_written_in_one);
    tcase_add_test(tests, events_and_questions_are_read_and_written_back);
    tcase_add_test(tests, names_may_be_the_words_of_the_format);
    tcase_add_loop_test(tests, defaults_from_c_are_natural_where_that_is_faithful, 0, LENGTH(defaults));
    tcase_add_loop_test(tests, mistakes_are_explained_at_their_place, 0, LENGTH(mistakes));
    tcase_add_test(tests, a_refused_catalog_adds_nothing);
    tcase_add_test(tests, running_out_of_memory_anywhere_leaks_nothing);
}
