/* The type of an expression, as far as it is known while variables are still being typed. */
#ifndef LARCH_COMPILE_GUESS_H
#define LARCH_COMPILE_GUESS_H

#include "compile/compiler.h"

typedef struct guesser {
    compiler *c;
    scope *where;
    variable *missing; /* that the last guess needed */
    bool impatient;    /* it takes an untyped operand of arithmetic for a number */
} guesser;

/* Null if it is not known yet. A whole number of no fixed type is larch_double_type. */
const larch_type_info *larch_guess_type(guesser *in, const expression *code);

static inline variable *variable_of(const guesser *in, const expression *code) {
    variable *shared = code ? larch_group_variable(in->c, code) : NULL;
    return shared ? shared : larch_variable_of(in->c, in->where, code);
}

static inline const larch_type_info *type_of_letter(char letter) {
    switch (letter) {
    case 'n': return PLAIN(FLOAT);
    case 'i': return PLAIN(INT);
    case 'b': return PLAIN(BOOL);
    case 'v': return PLAIN(VECTOR);
    case 't': return PLAIN(TIMER);
    default: return NULL;
    }
}

static inline bool is_bit_operator(operator_code code) {
    return code == OPERATOR_BIT_AND || code == OPERATOR_BIT_OR || code == OPERATOR_BIT_XOR || code == OPERATOR_BIT_NOT;
}

static inline bool is_axis(const char *name) {
    return larch_find_member(PLAIN(VECTOR), name) != NULL;
}

static inline const expression *last_operand(const expression *code) {
    const expression *last = code->first;
    while (last->next) last = last->next;
    return last;
}

#endif
