/* A difference on standard output. */
#ifndef LARCH_CLI_DIFF_OUTPUT_H
#define LARCH_CLI_DIFF_OUTPUT_H

#include "check/diff/diff.h"

void print_difference(const diff_def *compared, const difference *found);
void print_difference_as_json(const difference *found);

#endif
