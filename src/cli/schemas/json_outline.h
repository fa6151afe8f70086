/* Turns a JSON outline into a schema. An outline is JSON Schema with these additions:
 *
 *   "@name": ""         in an object, and "@name" in an array: a hole, which a function fills with members or items
 *   "@name": {...}      a member whose name is a hole
 *   "@generic": {...}   members that only a generic schema has; "@game" likewise, for one that knows a game
 *   "@offer": "name"    an "anyOf" that accepts all, and makes a text editor offer the values of that definition,
 *                       which it does not look for under "if"
 *
 * An object with "properties" and "additionalProperties": false also gets "description" and "$schema" among its
 * properties, because the readers allow those in every object with fixed members. */
#ifndef LARCH_CLI_SCHEMAS_JSON_OUTLINE_H
#define LARCH_CLI_SCHEMAS_JSON_OUTLINE_H

#include "cli/schemas/subject.h"
#include "formats/json/json.h"
#include "formats/output/json_text.h"

typedef struct draft draft;

typedef struct hole {
    const char *name;
    void (*fill)(draft *schema);
    const char *(*member_name)(const draft *schema); /* in place of `fill` */
} hole;

struct draft {
    json_text out;
    const subject *about;
    const json *outline;
    const hole *holes; /* ends with a null name */
};

const json *parse_outline(const char *const *lines);

const char *fill_outline(const char *const *lines, const hole *holes, const subject *about);

/* Writes the members of a part of an outline into the open object. */
void copy_members(draft *schema, const json *object);

/* ---- Writing. As in json_text.h, `name` is null in an array. ---- */

/* Opens an object or an array that stays on one line. */
void open_line(draft *schema, const char *name);
void open_list(draft *schema, const char *name);

/* Closes that many objects and arrays. */
void close_levels(draft *schema, int count);

/* The member "$ref" to a definition, and an object with only that. */
void put_ref_member(draft *schema, const char *definition);
void put_ref(draft *schema, const char *name, const char *definition);

/* The same object with a description, which may be null. */
void put_described_ref(draft *schema, const char *name, const char *description, const char *definition);

/* Items that are strings. `words` ends with null. */
void put_words(draft *schema, const char *const *words);

/* The member "pattern" for identifiers or numbers that are accepted, but that a text editor should not offer. */
void put_one_of_pattern(draft *schema, const name_table *words);

/* An item of "anyOf" that is one string. The description may be null. */
void put_choice(draft *schema, const char *value, const char *description);

#endif
