/* What a tick of a program can cost. */
#ifndef LARCH_CHECK_COST_H
#define LARCH_CHECK_COST_H

#include "larch/tools.h"

/* Fills in all but `tree` and the place. It runs inside a job (model/work.h). */
larch_tree_stats larch_measure_program(const larch_program *program);

#endif
