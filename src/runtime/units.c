/* A unit's life, from spawn to despawn. */
#include "base/hash.h"
#include "runtime/machine.h"

enum { DEFAULT_FRAMES = 15, MAX_FRAMES = 65535 };

const larch_handle_ *larch_expect_unit(larch_world *world, larch_unit unit) {
    const larch_handle_ *handle = larch_handle_of_(world, unit);
    if (!handle) larch_note_misuse(world, MISUSE_STALE_UNIT, unit, NULL, NULL);
    return handle;
}

bool larch_exists(const larch_world *world, larch_unit unit) {
    return larch_handle_of_(world, unit) != NULL;
}

uint64_t larch_unit_user(const larch_world *world, larch_unit unit) {
    const larch_handle_ *handle = larch_handle_of_(world, unit);
    return handle ? block_at(world, handle->place)->head.user[handle->place % LARCH_LANE_COUNT] : 0;
}

const larch_program *larch_unit_program(const larch_world *world, larch_unit unit) {
    const larch_handle_ *handle = larch_handle_of_(world, unit);
    return handle ? block_at(world, handle->place)->binding->program : NULL;
}

static bool reserve_handle(larch_world *world) {
    return world->free_handle || larch_reserve(&world->def.allocator, &world->head.handles, &world->handle_capacity,
                                               (size_t)world->head.handle_count + 1, sizeof(larch_handle_));
}

static larch_unit take_handle(larch_world *world, block *home, uint32_t lane) {
    uint32_t index = world->free_handle ? world->free_handle - 1 : world->head.handle_count++;
    larch_handle_ *handle = &world->head.handles[index];
    world->free_handle = handle->place;
    handle->place = home->id * LARCH_LANE_COUNT + lane;
    home->head.index[lane] = index;
    world->unit_count++;
    return (larch_unit){index, ++handle->generation};
}

static void discard(larch_world *world, uint32_t index) {
    larch_handle_ *handle = &world->head.handles[index];
    larch_vacate_lane(world, block_at(world, handle->place), handle->place % LARCH_LANE_COUNT);
    world->unit_count--;
    if (!++handle->generation) return; /* it has come full circle, so it is retired rather than repeated */
    handle->place = world->free_handle;
    world->free_handle = index + 1;
}

static larch_unit refuse(larch_world *world, misuse kind, const char *detail) {
    larch_note_misuse(world, kind, (larch_unit){0}, detail, NULL);
    return (larch_unit){0};
}

static larch_unit spawn(larch_world *world, const larch_unit_def *def) {
    if (!def->program) return refuse(world, MISUSE_BAD_ARGUMENT, "a unit needs a program");
    world->library_report = def->program->report;
    world->library_context = def->program->report_context;
    if (world->closing) return refuse(world, MISUSE_BAD_ARGUMENT, "the world is being destroyed");
    uint32_t frames = def->every_frames ? def->every_frames : def->program->every_frames;
    if (frames > MAX_FRAMES) return refuse(world, MISUSE_BAD_ARGUMENT, "`every_frames` is at most 65535");
    pace rate = def->on_demand ? (pace){PACE_ON_DEMAND, 0} : (pace){PACE_FRAMES, frames ? frames : DEFAULT_FRAMES};

    binding *bound = reserve_handle(world) ? larch_bind(world, def->program) : NULL;
    block *home = bound ? larch_take_lane(world, bound, rate) : NULL;
    if (!home) return refuse(world, MISUSE_OUT_OF_MEMORY, "no unit was spawned");
    uint32_t lane = home->count - 1;
    larch_unit unit = take_handle(world, home, lane);
    home->head.user[lane] = def->user;
    home->random[lane] = hash_join(hash_mix(world->def.seed), world->spawned);
    for (size_t i = 0; i < def->value_count; i++) {
        if (larch_set_in_lane(world, home, lane, def->values[i].key, def->values[i].value)) continue;
        discard(world, unit.index);
        return (larch_unit){0};
    }
    world->spawned++;
    return unit;
}

larch_unit larch_spawn(larch_world *world, const larch_unit_def *def) {
    enter_world(world);
    larch_unit unit = spawn(world, def);
    leave_world(world);
    return unit;
}

static void despawn(larch_world *world, larch_unit unit) {
    const larch_handle_ *handle = larch_handle_of_(world, unit);
    if (!handle) return; /* it was asked for twice */
    larch_halt_lane(world, block_at(world, handle->place), handle->place % LARCH_LANE_COUNT);
    discard(world, unit.index);
}

void larch_carry_out(larch_world *world, const request *wanted) {
    despawn(world, wanted->unit);
}

bool larch_despawn(larch_world *world, larch_unit unit) {
    const larch_handle_ *handle = larch_expect_unit(world, unit);
    if (!handle) return false;
    if (world->depth) {
        if (!larch_note_request(world, (request){.kind = REQUEST_DESPAWN, .unit = unit})) return false;
        const machine *caller = world->main.running;
        block *home = block_at(world, handle->place);
        if (caller && caller->binding->program->info.ordered_by)
            larch_set_due(world, home, home->due & ~lane_bit(handle->place % LARCH_LANE_COUNT));
        return true;
    }
    enter_world(world);
    despawn(world, unit);
    leave_world(world);
    return true;
}
