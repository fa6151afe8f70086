/* larch/observe.h */
#include "larch/observe.h"
#include "runtime/trace.h"

struct larch_observer {
    tracer tracer; /* first, so that its callbacks lead back here */
    larch_observer_def def;
    larch_allocator allocator;
};

bool larch_every_unit(void *context, larch_unit unit) {
    (void)context;
    (void)unit;
    return true;
}

static void meet_unit(tracer *self, larch_unit unit) {
    const larch_observer_def *def = &((larch_observer *)self)->def;
    if (def->choose && def->choose(def->context, unit)) larch_watch(self, unit, true);
}

static void tell_marks(tracer *self, const run_trace *run) {
    const larch_observer_def *def = &((larch_observer *)self)->def;
    for (uint32_t i = 0; i < run->mark_count; i++) {
        const mark *each = &run->marks[i];
        if (each->kind == MARK_ENTRY && def->enter) def->enter(def->context, run->unit, each->index);
        if (each->kind == MARK_HALT && def->halt) def->halt(def->context, run->unit, each->index);
        if (each->kind <= LARCH_SKIPPED && def->leave)
            def->leave(def->context, run->unit, each->index, (larch_status)each->kind);
    }
}

larch_observer *larch_observer_create(larch_world *world, const larch_observer_def *def) {
    if (larch_refuse_in_callback(world, "larch_observer_create")) return NULL;
    larch_observer *observer = larch_allocate(&world->def.allocator, sizeof *observer);
    if (!observer) {
        larch_out_of_memory(world, (larch_unit){0});
        return NULL;
    }
    *observer = (larch_observer){{.met = meet_unit, .ran = tell_marks}, *def, world->def.allocator};
    if (larch_add_tracer(world, &observer->tracer)) return observer;
    larch_observer_destroy(observer);
    return NULL;
}

void larch_observer_destroy(larch_observer *observer) {
    if (!observer) return;
    larch_world *world = observer->tracer.world;
    if (world && larch_refuse_in_callback(world, "larch_observer_destroy")) return;
    larch_remove_tracer(&observer->tracer);
    larch_allocator allocator = observer->allocator;
    larch_release(&allocator, observer, sizeof *observer);
}

bool larch_observe_unit(larch_observer *observer, larch_unit unit, bool observed) {
    larch_world *world = observer ? observer->tracer.world : NULL;
    return world && larch_may_change_tracers(world, "larch_observe_unit") && larch_expect_unit(world, unit) &&
           larch_watch(&observer->tracer, unit, observed);
}
