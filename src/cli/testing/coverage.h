/* Which nodes of the tree files were ticked and which results they gave, over all scenarios. A node counts once,
 * however many brains and calls share it. */
#ifndef LARCH_CLI_TESTING_COVERAGE_H
#define LARCH_CLI_TESTING_COVERAGE_H

#include "cli/watch.h"

typedef struct covered_node {
    const char *type, *label;
    position at;       /* the file is spelt alike for all of its nodes */
    uint32_t outcomes; /* the bit `1 << status` for each result that it can give */
    uint32_t sequence;
    node_tally tally;
} covered_node;

/* It has its own memory, because each scenario is a job. */
typedef struct coverage {
    arena memory;
    name_table files; /* the first spelling of each, by true path */
    name_table nodes; /* of covered_node */
} coverage;

typedef struct share {
    size_t part, whole;
} share;

typedef struct coverage_totals {
    share nodes, outcomes;
} coverage_totals;

/* It lasts until the current job ends. */
coverage *create_coverage(void);

void add_coverage(coverage *sum, const watch *program);
bool covers_file(const coverage *sum, const char *path);

/* An stb_ds array for each file, by name, of its nodes from top to bottom. */
covered_node **nodes_by_file(const coverage *sum);

/* Adds an stb_ds array of nodes. */
void count_coverage(coverage_totals *totals, const covered_node *nodes);

static inline bool can_give(const covered_node *node, int status) {
    return node->outcomes >> status & 1;
}

#endif
