/* Between a larch_value and the bytes that a block holds. */
#include "larch/blackboard.h"
#include "runtime/world.h"

static const char wrong_type[] = "the value has another type";
static const char no_room[] =
    "no new string can be made: memory or `max_string_bytes` has run out, or this is a worker thread";
static const char too_long[] = "the list would be longer than its capacity; declare its key with a larger one";

const char *larch_text(const larch_world *world, larch_string string) {
    return larch_pool_text(&world->strings, string);
}

static bool intern(larch_world *world, const char *text, larch_string *string) {
    if (!text) text = "";
    if (world->sharing) return larch_pool_find(&world->strings, text, string);
    return larch_pool_intern(&world->strings, &world->def.allocator, text, "", string);
}

larch_string larch_intern(larch_world *world, const char *text) {
    larch_string string;
    if (!intern(world, text, &string)) larch_note_misuse(world, MISUSE_OUT_OF_MEMORY, (larch_unit){0}, no_room, NULL);
    return string;
}

larch_value larch_read_cell(const larch_world *world, cell source) {
    if (source.present && !(*source.present >> source.lane & 1)) return larch_none_value();
    const void *bytes = source.value;
    switch (source.type->type) {
    case LARCH_BOOL: return larch_bool_value(*(const larch_lanes *)bytes >> source.lane & 1);
    case LARCH_STRING: return larch_string_value(larch_text(world, *(const larch_string *)bytes));
    case LARCH_RECORD: return larch_record_value(bytes, source.type->size);
    case LARCH_LIST:
        return larch_list_value(source.value + LIST_HEADER, list_count(bytes, source.type->count),
                                source.type->item->size);
    default: {
        larch_value value = {.type = source.type->type};
        memcpy(&value.as, bytes, source.type->size);
        return value;
    }
    }
}

static const char *store_enum(const larch_type_info *type, int32_t *target, larch_value value) {
    if (value.type != LARCH_STRING && value.type != LARCH_INT && value.type != LARCH_ENUM) return wrong_type;
    for (const larch_member *constant = type->members; constant < type->members + type->count; constant++) {
        if (value.type == LARCH_STRING ? !value.as.string || strcmp(constant->name, value.as.string) != 0
                                       : constant->value != value.as.integer)
            continue;
        *target = constant->value;
        return NULL;
    }
    return "the value is not one of the enum's constants";
}

static const char *store_list(const larch_type_info *type, unsigned char *target, larch_list list) {
    if (list.count && list.item_size != type->item->size) return "the list's items have another size";
    if (list.count > type->count) return too_long;
    if (list.count) memmove(target + LIST_HEADER, list.items, (size_t)list.count * list.item_size);
    memcpy(target, &list.count, sizeof list.count);
    return NULL;
}

/* Here a bool is a byte, as in a list. */
static const char *store(larch_world *world, const larch_type_info *type, void *target, larch_value value) {
    if (type->type == LARCH_ENUM) return store_enum(type, target, value);
    if (type->type == LARCH_FLOAT && value.type == LARCH_INT) value = larch_float_value((float)value.as.integer);
    if (value.type != type->type) return wrong_type;
    larch_string string;
    switch (value.type) {
    case LARCH_LIST: return store_list(type, target, value.as.list);
    case LARCH_STRING:
        if (!intern(world, value.as.string, &string)) return no_room;
        *(larch_string *)target = string;
        return NULL;
    case LARCH_RECORD:
        if (value.as.record.size != type->size) return "the record has another size";
        memmove(target, value.as.record.fields, type->size);
        return NULL;
    default: memcpy(target, &value.as, type->size); return NULL;
    }
}

const char *larch_write_cell(larch_world *world, cell target, larch_value value) {
    bool none = value.type == LARCH_NONE;
    if (none && !target.present) return "it cannot be none; declare it optional";
    if (target.type->type == LARCH_BOOL) {
        if (!none && value.type != LARCH_BOOL) return wrong_type;
        larch_put_bit_(larch_plane_(target.value, 0), target.lane, !none && value.as.boolean);
    } else if (none) {
        memset(target.value, 0, target.type->size);
    } else {
        const char *problem = store(world, target.type, target.value, value);
        if (problem) return problem;
    }
    if (target.present) larch_put_bit_(target.present, target.lane, !none);
    return NULL;
}

const char *larch_append_to_cell(larch_world *world, cell target, larch_value item) {
    if (target.type->type != LARCH_LIST) return "only a list can be appended to";
    uint32_t *count = (uint32_t *)(void *)target.value;
    if (*count >= target.type->count) return too_long;
    const larch_type_info *type = target.type->item;
    const char *problem = store(world, type, target.value + LIST_HEADER + (size_t)*count * type->size, item);
    if (problem) return problem;
    ++*count;
    if (target.present) *target.present |= lane_bit(target.lane);
    return NULL;
}
