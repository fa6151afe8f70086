/* Keeping the units that are due together packed in blocks. */
#include "runtime/world.h"

static size_t troop_size(const rhythm *beat) {
    return sizeof(troop) + beat->phase_count * sizeof(cohort *);
}

static troop *find_troop(larch_world *world, binding *bound, pace rate) {
    for (troop *found = bound->troops; found; found = found->next)
        if (pace_order(found->rhythm->pace) == pace_order(rate)) return found;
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
    home->later = NULL;
    *(members->last ? &members->last->later : &members->first) = home;
    world->head.blocks[id] = &home->head;
    world->lowest_free_block = id + 1;
    if (id == world->block_count) world->block_count++;
    return members->last = home;
}

/* An empty block is as it began, and can be used again. */
static void drop_block(larch_world *world, block *home, bool empty) {
    binding *bound = home->binding;
    cohort *members = home->cohort;
    troop *group = members->troop;
    *(home->earlier ? &home->earlier->later : &members->first) = home->later;
    *(home->later ? &home->later->earlier : &members->last) = home->earlier;
    world->head.blocks[home->id] = NULL;
    if (home->id < world->lowest_free_block) world->lowest_free_block = home->id;
    if (empty && !bound->spare)
        bound->spare = home;
    else
        larch_release(&world->def.allocator, home, bound->block_size);
    drop_cohort_if_empty(world, members);
    drop_troop_if_empty(world, bound, group);
}

/* With `whole`, the lanes are in a new block. */
static block *take_lanes(larch_world *world, binding *bound, pace rate, uint32_t phase_index, uint32_t count,
                         bool whole) {
    troop *group = find_troop(world, bound, rate);
    if (!group) return NULL;
    rhythm *beat = group->rhythm;
    cohort *members =
        find_cohort(world, group, phase_index == LIGHTEST_PHASE ? larch_lightest_phase(world, beat) : phase_index);
    block *home = members ? members->last : NULL;
    if (members && (whole || !home || home->count == LARCH_LANE_COUNT)) home = add_block(world, bound, members);
    if (!home) {
        if (members) drop_cohort_if_empty(world, members);
        drop_troop_if_empty(world, bound, group);
        return NULL;
    }
    beat->phases[members->phase].load += count;
    beat->load += count;
    home->count += count;
    return home;
}

seat larch_take_lane(larch_world *world, binding *bound, pace rate, uint32_t phase_index) {
    block *home = take_lanes(world, bound, rate, phase_index, 1, false);
    return (seat){home, home ? home->count - 1 : 0};
}

block *larch_take_block(larch_world *world, binding *bound, pace rate, uint32_t phase_index, uint32_t count) {
    return take_lanes(world, bound, rate, phase_index, count, true);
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

static void copy_unit(larch_world *world, seat target, seat source) {
    block *to = target.home, *from = source.home;
    copy_columns(to, target.lane, from, source.lane);
    to->head.user[target.lane] = from->head.user[source.lane];
    to->head.index[target.lane] = from->head.index[source.lane];
    to->random[target.lane] = from->random[source.lane];
    larch_put_bit_(&to->owed_add, target.lane, from->owed_add >> source.lane & 1);
    larch_put_bit_(&to->watched, target.lane, from->watched >> source.lane & 1);
    larch_put_bit_(&to->moved, target.lane, from->moved >> source.lane & 1);
    world->head.handles[to->head.index[target.lane]].place = to->id * LARCH_LANE_COUNT + target.lane;
    larch_set_due(world, to, (to->due & ~lane_bit(target.lane)) | (from->due >> source.lane & 1) << target.lane);
}

static void lighten(const block *home, uint32_t count) {
    rhythm *beat = home->cohort->troop->rhythm;
    beat->phases[home->cohort->phase].load -= count;
    beat->load -= count;
    beat->searched = 0;
}

void larch_vacate_lane(larch_world *world, seat vacated) {
    block *last = vacated.home->cohort->last;
    seat tail = {last, --last->count};
    if (tail.home != vacated.home || tail.lane != vacated.lane) copy_unit(world, vacated, tail);
    copy_columns(last, tail.lane, last->binding->pristine, 0);
    last->owed_add &= ~lane_bit(tail.lane);
    last->watched &= ~lane_bit(tail.lane);
    last->moved &= ~lane_bit(tail.lane);
    larch_set_due(world, last, last->due & ~lane_bit(tail.lane));
    lighten(last, 1);
    if (!last->count) drop_block(world, last, true);
}

void larch_move_unit(larch_world *world, seat target, seat source) {
    copy_unit(world, target, source);
    larch_vacate_lane(world, source);
}

void larch_vacate_block(larch_world *world, block *home) {
    larch_set_due(world, home, 0);
    lighten(home, home->count);
    drop_block(world, home, false);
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
