#include "cli/runner.h"
#include "larch/world.h"
#include "runtime/program.h"

/* Null if it is of no interest, or the world is being destroyed. */
static const watch *watch_of(const runner *run, larch_unit unit) {
    const larch_program *program = larch_unit_program(run->world, unit);
    for (size_t i = 0; run->cast->step && i < arrlenu(run->watches); i++)
        if (run->watches[i]->program == program) return run->watches[i];
    return NULL;
}

static void enter_node(void *context, larch_unit unit, uint32_t node) {
    const runner *run = context;
    const watch *self = watch_of(run, unit);
    step_record *step = run->cast->step;
    if (!self) return;
    self->tallies[node].ticks++;
    self->open_visits[node] = 0;
    if (run->cast->record->visit_count++ >= MOST_VISITS) return;
    arrput(step->visits, ((node_visit){self->program, node}));
    self->open_visits[node] = (uint32_t)arrlenu(step->visits);
}

static void leave_node(void *context, larch_unit unit, uint32_t node, larch_status result) {
    const runner *run = context;
    const watch *self = watch_of(run, unit);
    const step_record *step = run->cast->step;
    if (!self) return;
    self->tallies[node].gave[result]++;
    uint32_t place = self->open_visits[node];
    self->open_visits[node] = 0;
    if (place && place <= arrlenu(step->visits))
        step->visits[place - 1] = (node_visit){self->program, node, .left = true, .result = result};
}

larch_observer *observe_runner(runner *run) {
    return larch_observer_create(run->world,
                                 &(larch_observer_def){larch_every_unit, enter_node, leave_node, .context = run});
}

watch *new_watch(const larch_program *program) {
    program = program->base;
    watch *made = WORK_NEW(watch);
    *made = (watch){program, program->node_count, WORK_ARRAY(node_tally, program->node_count),
                    WORK_ARRAY(uint32_t, program->node_count)};
    return made;
}
