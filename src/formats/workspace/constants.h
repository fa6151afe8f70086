/* Between a node's args and the text of ports (model/brain.h). */
#ifndef LARCH_FORMATS_WORKSPACE_CONSTANTS_H
#define LARCH_FORMATS_WORKSPACE_CONSTANTS_H

#include "formats/json/json.h"

typedef struct port_text {
    const char *text;    /* null if the port stays absent, or if there is a problem */
    const char *problem; /* what the constant is, if no text can stand for it: "an object" */
} port_text;

port_text larch_constant_to_port(const json *value, const larch_port_def *port);

/* A constant that reads back as that text and suits `arg`, an arg's definition. Null if there is none. */
const json *larch_port_to_constant(const char *text, const larch_port_def *port, const json *arg);

/* The port that an arg's definition describes, without a name. */
larch_port_def larch_arg_as_port(const json *arg);

/* The type to give a port's arg: "float", "int[]". */
const char *larch_arg_type(const larch_port_def *port);

/* Whether the port's text is a script or the like, rather than a value. Such a port has no slot. */
bool larch_is_source_port(const larch_port_def *port);

#endif
