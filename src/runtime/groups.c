/* Keys that belong to another unit: a group's, or an entity's. */
#include "larch/blackboard.h"
#include "runtime/machine.h"

larch_unit larch_unit_group(const larch_world *world, larch_unit unit) {
    larch_unit group = extras_of(world, unit.index).group;
    return larch_exists(world, unit) && larch_exists(world, group) ? group : (larch_unit){0};
}

bool larch_join_group(larch_world *world, larch_unit unit, larch_unit group) {
    if (group.generation && !larch_expect_unit(world, group)) return false;
    if (!larch_reserve_extras(world, unit.index) || !larch_reserve_extras(world, group.index))
        return larch_out_of_memory(world, unit);
    world->extras[unit.index].group = group;
    if (group.generation) {
        world->extras[group.index].leads = true;
        larch_note_leader(world, group);
    }
    return true;
}

void larch_note_leader(larch_world *world, larch_unit unit) {
    if (extras_of(world, unit.index).leads) seat_of(world, unit).home->binding->in_order = true;
}

bool larch_set_group(larch_world *world, larch_unit unit, larch_unit group) {
    return larch_request(world, &(request){REQUEST_SET_GROUP, unit, {.group = group}});
}

/* Each program infers its own types, so one may have as a float what another has as an int, or an enum as a string. */
static larch_value as_type(larch_value value, const larch_type_info *from, const larch_type_info *to) {
    float number = value.as.number;
    if (value.type == LARCH_FLOAT && to->type == LARCH_INT && number == floorf(number) && fabsf(number) < 0x1p31F)
        return larch_int_value((int32_t)number);
    for (uint32_t i = 0; value.type == LARCH_ENUM && to->type == LARCH_STRING && i < from->count; i++)
        if (from->members[i].value == value.as.integer) return larch_string_value(from->members[i].name);
    return value;
}

static const call_site *begin(machine *m, const op *o) {
    m->call.site_ = &m->sites[o->c].head;
    return &m->sites[o->c];
}

static const larch_slot_ *slot_in(seat owner, larch_key key) {
    const larch_slot_ *slot = owner.home ? larch_probe_(owner.home->head.slots, owner.home->head.slot_mask, key) : NULL;
    return slot && slot->id ? slot : NULL;
}

/* Port 0 is none beforehand. */
static bool read_key(machine *m, const call_site *site, seat owner) {
    const larch_slot_ *slot = slot_in(owner, site->key);
    if (!slot) return false;
    larch_value value = larch_read_cell(m->call.world, larch_key_cell(owner.home, slot, owner.lane));
    larch_out(&m->call, 0, as_type(value, slot->info, site->head.ports[0].info));
    return true;
}

static seat own_group(const machine *m) {
    return find_seat(m->call.world, extras_of(m->call.world, larch_self(&m->call).index).group);
}

bool larch_op_read_group(machine *m, const op *o) {
    seat group = own_group(m);
    if (!read_key(m, begin(m, o), group) && group.home)
        larch_fail(&m->call, "the group's brain does not have that key");
    return true;
}

bool larch_op_write_group(machine *m, const op *o) {
    const call_site *site = begin(m, o);
    seat group = own_group(m);
    const larch_slot_ *slot = slot_in(group, site->key);
    const char *problem = !group.home ? "the unit is in no group" : "the group's brain does not have that key";
    if (slot)
        problem = larch_write_cell(m->call.world, larch_key_cell(group.home, slot, group.lane),
                                   as_type(larch_in(&m->call, 0), site->head.ports[0].info, slot->info));
    if (problem || !slot) return larch_fail(&m->call, problem) != LARCH_FAILURE;
    *larch_plane_(group.home, slot->written) |= lane_bit(group.lane);
    group.home->head.touched |= lane_bit(group.lane);
    return true;
}

bool larch_op_read_property(machine *m, const op *o) {
    const call_site *site = begin(m, o);
    const larch_world_def *def = &m->call.world->def;
    if (!def->find_unit) return false;
    larch_unit owner = def->find_unit(def->context, larch_in_entity(&m->call, 1));
    return read_key(m, site, find_seat(m->call.world, owner));
}
