#include "formats/workspace/constants.h"

#include "base/number.h"
#include "formats/json/literals.h"
#include "formats/json/shape.h"
#include "formats/workspace/copy.h"
#include "formats/workspace/folder.h"

#include <math.h>

bool larch_is_source_port(const larch_port_def *port) {
    return port->type == LARCH_STRING && port->type_name;
}

/* ---- Types ---- */

typedef struct arg_type {
    const char *name;
    larch_type type;
} arg_type;

/* The first name of each type is the one that is written. A game's node gets an expression as text. */
static const arg_type arg_types[] = {{"bool", LARCH_BOOL},     {"int", LARCH_INT},    {"float", LARCH_FLOAT},
                                     {"string", LARCH_STRING}, {"json", LARCH_NONE},  {"boolean", LARCH_BOOL},
                                     {"expr", LARCH_STRING},   {"code", LARCH_STRING}};

static const char *type_of(const json *arg) {
    const json *type = larch_json_member(arg, "type");
    return type ? type->text : "";
}

larch_port_def larch_arg_as_port(const json *arg) {
    const char *spelling = type_of(arg);
    size_t length = strcspn(spelling, "[?");
    larch_port_def port = {.optional = true};
    for (size_t i = 0; i < COUNT_OF(arg_types); i++)
        if (strlen(arg_types[i].name) == length && strncmp(arg_types[i].name, spelling, length) == 0)
            port.type = arg_types[i].type;
    port.list = port.type != LARCH_NONE && spelling[length] == '[';
    return port;
}

const char *larch_arg_type(const larch_port_def *port) {
    if (larch_is_source_port(port)) return "string";
    for (size_t i = 0; i < COUNT_OF(arg_types); i++)
        if (arg_types[i].type == port->type)
            return larch_work_format("%s%s", arg_types[i].name, port->list ? "[]" : "");
    return "string";
}

/* ---- Reading ---- */

/* The editor's numbers have no spelling of their own: 3.0 is 3. */
static const char *without_idle_zeros(const char *number) {
    if (!strchr(number, '.') || strpbrk(number, "eE")) return number;
    size_t length = strlen(number);
    while (number[length - 1] == '0') length--;
    return larch_work_text(number, length - (number[length - 1] == '.'));
}

static bool reads_as_key(const char *text) {
    size_t start = strspn(text, " "), end = strlen(text);
    while (end > start && text[end - 1] == ' ') end--;
    return strcmp(text, "=") == 0 || (end - start > 2 && text[start] == '{' && text[end - 1] == '}');
}

static bool reads_as_other_type(const char *text) {
    static const char *const truths[] = {"", "true", "false", "True", "False", "TRUE", "FALSE", NULL};
    double number = 0;
    return larch_parse_number(text, &number) || larch_word_index(truths, text) >= 0;
}

/* Returns null, or what it met that an expression cannot spell. */
static const char *append_operand(char **buffer, const json *value, bool nested) {
    if (value->kind == JSON_OBJECT) return nested ? "an array of objects" : "an object";
    if (value->kind == JSON_NULL) return "an array with null in it";
    if (value->kind == JSON_STRING) {
        if (strchr(value->text, '\'')) return "text with an apostrophe, in an array or in braces";
        text_append(buffer, larch_work_format("'%s'", value->text));
    } else if (value->kind == JSON_ARRAY) {
        if (nested) return "an array of arrays";
        text_append(buffer, "[");
        for (const json *item = value->first; item; item = item->next) {
            const char *problem = append_operand(buffer, item, true);
            if (problem) return problem;
            if (item->next) text_append(buffer, ", ");
        }
        text_append(buffer, "]");
    } else {
        text_append(buffer, value->kind == JSON_NUMBER ? without_idle_zeros(value->text) : value->text);
    }
    return NULL;
}

static port_text as_expression(const json *value) {
    char *buffer = NULL;
    const char *problem = append_operand(&buffer, value, false), *operand = text_finish(&buffer);
    return (port_text){problem ? NULL : larch_work_format("{=%s}", operand), problem};
}

static bool takes_parts(const larch_port_def *port, json_kind kind) {
    if (port->type == LARCH_RECORD) return true;
    return kind == JSON_ARRAY && (port->list || port->type == LARCH_VECTOR || larch_is_source_port(port));
}

