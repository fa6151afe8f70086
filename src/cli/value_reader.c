#include "cli/values.h"
#include "formats/json/shape.h"
#include "larch/blackboard.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

typedef struct converter {
    findings *found;
    larch_world *world;
} converter;

bool parse_unsigned(const char *text, uint64_t *result) {
    if (!*text || text[strspn(text, "0123456789")]) return false;
    errno = 0;
    *result = strtoull(text, NULL, 10);
    return errno == 0;
}

static bool refuse(const converter *state, const json *given, const larch_type_info *type, const char *expected) {
    return larch_json_mismatch(state->found, given, larch_work_format("%s, for the type %s", expected, type->name));
}

static const char *list_members(const larch_type_info *type) {
    const char **names = WORK_ARRAY(const char *, type->count + 1);
    for (uint32_t i = 0; i < type->count; i++) names[i] = type->members[i].name;
    return larch_list_words(names);
}

static const larch_member *find_member(const larch_type_info *type, const char *name) {
    for (uint32_t i = 0; i < type->count; i++)
        if (strcmp(type->members[i].name, name) == 0) return &type->members[i];
    return NULL;
}

static bool to_int(const json *given, int32_t *result) {
    double number = given->kind == JSON_NUMBER ? larch_json_number(given) : NAN;
    if (!(number >= INT32_MIN && number <= INT32_MAX && number == floor(number))) return false;
    *result = (int32_t)number;
    return true;
}

static bool to_float(const json *given, float *result) {
    static const char *const words[] = {"inf", "-inf", "nan", NULL};
    static const float values[] = {INFINITY, -INFINITY, NAN};
    if (given->kind == JSON_NUMBER) {
        *result = (float)larch_json_number(given);
        return isfinite(*result);
    }
    int index = larch_word_index(words, given->text);
    if (index >= 0) *result = values[index];
    return index >= 0;
}

static bool to_enum(const json *given, const larch_type_info *type, int32_t *result) {
    bool is_number = to_int(given, result);
    for (uint32_t i = 0; i < type->count; i++) {
        const larch_member *constant = &type->members[i];
        if (is_number ? constant->value != *result : strcmp(constant->name, given->text) != 0) continue;
        *result = constant->value;
        return true;
    }
    return false;
}

static bool to_vector(const json *given, larch_vector *result) {
    if (given->kind != JSON_ARRAY || given->count < 2 || given->count > 3) return false;
    float parts[3] = {0}, *next = parts;
    for (const json *item = given->first; item; item = item->next)
        if (!to_float(item, next++)) return false;
    *result = (larch_vector){parts[0], parts[1], parts[2]};
    return true;
}

static bool to_timer(const json *given, larch_time *result) {
    double microseconds = given->kind == JSON_NUMBER ? larch_json_number(given) * 1000 : NAN;
    if (!(fabs(microseconds) < 9e18)) return false;
    *result = llround(microseconds);
    return true;
}

static bool convert(const converter *state, const json *given, const larch_type_info *type, larch_value *result);

/* Writes an item or a field as C lays it out. */
static bool store(const converter *state, const json *given, const larch_type_info *type, unsigned char *bytes) {
    larch_value value;
    if (!convert(state, given, type, &value)) return false;
    if (type->type == LARCH_STRING) {
        larch_string string = larch_intern(state->world, value.as.string);
        memcpy(bytes, &string, sizeof string);
    } else {
        memcpy(bytes, type->type == LARCH_RECORD ? value.as.record.fields : &value.as, type->size);
    }
    return true;
}

static bool to_record(const converter *state, const json *given, const larch_type_info *type, larch_record *result) {
    if (given->kind != JSON_OBJECT) return refuse(state, given, type, "an object of values by field");
    unsigned char *bytes = larch_work_allocate(type->size);
    *result = (larch_record){bytes, type->size};
    bool valid = true;
    for (const json *member = given->first; member; member = member->next) {
        const larch_member *field = find_member(type, member->name);
        if (!field)
            larch_error(state->found, json_name_at(member), "unknown-member", "%s has no field \"%s\"; expected %s",
                        type->name, larch_excerpt(member->name), list_members(type));
        valid &= field && store(state, member, field->type, bytes + field->value);
    }
    for (uint32_t i = 0; valid && i < type->count; i++) {
        if (larch_json_member(given, type->members[i].name)) continue;
        larch_error(state->found, json_at(given), "missing-member", "this %s has no \"%s\"; expected every field",
                    type->name, type->members[i].name);
        valid = false;
    }
    return valid;
}

static bool to_list(const converter *state, const json *given, const larch_type_info *type, larch_list *result) {
    if (given->kind != JSON_ARRAY || given->count > type->count)
        return refuse(state, given, type, larch_work_format("an array of at most %u items", type->count));
    unsigned char *bytes = larch_work_allocate((size_t)given->count * type->item->size + 1);
    *result = (larch_list){bytes, given->count, type->item->size};
    bool valid = true;
    for (const json *item = given->first; item; item = item->next, bytes += type->item->size)
        valid &= store(state, item, type->item, bytes);
    return valid;
}

static bool convert(const converter *state, const json *given, const larch_type_info *type, larch_value *result) {
    *result = (larch_value){.type = type->type};
    switch (type->type) {
    case LARCH_BOOL:
        result->as.boolean = json_is_true(given);
        return given->kind == JSON_BOOL || refuse(state, given, type, "true or false");
    case LARCH_INT:
        return to_int(given, &result->as.integer) || refuse(state, given, type, "a whole number that fits 32 bits");
    case LARCH_FLOAT:
        return to_float(given, &result->as.number) || refuse(state, given, type, "a number that fits 32 bits");
    case LARCH_STRING:
        result->as.string = given->text;
        return given->kind == JSON_STRING || refuse(state, given, type, "a string");
    case LARCH_ENUM: return to_enum(given, type, &result->as.integer) || refuse(state, given, type, list_members(type));
    case LARCH_VECTOR:
        return to_vector(given, &result->as.vector) || refuse(state, given, type, "an array of two or three numbers");
    case LARCH_TIMER:
        return to_timer(given, &result->as.timer) || refuse(state, given, type, "milliseconds since the start");
    case LARCH_RECORD: return to_record(state, given, type, &result->as.record);
    case LARCH_LIST: return to_list(state, given, type, &result->as.list);
    default: /* an entity or an opaque handle, which a double would round */
        return parse_unsigned(given->text, &result->as.entity) ||
               refuse(state, given, type, "a whole number from 0 to 2^64 - 1");
    }
}

bool value_from_json(findings *found, larch_world *world, const json *given, const larch_type_info *type,
                     larch_value *result) {
    *result = larch_none_value();
    return given->kind == JSON_NULL || convert(&(converter){found, world}, given, type, result);
}
