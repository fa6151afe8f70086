/* The calls that change units. From a callback they are queued, and carried out when the outermost call ends. */
#include "runtime/machine.h"

/* Carrying out requests can make more. Those of a round past this wait for the next call, so no frame hangs. */
enum { MOST_ROUNDS = 8 };
enum { RESERVED_REQUESTS = 16, MOST_BYTES = 1 << 30 };

/* ---- Copies ---- */

/* What the value borrows: returns the address of its pointer, or null. */
static const void **borrowed_by(larch_value *value) {
    if (value->type == LARCH_STRING) return (const void **)(void *)&value->as.string;
    return value->type == LARCH_LIST     ? &value->as.list.items
           : value->type == LARCH_RECORD ? &value->as.record.fields
                                         : NULL;
}

static uint64_t borrowed_size(larch_value value) {
    if (value.type == LARCH_STRING) return (value.as.string ? strlen(value.as.string) : 0) + 1;
    if (value.type == LARCH_LIST) return (uint64_t)value.as.list.count * value.as.list.item_size;
    return value.type == LARCH_RECORD ? value.as.record.size : 0;
}

static uint64_t request_size(const request *wanted) {
    uint64_t size = sizeof *wanted + (uint64_t)wanted->def.value_count * sizeof(larch_setting);
    for (size_t i = 0; i < wanted->def.value_count && size < MOST_BYTES; i++)
        size += (borrowed_size(wanted->def.values[i].value) + 7) / 8 * 8;
    return size;
}

static void copy_request(unsigned char *target, const request *wanted) {
    memcpy(target, wanted, sizeof *wanted);
    larch_setting *values = (void *)(target + sizeof *wanted);
    unsigned char *next = (unsigned char *)(values + wanted->def.value_count);
    for (size_t i = 0; i < wanted->def.value_count; i++) {
        values[i] = wanted->def.values[i];
        const void **pointer = borrowed_by(&values[i].value), *source;
        size_t size = (size_t)borrowed_size(values[i].value), padded = align_up(size, 8);
        if (!pointer) continue;
        memcpy(&source, pointer, sizeof source);
        memset(next, 0, padded);
        if (source && size) memcpy(next, source, size);
        next += padded;
    }
}

request *larch_open_request(const request_queue *queue, uint32_t index) {
    request *opened = (void *)(queue->bytes + queue->entries[index].offset);
    larch_setting *values = (larch_setting *)(opened + 1);
    const unsigned char *next = (const unsigned char *)(values + opened->def.value_count);
    opened->def.values = values;
    for (size_t i = 0; i < opened->def.value_count; i++) {
        const void **pointer = borrowed_by(&values[i].value);
        if (!pointer) continue;
        memcpy(pointer, &next, sizeof next);
        next += align_up((size_t)borrowed_size(values[i].value), 8);
    }
    return opened;
}

/* ---- Queues ---- */

static bool make_room(larch_world *world, request_queue *queue, size_t count, size_t size) {
    return larch_reserve(&world->def.allocator, &queue->entries, &queue->capacity, queue->count + count,
                         sizeof *queue->entries) &&
           larch_reserve(&world->def.allocator, &queue->bytes, &queue->byte_capacity, queue->used + size, 1);
}

bool larch_reserve_requests(larch_world *world, request_queue *queue) {
    return make_room(world, queue, RESERVED_REQUESTS, RESERVED_REQUESTS * sizeof(request));
}

void larch_free_requests(larch_world *world, request_queue *queue) {
    larch_release(&world->def.allocator, queue->entries, queue->capacity * sizeof *queue->entries);
    larch_release(&world->def.allocator, queue->bytes, queue->byte_capacity);
}

static bool append(larch_world *world, worker *w, rank order, const request *wanted) {
    request_queue *queue = &w->requests;
    uint64_t size = request_size(wanted);
    if (queue->used + size > MOST_BYTES)
        return larch_note_misuse(world, MISUSE_TOO_MANY_REQUESTS, wanted->unit, NULL, NULL);
    if (!make_room(world, queue, 1, (size_t)size)) return larch_out_of_memory(world, wanted->unit);
    copy_request(queue->bytes + queue->used, wanted);
    queue->entries[queue->count++] = (queued_request){order, queue->used};
    queue->used += (uint32_t)size;
    w->has_notes = true;
    return true;
}

bool larch_queue_request(larch_world *world, const request *wanted) {
    worker *w = larch_current_worker(world);
    return append(world, w, larch_next_rank(world, w), wanted);
}

