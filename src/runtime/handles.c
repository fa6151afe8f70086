/* Handles, and what can be read through one. */
#include "runtime/trace.h"

bool larch_exists(const larch_world *world, larch_unit unit) {
    return larch_handle_of_(world, unit) != NULL;
}

uint64_t larch_unit_user(const larch_world *world, larch_unit unit) {
    seat place = find_seat(world, unit);
    return place.home ? place.home->head.user[place.lane] : 0;
}

const larch_program *larch_unit_program(const larch_world *world, larch_unit unit) {
    seat place = find_seat(world, unit);
    return place.home ? place.home->binding->program : NULL;
}

bool larch_reserve_handle(larch_world *world) {
    return world->free_handle || world->head.handle_count < world->handle_capacity ||
           larch_reserve(&world->def.allocator, &world->head.handles, &world->handle_capacity,
                         (size_t)world->head.handle_count + 1, sizeof(larch_handle_));
}

bool larch_reserve_extras(larch_world *world, uint32_t index) {
    return larch_reserve(&world->def.allocator, &world->extras, &world->extra_capacity, (size_t)index + 1,
                         sizeof(unit_extras));
}

larch_unit larch_take_handle(larch_world *world, seat place) {
    uint32_t index = world->free_handle ? world->free_handle - 1 : world->head.handle_count++;
    larch_handle_ *handle = &world->head.handles[index];
    world->free_handle = handle->place;
    handle->place = place.home->id * LARCH_LANE_COUNT + place.lane;
    place.home->head.index[place.lane] = index;
    world->unit_count++;
    return (larch_unit){index, ++handle->generation};
}

void larch_discard_unit(larch_world *world, larch_unit unit) {
    if (UNLIKELY(world->tracing)) larch_lose_unit(world, unit);
    larch_vacate_lane(world, seat_of(world, unit));
    if (unit.index < world->extra_capacity) world->extras[unit.index] = (unit_extras){{0, 0}, 0};
    world->unit_count--;
    larch_handle_ *handle = &world->head.handles[unit.index];
    handle->place = 0;
    if (!++handle->generation) return; /* it has come full circle, so it is retired rather than repeated */
    handle->place = world->free_handle;
    world->free_handle = unit.index + 1;
}

void larch_retract_unit(larch_world *world, larch_unit unit) {
    larch_discard_unit(world, unit);
    larch_handle_ *handle = &world->head.handles[unit.index];
    if (!handle->generation) return; /* it was retired */
    handle->generation -= 2;
    if (handle->generation || unit.index + 1 != world->head.handle_count) return;
    world->free_handle = handle->place;
    handle->place = 0;
    world->head.handle_count--;
}
