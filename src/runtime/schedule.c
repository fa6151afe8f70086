/* Who is due when.
 *
 * A rhythm's interval is cut into phases, and its clock counts frames or time. Beat n comes when the clock reaches
 * n intervals / phases, and belongs to phase n % phases. So the schedule follows from the clock alone. */
#include "runtime/world.h"

/* An interval of time has a phase for about each frame at 60 Hz. */
enum { FRAME_US = 16667, MOST_TIME_PHASES = 4096 };

uint32_t larch_phase_count(pace rate) {
    if (rate.state != PACE_ACTIVE || rate.kind == PACE_ON_DEMAND) return 1;
    if (rate.kind == PACE_FRAMES) return rate.period;
    uint64_t frames = ((uint64_t)rate.period * 1000 + FRAME_US / 2) / FRAME_US;
    return frames < 1 ? 1 : frames > MOST_TIME_PHASES ? MOST_TIME_PHASES : (uint32_t)frames;
}

static uint64_t beats_so_far(const larch_world *world, pace rate) {
    if (rate.kind != PACE_TIME) return world->frame;
    uint64_t now = (uint64_t)world->now, period = (uint64_t)rate.period * 1000, phases = larch_phase_count(rate);
    return now / period * phases + now % period * phases / period;
}

uint32_t larch_current_phase(const larch_world *world, pace rate) {
    return (uint32_t)(beats_so_far(world, rate) % larch_phase_count(rate));
}

static size_t rhythm_size(uint32_t phase_count) {
    return sizeof(rhythm) + phase_count * sizeof(phase);
}

static rhythm **link_for(larch_world *world, pace rate) {
    rhythm **link = &world->rhythms;
    while (*link && pace_order((*link)->pace) < pace_order(rate)) link = &(*link)->next;
    return link;
}

rhythm *larch_find_rhythm(larch_world *world, pace rate) {
    rhythm **link = link_for(world, rate);
    if (*link && pace_order((*link)->pace) == pace_order(rate)) return *link;
    uint32_t phase_count = larch_phase_count(rate);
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
    uint32_t count = beat->phase_count;
    if (!beat->searched) {
        beat->soonest = (larch_current_phase(world, beat->pace) + 1) % count;
        beat->lightest = UINT32_MAX;
        for (uint32_t i = 0; i < count; i++)
            if (beat->phases[i].load < beat->lightest) beat->lightest = beat->phases[i].load;
        beat->searched = 1;
    }
    for (;; beat->lightest++, beat->searched = 1) {
        for (; beat->searched <= count; beat->searched++) {
            uint32_t index = beat->soonest + beat->searched - 1;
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
        if (!home->due_before) world->resume_lane = 0;
        *(home->due_before ? &home->due_before->due_after : &world->first_due) = home->due_after;
        *(home->due_after ? &home->due_after->due_before : &world->last_due) = home->due_before;
    }
    home->due = due;
}

/* In a large world each block is a cache miss, and a list would take them one at a time. */
static void queue_phase(larch_world *world, const phase *current) {
    enum { DISTANCE = 16 };
    block *recent[DISTANCE];
    uint32_t seen = 0;
    for (const cohort *members = current->first; members; members = members->next) {
        for (block *home = members->first; home; home = home->later, seen++) {
            PREFETCH(home->ahead);
            if (seen >= DISTANCE) recent[seen % DISTANCE]->ahead = &home->due;
            recent[seen % DISTANCE] = home;
            larch_set_due(world, home, first_lanes(home->count));
        }
    }
}

void larch_advance_schedule(larch_world *world, larch_time elapsed) {
    for (rhythm *beat = world->rhythms; beat && beat->pace.state == PACE_ACTIVE; beat = beat->next)
        beat->beats_before = beats_so_far(world, beat->pace);
    world->frame++;
    world->now = later_by(world->now, elapsed);
    for (rhythm *beat = world->rhythms; beat && beat->pace.state == PACE_ACTIVE; beat = beat->next) {
        if (beat->pace.kind == PACE_ON_DEMAND) break;
        /* However long the frame, a unit ticks once in it. */
        uint64_t beats = beats_so_far(world, beat->pace) - beat->beats_before;
        for (uint64_t i = 1; i <= beats && i <= beat->phase_count; i++)
            queue_phase(world, &beat->phases[(beat->beats_before + i) % beat->phase_count]);
        beat->searched = 0;
    }
}
