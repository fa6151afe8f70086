#include "compile/guess.h"

#include "compile/functions.h"

static const larch_type_info *guess_number(double number) {
    if (number != floor(number)) return PLAIN(FLOAT);
    return fabs(number) > 0x1p24 && fabs(number) <= INT32_MAX ? PLAIN(INT) : &larch_double_type;
}

static const larch_type_info *guess_arithmetic(guesser *in, const expression *code) {
    if (code->kind == EXPR_ARITHMETIC && is_bit_operator(code->first->next->joint)) return PLAIN(INT);
    const larch_type_info *result = &larch_double_type;
    variable *missing = NULL;
    for (const expression *operand = code->first; operand; operand = operand->next) {
        const larch_type_info *type = operand->joint == OPERATOR_JOIN ? PLAIN(STRING) : larch_guess_type(in, operand);
        if (type && !counts_as_number(type)) return type;
        if (!type && !missing) missing = in->missing;
        if (type == PLAIN(FLOAT) || operand->joint == OPERATOR_DIVIDE) result = PLAIN(FLOAT);
    }
    in->missing = missing;
    return missing && !in->impatient ? NULL : result;
}

static const larch_type_info *guess_choice(guesser *in, const expression *then) {
    const larch_type_info *a = larch_guess_type(in, then);
    variable *missing = in->missing;
    const larch_type_info *b = larch_guess_type(in, then->next);
    if (missing) in->missing = missing;
    if (!a || !b) return a ? a : b;
    if (a == b || !counts_as_number(a) || !counts_as_number(b)) return a;
    return a == PLAIN(FLOAT) || b == PLAIN(FLOAT) ? PLAIN(FLOAT) : &larch_double_type;
}

static const larch_type_info *guess_call(guesser *in, const expression *code) {
    const larch_function_def *game = larch_game_function(in->c, code->text);
    if (game) return larch_declared_type(in->c, &game->result, code->at);
    const function_info *own = larch_find_function(code->text);
    if (own && own->result == 'a') return guess_arithmetic(in, code);
    return !own ? NULL : own->result == 'w' ? &larch_double_type : type_of_letter(own->result);
}

static const larch_type_info *guess_key(guesser *in, variable *key) {
    if (!key->type) in->missing = key;
    return key->type;
}

static const larch_type_info *guess_part(guesser *in, const expression *code) {
    if (variable_of(in, code)) return guess_key(in, variable_of(in, code));
    const larch_type_info *whole = larch_guess_type(in, code->first);
    if (whole == PLAIN(ENTITY) && code->kind == EXPR_FIELD)
        return guess_key(in, larch_foreign_variable(in->c, code->text, code->at));
    if (!whole || code->kind == EXPR_INDEX) return whole ? whole->item : NULL;
    const larch_member *field = larch_look_up_member(in->c, whole, code->text);
    return field ? field->type : NULL;
}

const larch_type_info *larch_guess_type(guesser *in, const expression *code) {
    in->missing = NULL;
    const enum_constant *constant = larch_find_constant(in->c, code);
    if (constant) return constant->type;
    switch (code->kind) {
    case EXPR_NUMBER: return guess_number(code->number);
    case EXPR_TEXT: return PLAIN(STRING);
    case EXPR_NONE: return NULL;
    case EXPR_NAME:
    case EXPR_KEY: return guess_key(in, variable_of(in, code));
    case EXPR_UNARY:
        if (code->action != OPERATOR_SUBTRACT) return code->action == OPERATOR_NOT ? PLAIN(BOOL) : PLAIN(INT);
        const larch_type_info *negated = larch_guess_type(in, code->first);
        return negated && counts_as_number(negated) && !is_number(negated) ? &larch_double_type : negated;
    case EXPR_ARITHMETIC: return guess_arithmetic(in, code);
    case EXPR_SEQUENCE: return larch_guess_type(in, last_operand(code));
    case EXPR_CHOICE: return guess_choice(in, code->first->next);
    case EXPR_ASSIGN: return larch_guess_type(in, code->first);
    case EXPR_CALL: return guess_call(in, code);
    case EXPR_FIELD:
    case EXPR_INDEX: return guess_part(in, code);
    case EXPR_LIST: {
        const larch_type_info *item = code->first ? larch_guess_type(in, code->first) : NULL;
        return item && item->type != LARCH_LIST ? larch_list_type(in->c, item, 0) : NULL;
    }
    default: return PLAIN(BOOL);
    }
}
