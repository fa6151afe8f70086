/* Each limit from both sides, in each format (`_i`), with little memory. largest.c has the cases that need much. */
#include "hardening/sketch.h"

#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_FILE_BYTES = 64 * MIB, DEFAULT_DEPTH = 200, LITTLE = 16 * MIB };

/* The default, a lower one and a higher one. */
static const uint32_t depths[] = {0, 7, 450};

static const char *naming(const char *unit, size_t limit) {
    static char text[64];
    (void)snprintf(text, sizeof text, "limit of %zu %s", limit, unit);
    return text;
}

START_TEST(levels_of_nodes) {
    for (size_t k = 0; k < sizeof depths / sizeof *depths; k++) {
        trial terms = {_i, {.depth = depths[k]}, LITTLE};
        size_t most = depths[k] ? depths[k] : DEFAULT_DEPTH;
        ck_assert_uint_eq(assert_runs(terms, deep_tree(most)), most);
        assert_refused(terms, deep_tree(most + 1), naming("", most));
        ck_assert_uint_eq(assert_runs(terms, deep_calls(most)), most);
        assert_refused(terms, deep_calls(most + 1), naming("", most));
    }
}
END_TEST

static const struct {
    const char *node, *open, *close;
} nestings[] = {{"s", "(", ")"}, {"s", "abs(", ")"}, {"s", "- ", ""},      {"s", "0 ? 0 : ", ""},
                {"f", "(", ")"}, {"f", "- ", ""},    {"f", "0 ? 0 : ", ""}};

static sketch *deep_expression(size_t kind, size_t levels) {
    sketch *brain = new_sketch();
    repeat(brain->trees, nestings[kind].node, 1);
    repeat(&brain->code, nestings[kind].open, levels);
    repeat(&brain->code, "1", 1);
    repeat(&brain->code, nestings[kind].close, levels);
    return brain;
}

START_TEST(levels_of_an_expression) {
    for (size_t kind = 0; kind < sizeof nestings / sizeof *nestings; kind++) {
        for (size_t k = 0; k < sizeof depths / sizeof *depths; k++) {
            trial terms = {_i, {.depth = depths[k]}, LITTLE};
            size_t most = depths[k] ? depths[k] : DEFAULT_DEPTH;
            assert_runs(terms, deep_expression(kind, most));
            assert_refused(terms, deep_expression(kind, most + 1), naming("levels", most));
        }
        assert_refused((trial){_i, .most_bytes = LITTLE}, deep_expression(kind, 100000), "limit of 200 levels");
    }
}
END_TEST

START_TEST(a_lowered_number_of_nodes) {
    trial terms = {_i, {.nodes = 1000}, LITTLE};
    ck_assert_uint_eq(assert_runs(terms, long_row(1000)), 1000);
    assert_refused(terms, long_row(1001), "limit of 1000 ");
    ck_assert_uint_eq(assert_runs(terms, multiplying_calls(1000)), 1000);
    assert_refused(terms, multiplying_calls(1001), "limit of 1000 ");
}
END_TEST

START_TEST(what_is_far_past_a_limit_costs_little) {
    trial terms = {_i, .most_bytes = LITTLE};
    assert_refused(terms, deep_tree(10000), "limit of ");
    assert_refused(terms, multiplying_calls(1000001), "limit of 1000000 nodes");
    assert_refused(terms, multiplying_calls(UINT64_MAX), "limit of 1000000 nodes");
    terms.limits.nodes = UINT32_MAX;
    assert_refused(terms, multiplying_calls(UINT64_MAX), "limit of 4294967295 nodes");
}
END_TEST

