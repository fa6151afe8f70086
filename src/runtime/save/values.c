#include "runtime/save/values.h"

#include "larch/blackboard.h"

/* ---- Types ---- */

static uint32_t member_count(const larch_type_info *type) {
    return type->type == LARCH_ENUM || type->type == LARCH_RECORD ? type->count : 0;
}

void larch_put_type(wire_writer *out, const larch_type_info *type) {
    put_8(out, type->type);
    if (type->type == LARCH_INT || type->type == LARCH_FLOAT) put_8(out, type->size);
    if (type->type == LARCH_LIST) larch_put_type(out, type->item);
    if (type->type == LARCH_ENUM || type->type == LARCH_RECORD) put_32(out, type->count);
    for (uint32_t i = 0; i < member_count(type); i++) {
        larch_put_text(out, type->members[i].name);
        if (type->type == LARCH_ENUM)
            put_32(out, (uint32_t)type->members[i].value);
        else
            larch_put_type(out, type->members[i].type);
    }
}

/* Lists hold records, and records plain values: `last` is the last kind of type that is allowed here. */
static const larch_type_info *get_type(wire_reader *in, arena *memory, larch_type last) {
    larch_type_info *type = larch_arena_allocate(memory, sizeof *type);
    uint32_t kind = get_8(in);
    if (!type || !expect(in, kind >= LARCH_BOOL && kind <= (uint32_t)last)) return NULL;
    *type = (larch_type_info){(larch_type)kind, larch_type_name((larch_type)kind)};
    if (kind == LARCH_INT || kind == LARCH_FLOAT) {
        uint32_t size = type->size = get_8(in);
        expect(in, size == 4 || size == 8 || (kind == LARCH_INT && (size == 1 || size == 2)));
    }
    if (kind == LARCH_LIST && !(type->item = get_type(in, memory, LARCH_RECORD))) return NULL;
    if (kind != LARCH_ENUM && kind != LARCH_RECORD) return in->failed ? NULL : type;
    type->count = get_count(in, 6);
    larch_member *members = larch_arena_allocate(memory, type->count * sizeof *members);
    if (!members || !expect(in, type->count > 0)) return NULL;
    for (uint32_t i = 0; i < type->count; i++) {
        members[i].name = larch_get_text(in);
        if (kind == LARCH_ENUM)
            members[i].value = (int32_t)get_32(in);
        else if (!(members[i].type = get_type(in, memory, LARCH_OPAQUE)))
            return NULL;
    }
    type->members = members;
    return in->failed ? NULL : type;
}

const larch_type_info *larch_get_type(wire_reader *in, arena *memory) {
    return get_type(in, memory, LARCH_LIST);
}

static bool is_number(const larch_type_info *type) {
    return type->type == LARCH_INT || type->type == LARCH_FLOAT;
}

bool larch_types_match(const larch_type_info *saved, const larch_type_info *wanted) {
    if (saved->type != wanted->type || member_count(saved) != member_count(wanted)) return false;
    if (saved->type == LARCH_LIST) return larch_types_match(saved->item, wanted->item);
    for (uint32_t i = 0; i < member_count(saved); i++) {
        const larch_member *a = &saved->members[i], *b = &wanted->members[i];
        if (strcmp(a->name, b->name) != 0 || (a->type ? !larch_types_match(a->type, b->type) : a->value != b->value))
            return false;
    }
    return !is_number(saved) || saved->size == wanted->size;
}

bool larch_can_convert(const larch_type_info *saved, const larch_type_info *wanted) {
    if (saved->type == LARCH_LIST && wanted->type == LARCH_LIST) return larch_can_convert(saved->item, wanted->item);
    return saved->type == wanted->type || (is_number(saved) && is_number(wanted));
}

/* ---- Writing ---- */

/* Processors disagree on the sign and payload of a NaN. */
static uint32_t float_bits(const unsigned char *value) {
    uint32_t bits;
    memcpy(&bits, value, sizeof bits);
    return (bits & 0x7FFFFFFFU) > 0x7F800000U ? 0x7FC00000U : bits;
}

static uint64_t word_at(const unsigned char *value, size_t size) {
    uint16_t half;
    uint32_t word;
    uint64_t whole;
    if (size == 1) return *value;
    if (size == 2) return memcpy(&half, value, 2), half;
    if (size == 4) return memcpy(&word, value, 4), word;
    return memcpy(&whole, value, 8), whole;
}

