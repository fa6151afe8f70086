/* Values of any type, made and read as a game would. */
#include "fuzz/game.h"

#include <math.h>

/* ---- Reading ---- */

static volatile size_t seen; /* so that no read is optimised away */

static void inspect_bytes(const larch_world *world, const unsigned char *bytes, const larch_type_info *type) {
    if (type->type == LARCH_RECORD) {
        for (uint32_t i = 0; i < type->count; i++)
            inspect_bytes(world, bytes + type->members[i].value, type->members[i].type);
    } else if (type->type == LARCH_STRING) {
        seen = strlen(larch_text(world, *(const larch_string *)(const void *)bytes));
    } else {
        seen = bytes[0] + bytes[type->size - 1];
    }
}

void inspect_value(const larch_world *world, larch_value value, const larch_type_info *type) {
    if (value.type == LARCH_STRING) seen = strlen(value.as.string);
    if (value.type == LARCH_RECORD) inspect_bytes(world, value.as.record.fields, type);
    for (size_t i = 0; value.type == LARCH_LIST && i < value.as.list.count; i++)
        inspect_bytes(world, (const unsigned char *)value.as.list.items + i * value.as.list.item_size, type->item);
}

/* ---- Making ---- */

static larch_value make_plain_value(const larch_type_info *type, uint32_t luck) {
    static const int32_t integers[] = {0, 1, 2, 3, -1, INT32_MAX, INT32_MIN};
    static const float numbers[] = {0, 0.5F, 1, 2, 30, -1, 3e38F, 1e-40F, INFINITY, -INFINITY, NAN};
    static const larch_time times[] = {0, 50000, -1, INT64_MAX, INT64_MIN};
    static const char *const texts[] = {"", "calm", "Sub0", "12", "<\"\\\n\xc3\xa9\xff"};
    float number = numbers[luck % COUNT(numbers)];
    switch (type->type) {
    case LARCH_BOOL: return larch_bool_value(luck % 2);
    case LARCH_INT: return larch_int_value(integers[luck % COUNT(integers)]);
    case LARCH_FLOAT: return larch_float_value(number);
    case LARCH_STRING: return larch_string_value(texts[luck % COUNT(texts)]);
    case LARCH_ENUM: return larch_enum_value(type->count && luck % 4 ? type->members[luck % type->count].value : -9);
    case LARCH_ENTITY: return larch_entity_value(luck % 7 ? luck % 7 : UINT64_MAX);
    case LARCH_VECTOR: return larch_vector_value((larch_vector){number, 1, -number});
    case LARCH_TIMER: return larch_timer_value(times[luck % COUNT(times)]);
    case LARCH_OPAQUE: return larch_opaque_value(luck);
    default: return larch_none_value();
    }
}

static void make_bytes(larch_world *world, unsigned char *bytes, const larch_type_info *type, uint32_t luck) {
    larch_value value = make_plain_value(type, luck);
    if (type->type == LARCH_RECORD) {
        for (uint32_t i = 0; i < type->count; i++)
            make_bytes(world, bytes + type->members[i].value, type->members[i].type, luck + i);
    } else if (type->type == LARCH_STRING) {
        *(larch_string *)(void *)bytes = world ? larch_intern(world, value.as.string) : 0;
    } else {
        memcpy(bytes, &value.as, type->size);
    }
}

larch_value make_value(larch_world *world, const larch_type_info *type, uint32_t luck) {
    enum { MOST_ITEMS = 4, LARGEST_ITEM = 256 };
    static _Alignas(8) unsigned char room[MOST_ITEMS * LARGEST_ITEM];
    const larch_type_info *item = type->item ? type->item : type;
    if ((!type->item && type->type != LARCH_RECORD) || item->size > LARGEST_ITEM) return make_plain_value(type, luck);
    size_t count = type->item ? luck % (MOST_ITEMS + 1) : 1;
    memset(room, 0, count * item->size);
    for (size_t i = 0; i < count; i++) make_bytes(world, room + i * item->size, item, luck + (uint32_t)i);
    return type->item ? larch_list_value(room, count, item->size) : larch_record_value(room, item->size);
}