/* Small files in which a large thing has many uses: `$` stands for the thing's pieces, and `#` for the uses. */
static const struct {
    const char *brain, *piece, *use;
} products[] = {
    {"{'events': {'e': {}}, 'main': null, 'trees': {'H': {'Do': 'x := 0$'}}, 'on': {'e': [#'H']}}", "+%d", "'H',"},
    {"{'keys': {'s': {'default': '1$'}}, 'tree': {'Sequence': [#'AlwaysSuccess']}}", "+%d", "{'Script': '{s}'},"},
    {"{'events': {'e': {$'f': 'int'}}, 'tree': {'Sequence': [#'AlwaysSuccess']}}", "'f%d': 'int',",
     "{'WaitForEvent': 'e'},"},
    {"{'questions': {'q': {$'f': 'int'}}, 'main': null, 'trees': {'A': 'AlwaysSuccess'},"
     " 'answers': {'q': {'default': [#'A']}}}",
     "'f%d': 'int',", "'A',"},
    {"{'main': 'M', 'trees': {'M': {'SubTree': 'T', 'ports': {'k': 'x$'}}, 'T': {'Sequence': [#'AlwaysSuccess']}}}",
     "%064d", "{'Test': 'k == k'},"},
    {"{'main': 'M', 'trees': {'T': {'Do': 'x$ := 1'}, 'M': {'Sequence': [#'AlwaysSuccess']}}}", "%064d",
     "{'SubTree': 'T'},"},
};

static const larch_program *load_product(rig *r, int kind, int size) {
    buffer text = {0};
    for (const char *at = products[kind].brain; *at; at++) {
        if (*at == '#') repeat(&text, products[kind].use, (size_t)size);
        for (int i = 0; *at == '$' && i < size; i++) print_to_buffer(&text, products[kind].piece, i);
        if (*at != '#' && *at != '$') append_to_buffer(&text, at, 1);
    }
    for (size_t i = 0; i < text.size; i++)
        if (text.bytes[i] == '\'') text.bytes[i] = '"';
    rig_file(r, "brain.json", text.bytes);
    rig_load(r, "brain.json");
    free(text.bytes);
    return r->program;
}

START_TEST(parts_that_multiply_are_counted) {
    rig *r = rig_open(&(larch_limits){.nodes = 5000});
    r->heap.most_bytes = LITTLE;
    ck_assert_msg(load_product(r, _i, 50), "%.1500s", r->messages);
    ck_assert_ptr_null(load_product(r, _i, 2000));
    assert_contains(r->messages, "limit of 80000 parts");
    rig_close(r);
}
END_TEST

static sketch *large_file(size_t bytes) {
    sketch *brain = deep_tree(2);
    brain->file_bytes = bytes;
    return brain;
}

START_TEST(bytes_of_a_file) {
    static const size_t sizes[] = {0, 1000, DEFAULT_FILE_BYTES + 1000};
    for (size_t k = 0; k < sizeof sizes / sizeof *sizes; k++) {
        size_t most = sizes[k] ? sizes[k] : DEFAULT_FILE_BYTES;
        assert_runs((trial){_i, {.file_bytes = sizes[k]}, LITTLE + 4 * most}, large_file(most));
        assert_refused((trial){_i, {.file_bytes = sizes[k]}, MIB}, large_file(most + 1), naming("bytes", most));
    }
}
END_TEST

START_TEST(bytes_of_a_cooked_file) {
    size_t size = cooked_size(long_row(1000));
    assert_runs((trial){FORMAT_COOKED, {.file_bytes = size}, LITTLE}, long_row(1000));
    assert_refused((trial){FORMAT_COOKED, {.file_bytes = size - 1}, LITTLE}, long_row(1000), naming("bytes", size - 1));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, levels_of_nodes, 0, FORMAT_COUNT);
    tcase_add_loop_test(tests, a_lowered_number_of_nodes, 0, FORMAT_COUNT);
    tcase_add_loop_test(tests, levels_of_an_expression, 0, FORMAT_COOKED);
    tcase_add_loop_test(tests, what_is_far_past_a_limit_costs_little, 0, FORMAT_COOKED);
    tcase_add_loop_test(tests, bytes_of_a_file, 0, FORMAT_COOKED);
    tcase_add_loop_test(tests, parts_that_multiply_are_counted, 0, sizeof products / sizeof *products);
    tcase_add_test(tests, bytes_of_a_cooked_file);
}
