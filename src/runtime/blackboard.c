/* The parts of larch/blackboard.h that are not inline. */
#include "larch/blackboard.h"
#include "runtime/machine.h"

static const larch_slot_ *slot_of(const block *home, larch_key key) {
    return larch_probe_(home->head.slots, home->head.slot_mask, key);
}

cell larch_key_cell(block *home, const larch_slot_ *slot, uint32_t lane) {
    size_t stride = slot->type == LARCH_BOOL ? 0 : slot->info->size;
    return (cell){slot->info, column_of(home, slot->value) + lane * stride,
                  slot->present == ALWAYS_PLANE ? NULL : larch_plane_(home, slot->present), lane};
}

static const char *name_of(const block *home, const larch_slot_ *slot) {
    return home->binding->program->slot_notes[slot - home->head.slots].name;
}

static void note_bad_access(larch_world *world, const block *home, uint32_t lane, larch_key key, larch_type type) {
    static const char *const asked_for[] = {
        NULL,
        "the call is for a bool",
        "the call is for an int",
        "the call is for a float",
        "the call is for a string",
        "the call is for an enum",
        "the call is for an entity",
        "the call is for a vector",
        "the call is for a timer",
        "the call is for an opaque value",
    };
    const larch_slot_ *slot = slot_of(home, key);
    larch_unit unit = unit_in(world, home, lane);
    if (slot->id)
        larch_note_misuse(world, MISUSE_WRONG_TYPE, unit, (size_t)type < COUNT_OF(asked_for) ? asked_for[type] : NULL,
                          name_of(home, slot));
    else
        larch_note_misuse(world, MISUSE_UNKNOWN_KEY, unit,
                          key.id ? NULL : "larch_find_key found no such name; declare keys that the tree does not use",
                          NULL);
}

void larch_key_fault_(larch_world *world, larch_unit unit, larch_key key, larch_type type) {
    const larch_handle_ *handle = larch_expect_unit(world, unit);
    if (handle) note_bad_access(world, block_at(world, handle->place), handle->place % LARCH_LANE_COUNT, key, type);
}

bool larch_set_in_lane(larch_world *world, block *home, uint32_t lane, larch_key key, larch_value value) {
    const larch_slot_ *slot = slot_of(home, key);
    if (!slot->id) {
        note_bad_access(world, home, lane, key, value.type);
        return false;
    }
    const char *problem = larch_write_cell(world, larch_key_cell(home, slot, lane), value);
    if (problem) {
        larch_note_misuse(world, MISUSE_BAD_VALUE, unit_in(world, home, lane), problem, name_of(home, slot));
        return false;
    }
    *larch_plane_(home, slot->written) |= lane_bit(lane);
    home->head.touched |= lane_bit(lane);
    return true;
}

bool larch_set(larch_world *world, larch_unit unit, larch_key key, larch_value value) {
    const larch_handle_ *handle = larch_expect_unit(world, unit);
    return handle &&
           larch_set_in_lane(world, block_at(world, handle->place), handle->place % LARCH_LANE_COUNT, key, value);
}

larch_value larch_get(larch_world *world, larch_unit unit, larch_key key) {
    const larch_handle_ *handle = larch_expect_unit(world, unit);
    if (!handle) return larch_none_value();
    block *home = block_at(world, handle->place);
    uint32_t lane = handle->place % LARCH_LANE_COUNT;
    const larch_slot_ *slot = slot_of(home, key);
    if (slot->id) return larch_read_cell(world, larch_key_cell(home, slot, lane));
    note_bad_access(world, home, lane, key, LARCH_NONE);
    return larch_none_value();
}

const char *larch_get_string(larch_world *world, larch_unit unit, larch_key key) {
    larch_cell_ found;
    if (!larch_locate_(world, unit, key, LARCH_STRING, &found)) return "";
    return larch_text(world,
                      *(larch_string *)(void *)larch_key_cell((block *)found.block, found.slot, found.lane).value);
}

void *larch_column_(larch_call *call, larch_key key, larch_type type, bool write) {
    block *home = current_block((machine *)call);
    const larch_slot_ *slot = slot_of(home, key);
    if (slot->type != (uint32_t)type) {
        if (slot->id) note_bad_access(call->world, home, call->lane, key, type);
        return NULL;
    }
    if (write) larch_mark_written_(&home->head, slot, call->lanes);
    return column_of(home, slot->value);
}
