/* JSON that is carried along without being understood. */
#ifndef LARCH_FORMATS_WORKSPACE_COPY_H
#define LARCH_FORMATS_WORKSPACE_COPY_H

#include "formats/json/json.h"
#include "formats/output/json_text.h"

/* Takes null, and then writes nothing. */
void larch_copy_json(json_text *out, const char *name, const json *value);

/* A member as one of the model's `extras`, whose value is JSON text on one line. */
attribute larch_json_extra(const json *member);

/* The editor sorts the members of every object when it saves, so JSON whose order matters goes as an array of its
 * lines. This gives null if it has reported an error. */
const json *larch_read_json_lines(reader *load, const json *lines);

#endif
