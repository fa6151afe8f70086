/* Each limit from both sides, in each format (`_i`), with little memory. largest.c has the cases that need much. */
#include "hardening/sketch.h"

#include <stdio.h>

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
    tcase_add_test(tests, bytes_of_a_cooked_file);
}
