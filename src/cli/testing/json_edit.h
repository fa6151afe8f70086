/* Changing members of a JSON file while every other byte stays. Results live in the current job. */
#ifndef LARCH_CLI_TESTING_JSON_EDIT_H
#define LARCH_CLI_TESTING_JSON_EDIT_H

#include "formats/json/json.h"

/* Replaces a member's value, or adds the member at the end of its object. */
typedef struct json_edit {
    const json *owner;
    const char *name, *value; /* the value is JSON */
    const char *subject;      /* if `owner` is a string, it becomes an object with the string as this member */
} json_edit;

/* The new content of `file`. `edits` is an stb_ds array. Null after an error. */
const char *edit_json_file(findings *found, const source *file, const json_edit *edits);

/* JSON on one line, with a space after each comma and colon. */
const char *respace_json(const char *text);

/* The value as its file has it, respaced. */
const char *spell_json(const json *value);

/* The length of the JSON string that `text` begins with, quotes included. */
size_t measure_json_string(const char *text);

#endif
