/* A recording's types and values, as JSON. */
#include "base/number.h"
#include "debug/read/reader.h"

void larch_append_count(char **line, uint64_t number) {
    char digits[20], *first = digits + sizeof digits;
    do *--first = (char)('0' + number % 10);
    while (number /= 10);
    text_append_bytes(line, first, (size_t)(digits + sizeof digits - first));
}

static void append_whole(char **line, int64_t number) {
    if (number < 0) arrput(*line, '-');
    larch_append_count(line, number < 0 ? 0 - (uint64_t)number : (uint64_t)number);
}

static void append_real(char **line, double number, number_text (*format)(double)) {
    if (fabs(number) < 1e15 && number == floor(number))
        append_whole(line, (int64_t)number);
    else if (isfinite(number))
        text_append(line, format(number).text);
    else
        larch_append_quoted(line, format(number).text);
}

static number_text format_as_float(double number) {
    return larch_format_float((float)number);
}

void larch_append_float(char **line, float number) {
    append_real(line, number, format_as_float);
}

void larch_append_name(char **line, const char *name) {
    text_append(line, ",\"");
    text_append(line, name);
    text_append(line, "\":");
}

void larch_append_text_member(char **line, const char *name, const char *text) {
    larch_append_name(line, name);
    larch_append_quoted(line, text);
}

void larch_append_count_member(char **line, const char *name, uint64_t number) {
    larch_append_name(line, name);
    larch_append_count(line, number);
}

void larch_append_type(char **line, const larch_type_info *type) {
    if (type->type == LARCH_LIST) {
        text_append(line, "{\"list\":");
        larch_append_type(line, type->item);
        arrput(*line, '}');
        return;
    }
    if (!type->members) {
        larch_append_quoted(line, type->name);
        return;
    }
    text_append(line, type->type == LARCH_ENUM ? "{\"enum\":[" : "{\"record\":[");
    for (const larch_member *member = type->members; member < type->members + type->count; member++) {
        append_separator(line);
        if (member->type) arrput(*line, '[');
        larch_append_quoted(line, member->name);
        if (!member->type) continue;
        arrput(*line, ',');
        larch_append_type(line, member->type);
        arrput(*line, ']');
    }
    text_append(line, "]}");
}

static void append_constant(char **line, const larch_type_info *type, int32_t number) {
    const larch_member *constant = type->members, *end = constant + type->count;
    while (constant < end && constant->value != number) constant++;
    if (constant < end)
        larch_append_quoted(line, constant->name);
    else
        append_whole(line, number);
}

static void transcribe_row(char **line, wire_reader *in, const larch_type_info *type) {
    uint32_t count = type->type == LARCH_LIST ? get_count(in, 1) : type->type == LARCH_VECTOR ? 3 : type->count;
    arrput(*line, '[');
    for (uint32_t i = 0; i < count && !in->failed; i++) {
        append_separator(line);
        if (type->type == LARCH_VECTOR)
            larch_append_float(line, get_float(in));
        else
            larch_transcribe_value(line, in, type->item ? type->item : type->members[i].type);
    }
    arrput(*line, ']');
}

static double get_double(wire_reader *in) {
    uint64_t bits = get_64(in);
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

void larch_transcribe_value(char **line, wire_reader *in, const larch_type_info *type) {
    switch (type->type) {
    case LARCH_BOOL: text_append(line, get_8(in) ? "true" : "false"); break;
    case LARCH_INT: append_whole(line, expect(in, type->size == 4) ? (int32_t)get_32(in) : 0); break;
    case LARCH_STRING: larch_append_quoted(line, larch_get_text(in)); break;
    case LARCH_ENUM: append_constant(line, type, (int32_t)get_32(in)); break;
    case LARCH_TIMER: append_whole(line, (int64_t)get_64(in)); break;
    case LARCH_FLOAT:
        if (type->size == sizeof(float))
            larch_append_float(line, get_float(in));
        else
            append_real(line, get_double(in), larch_format_double);
        break;
    case LARCH_ENTITY:
    case LARCH_OPAQUE:
        arrput(*line, '"');
        larch_append_count(line, get_64(in));
        arrput(*line, '"');
        break;
    default: transcribe_row(line, in, type);
    }
}