void larch_gather_requests(larch_world *world, worker *from) {
    for (uint32_t i = 0; i < from->requests.count; i++)
        append(world, &world->main, from->requests.entries[i].rank, larch_open_request(&from->requests, i));
    from->requests.count = from->requests.used = 0;
}

/* A list or record that waits has no type yet, so each word of it is taken for a string that it may hold. */
static void mark_strings(larch_world *world, const request_queue *queue) {
    for (uint32_t i = 0; i < queue->count; i++) {
        const larch_unit_def *def = &larch_open_request(queue, i)->def;
        for (size_t k = 0; k < def->value_count; k++) {
            larch_value value = def->values[k].value;
            const larch_string *words = value.type == LARCH_LIST     ? value.as.list.items
                                        : value.type == LARCH_RECORD ? value.as.record.fields
                                                                     : NULL;
            for (size_t w = 0; words && w < borrowed_size(value) / sizeof *words; w++)
                larch_pool_mark(&world->strings, words[w]);
        }
    }
}

void larch_mark_requested_strings(larch_world *world) {
    mark_strings(world, &world->main.requests);
}

/* ---- Carrying out ---- */

static bool carry_out(larch_world *world, const request *wanted) {
    if (wanted->kind == REQUEST_SPAWN) return larch_spawn_now(world, &wanted->def).generation != 0;
    if (wanted->kind == REQUEST_REPLACE)
        return larch_begin_reload(world, (reload){wanted->replaced, wanted->def.program});
    larch_unit unit = wanted->unit;
    if (!larch_exists(world, unit)) return true; /* an earlier request has despawned it */
    larch_run_owed_add(world, unit);
    pace rate;
    switch (wanted->kind) {
    case REQUEST_DESPAWN: larch_despawn_now(world, unit); return true;
    case REQUEST_SWAP: return larch_swap_now(world, unit, &wanted->def);
    case REQUEST_ENABLE:
    case REQUEST_DISABLE: return larch_change_enabled(world, unit, wanted->kind == REQUEST_ENABLE);
    case REQUEST_SET_PACE:
        return larch_choose_pace(world, &wanted->def, &rate) && larch_change_interval(world, unit, rate);
    case REQUEST_WAKE: larch_wake_now(world, seat_of(world, unit)); return true;
    case REQUEST_SET_GROUP:
        return (wanted->def.group.generation && !larch_exists(world, wanted->def.group)) ||
               larch_join_group(world, unit, wanted->def.group);
    case REQUEST_SEND:
        return larch_deliver(world, unit, wanted->event, NULL, wanted->def.values, wanted->def.value_count);
    default: return true;
    }
}

/* Only an ordered callback can be sure which units have had their turn. */
static void cancel_tick(larch_world *world, const request *wanted) {
    bool stops = wanted->kind == REQUEST_DESPAWN || wanted->kind == REQUEST_DISABLE || wanted->kind == REQUEST_SWAP;
    if (!stops || larch_in_isolation(world)) return;
    seat place = seat_of(world, wanted->unit);
    larch_set_due(world, place.home, place.home->due & ~lane_bit(place.lane));
}

bool larch_request(larch_world *world, const request *wanted) {
    if (wanted->kind != REQUEST_REPLACE && !larch_expect_unit(world, wanted->unit)) return false;
    if (wanted->def.group.generation && !larch_expect_unit(world, wanted->def.group)) return false;
    if (world->depth) {
        if (!larch_queue_request(world, wanted)) return false;
        cancel_tick(world, wanted);
        return true;
    }
    enter_world(world);
    bool done = carry_out(world, wanted);
    leave_world(world);
    return done;
}

/* Returns whether it did more than lessen the number of units, which cannot go on for ever. */
static bool carry_out_round(larch_world *world) {
    bool more = false;
    uint64_t spawned = world->spawned;
    request_queue taken = world->main.requests;
    world->main.requests = world->in_hand;
    world->in_hand = taken;
    larch_sort(taken.entries, taken.count, sizeof *taken.entries);
    for (uint32_t i = 0; i < taken.count; i++) {
        const request *wanted = larch_open_request(&taken, i);
        more |= wanted->kind != REQUEST_DESPAWN;
        carry_out(world, wanted);
    }
    world->in_hand.count = world->in_hand.used = 0;
    return more || world->spawned != spawned;
}

void larch_settle(larch_world *world) {
    larch_report_faults(world);
    for (int round = 0; round < MOST_ROUNDS && world->main.requests.count;) {
        round += carry_out_round(world);
        larch_report_faults(world);
    }
    if (world->reloads.count | world->main.requests.count) larch_finish_reloads(world);
    world->main.has_notes = world->main.requests.count > 0;
}
