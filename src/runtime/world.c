/* A world's own life. */
#include "larch/blackboard.h"
#include "runtime/trace.h"

enum { MOST_WORKERS = 256 };

static bool prepare_workers(larch_world *world, uint32_t count) {
    if (count) world->workers = larch_allocate(&world->def.allocator, count * sizeof(worker));
    if (count && !world->workers) return false;
    world->def.jobs.workers = count;
    bool ready = larch_reserve_requests(world, &world->main.requests) && larch_reserve_requests(world, &world->in_hand);
    for (uint32_t i = 0; ready && i < count; i++) ready = larch_reserve_requests(world, &world->workers[i].requests);
    return ready && larch_reserve_faults(world, MISUSE_COUNT);
}

larch_world *larch_world_create(const larch_world_def *given) {
    larch_world_def def = given ? *given : (larch_world_def){0};
    def.allocator = larch_allocator_or_default(def.allocator);
    uint32_t workers = !def.jobs.run || def.jobs.workers < 2 ? 0
                       : def.jobs.workers > MOST_WORKERS     ? MOST_WORKERS
                                                             : def.jobs.workers;
    def.jobs.workers = 0;
    larch_world *world = larch_allocate(&def.allocator, sizeof *world);
    if (!world) return NULL;
    world->def = def;
    world->wide = larch_choose_wide_path(def.simd);
    world->next_start = INT64_MAX;
    world->strings.max_bytes = def.max_string_bytes ? def.max_string_bytes : (size_t)64 << 20;
    if (prepare_workers(world, workers)) return world;
    larch_free_world(world);
    return NULL;
}

static void free_worker(larch_world *world, worker *w) {
    larch_release(&world->def.allocator, w->faults, w->fault_capacity * sizeof *w->faults);
    larch_release(&world->def.allocator, w->fault_places, w->place_capacity * sizeof *w->fault_places);
    larch_free_requests(world, &w->requests);
}

void larch_free_world(larch_world *world) {
    larch_allocator allocator = world->def.allocator;
    for (uint32_t id = 0; id < world->block_count; id++)
        if (world->head.blocks[id]) larch_vacate_block(world, (block *)world->head.blocks[id]);
    while (world->binding_count) larch_unbind(world, world->bindings[world->binding_count - 1]);
    free_worker(world, &world->main);
    for (uint32_t i = 0; i < world->def.jobs.workers; i++) free_worker(world, &world->workers[i]);
    larch_free_requests(world, &world->in_hand);
    larch_release(&allocator, world->reloads.items, world->reloads.capacity * sizeof(reload));
    larch_pool_free(&world->strings, &allocator);
    larch_release(&allocator, world->workers, world->def.jobs.workers * sizeof(worker));
    larch_release(&allocator, world->bindings, world->binding_capacity * sizeof(binding *));
    larch_release(&allocator, world->reported, world->reported_capacity * sizeof *world->reported);
    larch_release(&allocator, world->extras, world->extra_capacity * sizeof *world->extras);
    larch_release(&allocator, world->head.handles, world->handle_capacity * sizeof(larch_handle_));
    larch_release(&allocator, world->head.blocks, world->block_capacity * sizeof(larch_block_head_ *));
    larch_release(&allocator, world, sizeof *world);
}

void larch_despawn_all(larch_world *world) {
    world->closing = true;
    for (uint32_t index = world->head.handle_count; index-- > 0;) {
        larch_unit unit = {index, world->head.handles[index].generation};
        if (larch_exists(world, unit)) larch_despawn(world, unit);
    }
    world->closing = false;
}

void larch_world_destroy(larch_world *world) {
    if (!world || larch_refuse_in_callback(world, "larch_world_destroy")) return;
    larch_despawn_all(world);
    if (world->tracing) larch_end_tracing(world);
    larch_free_world(world);
}

void larch_each_block(larch_world *world, void (*visit)(larch_call *units), void *context) {
    if (larch_refuse_in_callback(world, "larch_each_block")) return;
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
