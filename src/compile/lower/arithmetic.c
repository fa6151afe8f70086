/* The arithmetic operators, on numbers, vectors and strings. */
#include "base/number.h"
#include "compile/lower/values.h"

value larch_as_number(compiler *c, value source, const char *what) {
    source = larch_require(c, source);
    if (source.type && !counts_as_number(source.type))
        return larch_type_error(c, source.at, "%s expects a number, but is given %s", what,
                                larch_describe_value(source));
    return source;
}

const larch_type_info *larch_common_precision(value a, value b) {
    return a.type == PLAIN(FLOAT) || b.type == PLAIN(FLOAT) ? PLAIN(FLOAT) : &larch_double_type;
}

value larch_formula(compiler *c, op_code code, const larch_type_info *type, value x, value y) {
    if (!x.type || !y.type) return (value){0};
    value result = larch_temporary(c, type, x.at);
    larch_emit(c, (op){code, .a = result.operand, .b = larch_operand_of(c, x), .c = larch_operand_of(c, y)});
    return result;
}

static value checked_formula(compiler *c, op_code code, const larch_type_info *type, value x, value y,
                             const char *fault, const char *message) {
    if (!x.type || !y.type) return (value){0};
    value result = larch_temporary(c, type, x.at);
    larch_emit_checked(c, (op){code, .a = result.operand, .b = larch_operand_of(c, x), .c = larch_operand_of(c, y)},
                       x.at, fault, message);
    return result;
}

/* ---- Strings ---- */

static const char out_of_strings[] = "there is no room for another string; see `max_string_bytes`";

static value as_text(compiler *c, value source) {
    if (source.type->type == LARCH_STRING) return source;
    bool single = source.type == PLAIN(FLOAT);
    if (source.known) {
        number_text digits = single ? larch_format_float((float)source.number) : larch_format_double(source.number);
        return (value){
            .type = PLAIN(STRING), .known = true, .text = larch_work_format("%s", digits.text), .at = source.at};
    }
    value number = larch_convert(c, source, &larch_double_type, ""),
          result = larch_temporary(c, PLAIN(STRING), source.at);
    larch_emit_checked(c, (op){OP_DOUBLE_TO_TEXT, .a = result.operand, .b = number.operand, .c = single}, source.at,
                       "out-of-strings", out_of_strings);
    return result;
}

static value join(compiler *c, value left, value right) {
    c->program->makes_strings = true;
    larch_require_order(c, larch_work_format("the string built at %s:%u", left.at.file, left.at.line));
    left = as_text(c, left);
    return checked_formula(c, OP_JOIN, PLAIN(STRING), left, as_text(c, right), "out-of-strings", out_of_strings);
}

/* ---- Numbers ---- */

static value fold(value left, operator_code action, value right) {
    double x = left.number, y = right.number;
    left.number = action == OPERATOR_ADD        ? x + y
                  : action == OPERATOR_SUBTRACT ? x - y
                  : action == OPERATOR_MULTIPLY ? x * y
                                                : x / y;
    /* A double has over twice a float's digits, so rounding twice gives what float arithmetic would. */
    if (left.type == PLAIN(FLOAT)) left.number = (float)left.number;
    return left;
}

