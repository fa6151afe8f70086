/* Running one block or one unit: choosing the path, and setting a machine up for it. */
#include "runtime/machine.h"

/* With fewer units than this, following each one's jumps is quicker than visiting every operation that any reaches. */
enum { FEWEST_FOR_WIDE = 4, FEWEST_FOR_SETTLING = 6 };

/* The wide path also passes over the whole program, which counts in a very large one. */
enum { STRETCHES_WORTH_A_UNIT = 128 };

bool larch_in_isolation(larch_world *world) {
    const machine *m = larch_current_worker(world)->running;
    return m && m->isolated;
}

static void call_game(machine *m, void (*callback)(larch_call *units), void *context) {
    const call_site site = {.head = {.context = context}, .name = "", .node = NO_NODE};
    m->call.site_ = &site.head;
    m->call.starting = 0;
    callback(&m->call);
    m->call.site_ = NULL;
}

static void sense(machine *m) {
    const larch_world_def *def = &m->call.world->def;
    if (def->sense) call_game(m, def->sense, def->context);
}

static bool worth_going_wide(const machine *m, larch_lanes lanes, uint32_t fewest) {
    larch_path path = m->call.world->def.path;
    if (path != LARCH_PATH_AUTO) return path == LARCH_PATH_WIDE;
    return count_lanes(lanes) >= fewest + m->stretch_count / STRETCHES_WORTH_A_UNIT;
}

/* A world this large does not stay in the cache from one turn to the next. Inline, because GCC drops the call of
 * a function that only prefetches. */
static ALWAYS_INLINE void fetch_next_block(const larch_world *world, const block *home) {
    enum { MANY_BLOCKS = 256, LINE = 64, MOST_BYTES = 4096 };
    const block *next = home->due_after;
    if (!next || world->block_count < MANY_BLOCKS) return;
    PREFETCH(home->ahead);
    const char *bytes = (const char *)next;
    size_t end = next->binding->block_size < MOST_BYTES ? next->binding->block_size : MOST_BYTES;
    for (size_t at = 0; at < offsetof(larch_block_head_, index); at += LINE) PREFETCH(bytes + at);
    for (size_t at = FIRST_COLUMN; at < end; at += LINE) PREFETCH(bytes + at);
}

/* Ticks units that nobody watches, and returns how many that was. */
static ALWAYS_INLINE uint32_t tick_plainly(machine *m, block *home, larch_lanes lanes) {
    const binding *bound = home->binding;
    uint32_t top = bound->program->plain.tick_entry, starts[LARCH_LANE_COUNT];
    if (!bound->in_order && worth_going_wide(m, lanes, FEWEST_FOR_WIDE)) {
        m->call.world->wide.run(m, top, lanes);
        return count_lanes(lanes);
    }
    bool settle = bound->in_order && worth_going_wide(m, lanes, FEWEST_FOR_SETTLING);
    larch_lanes unfinished = settle ? m->call.world->wide.settle(m, top, lanes, starts) : lanes;
    home->head.touched = settle ? 0 : ~(larch_lanes)0;
    uint32_t ticked = larch_run_in_order(m, lanes, unfinished, starts);
    home->head.touched = ~(larch_lanes)0; /* so that a write has no need to set it */
    return ticked;
}

static ALWAYS_INLINE larch_status tick_current_unit(machine *m, seat place) {
    begin_trace_if_watched(m, place);
    larch_status status = larch_run_single(m, listing_of(m)->tick_entry);
    end_any_trace(m, CAUSE_TICK, NULL, status);
    return status;
}

static NEVER_INLINE larch_lanes without_held(larch_world *world, block *home, larch_lanes lanes) {
    LARCH_EACH_LANE (lane, lanes & home->watched)
        if (larch_misses_tick(world, (seat){home, (uint32_t)lane})) lanes &= ~lane_bit(lane);
    return lanes;
}

/* In an ordered block, the units before a watched one tick before it. */
static NEVER_INLINE uint32_t tick_with_watched(machine *m, block *home, larch_lanes lanes) {
    uint32_t ticked = 0;
    for (larch_lanes watched = lanes & home->watched; watched; watched &= watched - 1) {
        uint32_t lane = larch_lowest_lane(watched);
        larch_lanes before = home->binding->in_order ? lanes & first_lanes(lane) : 0;
        if (before) ticked += tick_plainly(m, home, before);
        lanes &= ~(before | lane_bit(lane));
        if (!(home->due & lane_bit(lane))) continue;
        m->call.lane = lane;
        m->call.lanes = lane_bit(lane);
        if (!m->isolated) tidy_strings(m->call.world);
        tick_current_unit(m, (seat){home, lane});
        ticked++;
    }
    return ticked + (lanes ? tick_plainly(m, home, lanes) : 0);
}

uint32_t larch_tick_block(larch_world *world, worker *w, uint64_t turn, block *home, larch_lanes lanes) {
    bool any_watched = UNLIKELY(world->tracing) && (lanes & home->watched);
    if (any_watched && !(lanes = without_held(world, home, lanes))) return 0;
    machine *m = take_machine(world, w, turn, home, lanes);
    if (!m) return 0;
    m->ticking = true;
    m->isolated = !home->binding->program->info.ordered_by;
    fetch_next_block(world, home);
    home->moved &= ~lanes;
    sense(m);
    uint32_t ticked = any_watched ? tick_with_watched(m, home, lanes) : tick_plainly(m, home, lanes);
    release_machine(m);
    return ticked;
}

larch_status larch_tick_lane(larch_world *world, seat place) {
    if (is_watched(world, place) && larch_misses_tick(world, place)) return LARCH_SKIPPED;
    machine *m = larch_begin_run(world, place);
    if (!m) return LARCH_FAILURE;
    m->ticking = true;
    sense(m);
    larch_status status = tick_current_unit(m, place);
    larch_end_run(m);
    return status;
}

void larch_halt_lane(larch_world *world, seat place) {
    machine *m = larch_begin_run(world, place);
    if (!m) return;
    begin_trace_if_watched(m, place);
    end_any_trace(m, CAUSE_HALT, NULL, larch_run_single(m, listing_of(m)->halt_entry));
    larch_end_run(m);
}

void larch_visit_block(larch_world *world, block *home, void (*visit)(larch_call *units), void *context) {
    machine *m = larch_begin_run(world, (seat){home, 0});
    if (!m) return;
    m->call.lanes = first_lanes(home->count);
    call_game(m, visit, context);
    larch_end_run(m);
}
