#include "cli/watch.h"

static void enter_node(void *context, larch_unit unit, uint32_t node) {
    const watch *self = context;
    step_record *step = self->cast->step;
    (void)unit;
    if (!step) return; /* the world is being destroyed */
    self->tallies[node].ticks++;
    self->open_visits[node] = 0;
    if (self->cast->record->visit_count++ >= MOST_VISITS) return;
    arrput(step->visits, ((node_visit){self->program, node}));
    self->open_visits[node] = (uint32_t)arrlenu(step->visits);
}

static void leave_node(void *context, larch_unit unit, uint32_t node, larch_status result) {
    const watch *self = context;
    const step_record *step = self->cast->step;
    (void)unit;
    if (!step) return;
    self->tallies[node].gave[result]++;
    uint32_t place = self->open_visits[node];
    self->open_visits[node] = 0;
    if (place && place <= arrlenu(step->visits))
        step->visits[place - 1] = (node_visit){self->program, node, .left = true, .result = result};
}

larch_observer observer_for(watch *self) {
    return (larch_observer){enter_node, leave_node, self};
}

void attach_watch(watch *self, const stand_ins *cast, const larch_program *program) {
    uint32_t count = 0;
    while (larch_describe_node(program, count).type) count++;
    *self = (watch){cast, program, count, WORK_ARRAY(node_tally, count + 1), WORK_ARRAY(uint32_t, count + 1)};
}
