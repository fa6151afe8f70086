/* Stopping units. A run is never interrupted: when it has ended, its marks say which breakpoints it met. */
#include "debug/live/debugger.h"

static void remove_breakpoint(larch_live *live, uint32_t index) {
    breakpoint *removed = &live->breakpoints[index];
    memmove(removed, removed + 1, (--live->breakpoint_count - index) * sizeof *removed);
}

/* Takes the unit's step out of the list. All zero if it has none. */
static single_step take_step(larch_live *live, larch_unit unit) {
    for (single_step *each = live->steps; each < live->steps + live->step_count; each++) {
        if (!same_unit(each->unit, unit)) continue;
        single_step taken = *each;
        *each = live->steps[--live->step_count];
        return taken;
    }
    return (single_step){{0}};
}

/* ---- Watching ---- */

const char *larch_start_watching(larch_live *live, larch_unit unit) {
    if (is_watching(&live->tracer, unit.index)) return NULL;
    if (live->recorder->unit_count >= MOST_WATCHED) return "At most 500 units can be watched at once.";
    return larch_record_unit(live->recorder, unit, true) && larch_watch(&live->tracer, unit, true)
               ? NULL
               : "The game is out of memory.";
}

/* A game that was running only for this unit's step pauses again. */
static void forget_unit(tracer *self, larch_unit unit) {
    larch_live *live = (larch_live *)self;
    live->paused |= take_step(live, unit).pauses;
    for (uint32_t i = live->breakpoint_count; i-- > 0;)
        if (same_unit(live->breakpoints[i].unit, unit)) remove_breakpoint(live, i);
}

void larch_stop_watching(larch_live *live, larch_unit unit) {
    forget_unit(&live->tracer, unit);
    larch_hold(live->tracer.world, unit, false);
    larch_watch(&live->tracer, unit, false);
    larch_record_unit(live->recorder, unit, false);
}

/* ---- Holding and stepping ---- */

const char *larch_step_unit(larch_live *live, larch_unit unit) {
    larch_world *world = live->tracer.world;
    if (!larch_is_enabled(world, unit)) return "The unit is disabled, so it does not tick.";
    single_step step = take_step(live, unit);
    step.unit = unit;
    step.pauses |= live->paused;
    step.holds |= extras_of(world, unit.index).held || !step.pauses;
    live->steps[live->step_count++] = step;
    live->paused = false;
    larch_hold(world, unit, false);
    return NULL;
}

void larch_release_unit(larch_live *live, larch_unit unit) {
    take_step(live, unit);
    larch_hold(live->tracer.world, unit, false);
}

void larch_release_all(larch_live *live) {
    for (uint32_t i = 0; i < live->recorder->unit_count; i++) larch_release_unit(live, live->recorder->units[i]->unit);
    live->paused = false;
}

bool larch_forget_browser(larch_live *live) {
    const larch_recorder *watching = live->recorder;
    bool had_any = watching->unit_count || live->breakpoint_count || live->paused;
    larch_release_all(live);
    for (uint32_t i = watching->unit_count; i-- > 0;) larch_stop_watching(live, watching->units[i]->unit);
    live->breakpoint_count = 0;
    return had_any;
}

/* ---- Setting breakpoints ---- */

static const binding *find_binding(const larch_world *world, uint64_t serial) {
    for (uint32_t i = 0; i < world->binding_count; i++)
        if (world->bindings[i]->serial == serial) return world->bindings[i];
    return NULL;
}

/* Null if no unit runs it, for then it may have been unloaded. */
static const larch_program *find_program(const larch_live *live, uint32_t number) {
    const recorded_brain *known = live->recorder->brains;
    while (known && known->number != number) known = known->next;
    const binding *bound = known ? find_binding(live->tracer.world, known->serial) : NULL;
    return bound && bound->troops ? bound->program : NULL;
}

void larch_clear_breakpoint(larch_live *live, breakpoint unwanted) {
    for (uint32_t i = live->breakpoint_count; i-- > 0;) {
        const breakpoint *each = &live->breakpoints[i];
        if (each->brain == unwanted.brain && each->node == unwanted.node && same_unit(each->unit, unwanted.unit))
            remove_breakpoint(live, i);
    }
}

const char *larch_set_breakpoint(larch_live *live, breakpoint wanted) {
    const larch_program *program = find_program(live, wanted.brain);
    if (!program) return "No unit runs that brain.";
    if (wanted.node >= program->node_count) return "The brain has no such node.";
    if (program->nodes[wanted.node].parent == NO_NODE)
        return "The top of a tree is never ticked. Choose a node under it.";
    if (program->traced.ops == program->plain.ops)
        return "The brain was loaded `untraced`, so it takes no breakpoints.";
    larch_clear_breakpoint(live, wanted);
    if (live->breakpoint_count == MOST_BREAKPOINTS) return "There can be at most 256 breakpoints.";
    const char *problem = wanted.unit.generation ? larch_start_watching(live, wanted.unit) : NULL;
    wanted.serial = program->serial;
    if (!problem) live->breakpoints[live->breakpoint_count++] = wanted;
    return problem;
}

void larch_drop_stale_breakpoints(larch_live *live) {
    for (uint32_t i = live->breakpoint_count; i-- > 0;) {
        if (find_binding(live->tracer.world, live->breakpoints[i].serial)) continue;
        remove_breakpoint(live, i);
        larch_notify(live, NOTE_NOTICE, "A breakpoint was dropped, because the world no longer has its brain.");
    }
}

/* ---- The tracer ---- */

static bool ticks_node(const run_trace *run, uint32_t node) {
    for (uint32_t i = 0; i < run->mark_count; i++)
        if (run->marks[i].kind == MARK_ENTRY && run->marks[i].index == node) return true;
    return false;
}

static bool is_hit(const breakpoint *each, const run_trace *run) {
    return each->serial == run->place.home->binding->serial &&
           (!each->unit.generation || same_unit(each->unit, run->unit)) && ticks_node(run, each->node);
}

static void after_run(tracer *self, const run_trace *run) {
    larch_live *live = (larch_live *)self;
    single_step stop = run->cause == CAUSE_TICK ? take_step(live, run->unit) : (single_step){{0}};
    for (const breakpoint *each = live->breakpoints; each < live->breakpoints + live->breakpoint_count; each++) {
        if (!is_hit(each, run)) continue;
        *(each->pauses ? &stop.pauses : &stop.holds) = true;
        larch_note_hit(live, run->unit, each);
    }
    if (stop.holds) larch_hold(self->world, run->unit, true);
    live->paused |= stop.pauses;
}

static void after_reload(tracer *self, const larch_program *old, const larch_program *fresh, const uint32_t *partners) {
    larch_live *live = (larch_live *)self;
    for (uint32_t i = live->breakpoint_count; i-- > 0;) {
        breakpoint *each = &live->breakpoints[i];
        if (each->serial != old->serial) continue;
        const node_info *node = &old->nodes[each->node];
        const recorded_brain *known =
            partners[each->node] == NO_NODE ? NULL : larch_recorded_brain(live->recorder, fresh);
        if (known) {
            *each = (breakpoint){fresh->serial, known->number, partners[each->node], each->unit, each->pauses};
            continue;
        }
        larch_notify(live, NOTE_NOTICE, "The breakpoint on %s (%s:%u) was dropped, because that node is gone.",
                     *node->label ? node->label : node->type, node->at.file, node->at.line);
        remove_breakpoint(live, i);
    }
}

tracer larch_breakpoint_tracer(void) {
    return (tracer){.ran = after_run, .lost = forget_unit, .reloaded = after_reload};
}
