/* Notes which nodes a run ticks and what they give: as totals, and as the visits of the open step. */
#ifndef LARCH_CLI_WATCH_H
#define LARCH_CLI_WATCH_H

#include "cli/stand_ins.h"
#include "larch/observe.h"

enum { OUTCOME_COUNT = LARCH_SKIPPED + 1 };

typedef struct node_tally {
    uint64_t ticks, gave[OUTCOME_COUNT];
} node_tally;

/* Of one program. It lives in the job that created it. */
typedef struct watch {
    const larch_program *program;
    uint32_t node_count;
    node_tally *tallies;   /* by node */
    uint32_t *open_visits; /* by node: 1 + its place among the step's visits, or 0 */
} watch;

watch *new_watch(const larch_program *program);

struct runner;

/* It fills in the runner's watches. Null when out of memory. */
larch_observer *observe_runner(struct runner *run);

#endif
