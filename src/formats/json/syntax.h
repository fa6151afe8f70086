/* The pass before cJSON, which keeps no positions, gives no reason for a failure and lets some mistakes through. */
#ifndef LARCH_FORMATS_JSON_SYNTAX_H
#define LARCH_FORMATS_JSON_SYNTAX_H

#include "formats/reader.h"

typedef struct json_outline {
    /* Valid JSON for cJSON. Each number in it is 0, because cJSON reads numbers by the locale. */
    char *text;
    size_t size;
    size_t *offsets; /* in the file, of each member's name and each value, in order */
} json_outline;

/* Reports what is not JSON, or has more levels than `deepest`. Returns false if that leaves the meaning in doubt. */
bool larch_outline_json(findings *found, const source *file, uint32_t deepest, json_outline *outline);

/* The length of the JSON number that `text` starts with, or 0. */
size_t larch_json_number_length(const char *text);

typedef struct json_escape {
    size_t length;  /* in the file; 0 if it is no valid escape */
    size_t decoded; /* in bytes of UTF-8 */
} json_escape;

/* `text` points at a backslash. */
json_escape larch_measure_json_escape(const char *text);

#endif
