/* Each function here returns false when the text is not plainly of its type. The caller then drops what was appended.
 */
#include "base/number.h"
#include "formats/json/literals.h"
#include "formats/json/quote.h"
#include "formats/json/syntax.h"

#include <math.h>

/* Cuts at each of `separators` that has no backslash before it. */
static char **split(const char *text, const char *separators) {
    char **parts = NULL;
    const char *start = text;
    for (const char *at = text;; at++) {
        if (*at == '\\' && at[1]) {
            at++;
        } else if (!*at || strchr(separators, *at)) {
            arrput(parts, larch_work_text(start, (size_t)(at - start)));
            if (!*at) return parts;
            start = at + 1;
        }
    }
}

static bool append_number(char **buffer, const char *text) {
    double number = 0;
    text_append(buffer, text);
    return larch_json_number_length(text) == strlen(text) && larch_parse_number(text, &number) && isfinite(number);
}

static bool append_vector(char **buffer, const char *text) {
    char **parts = split(text, ";, ");
    size_t count = 0;
    text_append(buffer, "[");
    for (size_t i = 0; i < arrlenu(parts); i++) {
        if (!*parts[i] && !strpbrk(text, ";,")) continue;
        if (count++) text_append(buffer, ", ");
        if (!append_number(buffer, parts[i])) return false;
    }
    text_append(buffer, "]");
    return count == 2 || count == 3;
}

static bool append_unescaped(char **buffer, const char *text) {
    char *plain = NULL;
    for (const char *at = text; *at; at++) {
        if (*at == '\\' && !*++at) return false;
        arrput(plain, *at);
    }
    larch_append_quoted(buffer, text_finish(&plain));
    return true;
}

/* A whole literal that is no string, or an item or field of any type but record. */
static bool append_simple(char **buffer, larch_type type, const char *text) {
    switch (type) {
    case LARCH_BOOL: text_append(buffer, text); return strcmp(text, "true") == 0 || strcmp(text, "false") == 0;
    case LARCH_STRING: return append_unescaped(buffer, text);
    case LARCH_ENUM: return larch_is_identifier(text) ? append_unescaped(buffer, text) : append_number(buffer, text);
    case LARCH_VECTOR: return append_vector(buffer, text);
    case LARCH_NONE: return false;
    case LARCH_INT: return !strpbrk(text, ".eE") && append_number(buffer, text);
    default: return append_number(buffer, text);
    }
}

static bool append_record(char **buffer, const catalog_entry *record, const char *text) {
    if (!record) return false;
    name_table given = {0};
    char **parts = split(text, ",");
    text_append(buffer, "{");
    for (size_t i = 0; i < arrlenu(parts); i++) {
        char **sides = split(parts[i], "=");
        if (arrlenu(sides) != 2 || larch_names_get(&given, sides[0])) return false;
        work_put(&given, sides[0], sides[0]);
        const larch_field_def *field = record->as.record.fields;
        while (field->name && strcmp(field->name, sides[0]) != 0) field++;
        if (!field->name) return false;
        if (i) text_append(buffer, ", ");
        larch_append_quoted(buffer, field->name);
        text_append(buffer, ": ");
        if (!append_simple(buffer, field->type, sides[1])) return false;
    }
    text_append(buffer, "}");
    return true;
}

static bool append_item(char **buffer, const catalog *offered, const larch_port_def *port, const char *text) {
    if (port->type != LARCH_RECORD) return append_simple(buffer, port->type, text);
    return append_record(buffer, catalog_find(offered, CATALOG_RECORDS, port->type_name), text);
}

static bool append_natural(char **buffer, const catalog *offered, const larch_port_def *port) {
    const char *text = port->default_value;
    if (text[strspn(text, " \t\r\n")] == '{') return false;
    if (!port->list) return port->type != LARCH_STRING && append_item(buffer, offered, port, text);
    char **items = split(text, ";");
    size_t count = arrlenu(items) - !*arrlast(items); /* a `;` at the very end only closes its item */
    text_append(buffer, "[");
    for (size_t i = 0; i < count; i++) {
        if (i) text_append(buffer, ", ");
        if (!append_item(buffer, offered, port, items[i])) return false;
    }
    text_append(buffer, "]");
    return true;
}

static bool reads_back_as(const char *natural, size_t size, const char *literal) {
    const json *value = larch_parse_own_json(larch_work_text(natural, size));
    const char *read = value ? larch_json_to_literal(&(findings){0}, value) : NULL;
    return read && strcmp(read, literal) == 0;
}

void larch_append_default(char **buffer, const catalog *offered, const larch_port_def *port) {
    char *natural = NULL;
    if (append_natural(&natural, offered, port) && reads_back_as(natural, arrlenu(natural), port->default_value))
        text_append_bytes(buffer, natural, arrlenu(natural));
    else
        larch_append_quoted(buffer, port->default_value);
    arrfree(natural);
}
