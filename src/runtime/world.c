/* A world's own life and its frames. */
#include "runtime/world.h"
#include "larch/blackboard.h"

larch_world *larch_world_create(const larch_world_def *given) {
    larch_world_def def = given ? *given : (larch_world_def){0};
    def.allocator = larch_allocator_or_default(def.allocator);
    larch_world *world = larch_allocate(&def.allocator, sizeof *world);
    if (!world) return NULL;
    world->def = def;
    world->strings.max_bytes = def.max_string_bytes ? def.max_string_bytes : (size_t)64 << 20;
    if (larch_reserve_faults(world, MISUSE_COUNT)) return world;
    larch_world_destroy(world);
    return NULL;
}

static bool refuse_in_callback(larch_world *world, const char *what) {
    if (world->depth) larch_note_misuse(world, MISUSE_IN_CALLBACK, (larch_unit){0}, what, NULL);
    return world->depth > 0;
}

void larch_world_destroy(larch_world *world) {
    if (!world || refuse_in_callback(world, "larch_world_destroy")) return;
    world->closing = true;
    for (uint32_t index = world->head.handle_count; index-- > 0;) {
        larch_unit unit = {index, world->head.handles[index].generation};
        if (larch_exists(world, unit)) larch_despawn(world, unit);
    }
    larch_allocator allocator = world->def.allocator;
    larch_free_bindings(world);
    larch_free_notes(world);
    larch_pool_free(&world->strings, &allocator);
    larch_release(&allocator, world->head.handles, world->handle_capacity * sizeof(larch_handle_));
    larch_release(&allocator, world->head.blocks, world->block_capacity * sizeof(larch_block_head_ *));
    larch_release(&allocator, world, sizeof *world);
}

static void tidy_strings(larch_world *world) {
    if (UNLIKELY(world->strings.crowded)) larch_collect_strings(world);
}

uint32_t larch_world_step(larch_world *world, larch_time elapsed_us) {
    if (refuse_in_callback(world, "larch_world_step")) return 0;
    enter_world(world);
    if (elapsed_us < 0) larch_note_misuse(world, MISUSE_BAD_ARGUMENT, (larch_unit){0}, "time cannot go back", NULL);
    larch_advance_schedule(world, elapsed_us < 0 ? 0 : elapsed_us);
    world->strings.crowded |= world->strings.starved;
    tidy_strings(world);
    uint32_t ticked = 0;
    while (world->first_due) {
        block *home = world->first_due;
        ticked += larch_tick_block(world, home);
        larch_set_due(world, home, 0);
        tidy_strings(world);
    }
    leave_world(world);
    return ticked;
}

larch_status larch_tick(larch_world *world, larch_unit unit) {
    const larch_handle_ *handle = larch_expect_unit(world, unit);
    if (!handle || refuse_in_callback(world, "larch_tick")) return LARCH_FAILURE;
    enter_world(world);
    world->strings.crowded |= world->strings.starved;
    tidy_strings(world);
    larch_status status = larch_tick_lane(world, block_at(world, handle->place), handle->place % LARCH_LANE_COUNT);
    leave_world(world);
    return status;
}

void larch_each_block(larch_world *world, void (*visit)(larch_call *units), void *context) {
    if (refuse_in_callback(world, "larch_each_block")) return;
    enter_world(world);
    for (block *home = NULL; (home = larch_next_block(world, home));) larch_visit_block(world, home, visit, context);
    leave_world(world);
}

larch_time larch_world_time(const larch_world *world) {
    return world->now;
}

uint64_t larch_world_frame(const larch_world *world) {
    return world->frame;
}

uint32_t larch_world_unit_count(const larch_world *world) {
    return world->unit_count;
}

uint64_t larch_world_fault_count(const larch_world *world) {
    return world->main.fault_count;
}
