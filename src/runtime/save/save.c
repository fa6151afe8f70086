/* Writing a world or a unit, to a snapshot or only to a hash. restore.c reads in the same order. */
#include "runtime/save/container.h"
#include "runtime/save/migration.h"
#include "runtime/save/waiting.h"

static void put_pace(wire_writer *out, pace rate) {
    put_8(out, rate.kind);
    put_8(out, rate.state);
    put_32(out, rate.period);
}

/* Numbers the programs in the order of their first units. */
static void put_brains(wire_writer *out, larch_world *world) {
    uint32_t count = 0, written = 0;
    for (uint32_t i = 0; i < world->binding_count; i++) {
        world->bindings[i]->saved_as = 0;
        count += world->bindings[i]->troops != NULL;
    }
    put_32(out, count);
    for (block *home = NULL; written < count && (home = larch_next_block(world, home)); home = home->cohort->last) {
        if (home->binding->saved_as) continue;
        home->binding->saved_as = ++written;
        if (out->target)
            larch_put_schema(out, home->binding->program);
        else
            larch_put_text(out, home->binding->program->info.brain);
    }
}

static void put_handles(wire_writer *out, const larch_world *world) {
    const larch_handle_ *handles = world->head.handles;
    put_32(out, world->head.handle_count);
    for (uint32_t i = 0; i < world->head.handle_count; i++) put_32(out, handles[i].generation);
    for (uint32_t next = world->free_handle; next; next = handles[next - 1].place) put_32(out, next);
    put_32(out, 0);
}

static void put_blocks(wire_writer *out, const larch_world *world) {
    for (block *home = NULL; (home = larch_next_block(world, home));) {
        put_8(out, home->count);
        put_32(out, home->binding->saved_as - 1);
        put_pace(out, pace_of(home));
        put_32(out, home->cohort->phase);
        put_64(out, home->moved);
        put_64(out, home->owed_add);
        unsigned char *at = take_room(out, (size_t)home->count * 4);
        for (size_t lane = 0; lane < home->count; lane++) store_32(at + 4 * lane, home->head.index[lane]);
        larch_put_units(out, world, home, 0, home->count);
    }
    put_8(out, 0);
}

static void put_extras(wire_writer *out, const larch_world *world) {
    for (uint32_t i = 0; i < world->extra_capacity; i++) {
        const unit_extras *extras = &world->extras[i];
        if (!extras->group.generation && !extras->start && !extras->leads) continue;
        put_32(out, i + 1);
        put_32(out, extras->group.index);
        put_32(out, extras->group.generation);
        put_64(out, (uint64_t)extras->start);
        put_8(out, extras->leads);
    }
    put_32(out, 0);
}

/* A block is named by its first unit. */
static void put_queue(wire_writer *out, const larch_world *world) {
    for (const block *home = world->first_due; home; home = home->due_after) {
        put_32(out, home->head.index[0] + 1);
        put_64(out, home->due);
    }
    put_32(out, 0);
    put_32(out, world->resume_lane);
}

static void put_world(wire_writer *out, larch_world *world) {
    size_t begun = larch_begin_section(out, SECTION_BRAINS);
    put_brains(out, world);
    larch_end_section(out, begun);

    begun = larch_begin_section(out, SECTION_WORLD);
    put_64(out, world->def.seed);
    put_64(out, (uint64_t)world->now);
    put_64(out, world->frame);
    put_64(out, world->spawned);
    put_handles(out, world);
    put_blocks(out, world);
    put_extras(out, world);
    put_queue(out, world);
    larch_put_requests(out, world, (larch_unit){0});
    larch_end_section(out, begun);
}

static bool may_save(larch_world *world, const larch_section *sections, size_t count) {
    const char *problem = larch_check_sections(sections, count);
    if (problem) return larch_note_misuse(world, MISUSE_BAD_ARGUMENT, (larch_unit){0}, problem, NULL);
    return !larch_refuse_in_callback(world, "saving");
}

bool larch_save_world(larch_world *world, const larch_section *sections, size_t section_count,
                      larch_snapshot *snapshot) {
    enum { BYTES_A_UNIT = 64, BYTES_BESIDES = 4096 };
    if (!may_save(world, sections, section_count)) return false;
    wire_writer out;
    larch_begin_writing(&out, snapshot, &world->def.allocator,
                        (size_t)world->unit_count * BYTES_A_UNIT + BYTES_BESIDES);
    larch_write_header(&out);
    put_world(&out, world);
    return larch_write_trailer(&out, sections, section_count) || larch_out_of_memory(world, (larch_unit){0});
}

bool larch_save_unit(larch_world *world, larch_unit unit, const larch_section *sections, size_t section_count,
                     larch_snapshot *snapshot) {
    if (!larch_expect_unit(world, unit) || !may_save(world, sections, section_count)) return false;
    seat place = seat_of(world, unit);
    wire_writer out;
    larch_begin_writing(&out, snapshot, &world->def.allocator, 4096);
    larch_write_header(&out);
    size_t begun = larch_begin_section(&out, SECTION_BRAINS);
    put_32(&out, 1);
    larch_put_schema(&out, place.home->binding->program);
    larch_end_section(&out, begun);

    begun = larch_begin_section(&out, SECTION_UNIT);
    put_64(&out, (uint64_t)world->now);
    put_pace(&out, pace_of(place.home));
    put_64(&out, (uint64_t)extras_of(world, unit.index).start);
    put_8(&out, place.home->due >> place.lane & 1);
    put_8(&out, place.home->owed_add >> place.lane & 1);
    larch_put_units(&out, world, place.home, place.lane, 1);
    larch_put_requests(&out, world, unit);
    larch_end_section(&out, begun);
    return larch_write_trailer(&out, sections, section_count) || larch_out_of_memory(world, unit);
}

bool larch_hand_over(larch_world *world, larch_unit unit) {
    if (!larch_expect_unit(world, unit) || larch_refuse_in_callback(world, "larch_hand_over")) return false;
    larch_discard_unit(world, unit);
    return true;
}

uint64_t larch_world_hash(larch_world *world) {
    if (larch_refuse_in_callback(world, "larch_world_hash")) return 0;
    wire_writer out;
    larch_begin_writing(&out, NULL, NULL, 0);
    put_world(&out, world);
    larch_end_writing(&out);
    return out.hash;
}
