/* A reload holds until the outermost call ends, because the game may then unload the old program. Until then callbacks
 * can still spawn and swap with it. */
#include "runtime/world.h"

bool larch_begin_reload(larch_world *world, reload wanted) {
    reload_list *held = &world->reloads;
    if (!larch_reserve(&world->def.allocator, &held->items, &held->capacity, held->count + 1, sizeof wanted))
        return larch_out_of_memory(world, (larch_unit){0});
    for (reload *earlier = held->items; earlier < held->items + held->count; earlier++)
        if (earlier->old == wanted.fresh) earlier->fresh = earlier->old; /* the game has gone back to it */
    bool done = larch_replace_now(world, wanted.old, wanted.fresh);
    if (done) held->items[held->count++] = wanted;
    world->main.has_notes = true;
    return done;
}

static void catch_up(larch_world *world, reload done) {
    const binding *bound = larch_find_binding(world, done.old->base);
    if (bound && bound->troops) larch_replace_now(world, done.old, done.fresh);
    for (uint32_t i = 0; i < world->main.requests.count; i++) {
        request *waiting = larch_open_request(&world->main.requests, i);
        if (waiting->kind != REQUEST_SWAP) continue;
        if (waiting->def.program == done.old)
            waiting->def.program = done.fresh;
        else if (waiting->def.program == done.old->base)
            waiting->def.program = done.fresh->base;
    }
}

/* Other requests may wait for the next call. */
static bool begin_a_waiting_reload(larch_world *world) {
    request_queue *queue = &world->main.requests;
    for (uint32_t i = 0; i < queue->count; i++) {
        const request *waiting = larch_open_request(queue, i);
        if (waiting->kind != REQUEST_REPLACE) continue;
        memmove(&queue->entries[i], &queue->entries[i + 1], (--queue->count - i) * sizeof *queue->entries);
        larch_begin_reload(world, (reload){waiting->replaced, waiting->def.program});
        larch_report_faults(world);
        return true;
    }
    return false;
}

void larch_finish_reloads(larch_world *world) {
    do {
        for (uint32_t i = 0; i < world->reloads.count; i++) catch_up(world, world->reloads.items[i]);
    } while (begin_a_waiting_reload(world));
    if (!world->closing) world->reloads.count = 0; /* a restore is one call, though each of its despawns settles */
}
