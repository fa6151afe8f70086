/* Runs one scenario file as a test. */
#ifndef LARCH_CLI_TESTING_TEST_CASE_H
#define LARCH_CLI_TESTING_TEST_CASE_H

#include "cli/testing/coverage.h"
#include "cli/testing/discovery.h"

typedef enum verdict { VERDICT_PASSED, VERDICT_UPDATED, VERDICT_FAILED, VERDICT_ERROR, VERDICT_COUNT } verdict;

typedef struct test_settings {
    const char *catalog, *brain; /* each may be null */
    bool update;
    coverage *covered;
} test_settings;

typedef struct test_result {
    const char *name;
    verdict verdict;
    const char *report;   /* lines for a person: the first differing tick, or what an update changed */
    const char *messages; /* errors and warnings, which were also printed */
    uint64_t milliseconds;
} test_result;

/* The result lives in the current job. */
test_result run_test(const test_settings *settings, const test_file *file);

/* Adds a tree file's nodes to the coverage without ticking them, if it loads by itself. It reports nothing. */
void count_untested_file(const test_settings *settings, const char *path);

#endif
