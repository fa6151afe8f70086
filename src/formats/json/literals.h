/* Between natural JSON values and the literal text of ports and defaults (compile/literal.h). */
#ifndef LARCH_FORMATS_JSON_LITERALS_H
#define LARCH_FORMATS_JSON_LITERALS_H

#include "formats/json/json.h"

/* A scalar is its own text, an array is a vector or a list, and an object is a record. Reports a value that no literal
 * can hold, and returns null for it. */
const char *larch_json_to_literal(findings *found, const json *value);

/* Appends the port's default as JSON that reads back as the same text: natural if it can be, else a string. */
void larch_append_default(char **buffer, const catalog *offered, const larch_port_def *port);

#endif
