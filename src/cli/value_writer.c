#include "base/number.h"
#include "cli/values.h"
#include "formats/json/quote.h"
#include "larch/blackboard.h"

#include <inttypes.h>
#include <math.h>

static void append_float(char **buffer, float number) {
    number_text text = larch_format_float(number);
    if (isfinite(number))
        text_append(buffer, text.text);
    else
        larch_append_quoted(buffer, text.text);
}

static void append_vector(char **buffer, larch_vector vector) {
    const float parts[] = {vector.x, vector.y, vector.z};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        text_append(buffer, i ? "," : "[");
        append_float(buffer, parts[i]);
    }
    text_append(buffer, "]");
}

static void append_enum(char **buffer, int32_t number, const larch_type_info *type) {
    for (uint32_t i = 0; i < type->count; i++) {
        if (type->members[i].value != number) continue;
        larch_append_quoted(buffer, type->members[i].name);
        return;
    }
    text_append(buffer, larch_work_format("%" PRId32, number));
}

/* An item or a field, from C's layout. */
static larch_value load(const larch_world *world, const unsigned char *bytes, const larch_type_info *type) {
    if (type->type == LARCH_RECORD) return larch_record_value(bytes, type->size);
    if (type->type == LARCH_STRING) {
        larch_string string = 0;
        memcpy(&string, bytes, sizeof string);
        return larch_string_value(larch_text(world, string));
    }
    larch_value value = {.type = type->type};
    memcpy(&value.as, bytes, type->size);
    return value;
}

static void append_value(char **buffer, const larch_world *world, larch_value value, const larch_type_info *type);

static void append_record(char **buffer, const larch_world *world, larch_record record, const larch_type_info *type) {
    text_append(buffer, "{");
    for (uint32_t i = 0; i < type->count; i++) {
        const larch_member *field = &type->members[i];
        if (i) text_append(buffer, ",");
        larch_append_quoted(buffer, field->name);
        text_append(buffer, ":");
        append_value(buffer, world, load(world, (const unsigned char *)record.fields + field->value, field->type),
                     field->type);
    }
    text_append(buffer, "}");
}

static void append_list(char **buffer, const larch_world *world, larch_list list, const larch_type_info *item) {
    text_append(buffer, "[");
    for (size_t i = 0; i < list.count; i++) {
        if (i) text_append(buffer, ",");
        append_value(buffer, world, load(world, (const unsigned char *)list.items + i * list.item_size, item), item);
    }
    text_append(buffer, "]");
}

static void append_value(char **buffer, const larch_world *world, larch_value value, const larch_type_info *type) {
    switch (value.type) {
    case LARCH_NONE: text_append(buffer, "null"); break;
    case LARCH_BOOL: text_append(buffer, value.as.boolean ? "true" : "false"); break;
    case LARCH_INT: text_append(buffer, larch_work_format("%" PRId32, value.as.integer)); break;
    case LARCH_FLOAT: append_float(buffer, value.as.number); break;
    case LARCH_STRING: larch_append_quoted(buffer, value.as.string); break;
    case LARCH_ENUM: append_enum(buffer, value.as.integer, type); break;
    case LARCH_ENTITY: text_append(buffer, larch_work_format("%" PRIu64, value.as.entity)); break;
    case LARCH_VECTOR: append_vector(buffer, value.as.vector); break;
    case LARCH_TIMER: text_append(buffer, larch_format_double((double)value.as.timer / 1000).text); break;
    case LARCH_OPAQUE: text_append(buffer, larch_work_format("%" PRIu64, value.as.opaque)); break;
    case LARCH_RECORD: append_record(buffer, world, value.as.record, type); break;
    case LARCH_LIST: append_list(buffer, world, value.as.list, type->item); break;
    }
}

const char *value_to_json(const larch_world *world, larch_value value, const larch_type_info *type) {
    char *buffer = NULL;
    append_value(&buffer, world, value, type);
    return text_finish(&buffer);
}
