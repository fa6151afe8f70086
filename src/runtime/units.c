/* A unit's life: spawning, swapping its brain, and despawning. */
#include "larch/blackboard.h"
#include "runtime/machine.h"

static void run_lifecycle(larch_world *world, larch_unit unit, bool adding) {
    seat place = seat_of(world, unit);
    const larch_program *program = place.home->binding->program;
    const entry_point *handler = adding ? program->on_add : program->on_remove;
    machine *m = handler ? larch_begin_run(world, place) : NULL;
    if (!m) return;
    begin_trace_if_watched(m, place);
    end_any_trace(m, CAUSE_EVENT, adding ? "add" : "remove", run_entry(m, handler));
    larch_end_run(m);
}

void larch_run_owed_add(larch_world *world, larch_unit unit) {
    seat place = find_seat(world, unit);
    if (!place.home || !(place.home->owed_add >> place.lane & 1)) return;
    place.home->owed_add &= ~lane_bit(place.lane);
    run_lifecycle(world, unit, true);
}

void larch_run_owed_adds(larch_world *world) {
    /* Those that these spawn are not due yet, and can wait. */
    for (uint32_t i = 0, count = world->main.requests.count; i < count; i++) {
        const request *waiting = larch_open_request(&world->main.requests, i);
        if (waiting->kind == REQUEST_ADD) larch_run_owed_add(world, waiting->unit);
    }
}

/* ---- The values that a unit starts with ---- */

typedef struct interning {
    larch_world *world;
    const char *const *texts;
    bool failed;
} interning;

static void intern_text(void *context, larch_string *string) {
    interning *job = context;
    job->failed |=
        !larch_pool_intern(&job->world->strings, &job->world->def.allocator, job->texts[*string], "", string);
}

static bool apply_variant(larch_world *world, seat place, const larch_program *variant) {
    if (!variant->parent) return true;
    interning job = {world, variant->texts, !apply_variant(world, place, variant->parent)};
    for (const variant_default *given = variant->defaults; given < variant->defaults + variant->default_count;
         given++) {
        const larch_slot_ *slot = larch_probe_(variant->slots, variant->slot_mask, given->key);
        cell target = larch_key_cell(place.home, slot, place.lane);
        if (slot->type == LARCH_BOOL)
            larch_put_bit_(larch_plane_(target.value, 0), place.lane, *given->bytes);
        else
            larch_each_string(given->type, memcpy(target.value, given->bytes, given->type->size), intern_text, &job);
        larch_mark_written_(&place.home->head, slot, lane_bit(place.lane));
    }
    return !job.failed;
}

static bool apply_values(larch_world *world, seat place, const larch_unit_def *def) {
    if (def->program->parent && !apply_variant(world, place, def->program))
        return larch_out_of_memory(world, (larch_unit){0});
    for (size_t i = 0; i < def->value_count; i++)
        if (!larch_set_in_lane(world, place.home, place.lane, def->values[i].key, def->values[i].value)) return false;
    return true;
}

/* ---- Spawning ---- */

static bool check_program(larch_world *world, const larch_program *program) {
    if (program && !world->sharing) {
        world->library_report = program->report;
        world->library_context = program->report_context;
    }
    const char *problem = !program         ? "a unit needs a program"
                          : world->closing ? "the world's units are being despawned"
                                           : NULL;
    return !problem || larch_note_misuse(world, MISUSE_BAD_ARGUMENT, (larch_unit){0}, problem, NULL);
}

static uint32_t delay_of(const larch_unit_def *def) {
    return def->start_after_ms ? def->start_after_ms : def->program->start_after_ms;
}

static bool furnish(larch_world *world, larch_unit unit, seat place, const larch_unit_def *def) {
    place.home->head.user[place.lane] = def->user;
    place.home->random[place.lane] = hash_join(hash_mix(world->def.seed), world->spawned);
    if (delay_of(def)) {
        if (!larch_reserve_extras(world, unit.index)) return larch_out_of_memory(world, (larch_unit){0});
        larch_delay_until(world, unit.index, later_by(world->now, (larch_time)delay_of(def) * 1000));
    }
    return (!def->group.generation || larch_join_group(world, unit, def->group)) && apply_values(world, place, def);
}

