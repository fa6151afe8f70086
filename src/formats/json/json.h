/* JSON in which every value knows its place in the file. It lives in the current job's memory (model/work.h). */
#ifndef LARCH_FORMATS_JSON_JSON_H
#define LARCH_FORMATS_JSON_JSON_H

#include "formats/reader.h"

typedef enum json_kind { JSON_NULL, JSON_BOOL, JSON_NUMBER, JSON_STRING, JSON_ARRAY, JSON_OBJECT } json_kind;

typedef struct json {
    json_kind kind;
    uint32_t count;   /* of items or members */
    const char *name; /* of an object's member, else null */
    const char *text; /* a string's content, any other scalar as the file spells it; "" for an array or object */
    const struct json *first, *next;
    const source *file;
    size_t offset, name_offset;
} json;

/* Reports every mistake that it can tell apart. If the meaning is plain all the same, as with a trailing comma, it
 * returns the value so that further errors are found in the same run. Otherwise it sets `found->stopped` and returns
 * null. Of two members with one name, the second is reported and left out. */
const json *larch_parse_json(findings *found, const source *file);

/* The same, with the values in `memory`. Their texts last as long as the job. */
const json *larch_parse_json_into(arena *memory, findings *found, const source *file);

/* Text that Larch wrote or has read before, so nothing is reported. Null if it is not valid. */
const json *larch_parse_own_json(const char *text);

/* Null if `object` is null, is no object or has no such member. It searches, so walk large objects instead. */
const json *larch_json_member(const json *object, const char *name);

/* A scalar's text as an attribute, from which the place of each of its bytes can be had. */
attribute larch_json_attribute(const json *scalar);

/* The first item or member. Takes null. */
static inline const json *json_first(const json *container) {
    return container ? container->first : NULL;
}

/* Takes null. */
static inline bool json_is(const json *value, json_kind kind) {
    return value && value->kind == kind;
}

static inline bool json_is_scalar(const json *value) {
    return value->kind == JSON_BOOL || value->kind == JSON_NUMBER || value->kind == JSON_STRING;
}

static inline bool json_is_true(const json *value) {
    return json_is(value, JSON_BOOL) && *value->text == 't';
}

/* The type that a value gives a key by its spelling: true, 3, 3.0 or "a". LARCH_NONE for any other. */
larch_type larch_json_scalar_type(const json *value);

double larch_json_number(const json *number);

static inline position json_at(const json *value) {
    return larch_source_position(value->file, value->offset);
}

static inline position json_name_at(const json *member) {
    return larch_source_position(member->file, member->name_offset);
}

#endif
