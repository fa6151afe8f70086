/* JSON text, built in order and indented by two spaces. Plain text is built with formats/json/quote.h.
 *
 * Each `name` is that of a member of the innermost open object, or null in an array and at the top. */
#ifndef LARCH_FORMATS_OUTPUT_JSON_TEXT_H
#define LARCH_FORMATS_OUTPUT_JSON_TEXT_H

#include "formats/json/quote.h"

/* All zero is empty. */
typedef struct json_text {
    char *text;
    struct json_level *open;
} json_text;

void larch_open_object(json_text *out, const char *name);
void larch_open_array(json_text *out, const char *name);

/* Keeps what was just opened on one line. What is opened inside it follows suit. */
void larch_keep_on_line(json_text *out);

/* Undoes that for what was just opened, so that each of its parts has a line. */
void larch_break_lines(json_text *out);

/* Closes the innermost object or array. */
void larch_close_json(json_text *out);

void larch_put_string(json_text *out, const char *name, const char *text); /* nothing if `text` is null */
void larch_put_number(json_text *out, const char *name, double number);    /* `null` if it is not finite */
void larch_put_bool(json_text *out, const char *name, bool value);
void larch_put_json(json_text *out, const char *name, const char *json); /* text that is JSON already */

/* Whether `text` is JSON as it stands: a number, `true` or `false`. */
bool larch_is_bare_json(const char *text);

/* A literal as such a number or bool if it is one, else as a string. */
void larch_put_literal(json_text *out, const char *name, const char *text);

/* Empties `out` into a string that ends with a line break. */
const char *larch_finish_json(json_text *out);

#endif