larch_unit larch_spawn_now(larch_world *world, const larch_unit_def *def) {
    pace rate;
    if (!check_program(world, def->program) || !larch_choose_pace(world, def, &rate)) return (larch_unit){0};
    rate.state = def->disabled ? PACE_DISABLED : delay_of(def) ? PACE_DELAYED : PACE_ACTIVE;
    binding *bound = larch_reserve_handle(world) ? larch_bind(world, def->program->base) : NULL;
    seat place = bound ? larch_take_lane(world, bound, rate, LIGHTEST_PHASE) : (seat){NULL, 0};
    if (!place.home) {
        larch_out_of_memory(world, (larch_unit){0});
        return (larch_unit){0};
    }
    larch_unit unit = larch_take_handle(world, place);
    bool waits = bound->program->on_add && world->depth > 1;
    if (!furnish(world, unit, place, def) || (waits && !larch_queue_request(world, &(request){REQUEST_ADD, unit}))) {
        larch_discard_unit(world, unit);
        return (larch_unit){0};
    }
    world->spawned++;
    if (def->handle) *def->handle = unit;
    if (UNLIKELY(world->tracing)) larch_introduce_unit(world, unit);
    if (waits) place.home->owed_add |= lane_bit(place.lane);
    if (bound->program->on_add && !waits) run_lifecycle(world, unit, true);
    return unit;
}

larch_unit larch_spawn(larch_world *world, const larch_unit_def *def) {
    if (def->handle) *def->handle = (larch_unit){0};
    if (world->depth && larch_in_isolation(world)) {
        if (check_program(world, def->program)) larch_queue_request(world, &(request){REQUEST_SPAWN, .def = *def});
        return (larch_unit){0};
    }
    enter_world(world);
    larch_unit unit = larch_spawn_now(world, def);
    leave_world(world);
    return unit;
}

/* ---- Leaving ---- */

static void retire(larch_world *world, larch_unit unit) {
    larch_halt_lane(world, seat_of(world, unit));
    run_lifecycle(world, unit, false);
}

void larch_despawn_now(larch_world *world, larch_unit unit) {
    retire(world, unit);
    larch_discard_unit(world, unit);
}

bool larch_despawn(larch_world *world, larch_unit unit) {
    return larch_request(world, &(request){REQUEST_DESPAWN, unit});
}

/* ---- Swapping ---- */

static void keep_shared_keys(larch_world *world, seat target, seat source) {
    const larch_program *old = source.home->binding->program, *fresh = target.home->binding->program;
    for (const larch_key_info *key = old->info.keys; key < old->info.keys + old->info.key_count; key++) {
        const larch_slot_ *to = larch_probe_(fresh->slots, fresh->slot_mask, key->key);
        if (!to->id || fresh->slot_notes[to - fresh->slots].own_default) continue;
        const larch_type_info *from_item = key->type->item ? key->type->item : key->type;
        bool named = from_item->type == LARCH_ENUM || from_item->type == LARCH_RECORD || key->type->item;
        if (named && strcmp(key->type->name, to->info->name) != 0) continue;
        const larch_slot_ *from = larch_probe_(old->slots, old->slot_mask, key->key);
        larch_value value = larch_read_cell(world, larch_key_cell(source.home, from, source.lane));
        if (value.type != LARCH_NONE && !larch_write_cell(world, larch_key_cell(target.home, to, target.lane), value))
            larch_mark_written_(&target.home->head, to, lane_bit(target.lane));
    }
}

bool larch_swap_now(larch_world *world, larch_unit unit, const larch_unit_def *def) {
    if (!check_program(world, def->program)) return false;
    seat old = seat_of(world, unit);
    pace rate = pace_of(old.home);
    uint32_t phase_index = old.home->cohort->phase;
    if (rate.kind != PACE_ON_DEMAND && (def->program->every_frames || def->program->every_ms)) {
        pace wanted = larch_default_pace(def->program);
        wanted.state = rate.state;
        if (pace_order(wanted) != pace_order(rate)) phase_index = LIGHTEST_PHASE;
        rate = wanted;
    }
    /* All that can fail comes before the old brain is let go. */
    binding *bound = larch_bind(world, def->program->base);
    seat fresh = bound ? larch_take_lane(world, bound, rate, phase_index) : (seat){NULL, 0};
    if (!fresh.home) return larch_out_of_memory(world, unit);
    fresh.home->head.index[fresh.lane] = unit.index;
    if (!apply_values(world, fresh, def)) {
        larch_vacate_lane(world, fresh);
        return false;
    }
    retire(world, unit);
    keep_shared_keys(world, fresh, old);
    apply_values(world, fresh, def);
    fresh.home->head.user[fresh.lane] = old.home->head.user[old.lane];
    fresh.home->random[fresh.lane] = old.home->random[old.lane];
    world->head.handles[unit.index].place = fresh.home->id * LARCH_LANE_COUNT + fresh.lane;
    larch_put_bit_(&fresh.home->watched, fresh.lane, old.home->watched >> old.lane & 1);
    if (old.home->due >> old.lane & 1) larch_wake_now(world, fresh);
    larch_vacate_lane(world, old);
    larch_note_leader(world, unit);
    run_lifecycle(world, unit, true);
    return true;
}

bool larch_swap(larch_world *world, larch_unit unit, const larch_program *program, const larch_setting *values,
                size_t value_count) {
    return larch_request(world,
                         &(request){REQUEST_SWAP, unit, {program, .values = values, .value_count = value_count}});
}
