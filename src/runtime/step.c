/* One frame: working through the queue of due blocks, within the budget, on the game's threads where that is allowed.
 */
#include "runtime/trace.h"

/* Fewer blocks than this are not worth a job. Under a budget of time, the clock is looked at after the larger number.
 */
enum { FEWEST_BLOCKS_A_JOB = 4, BLOCKS_BETWEEN_LOOKS = 32 };

/* A callback that calls into the world passes only the world, so the thread must know which share it is doing. */
static THREAD_LOCAL worker *this_thread;

worker *larch_current_worker(larch_world *world) {
    return world->sharing ? this_thread : &world->main;
}

static larch_lanes lowest_lanes(larch_lanes lanes, uint32_t count) {
    if (count >= LARCH_LANE_COUNT) return lanes;
    larch_lanes rest = lanes;
    for (; rest && count; count--) rest &= rest - 1;
    return lanes & ~rest;
}

/* A block that the budget cut short carries on where it stopped. Its earlier lanes, if they have come due again
 * meanwhile, then go to the back of the queue. */
static uint32_t tick_first_block(larch_world *world, uint32_t allowed) {
    block *home = world->first_due;
    larch_lanes ahead = ~first_lanes(world->resume_lane), lanes = lowest_lanes(home->due & ahead, allowed);
    uint32_t ticked = 0;
    if (lanes) {
        enter_world(world);
        ticked = larch_tick_block(world, &world->main, ++world->turns, home, lanes);
        world->depth--;
    }
    larch_lanes left = home->due & ~lanes;
    if (left & ahead) {
        home->due = left;
        world->resume_lane = larch_lowest_lane(left & ahead);
    } else {
        larch_set_due(world, home, 0);
        larch_set_due(world, home, left);
    }
    return ticked;
}

/* ---- Threads ---- */

static void do_share(void *argument, uint32_t index) {
    larch_world *world = argument;
    worker *outer = this_thread, *w = this_thread = &world->workers[index];
    block *home = w->share;
    for (uint32_t i = 0; i < w->share_size; i++, home = home->due_after) {
        larch_tick_block(world, w, w->first_turn + i, home, home->due);
        home->due = 0; /* the main thread cuts them all from the queue at once */
    }
    this_thread = outer;
}

static void hand_out(larch_world *world, uint32_t blocks, uint32_t jobs) {
    block *home = world->first_due;
    for (uint32_t i = 0; i < jobs; i++) {
        worker *w = &world->workers[i];
        w->share = home;
        w->share_size = blocks / jobs + (i < blocks % jobs);
        w->first_turn = world->turns + 1;
        world->turns += w->share_size;
        for (uint32_t k = 0; k < w->share_size && i + 1 < jobs; k++, home = home->due_after) PREFETCH(home->ahead);
    }
}

static void take_back(larch_world *world, uint32_t jobs, block *after) {
    world->first_due = after;
    *(after ? &after->due_before : &world->last_due) = NULL;
    for (worker *w = world->workers; w < world->workers + jobs; w++) {
        larch_gather_faults(world, w);
        larch_gather_requests(world, w);
    }
}

static bool can_share(const larch_world *world, const block *home) {
    return !home->binding->in_order && !(UNLIKELY(world->tracing) && home->watched);
}

/* Ticks the isolated blocks at the front of the queue side by side. Returns 0 if there are too few. */
static uint32_t share_out(larch_world *world, uint32_t allowed) {
    const larch_jobs *system = &world->def.jobs;
    uint32_t most = world->budget.microseconds ? BLOCKS_BETWEEN_LOOKS * system->workers : UINT32_MAX, blocks = 0,
             units = 0;
    block *after = world->first_due;
    for (; after && can_share(world, after) && blocks < most && count_lanes(after->due) <= allowed - units; blocks++) {
        PREFETCH(after->ahead);
        units += count_lanes(after->due);
        after = after->due_after;
    }
    uint32_t jobs = blocks / FEWEST_BLOCKS_A_JOB < system->workers ? blocks / FEWEST_BLOCKS_A_JOB : system->workers;
    if (jobs < 2) return 0;
    hand_out(world, blocks, jobs);
    enter_world(world);
    world->sharing = true;
    system->run(system->context, do_share, world, jobs);
    world->sharing = false;
    world->depth--;
    take_back(world, jobs, after);
    return units;
}

/* ---- The frame ---- */

static uint32_t tick_due_blocks(larch_world *world) {
    larch_budget budget = world->budget;
    uint64_t began = budget.microseconds ? budget.clock_us(world->def.context) : 0;
    uint32_t allowed = budget.ticks ? budget.ticks : UINT32_MAX, ticked = 0;
    while (world->first_due && ticked < allowed) {
        tidy_strings(world);
        uint32_t shared = world->def.jobs.workers && !world->resume_lane ? share_out(world, allowed - ticked) : 0;
        ticked += shared ? shared : tick_first_block(world, allowed - ticked);
        if (budget.microseconds && ticked && budget.clock_us(world->def.context) - began >= budget.microseconds) break;
    }
    return ticked;
}

uint32_t larch_world_step(larch_world *world, larch_time elapsed_us) {
    if (larch_refuse_in_callback(world, "larch_world_step")) return 0;
    enter_world(world);
    if (UNLIKELY(world->tracing)) world->tracing->stepping = true;
    if (elapsed_us < 0) larch_note_misuse(world, MISUSE_BAD_ARGUMENT, (larch_unit){0}, "time cannot go back", NULL);
    larch_even_out(world);
    larch_advance_schedule(world, elapsed_us < 0 ? 0 : elapsed_us);
    if (world->now >= world->next_start) larch_end_delays(world);
    larch_run_owed_adds(world);
    world->strings.crowded |= world->strings.starved;
    tidy_strings(world);
    uint32_t ticked = tick_due_blocks(world);
    leave_world(world);
    if (UNLIKELY(world->tracing)) larch_end_traced_step(world);
    return ticked;
}

larch_status larch_tick(larch_world *world, larch_unit unit) {
    if (!larch_expect_unit(world, unit) || larch_refuse_in_callback(world, "larch_tick")) return LARCH_FAILURE;
    seat place = seat_of(world, unit);
    if (pace_of(place.home).state == PACE_DISABLED) return LARCH_SKIPPED;
    enter_world(world);
    run_any_owed_add(world, unit);
    world->strings.crowded |= world->strings.starved;
    tidy_strings(world);
    if (place.home->due & lane_bit(place.lane))
        larch_set_due(world, place.home, place.home->due & ~lane_bit(place.lane));
    larch_status status = larch_tick_lane(world, place);
    leave_world(world);
    return status;
}

bool larch_world_set_budget(larch_world *world, larch_budget budget) {
    if (budget.microseconds && !budget.clock_us)
        return larch_note_misuse(world, MISUSE_BAD_ARGUMENT, (larch_unit){0}, "a budget of time needs `clock_us`",
                                 NULL);
    if (larch_refuse_in_callback(world, "larch_world_set_budget")) return false;
    world->budget = budget;
    return true;
}