static void put_value(wire_writer *out, const larch_world *world, const larch_type_info *type,
                      const unsigned char *value) {
    uint64_t bits;
    switch (type->type) {
    case LARCH_BOOL: put_8(out, *value != 0); return;
    case LARCH_STRING: larch_put_text(out, larch_text(world, (larch_string)word_at(value, 4))); return;
    case LARCH_VECTOR:
        for (size_t i = 0; i < 3; i++) put_32(out, float_bits(value + 4 * i));
        return;
    case LARCH_RECORD:
        for (uint32_t i = 0; i < type->count; i++)
            put_value(out, world, type->members[i].type, value + type->members[i].value);
        return;
    case LARCH_LIST:
        put_32(out, list_count(value, type->count));
        for (size_t i = 0; i < list_count(value, type->count); i++)
            put_value(out, world, type->item, value + LIST_HEADER + i * type->item->size);
        return;
    case LARCH_FLOAT:
        bits = type->size == 4 ? float_bits(value) : word_at(value, 8);
        if (bits << 1 > UINT64_C(0xFFE) << 52) bits = UINT64_C(0x7FF8) << 48;
        break;
    default: bits = type->type == LARCH_OPAQUE && !out->target ? 0 : word_at(value, type->size);
    }
    unsigned char bytes[8];
    store_64(bytes, bits);
    memcpy(take_room(out, type->size), bytes, type->size);
}

/* A record of one field, as many leaves' states are, is that field. */
static const larch_type_info *simplest(const larch_type_info *type) {
    return type->type == LARCH_RECORD && type->count == 1 && type->members->type->size == type->size
               ? type->members->type
               : type;
}

void larch_put_values(wire_writer *out, const larch_world *world, const larch_type_info *type,
                      const unsigned char *values, uint32_t count) {
    type = simplest(type);
    if (type->type == LARCH_FLOAT && type->size == 4) {
        unsigned char *at = take_room(out, (size_t)count * 4);
        for (size_t i = 0; i < count; i++) store_32(at + 4 * i, float_bits(values + 4 * i));
    } else if (type->type == LARCH_INT && type->size == 1) {
        memcpy(take_room(out, count), values, count);
    } else {
        for (size_t i = 0; i < count; i++) put_value(out, world, type, values + i * type->size);
    }
}

/* ---- Reading. Where `to` is null, the value is passed over. ---- */

static void store_word(unsigned char *value, size_t size, uint64_t bits) {
    uint16_t half = (uint16_t)bits;
    uint32_t word = (uint32_t)bits;
    if (size == 1)
        *value = (unsigned char)bits;
    else
        memcpy(value, size == 2 ? (void *)&half : size == 4 ? (void *)&word : (void *)&bits, size);
}

static uint64_t get_word(wire_reader *in, size_t size) {
    unsigned char bytes[8] = {0};
    memcpy(bytes, take_bytes(in, size), size);
    return load_64(bytes);
}

static void convert_number(value_reader *source, const larch_type_info *from, uint64_t bits, const larch_type_info *to,
                           unsigned char *value) {
    uint64_t sign = UINT64_C(1) << (8 * from->size - 1);
    int64_t whole = (int64_t)((bits ^ sign) - sign);
    uint32_t word = (uint32_t)bits;
    float single;
    double number;
    memcpy(&single, &word, sizeof single);
    memcpy(&number, &bits, sizeof number);
    number = from->type == LARCH_INT ? (double)whole : from->size == 4 ? single : number;
    single = (float)number;
    if (to->type == LARCH_FLOAT) {
        memcpy(value, to->size == 4 ? (void *)&single : (void *)&number, to->size);
        return;
    }
    if (from->type == LARCH_FLOAT) whole = fabs(number) < 0x1p31 ? (int64_t)round(number) : 0;
    source->lost |= (double)whole != number;
    store_word(value, to->size, (uint64_t)whole);
}

static int32_t convert_enum(value_reader *source, const larch_type_info *from, int32_t number,
                            const larch_type_info *to) {
    for (const larch_member *old = from->members; old < from->members + from->count; old++) {
        for (const larch_member *now = to->members; old->value == number && now < to->members + to->count; now++)
            if (strcmp(old->name, now->name) == 0) return now->value;
    }
    source->lost = true;
    return number;
}

