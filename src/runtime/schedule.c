/* Who is due when. */
#include "runtime/world.h"

static size_t rhythm_size(uint32_t phase_count) {
    return sizeof(rhythm) + phase_count * sizeof(phase);
}

static bool comes_before(pace a, pace b) {
    return a.kind != b.kind ? a.kind < b.kind : a.period < b.period;
}

static rhythm **link_for(larch_world *world, pace rate) {
    rhythm **link = &world->rhythms;
    while (*link && comes_before((*link)->pace, rate)) link = &(*link)->next;
    return link;
}

rhythm *larch_find_rhythm(larch_world *world, pace rate) {
    rhythm **link = link_for(world, rate);
    if (*link && !comes_before(rate, (*link)->pace)) return *link;
    uint32_t phase_count = rate.kind == PACE_FRAMES ? (uint32_t)rate.period : 1;
    rhythm *fresh = larch_allocate(&world->def.allocator, rhythm_size(phase_count));
    if (!fresh) return NULL;
    fresh->pace = rate;
    fresh->phase_count = phase_count;
    fresh->next = *link;
    return *link = fresh;
}

void larch_drop_rhythm(larch_world *world, rhythm *unused) {
    *link_for(world, unused->pace) = unused->next;
    larch_release(&world->def.allocator, unused, rhythm_size(unused->phase_count));
}

/* Of the least crowded phases, the one that is due soonest. */
uint32_t larch_lightest_phase(const larch_world *world, rhythm *beat) {
    uint32_t count = beat->phase_count, soonest = (uint32_t)(world->frame % count);
    if (!beat->searched) {
        beat->lightest = UINT32_MAX;
        for (uint32_t i = 0; i < count; i++)
            if (beat->phases[i].load < beat->lightest) beat->lightest = beat->phases[i].load;
        beat->searched = 1;
    }
    for (;; beat->lightest++, beat->searched = 1) {
        for (; beat->searched <= count; beat->searched++) {
            uint32_t index = soonest + beat->searched - 1;
            if (index >= count) index -= count;
            if (beat->phases[index].load == beat->lightest) return index;
        }
    }
}

void larch_set_due(larch_world *world, block *home, larch_lanes due) {
    if (due && !home->due) {
        home->due_before = world->last_due;
        home->due_after = NULL;
        *(world->last_due ? &world->last_due->due_after : &world->first_due) = home;
        world->last_due = home;
    } else if (home->due && !due) {
        *(home->due_before ? &home->due_before->due_after : &world->first_due) = home->due_after;
        *(home->due_after ? &home->due_after->due_before : &world->last_due) = home->due_before;
    }
    home->due = due;
}

static void queue_phase(larch_world *world, const phase *current) {
    for (const cohort *members = current->first; members; members = members->next)
        for (block *home = members->first; home; home = home->later)
            larch_set_due(world, home, first_lanes(home->count));
}

void larch_advance_schedule(larch_world *world, larch_time elapsed) {
    for (rhythm *beat = world->rhythms; beat && beat->pace.kind == PACE_FRAMES; beat = beat->next) {
        queue_phase(world, &beat->phases[world->frame % beat->phase_count]);
        beat->searched = 0;
    }
    world->frame++;
    world->now = elapsed < INT64_MAX - world->now ? world->now + elapsed : INT64_MAX;
}
