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

#include "compile/compiler.h"

/* A value in the runtime's layout, except that a bool is a byte. Each string is an index into the program's texts. */
typedef struct literal {
    const larch_type_info *type; /* of a list, one that has just room for its items */
    unsigned char *bytes;
} literal;

/* Reports what was expected if the text does not fit. `what` names its use: "the port 'speed'". */
bool larch_parse_literal(compiler *c, const char *text, const larch_type_info *type, position at, const char *what,
                         literal *result);

/* Of an enum, for the end of a message; see model/spelling.h. */
const char *larch_suggest_constant(const compiler *c, const larch_type_info *type, const char *typed);

/* The type that a literal has when nothing else says. */
const larch_type_info *larch_guess_literal_type(compiler *c, const char *text);

/* How many items the text has as a list. */
uint32_t larch_count_items(const char *text);

#endif
