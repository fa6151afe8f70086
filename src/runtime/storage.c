/* Keeping the units that are due together packed in blocks. */
#include "runtime/world.h"

static size_t troop_size(const rhythm *beat) {
    return sizeof(troop) + beat->phase_count * sizeof(cohort *);
}

static troop *find_troop(larch_world *world, binding *bound, pace rate) {
    for (troop *found = bound->troops; found; found = found->next)
        if (found->rhythm->pace.kind == rate.kind && found->rhythm->pace.period == rate.period) return found;
    rhythm *beat = larch_find_rhythm(world, rate);
    troop *fresh = beat ? larch_allocate(&world->def.allocator, troop_size(beat)) : NULL;
    if (!fresh) {
        if (beat && !beat->troop_count) larch_drop_rhythm(world, beat);
        return NULL;
    }
    fresh->rhythm = beat;
    fresh->next = bound->troops;
    beat->troop_count++;
    return bound->troops = fresh;
}

static void drop_troop_if_empty(larch_world *world, binding *bound, troop *group) {
    if (group->cohort_count) return;
    troop **link = &bound->troops;
    while (*link != group) link = &(*link)->next;
    *link = group->next;
    rhythm *beat = group->rhythm;
    larch_release(&world->def.allocator, group, troop_size(beat));
    if (!--beat->troop_count) larch_drop_rhythm(world, beat);
}

static cohort **link_to(const troop *group, uint32_t phase_index, const cohort *wanted) {
    cohort **link = &group->rhythm->phases[phase_index].first;
    while (*link != wanted) link = &(*link)->next;
    return link;
}

static cohort *find_cohort(larch_world *world, troop *group, uint32_t phase_index) {
    if (group->cohorts[phase_index]) return group->cohorts[phase_index];
    cohort *fresh = larch_allocate(&world->def.allocator, sizeof *fresh);
    if (!fresh) return NULL;
    *fresh = (cohort){.troop = group, .phase = phase_index};
    group->cohort_count++;
    return group->cohorts[phase_index] = *link_to(group, phase_index, NULL) = fresh;
}

static void drop_cohort_if_empty(larch_world *world, cohort *members) {
    if (members->first) return;
    troop *group = members->troop;
    *link_to(group, members->phase, members) = members->next;
    group->cohorts[members->phase] = NULL;
    group->cohort_count--;
    larch_release(&world->def.allocator, members, sizeof *members);
}

static block *add_block(larch_world *world, binding *bound, cohort *members) {
    const larch_allocator *allocator = &world->def.allocator;
    uint32_t id = world->lowest_free_block;
    while (id < world->block_count && world->head.blocks[id]) id++;
    if (id > UINT32_MAX / LARCH_LANE_COUNT ||
        !larch_reserve(allocator, &world->head.blocks, &world->block_capacity, id + 1, sizeof(larch_block_head_ *)))
        return NULL;
    block *home = bound->spare;
    if (!home) {
        home = allocator->allocate(allocator->context, bound->program->block_size, 64);
        if (!home) return NULL;
        memcpy(home, bound->pristine, bound->program->block_size);
    }
    bound->spare = NULL;
    home->id = id;
    home->cohort = members;
    home->earlier = members->last;
    *(members->last ? &members->last->later : &members->first) = home;
    world->head.blocks[id] = &home->head;
    world->lowest_free_block = id + 1;
    if (id == world->block_count) world->block_count++;
    return members->last = home;
}

static void drop_last_block(larch_world *world, cohort *members) {
    block *home = members->last;
    binding *bound = home->binding;
    members->last = home->earlier;
    *(home->earlier ? &home->earlier->later : &members->first) = NULL;
    world->head.blocks[home->id] = NULL;
    if (home->id < world->lowest_free_block) world->lowest_free_block = home->id;
    larch_release(&world->def.allocator, bound->spare, bound->program->block_size);
    bound->spare = home;
}

block *larch_take_lane(larch_world *world, binding *bound, pace rate) {
    troop *group = find_troop(world, bound, rate);
    if (!group) return NULL;
    cohort *members = find_cohort(world, group, larch_lightest_phase(world, group->rhythm));
    block *home = members ? members->last : NULL;
    if (members && (!home || home->count == LARCH_LANE_COUNT)) home = add_block(world, bound, members);
    if (!home) {
        if (members) drop_cohort_if_empty(world, members);
        drop_troop_if_empty(world, bound, group);
        return NULL;
    }
    group->rhythm->phases[members->phase].load++;
    home->count++;
    return home;
}

static void copy_columns(block *target, size_t to, block *source, size_t from) {
    const larch_program *program = target->binding->program;
    const column *c = program->columns;
    for (; c < program->columns + program->plane_count; c++)
        larch_put_bit_(larch_plane_(target, c->offset), (uint32_t)to, *larch_plane_(source, c->offset) >> from & 1);
    for (; c < program->columns + program->column_count; c++) {
        unsigned char *into = column_of(target, c->offset) + to * c->size;
        const unsigned char *value = column_of(source, c->offset) + from * c->size;
        switch (c->size) {
        case 1: *into = *value; break;
        case 4: memcpy(into, value, 4); break;
        case 8: memcpy(into, value, 8); break;
        default: memcpy(into, value, c->size);
        }
    }
}

static void move_unit(larch_world *world, block *target, uint32_t to, block *source, uint32_t from) {
    copy_columns(target, to, source, from);
    target->head.user[to] = source->head.user[from];
    target->head.index[to] = source->head.index[from];
    target->random[to] = source->random[from];
    world->head.handles[target->head.index[to]].place = target->id * LARCH_LANE_COUNT + to;
    larch_set_due(world, target, (target->due & ~lane_bit(to)) | (source->due >> from & 1) << to);
}

void larch_vacate_lane(larch_world *world, block *home, uint32_t lane) {
    binding *bound = home->binding;
    cohort *members = home->cohort;
    troop *group = members->troop;
    block *last = members->last;
    uint32_t last_lane = --last->count;
    if (last != home || last_lane != lane) move_unit(world, home, lane, last, last_lane);
    copy_columns(last, last_lane, bound->pristine, 0);
    larch_set_due(world, last, last->due & ~lane_bit(last_lane));
    group->rhythm->phases[members->phase].load--;
    group->rhythm->searched = 0;
    if (last->count) return;
    drop_last_block(world, members);
    drop_cohort_if_empty(world, members);
    drop_troop_if_empty(world, bound, group);
}

block *larch_next_block(const larch_world *world, const block *previous) {
    const rhythm *beat = world->rhythms;
    uint32_t phase_index = 0;
    if (previous) {
        if (previous->later) return previous->later;
        if (previous->cohort->next) return previous->cohort->next->first;
        beat = previous->cohort->troop->rhythm;
        phase_index = previous->cohort->phase + 1;
    }
    for (; beat; beat = beat->next, phase_index = 0)
        for (; phase_index < beat->phase_count; phase_index++)
            if (beat->phases[phase_index].first) return beat->phases[phase_index].first->first;
    return NULL;
}
