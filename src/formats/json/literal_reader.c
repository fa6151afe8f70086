#include "formats/json/literals.h"
#include "formats/json/quote.h"
#include "formats/json/shape.h"

/* A brace is escaped too, or it could turn the whole text into a key. */
static void append_escaped(char **buffer, const char *text) {
    for (const char *at = text; *at; at++) {
        if (strchr("\\;,={", *at)) arrput(*buffer, '\\');
        arrput(*buffer, *at);
    }
}

static bool append_vector(findings *found, char **buffer, const json *array) {
    bool valid = array->count == 2 || array->count == 3;
    for (const json *item = array->first; item; item = item->next) {
        valid &= item->kind == JSON_NUMBER;
        text_append(buffer, item->text);
        if (item->next) text_append(buffer, " ");
    }
    return valid || larch_json_mismatch(found, array, "a vector of two or three numbers, since lists do not nest");
}

static bool append_field(findings *found, char **buffer, const json *value) {
    if (value->kind == JSON_ARRAY) return append_vector(found, buffer, value);
    if (!json_is_scalar(value)) return larch_json_mismatch(found, value, "a string, a number, true, false or a vector");
    append_escaped(buffer, value->text);
    return true;
}

static bool append_record(findings *found, char **buffer, const json *object) {
    bool valid = true;
    for (const json *member = object->first; member; member = member->next) {
        append_escaped(buffer, member->name);
        text_append(buffer, "=");
        valid &= append_field(found, buffer, member);
        if (member->next) text_append(buffer, ",");
    }
    return valid;
}

static bool append_list(findings *found, char **buffer, const json *array) {
    bool valid = true;
    for (const json *item = array->first; item; item = item->next) {
        size_t start = arrlenu(*buffer);
        valid &= item->kind == JSON_OBJECT ? append_record(found, buffer, item) : append_field(found, buffer, item);
        /* A `;` at the very end only closes its item, which is how an empty last item is spelt. */
        if (item->next || arrlenu(*buffer) == start) text_append(buffer, ";");
    }
    return valid;
}

const char *larch_json_to_literal(findings *found, const json *value) {
    if (json_is_scalar(value)) return value->text;
    if (value->kind == JSON_NULL) {
        larch_json_mismatch(found, value, "a value or a \"{key}\"; leave the member out to give none");
        return NULL;
    }
    char *buffer = NULL;
    bool valid = value->kind == JSON_ARRAY ? append_list(found, &buffer, value) : append_record(found, &buffer, value);
    const char *text = text_finish(&buffer);
    return valid ? text : NULL;
}
