/* The warnings about a brain that compiles. "Never" and "always" are proved on the operations themselves, so what a
 * node means is still written only in its lowering. Everything here runs inside a job (model/work.h). */
#ifndef LARCH_CHECK_ANALYSIS_H
#define LARCH_CHECK_ANALYSIS_H

#include "compile/builder.h"

/* Analyses the trees that `c` has compiled. A node with an error is taken to do anything. `c` cannot be lowered again.
 */
void larch_analyse_trees(compiler *c);

/* For the main tree, before the analysis and after it: the keys that a brain with declared keys lacks, and those that
 * its trees never name. */
void larch_find_undeclared_keys(const compiler *c);
void larch_find_unused_keys(const compiler *c);

/* Reports ids that are used twice, blocks that are not connected and, if the file chooses a main tree, its trees that
 * are not in `used`. */
void larch_find_leftovers(const brain *model, const name_table *used, findings *found);

/* ---- flow.c ---- */

/* What can happen to a node, as bits. Its results have the bits `1 << status`. */
enum {
    CAN_FAIL = 1 << LARCH_FAILURE,
    CAN_SUCCEED = 1 << LARCH_SUCCESS,
    CAN_RUN = 1 << LARCH_RUNNING,
    CAN_SKIP = 1 << LARCH_SKIPPED,
    CAN_START = 1 << MARK_ENTRY
};

typedef struct guard_verdict {
    const expression *code;
    uint32_t node;
    bool forbids; /* the node runs if it is false */
    uint8_t here,
        alone; /* CAN_SUCCEED if it can hold and CAN_FAIL if it can be false: where it stands, and by itself */
} guard_verdict;

typedef struct verdicts {
    uint8_t *nodes; /* by instance */
    guard_verdict *guards;
} verdicts;

/* Follows the operations of an observed lowering. A bit that is clear stands for what no input can bring about. */
verdicts larch_follow_flow(const compiler *c);

/* ---- The others ---- */

typedef struct analysis {
    const compiler *c;
    const instance **roots;
    verdicts found; /* over all the calls of a subtree together */
    bool *blamed;   /* by instance: a warning about it explains what it cannot do */
} analysis;

static inline uint8_t abilities(const analysis *a, const instance *node) {
    return a->found.nodes[node->index];
}

/* For messages: "Sequence 'flee'", or "the subtree 'Fight'". */
const char *larch_node_title(const analysis *a, const instance *node);

void larch_check_guards(const analysis *a);
void larch_check_loops(const analysis *a, const instance *root);
void larch_check_timing(const analysis *a, const instance *node);
void larch_check_branches(const analysis *a, const instance *root);
void larch_check_keys(const analysis *a);

#endif
