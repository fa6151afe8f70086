/* Checks that JSON has the shape that a format wants. Each reports what it found and what was expected. */
#ifndef LARCH_FORMATS_JSON_SHAPE_H
#define LARCH_FORMATS_JSON_SHAPE_H

#include "formats/json/json.h"

/* The newest `"larch"` version of brains, catalogs and scenarios. */
enum { JSON_FORMAT_VERSION = 1 };

/* Reports that `value` is not `expected`, a phrase such as "an array of paths". Returns false. */
bool larch_json_mismatch(findings *found, const json *value, const char *expected);

/* `value` if it is of that kind, else null. A null `value` is no error. */
const json *larch_json_expect(findings *found, const json *value, json_kind kind, const char *expected);

/* The same for an optional member. */
static inline const json *json_get(findings *found, const json *object, const char *name, json_kind kind,
                                   const char *expected) {
    return larch_json_expect(found, larch_json_member(object, name), kind, expected);
}

/* The content of an optional string member, or null. */
const char *larch_json_get_text(findings *found, const json *object, const char *name);

/* An optional member that is false by default. */
bool larch_json_get_flag(findings *found, const json *object, const char *name);

/* Leaves `result` alone and returns false if `value` is null or no whole number in that range. */
bool larch_json_whole(findings *found, const json *value, int64_t least, int64_t most, int64_t *result);

/* Arrays of words end with null. */

/* The index of the string among `words`; 0 if `value` is null or none of them. */
int larch_json_choice(findings *found, const json *value, const char *const *words);

/* Reports each member that is not allowed in `what`, such as "a port". "description" and "$schema" always are. */
void larch_json_check_members(findings *found, const json *object, const char *what, const char *const *allowed);

/* The index of `word`, or -1. */
int larch_word_index(const char *const *words, const char *word);

/* "a", "b" or "c" */
const char *larch_list_words(const char *const *words);

/* Checks one of Larch's own files: an object with these members and an optional `"larch"` version. If it is no such
 * object or is of a newer version, it sets `found->stopped` and returns null. */
const json *larch_check_larch_json(findings *found, const json *value, const char *what, const char *const *allowed);

#endif
