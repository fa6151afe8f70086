/* Coverage for people and for tools. `files` is what nodes_by_file gives. */
#ifndef LARCH_CLI_TESTING_COVERAGE_REPORT_H
#define LARCH_CLI_TESTING_COVERAGE_REPORT_H

#include "cli/testing/coverage.h"

/* Such as "7 of 8 nodes (87.5%)". It rounds down, so that only everything is 100%. */
const char *describe_share(share covered, const char *plural);
const char *describe_totals(coverage_totals totals);

/* Each file's totals, and what is missing there. */
void print_coverage(covered_node *const *files);

/* A tracefile in which nodes are lines and outcomes are branches. */
const char *coverage_to_lcov(covered_node *const *files);

#endif
