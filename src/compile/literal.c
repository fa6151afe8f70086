#include "compile/literal.h"

#include "base/number.h"
#include "model/spelling.h"

static const char blanks[] = " \t\r\n";

typedef struct literal_parser {
    compiler *c;
    position at;
    const char *what;
} literal_parser;

static bool refuse_with(const literal_parser *p, const char *text, const char *expected, const char *hint) {
    if (larch_is_identifier(text) && larch_names_get(&p->c->root.variables, text))
        hint = "; a key is written in {braces}";
    larch_error(p->c->found, p->at, "bad-literal", "%s expects %s, but is given '%s'%s", p->what, expected,
                larch_excerpt(text), hint);
    return false;
}

static bool refuse(const literal_parser *p, const char *text, const char *expected) {
    return refuse_with(p, text, expected, "");
}

static const char *trim(const char *text) {
    text += strspn(text, blanks);
    size_t length = strlen(text);
    while (length && strchr(blanks, text[length - 1]) && (length < 2 || text[length - 2] != '\\')) length--;
    return text[length] ? larch_work_text(text, length) : text;
}

/* The text up to the first `separator` that has no backslash before it. `*rest` moves past that, or becomes null. */
static const char *take_part(const char **rest, char separator) {
    const char *start = *rest, *end = start;
    while (*end && *end != separator) end += 1 + (end[0] == '\\' && end[1]);
    *rest = *end && (end[1] || separator != ';') ? end + 1 : NULL;
    return larch_work_text(start, (size_t)(end - start));
}

static const char *unescape(const char *text) {
    char *plain = larch_work_text(text, strlen(text)), *end = plain;
    for (; *text; text++) {
        if (text[0] == '\\' && text[1]) text++;
        *end++ = *text;
    }
    *end = 0;
    return plain;
}

uint32_t larch_count_items(const char *text) {
    uint32_t count = *text != 0;
    for (; *text; text += 1 + (text[0] == '\\' && text[1])) count += text[0] == ';' && text[1];
    return count;
}

static bool read_bool(const char *text, bool *result) {
    static const char *const words[] = {"false", "true", "False", "True", "FALSE", "TRUE", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        *result = i % 2;
        if (strcmp(text, words[i]) == 0) return true;
    }
    return false;
}

static const enum_constant *read_constant(compiler *c, const char *text) {
    const enum_constant *constant = larch_find_constant(c, &(expression){.kind = EXPR_NAME, .text = text});
    return constant && !constant->ambiguous ? constant : NULL;
}

/* As in Groot, a number may also be given as `true`, `false` or an enum's constant. */
static bool read_number(compiler *c, const char *text, double *number) {
    if (larch_parse_number(text, number)) return true;
    bool truth;
    const enum_constant *constant = read_constant(c, text);
    if (!constant && !read_bool(text, &truth)) return false;
    *number = constant ? constant->value : truth;
    return true;
}

static bool parse_int(const literal_parser *p, const char *text, int32_t *result) {
    double number;
    bool exact = read_number(p->c, text, &number) && number == floor(number);
    if (!exact) {
        size_t sign = *text == '-', digits = strspn(text + sign, "0123456789");
        if (!digits || !larch_parse_number(larch_work_text(text, sign + digits), &number))
            return refuse(p, text, "a whole number");
    }
    if (number < INT32_MIN || number > INT32_MAX)
        return refuse(p, text, "a whole number from -2147483648 to 2147483647");
    *result = (int32_t)number;
    if (!exact)
        larch_warn(p->c->found, p->at, "truncated-literal", "%s expects a whole number, so '%s' is read as %d", p->what,
                   larch_excerpt(text), *result);
    return true;
}

static bool parse_float(const literal_parser *p, const char *text, float *result) {
    double number;
    if (!read_number(p->c, text, &number))
        return refuse(p, text, strchr(text, ',') ? "a number with `.` before its fraction" : "a number");
    if (fabs(number) > FLT_MAX * (1 + 0x1p-25)) return refuse(p, text, "a number within a float's range of 3.4e38");
    *result = (float)number;
    return true;
}

static bool parse_id(const literal_parser *p, const char *text, uint64_t *result) {
    *result = 0;
    const char *at = text;
    for (; *at >= '0' && *at <= '9' && *result <= (UINT64_MAX - (uint64_t)(*at - '0')) / 10; at++)
        *result = *result * 10 + (uint64_t)(*at - '0');
    return (at != text && !*at) || refuse(p, text, "a key in {braces} or an id of decimal digits");
}

static bool parse_timer(const literal_parser *p, const char *text, larch_time *result) {
    double ms;
    if (!larch_parse_number(text, &ms) || ms < 0 || ms > 9e15) return refuse(p, text, "milliseconds of game time");
    *result = (larch_time)round(ms * 1000);
    return true;
}

const char *larch_suggest_constant(const compiler *c, const larch_type_info *type, const char *typed) {
    speller guess = larch_speller(c->found, typed);
    for (uint32_t i = 0; guess.typed && i < type->count; i++) larch_offer_name(&guess, type->members[i].name);
    return larch_suggest(&guess);
}

