/* Changing when a unit ticks: its interval, its start delay, waking, enabling and disabling. */
#include "runtime/world.h"

pace larch_default_pace(const larch_program *program) {
    if (program->every_ms) return (pace){PACE_TIME, PACE_ACTIVE, program->every_ms};
    return (pace){PACE_FRAMES, PACE_ACTIVE, program->every_frames ? program->every_frames : DEFAULT_FRAMES};
}

bool larch_choose_pace(larch_world *world, const larch_unit_def *def, pace *rate) {
    if (def->every_frames > MAX_FRAMES)
        return larch_note_misuse(world, MISUSE_BAD_ARGUMENT, (larch_unit){0}, "`every_frames` is at most 65535", NULL);
    if (def->every_frames && def->every_ms)
        return larch_note_misuse(world, MISUSE_BAD_ARGUMENT, (larch_unit){0},
                                 "give `every_frames` or `every_ms`, not both", NULL);
    *rate = def->on_demand      ? (pace){PACE_ON_DEMAND}
            : def->every_ms     ? (pace){PACE_TIME, PACE_ACTIVE, def->every_ms}
            : def->every_frames ? (pace){PACE_FRAMES, PACE_ACTIVE, def->every_frames}
                                : larch_default_pace(def->program);
    return true;
}

/* Returns no seat, with a fault, when out of memory. */
static seat move_to(larch_world *world, seat place, pace rate, uint32_t phase_index) {
    seat target = larch_take_lane(world, place.home->binding, rate, phase_index);
    if (target.home)
        larch_move_unit(world, target, place);
    else
        larch_out_of_memory(world, unit_in(world, place.home, place.lane));
    return target;
}

void larch_wake_now(larch_world *world, seat place) {
    if (pace_of(place.home).state != PACE_DISABLED)
        larch_set_due(world, place.home, place.home->due | lane_bit(place.lane));
}

bool larch_change_interval(larch_world *world, larch_unit unit, pace rate) {
    seat place = seat_of(world, unit);
    rate.state = pace_of(place.home).state;
    if (pace_order(rate) == pace_order(pace_of(place.home))) return true;
    place = move_to(world, place, rate, LIGHTEST_PHASE);
    if (!place.home || rate.state != PACE_ACTIVE || rate.kind == PACE_ON_DEMAND) return place.home != NULL;
    /* Each move may put its next tick off, so a unit that is moved again before that tick takes it now. */
    if (place.home->moved >> place.lane & 1) larch_wake_now(world, place);
    place.home->moved |= lane_bit(place.lane);
    return true;
}

void larch_delay_until(larch_world *world, uint32_t index, larch_time start) {
    world->extras[index].start = start;
    if (start < world->next_start) world->next_start = start;
}

bool larch_change_enabled(larch_world *world, larch_unit unit, bool enabled) {
    seat place = seat_of(world, unit);
    pace rate = pace_of(place.home);
    if (enabled == (rate.state != PACE_DISABLED)) return true;
    larch_time start = extras_of(world, unit.index).start;
    rate.state = !enabled ? PACE_DISABLED : start ? PACE_DELAYED : PACE_ACTIVE;
    place = move_to(world, place, rate, LIGHTEST_PHASE);
    if (!place.home) return false;
    if (enabled) {
        if (start) larch_delay_until(world, unit.index, start);
        return true;
    }
    larch_set_due(world, place.home, 0);
    larch_halt_lane(world, place);
    return true;
}

static block *first_delayed_block(const larch_world *world) {
    for (const rhythm *beat = world->rhythms; beat; beat = beat->next)
        if (beat->pace.state == PACE_DELAYED) return beat->phases[0].first->first;
    return NULL;
}

/* Returns whether the block is still there: a cohort gives up its last block when that is empty. */
static bool end_delays_in(larch_world *world, block *home) {
    for (uint32_t lane = 0; lane < home->count;) {
        uint32_t index = home->head.index[lane];
        pace rate = pace_of(home);
        rate.state = PACE_ACTIVE;
        bool empties = home->count == 1 && !home->later;
        seat place = {NULL, 0};
        if (world->extras[index].start <= world->now)
            place = move_to(world, (seat){home, lane}, rate, larch_current_phase(world, rate));
        if (!place.home) {
            larch_delay_until(world, index, world->extras[index].start);
            lane++;
            continue;
        }
        world->extras[index].start = 0;
        if (rate.kind != PACE_ON_DEMAND) larch_wake_now(world, place);
        if (empties) return false;
    }
    return true;
}

void larch_end_delays(larch_world *world) {
    world->next_start = INT64_MAX;
    block *kept = NULL, *home = first_delayed_block(world);
    while (home && pace_of(home).state == PACE_DELAYED) {
        if (end_delays_in(world, home)) kept = home;
        home = kept ? larch_next_block(world, kept) : first_delayed_block(world);
    }
}

/* A unit that moves ticks early once, and never late. A small excess is left alone, so that few units keep their beat.
 */
void larch_even_out(larch_world *world) {
    enum { SLACK = 4, MOST_MOVES = 1024 };
    for (rhythm *beat = world->rhythms; beat && beat->pace.state == PACE_ACTIVE; beat = beat->next) {
        phase *crowded = &beat->phases[larch_current_phase(world, beat->pace)];
        uint32_t fair = (beat->load + beat->phase_count - 1) / beat->phase_count;
        if (crowded->load <= fair + fair / 32 + SLACK) continue;
        for (int moves = 0; crowded->load > fair && moves < MOST_MOVES; moves++) {
            block *last = crowded->first->last;
            seat target = larch_take_lane(world, last->binding, beat->pace, LIGHTEST_PHASE);
            if (!target.home) return; /* it can wait until there is memory */
            larch_move_unit(world, target, (seat){last, last->count - 1});
        }
    }
}

bool larch_set_enabled(larch_world *world, larch_unit unit, bool enabled) {
    return larch_request(world, &(request){enabled ? REQUEST_ENABLE : REQUEST_DISABLE, unit});
}

bool larch_set_every_frames(larch_world *world, larch_unit unit, uint32_t frames) {
    return larch_request(world, &(request){REQUEST_SET_PACE, unit, {.every_frames = frames, .on_demand = !frames}});
}

bool larch_set_every_ms(larch_world *world, larch_unit unit, uint32_t ms) {
    return larch_request(world, &(request){REQUEST_SET_PACE, unit, {.every_ms = ms, .on_demand = !ms}});
}

bool larch_wake(larch_world *world, larch_unit unit) {
    return larch_request(world, &(request){REQUEST_WAKE, unit});
}

bool larch_is_enabled(const larch_world *world, larch_unit unit) {
    seat place = find_seat(world, unit);
    return place.home && pace_of(place.home).state != PACE_DISABLED;
}
