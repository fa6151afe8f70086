/* Literals: values as a designer types them into a port or gives them as a default.
 *
 *   bool    true True TRUE 1, false False FALSE 0
 *   number  12, -1.5, 2e3, 0x1F; an entity is a whole number, a timer is milliseconds after the world began
 *   enum    a constant's name or number
 *   vector  two or three numbers, with `;`, `,` or spaces between
 *   record  `name=value` for some fields, or values in order, with `,` between; a vector there has spaces
 *   list    items with `;` between
 *
 * Inside a list or a record, a backslash makes the next character part of a string. */
#ifndef LARCH_COMPILE_LITERAL_H
#define LARCH_COMPILE_LITERAL_H

#include "larch/base.h"

/* A value in the runtime's layout. Each string in it is an index into the program's texts. */
typedef struct literal {
    const larch_type_info *type; /* a list's capacity is at least its length */
    unsigned char *bytes;
} literal;

struct compiler;

/* Returns null, or what was expected. With `grow`, a list may be longer than its type's capacity, and gets a type that
 * fits it exactly. */
const char *larch_parse_literal(struct compiler *c, const char *text, const larch_type_info *type, bool grow,
                                literal *result);

bool larch_parse_bool(const char *text, bool *result);

#endif
