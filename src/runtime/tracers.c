/* Which tracers a world has, and which units each of them watches. */
#include "runtime/trace.h"

enum { EVERY_TRACER = UINT8_MAX };

static void find_timer(larch_world *world) {
    world->tracing->timer = NULL;
    EACH_TRACER (each, world, EVERY_TRACER)
        if (each->clock_ns) world->tracing->timer = each;
}

static void introduce_all(larch_world *world, tracer *stranger) {
    for (uint32_t index = 0; stranger->met && index < world->head.handle_count; index++) {
        larch_unit unit = {index, world->head.handles[index].generation};
        if (larch_exists(world, unit)) stranger->met(stranger, unit);
    }
}

bool larch_add_tracer(larch_world *world, tracer *added) {
    if (!world->tracing && !(world->tracing = larch_allocate(&world->def.allocator, sizeof *world->tracing)))
        return larch_out_of_memory(world, (larch_unit){0});
    int free_place = 0;
    while (free_place < MOST_TRACERS && world->tracing->tracers[free_place]) free_place++;
    if (free_place == MOST_TRACERS)
        return larch_note_misuse(world, MISUSE_BAD_ARGUMENT, (larch_unit){0},
                                 "a world takes at most 8 recorders and observers", NULL);
    world->tracing->tracers[free_place] = added;
    added->world = world;
    added->bit = (uint8_t)(1U << free_place);
    find_timer(world);
    enter_world(world);
    introduce_all(world, added);
    leave_world(world);
    return true;
}

static void free_tracing(larch_world *world) {
    const larch_allocator *allocator = &world->def.allocator;
    tracing *all = world->tracing;
    larch_release(allocator, all->marks, all->mark_capacity * sizeof *all->marks);
    larch_release(allocator, all->faults, all->fault_capacity * sizeof *all->faults);
    larch_release(allocator, all->nodes, all->node_capacity * sizeof *all->nodes);
    larch_release(allocator, all, sizeof *all);
    world->tracing = NULL;
}

void larch_remove_tracer(tracer *removed) {
    larch_world *world = removed->world;
    if (!world) return;
    for (uint32_t index = 0; index < world->extra_capacity; index++)
        if (is_watching(removed, index))
            larch_watch(removed, (larch_unit){index, world->head.handles[index].generation}, false);
    removed->world = NULL;
    world->tracing->tracers[larch_lowest_lane(removed->bit)] = NULL;
    find_timer(world);
    EACH_TRACER (other, world, EVERY_TRACER) return;
    free_tracing(world);
}

bool larch_may_change_tracers(larch_world *world, const char *what) {
    return !world->depth || !larch_in_isolation(world) || !larch_refuse_in_callback(world, what);
}

bool larch_watch(tracer *watcher, larch_unit unit, bool watched) {
    larch_world *world = watcher->world;
    if (watched == is_watching(watcher, unit.index)) return true;
    if (!larch_reserve_extras(world, unit.index)) return larch_out_of_memory(world, unit);
    uint8_t watchers = world->extras[unit.index].watchers ^= watcher->bit;
    seat place = seat_of(world, unit);
    larch_put_bit_(&place.home->watched, place.lane, watchers != 0);
    if (!watchers) larch_hold(world, unit, false);
    return true;
}

void larch_hold(larch_world *world, larch_unit unit, bool held) {
    if (unit.index >= world->extra_capacity) return;
    unit_extras *extras = &world->extras[unit.index];
    extras->held = held && extras->watchers;
    if (extras->held || !extras->missed_tick) return;
    extras->missed_tick = false;
    larch_wake(world, unit);
}

bool larch_misses_tick(larch_world *world, seat place) {
    unit_extras *extras = &world->extras[place.home->head.index[place.lane]];
    extras->missed_tick |= extras->held;
    return extras->held;
}

void larch_introduce_unit(larch_world *world, larch_unit unit) {
    enter_world(world);
    EACH_TRACER (each, world, EVERY_TRACER)
        if (each->met) each->met(each, unit);
    world->depth--;
}

void larch_introduce_units(larch_world *world) {
    enter_world(world);
    EACH_TRACER (each, world, EVERY_TRACER) introduce_all(world, each);
    world->depth--;
}

void larch_lose_unit(larch_world *world, larch_unit unit) {
    EACH_TRACER (each, world, extras_of(world, unit.index).watchers)
        if (each->lost) each->lost(each, unit);
}

void larch_tell_of_reload(larch_world *world, const larch_program *old, const larch_program *fresh,
                          const uint32_t *partners) {
    EACH_TRACER (each, world, EVERY_TRACER)
        if (each->reloaded) each->reloaded(each, old, fresh, partners);
}

void larch_end_traced_step(larch_world *world) {
    world->tracing->stepping = false;
    enter_world(world);
    EACH_TRACER (each, world, EVERY_TRACER)
        if (each->stepped) each->stepped(each);
    leave_world_unsettled(world);
}

void larch_end_tracing(larch_world *world) {
    for (int i = 0; i < MOST_TRACERS; i++) {
        tracer *each = world->tracing->tracers[i];
        if (!each) continue;
        each->world = NULL;
        if (each->ends) each->ends(each);
    }
    free_tracing(world);
}