static void get_value(value_reader *source, const larch_type_info *from, const larch_type_info *to, bool same,
                      unsigned char *value);

static const larch_member *find_field(const larch_type_info *record, const larch_member *saved) {
    for (const larch_member *field = record->members; field < record->members + record->count; field++)
        if (strcmp(saved->name, field->name) == 0 && larch_can_convert(saved->type, field->type)) return field;
    return NULL;
}

static void get_record(value_reader *source, const larch_type_info *from, const larch_type_info *to, bool same,
                       unsigned char *value) {
    for (uint32_t i = 0; i < from->count; i++) {
        const larch_member *saved = &from->members[i], *field = !to    ? NULL
                                                                : same ? &to->members[i]
                                                                       : find_field(to, saved);
        get_value(source, saved->type, field ? field->type : NULL, same, field ? value + field->value : NULL);
    }
}

static void get_list(value_reader *source, const larch_type_info *from, const larch_type_info *to, bool same,
                     unsigned char *value) {
    uint32_t count = get_count(&source->in, 1), kept = !to ? 0 : count < to->count ? count : to->count;
    source->lost |= to && kept < count;
    if (to) {
        memcpy(value, &kept, sizeof kept);
        memset(value + LIST_HEADER, 0, (size_t)kept * to->item->size);
    }
    for (size_t i = 0; i < count && !source->in.failed; i++)
        get_value(source, from->item, i < kept ? to->item : NULL, same,
                  i < kept ? value + LIST_HEADER + i * to->item->size : NULL);
}

static void get_string(value_reader *source, bool wanted, unsigned char *value) {
    const char *text = larch_get_text(&source->in);
    larch_string string = 0;
    if (!wanted) return;
    source->out_of_memory |=
        !larch_pool_intern(&source->world->strings, &source->world->def.allocator, text, "", &string);
    memcpy(value, &string, sizeof string);
}

static void get_value(value_reader *source, const larch_type_info *from, const larch_type_info *to, bool same,
                      unsigned char *value) {
    static const unsigned char sizes[] = {
        [LARCH_BOOL] = 1, [LARCH_ENUM] = 4, [LARCH_ENTITY] = 8, [LARCH_TIMER] = 8, [LARCH_OPAQUE] = 8};
    switch (from->type) {
    case LARCH_STRING: get_string(source, to != NULL, value); return;
    case LARCH_RECORD: get_record(source, from, to, same, value); return;
    case LARCH_LIST: get_list(source, from, to, same, value); return;
    case LARCH_VECTOR:
        for (size_t i = 0; i < 3; i++) {
            uint32_t bits = get_32(&source->in);
            if (to) memcpy(value + 4 * i, &bits, 4);
        }
        return;
    default: break;
    }
    uint64_t bits = get_word(&source->in, is_number(from) ? from->size : sizes[from->type]);
    if (!to) return;
    if (is_number(from) && !same) {
        convert_number(source, from, bits, to, value);
        return;
    }
    if (from->type == LARCH_BOOL) bits = bits != 0;
    if (from->type == LARCH_ENUM && !same) bits = (uint32_t)convert_enum(source, from, (int32_t)bits, to);
    if (from->type == LARCH_ENTITY && source->remap) bits = source->remap(source->context, bits);
    if (from->type == LARCH_TIMER) bits = (uint64_t)shifted(source, (larch_time)bits);
    store_word(value, to->size, bits);
}

void larch_get_values(value_reader *source, const larch_type_info *from, const larch_type_info *to, bool same,
                      unsigned char *values, uint32_t count, larch_lanes wanted) {
    const larch_type_info *plain = to && same ? simplest(to) : NULL;
    if (plain && is_number(plain) && plain->size == 4) {
        const unsigned char *at = take_bytes(&source->in, (size_t)count * 4);
        LARCH_EACH_LANE (lane, wanted) store_word(values + 4 * lane, 4, load_32(at + 4 * lane));
    } else if (plain && is_number(plain) && plain->size == 1) {
        const unsigned char *at = take_bytes(&source->in, count);
        LARCH_EACH_LANE (lane, wanted) values[lane] = at[lane];
    } else {
        for (size_t i = 0; i < count; i++) {
            bool kept = to && wanted >> i & 1;
            get_value(source, from, kept ? to : NULL, same, kept ? values + i * to->size : NULL);
        }
    }
}