static bool parse_enum(const literal_parser *p, const char *text, const larch_type_info *type, int32_t *result) {
    enum { MOST_SHOWN = 12 };
    double number;
    bool numeric = type != larch_status_type(p->c) && larch_parse_number(text, &number);
    const larch_member *constant = numeric ? NULL : larch_look_up_member(p->c, type, text);
    for (uint32_t i = 0; numeric && !constant && i < type->count; i++)
        if (number == type->members[i].value) constant = &type->members[i];
    if (constant) {
        *result = constant->value;
        return true;
    }
    const char *names = larch_work_format("one of %s", type->members[0].name);
    for (uint32_t i = 1; i < type->count && i <= MOST_SHOWN; i++)
        names = larch_work_format("%s, %s", names, i < MOST_SHOWN ? type->members[i].name : "...");
    return refuse_with(p, text, names, larch_suggest_constant(p->c, type, text));
}

static bool parse_vector(const literal_parser *p, const char *text, float *axes) {
    size_t count = 0;
    const char *at = text, *separators = strchr(text, ';') ? ";" : ",";
    while (*at && count < 3) {
        double number;
        size_t length = larch_scan_number(at, &number);
        if (!length || fabs(number) > FLT_MAX || !(strchr(blanks, at[length]) || at[length] == *separators)) break;
        axes[count++] = (float)number;
        at += length + strspn(at + length, blanks);
        at += *at == *separators;
        at += strspn(at, blanks);
    }
    return (count >= 2 && !*at) || refuse(p, text, "a vector such as 1;2 or 1;2;3");
}

static bool parse_value(const literal_parser *p, const char *text, const larch_type_info *type, bool inside,
                        void *result);

static bool parse_record(const literal_parser *p, const char *text, const larch_type_info *type,
                         unsigned char *result) {
    const catalog_entry *entry = larch_look_up(p->c, CATALOG_RECORDS, type->name); /* a variant lacks its base's own */
    const larch_field_def *defs = entry ? entry->as.record.fields : NULL;
    for (uint32_t i = 0; defs && i < type->count && defs[i].name; i++) {
        const larch_member *field = &type->members[i];
        if (defs[i].default_value && !parse_value(p, defs[i].default_value, field->type, false, result + field->value))
            return false;
    }
    uint32_t index = 0;
    for (const char *rest = *trim(text) ? text : NULL; rest; index++) {
        const char *part = take_part(&rest, ','), *value = part, *name = trim(take_part(&value, '='));
        const larch_member *field = value                 ? larch_look_up_member(p->c, type, name)
                                    : index < type->count ? &type->members[index]
                                                          : NULL;
        if (!field) return refuse(p, part, larch_work_format("a field of %s", type->name));
        if (!parse_value(p, value ? value : part, field->type, true, result + field->value)) return false;
    }
    return true;
}

static bool parse_value(const literal_parser *p, const char *text, const larch_type_info *type, bool inside,
                        void *result) {
    switch (type->type) {
    case LARCH_BOOL: return read_bool(trim(text), result) || refuse(p, text, "true or false");
    case LARCH_INT: return parse_int(p, trim(text), result);
    case LARCH_FLOAT: return parse_float(p, trim(text), result);
    case LARCH_ENUM: return parse_enum(p, trim(text), type, result);
    case LARCH_VECTOR: return parse_vector(p, trim(text), result);
    case LARCH_TIMER: return parse_timer(p, trim(text), result);
    case LARCH_RECORD: return parse_record(p, text, type, result);
    case LARCH_STRING: *(uint32_t *)result = larch_text_number(p->c, inside ? unescape(text) : text); return true;
    default: return parse_id(p, trim(text), result);
    }
}

bool larch_parse_literal(compiler *c, const char *text, const larch_type_info *type, position at, const char *what,
                         literal *result) {
    literal_parser p = {c, at, what};
    if (type->type != LARCH_LIST) {
        *result = (literal){type, larch_work_allocate(type->size)};
        return parse_value(&p, text, type, false, result->bytes);
    }
    uint32_t count = larch_count_items(text);
    type = larch_list_type(c, type->item, count ? count : 1);
    if (type->size == LARCH_OFFSET_MASK_) return refuse(&p, text, "a list within the limit of 1 GiB");
    *result = (literal){type, larch_work_allocate(type->size)};
    memcpy(result->bytes, &count, sizeof count);
    for (size_t i = 0; i < count && text; i++)
        if (!parse_value(&p, take_part(&text, ';'), type->item, true,
                         result->bytes + LIST_HEADER + i * type->item->size))
            return false;
    return true;
}

const larch_type_info *larch_guess_literal_type(compiler *c, const char *text) {
    double number;
    bool truth;
    if (larch_parse_number(text, &number))
        return larch_plain_type(
            fabs(number) > 0x1p24 && fabs(number) <= INT32_MAX && number == floor(number) ? LARCH_INT : LARCH_FLOAT);
    if (read_bool(text, &truth)) return larch_plain_type(LARCH_BOOL);
    const enum_constant *constant = read_constant(c, text);
    return constant ? constant->type : larch_plain_type(LARCH_STRING);
}