static value combine_numbers(compiler *c, value left, operator_code action, value right) {
    static const op_code codes[OPERATOR_COUNT][2] = {
        [OPERATOR_ADD] = {OP_DOUBLE_ADD, OP_FLOAT_ADD},
        [OPERATOR_SUBTRACT] = {OP_DOUBLE_SUBTRACT, OP_FLOAT_SUBTRACT},
        [OPERATOR_MULTIPLY] = {OP_DOUBLE_MULTIPLY, OP_FLOAT_MULTIPLY},
        [OPERATOR_DIVIDE] = {OP_DOUBLE_DIVIDE, OP_FLOAT_DIVIDE},
        [OPERATOR_REMAINDER] = {OP_REMAINDER},
        [OPERATOR_BIT_AND] = {OP_BIT_AND},
        [OPERATOR_BIT_OR] = {OP_BIT_OR},
        [OPERATOR_BIT_XOR] = {OP_BIT_XOR},
    };
    const larch_type_info *precision = larch_common_precision(left, right);
    bool basic = codes[action][1] != 0, single = basic && precision == PLAIN(FLOAT);
    const larch_type_info *type = single ? precision : &larch_double_type;
    const larch_type_info *rounding = action == OPERATOR_REMAINDER ? precision : type;
    left = larch_convert(c, larch_convert(c, left, rounding, ""), type, "");
    right = larch_convert(c, larch_convert(c, right, rounding, ""), type, "");
    if (basic && left.known && right.known) return fold(left, action, right);
    if (basic) return larch_formula(c, codes[action][single], type, left, right);
    if (action == OPERATOR_REMAINDER)
        return larch_convert(c, larch_formula(c, OP_REMAINDER, type, left, right), precision, "");
    return checked_formula(c, codes[action][0], type, left, right, "not-an-int",
                           larch_work_format("`%s` expects whole numbers", larch_operator_spellings[action]));
}

value larch_binary(compiler *c, value left, operator_code action, value right) {
    left = larch_require(c, left);
    right = larch_require(c, right);
    if (!left.type || !right.type) return (value){0};
    bool left_number = counts_as_number(left.type), right_number = counts_as_number(right.type);
    bool left_text = left.type == PLAIN(STRING), right_text = right.type == PLAIN(STRING);
    bool left_vector = left.type == PLAIN(VECTOR), right_vector = right.type == PLAIN(VECTOR);
    if (action == OPERATOR_JOIN ? (left_text || left_number) && (right_text || right_number)
                                : action == OPERATOR_ADD && left_text && right_text)
        return join(c, left, right);
    if (left_number && right_number) return combine_numbers(c, left, action, right);
    if (left_vector && right_vector && (action == OPERATOR_ADD || action == OPERATOR_SUBTRACT))
        return larch_formula(c, action == OPERATOR_ADD ? OP_VECTOR_ADD : OP_VECTOR_SUBTRACT, left.type, left, right);
    if (left_vector && right_number && (action == OPERATOR_MULTIPLY || action == OPERATOR_DIVIDE))
        return larch_formula(c, action == OPERATOR_MULTIPLY ? OP_VECTOR_MULTIPLY : OP_VECTOR_DIVIDE, left.type, left,
                             larch_convert(c, right, PLAIN(FLOAT), ""));
    if (left_number && right_vector && action == OPERATOR_MULTIPLY) return larch_binary(c, right, action, left);
    return larch_type_error(c, left.at, "`%s` cannot combine %s and %s%s", larch_operator_spellings[action],
                            larch_describe_value(left), larch_describe_value(right),
                            action == OPERATOR_ADD && (left_text || right_text) ? "; `..` joins a string and a number"
                                                                                : "");
}

value larch_unary(compiler *c, operator_code action, value source) {
    if (source.type == PLAIN(VECTOR) && action == OPERATOR_SUBTRACT)
        return larch_binary(c, source, OPERATOR_MULTIPLY, known_number(-1));
    source = larch_as_number(c, source, action == OPERATOR_SUBTRACT ? "`-`" : "`~`");
    if (action == OPERATOR_BIT_NOT) {
        source = larch_convert(c, source, &larch_double_type, "");
        return checked_formula(c, OP_BIT_NOT, &larch_double_type, source, source, "not-an-int",
                               "`~` expects a number within 64 bits");
    }
    source = larch_convert(c, source, larch_common_precision(source, source), "");
    if (!source.known)
        return larch_formula(c, source.type == PLAIN(FLOAT) ? OP_FLOAT_NEGATE : OP_DOUBLE_NEGATE, source.type, source,
                             source);
    source.number = -source.number;
    source.key = NULL;
    return source;
}
