/* A million nodes in each format (`_i`). These take too long, and too much memory, for `./dev test`. */
#define _POSIX_C_SOURCE 200809L
#include "hardening/sketch.h"

#include <sys/resource.h>

enum { MILLION = 1000000, BYTES_A_NODE = 1400 };

/* A cooked program is many times the size of its source. */
static trial terms_for(int format, uint32_t nodes) {
    return (trial){format,
                   {.file_bytes = format == FORMAT_COOKED ? 1024 * MIB : 0, .nodes = nodes},
                   (size_t)(nodes ? nodes : MILLION) * BYTES_A_NODE};
}

START_TEST(the_default_number_of_nodes) {
    ck_assert_uint_eq(assert_runs(terms_for(_i, 0), long_row(MILLION)), MILLION);
    assert_refused(terms_for(_i, 0), long_row(MILLION + 1), "limit of 1000000 ");
}
END_TEST

START_TEST(the_same_from_subtrees_that_multiply) {
    ck_assert_uint_eq(assert_runs(terms_for(_i, 0), multiplying_calls(MILLION)), MILLION);
    assert_refused(terms_for(_i, 0), multiplying_calls(MILLION + 1), "limit of 1000000 ");
}
END_TEST

START_TEST(a_raised_number_of_nodes) {
    enum { RAISED = 1100000 };
    ck_assert_uint_eq(assert_runs(terms_for(_i, RAISED), long_row(RAISED)), RAISED);
    assert_refused(terms_for(_i, RAISED), long_row(RAISED + 1), "limit of 1100000 ");
}
END_TEST

/* This also holds what libxml2 and cJSON allocate, which the library's allocator does not see. */
static void cap_the_process(void) {
    const rlim_t most = (rlim_t)2560 * MIB;
    ck_assert_int_eq(setrlimit(RLIMIT_AS, &(struct rlimit){most, most}), 0);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, cap_the_process, NULL);
    tcase_add_loop_test(tests, the_default_number_of_nodes, 0, FORMAT_COUNT);
    tcase_add_loop_test(tests, the_same_from_subtrees_that_multiply, 0, FORMAT_COUNT);
    tcase_add_loop_test(tests, a_raised_number_of_nodes, 0, FORMAT_COUNT);
}
