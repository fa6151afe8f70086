/* Results as the JUnit XML that CI servers show. */
#ifndef LARCH_CLI_TESTING_JUNIT_H
#define LARCH_CLI_TESTING_JUNIT_H

#include "cli/testing/test_case.h"

/* `results` is an stb_ds array. The text lives in the current job. */
const char *results_to_junit(const test_result *results);

#endif
