/* Running one block or one unit: choosing the path, and setting a machine up for it. */
#include "runtime/machine.h"

/* With fewer units than this, following each one's jumps is quicker than visiting every operation that any reaches. */
enum { FEWEST_FOR_WIDE = 4, FEWEST_FOR_SETTLING = 6 };

/* The wide path also passes over the whole program, which counts in a very large one. */
enum { STRETCHES_WORTH_A_UNIT = 128 };

static machine *begin(larch_world *world, block *home, larch_lanes lanes) {
    machine *m = home->binding->machines;
    m->call.spaces_[LARCH_BLOCK_SPACE_] = (unsigned char *)home;
    m->call.lanes = lanes;
    m->call.lane = larch_lowest_lane(lanes);
    m->turn = ++world->turns;
    m->outer = m->worker->running;
    m->worker->running = m;
    if (m->steps)
        LARCH_EACH_LANE (lane, lanes) m->steps[lane] = 0;
    return m;
}

static void end(machine *m) {
    m->worker->running = m->outer;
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

uint32_t larch_tick_block(larch_world *world, block *home) {
    const larch_program *program = home->binding->program;
    machine *m = begin(world, home, home->due);
    sense(m);
    bool ordered = program->info.ordered_by != NULL;
    uint32_t ticked = count_lanes(home->due);
    if (!ordered && worth_going_wide(m, home->due, FEWEST_FOR_WIDE)) {
        larch_run_wide(m, program->tick_entry, home->due);
    } else {
        uint32_t starts[LARCH_LANE_COUNT];
        bool settle = ordered && worth_going_wide(m, home->due, FEWEST_FOR_SETTLING);
        if (settle) larch_settle_wide(m, program->tick_entry, home->due, starts);
        home->head.touched = settle ? 0 : ~(larch_lanes)0;
        ticked = larch_run_in_order(m, starts);
    }
    end(m);
    return ticked;
}

larch_status larch_tick_lane(larch_world *world, block *home, uint32_t lane) {
    machine *m = begin(world, home, lane_bit(lane));
    sense(m);
    larch_status status = larch_run_single(m, home->binding->program->tick_entry);
    end(m);
    return status;
}

void larch_halt_lane(larch_world *world, block *home, uint32_t lane) {
    machine *m = begin(world, home, lane_bit(lane));
    larch_run_single(m, home->binding->program->halt_entry);
    end(m);
}

void larch_visit_block(larch_world *world, block *home, void (*visit)(larch_call *units), void *context) {
    machine *m = begin(world, home, first_lanes(home->count));
    call_game(m, visit, context);
    end(m);
}