port_text larch_constant_to_port(const json *value, const larch_port_def *port) {
    if (value->kind == JSON_NULL) return (port_text){0};
    if (value->kind == JSON_NUMBER) return (port_text){without_idle_zeros(value->text)};
    if (!json_is_scalar(value)) {
        const char *parts = takes_parts(port, value->kind) ? larch_json_to_literal(WORK_NEW(findings), value) : NULL;
        return parts ? (port_text){parts} : as_expression(value);
    }
    const char *text = value->text;
    if (value->kind == JSON_BOOL) return (port_text){text};
    if (larch_is_source_port(port)) return (port_text){*text ? text : NULL};
    if (reads_as_key(text) || (port->type == LARCH_NONE && reads_as_other_type(text))) return as_expression(value);
    return (port_text){*text || port->type == LARCH_STRING ? text : NULL};
}

/* ---- Writing ---- */

static bool is_an_option(const json *options, const json *value) {
    for (const json *option = json_first(options); option; option = option->next) {
        const json *offered = larch_json_member(option, "value");
        if (offered && offered->kind == value->kind && strcmp(offered->text, value->text) == 0) return true;
        if (is_an_option(larch_json_member(option, "source"), value)) return true;
    }
    return false;
}

static bool suits_item(const json *value, larch_type type, const json *arg) {
    const json *options = larch_json_member(arg, "options");
    if (options && !is_an_option(options, value)) return false;
    double number = value->kind == JSON_NUMBER ? larch_json_number(value) : 0;
    if (!isfinite(number)) return false;
    switch (type) {
    case LARCH_BOOL: return value->kind == JSON_BOOL;
    case LARCH_INT: return value->kind == JSON_NUMBER && number == floor(number);
    case LARCH_FLOAT: return value->kind == JSON_NUMBER;
    case LARCH_STRING: return value->kind == JSON_STRING && (*value->text || strchr(type_of(arg), '?'));
    default: return true;
    }
}

static bool suits(const json *value, const json *arg) {
    larch_type type = larch_arg_as_port(arg).type;
    if (!strchr(type_of(arg), '[')) return suits_item(value, type, arg);
    for (const json *item = value->first; item; item = item->next)
        if (!suits_item(item, type, arg)) return false;
    return value->kind == JSON_ARRAY;
}

/* The editor spells numbers its own way when it saves, which an untyped port may notice. */
static bool keeps_meaning(const json *value, const char *text, const larch_port_def *port) {
    if (value->kind == JSON_NUMBER && (port->type == LARCH_FLOAT || port->type == LARCH_INT))
        return strcmp(value->text, text) == 0;
    enum { EXACT_DIGITS = 15 };
    if (value->kind == JSON_NUMBER && (strpbrk(text, "eE") || strlen(text) > EXACT_DIGITS || strcmp(text, "-0") == 0))
        return false;
    const char *again = larch_constant_to_port(value, port).text;
    return again && strcmp(again, text) == 0;
}

static const json *scalar(json_kind kind, const char *text) {
    json *value = WORK_NEW(json);
    *value = (json){.kind = kind, .text = text};
    return value;
}

static const json *bare_scalar(const char *text) {
    return larch_is_bare_json(text) ? scalar(*text == 't' || *text == 'f' ? JSON_BOOL : JSON_NUMBER, text) : NULL;
}

static const json *operand_of(const char *text) {
    if (strncmp(text, "{=", 2) != 0 || !larch_ends_with(text, "}")) return NULL;
    char *operand = larch_work_text(text + 2, strlen(text) - 3);
    for (char *quote = strchr(operand, '\''); quote; quote = strchr(quote, '\'')) *quote = '"';
    return larch_parse_own_json(operand);
}

static const json *items_of(const char *text, const json *arg) {
    json *array = WORK_NEW(json);
    *array = (json){.kind = JSON_ARRAY, .text = ""};
    const json **link = &array->first;
    bool of_text = larch_arg_as_port(arg).type == LARCH_STRING;
    for (const char *at = text; *at; at += *at == ';') {
        const char *spelling = larch_work_text(at, strcspn(at, ";"));
        const json *bare = of_text ? NULL : bare_scalar(spelling);
        json *item = WORK_NEW(json);
        *item = *(bare ? bare : scalar(JSON_STRING, spelling));
        *link = item;
        link = &item->next;
        array->count++;
        at += strlen(spelling);
    }
    return array;
}

const json *larch_port_to_constant(const char *text, const larch_port_def *port, const json *arg) {
    const json *candidates[] = {bare_scalar(text), operand_of(text), scalar(JSON_STRING, text),
                                strchr(type_of(arg), '[') ? items_of(text, arg) : NULL};
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (candidates[i] && suits(candidates[i], arg) && keeps_meaning(candidates[i], text, port))
            return candidates[i];
    return NULL;
}
