/* The built-in functions of expressions. */
#include "base/maths.h"
#include "compile/lower/values.h"
#include "model/spelling.h"

#define FUNCTION_ROW(name, parameters, result) {#name, parameters, result, FUNCTION_##name},
static const function_info functions[FUNCTION_COUNT] = {FUNCTIONS(FUNCTION_ROW)};

const function_info *larch_find_function(const char *name) {
    for (const function_info *row = functions; row < functions + FUNCTION_COUNT; row++)
        if (strcmp(row->name, name) == 0) return row;
    return NULL;
}

static value in_precision(compiler *c, op_code single, op_code full, value x, value y) {
    const larch_type_info *type = larch_common_precision(x, y);
    bool same = x.operand == y.operand && !x.known && !y.known;
    x = larch_convert(c, x, type, "");
    return larch_formula(c, type == PLAIN(FLOAT) ? single : full, type, x, same ? x : larch_convert(c, y, type, ""));
}

static value through_double(compiler *c, op_code code, value x) {
    value full = larch_convert(c, x, &larch_double_type, "");
    return larch_formula(c, code, &larch_double_type, full, full);
}

static value calculate(compiler *c, math_function function, const value *a, size_t count, position at) {
    uint32_t x = larch_operand_of(c, larch_convert(c, a[0], &larch_double_type, ""));
    uint32_t y = count > 1 ? larch_operand_of(c, larch_convert(c, a[1], &larch_double_type, "")) : x;
    value result = larch_temporary(c, &larch_double_type, at);
    larch_emit(c, (op){OP_MATH, .a = result.operand, .b = x, .c = y, .d = function});
    return result;
}

#define MATH_CASE(name)                                 \
    case FUNCTION_##name: {                             \
        return calculate(c, MATH_##name, a, count, at); \
    }

static value nullary(compiler *c, op_code code, const larch_type_info *type, position at) {
    value result = larch_temporary(c, type, at);
    larch_emit(c, (op){code, .a = result.operand});
    return result;
}

value larch_random_value(compiler *c) {
    return nullary(c, OP_RANDOM, PLAIN(FLOAT), (position){0});
}

static value length_of(compiler *c, value vector) {
    value squared = larch_formula(c, OP_VECTOR_DOT, PLAIN(FLOAT), vector, vector);
    return larch_formula(c, OP_FLOAT_SQRT, PLAIN(FLOAT), squared, squared);
}

static value make_vector_from(compiler *c, const value *axes, size_t count, position at) {
    const larch_type_info *type = PLAIN(VECTOR);
    float known[3] = {0};
    for (size_t i = 0; i < count; i++) known[i] = axes[i].known ? (float)axes[i].number : 0;
    value result = {.type = type, .operand = larch_constant(c, type, known), .at = at};
    for (size_t i = 0; i < count; i++) {
        if (axes[i].known) continue;
        if (is_constant_operand(result.operand)) {
            value copy = larch_temporary(c, type, at);
            larch_assign(c, copy, result);
            result = copy;
        }
        larch_set_field(c, result, type->members[i].name, axes[i], at);
    }
    return result;
}

value larch_deadline(compiler *c, value milliseconds) {
    milliseconds = larch_convert(c, milliseconds, &larch_double_type, "a time");
    if (milliseconds.known && milliseconds.number < 0)
        larch_error(c->found, milliseconds.at, "bad-literal", "a time cannot be negative");
    if (!milliseconds.type) return milliseconds;
    value deadline = larch_temporary(c, PLAIN(TIMER), milliseconds.at);
    if (milliseconds.known && milliseconds.number >= 0) {
        uint64_t span = (uint64_t)microseconds_in(milliseconds.number);
        larch_emit(c, (op){OP_SET_TIMER, .a = deadline.operand, .b = (uint32_t)span, .c = (uint32_t)(span >> 32)});
    } else {
        larch_emit_checked(c, (op){OP_DEADLINE, .a = deadline.operand, .b = larch_operand_of(c, milliseconds)},
                           milliseconds.at, "bad-time", "the time is negative or not a number");
    }
    return deadline;
}

value larch_never(compiler *c) {
    static const larch_time never = INT64_MAX;
    return (value){.type = PLAIN(TIMER), .operand = larch_constant(c, PLAIN(TIMER), &never)};
}

/* A timer that is none is neither active nor expired. */
static value timer_state(compiler *c, value timer, bool expired, position at) {
    label yes = larch_new_label(c), no = larch_new_label(c);
    timer = larch_if_present(c, timer, no);
    larch_emit(c, (op){OP_IF_DUE, .a = timer.operand, .next = expired ? yes : no, .alt = expired ? no : yes});
    return larch_bool_from(c, yes, no, at);
}

static value random_int(compiler *c, value low, value high, position at) {
    value result = larch_temporary(c, PLAIN(INT), at);
    larch_emit_checked(
        c, (op){OP_RANDOM_INT, .a = result.operand, .b = larch_operand_of(c, low), .c = larch_operand_of(c, high)}, at,
        "bad-range", "random_int's lowest value is above its highest");
    return result;
}

static value contains(compiler *c, value list, value wanted, position at) {
    label yes = larch_new_label(c), no = larch_new_label(c);
    larch_branch_contains(c, list, wanted, yes, no);
    return larch_bool_from(c, yes, no, at);
}

value larch_apply_function(compiler *c, function_code code, const value *a, size_t count, position at) {
    switch (code) {
        MATH_FUNCTIONS(MATH_CASE)
    case FUNCTION_abs: return in_precision(c, OP_FLOAT_ABS, OP_DOUBLE_ABS, a[0], a[0]);
    case FUNCTION_sqrt: return in_precision(c, OP_FLOAT_SQRT, OP_DOUBLE_SQRT, a[0], a[0]);
    case FUNCTION_min: return in_precision(c, OP_FLOAT_MIN, OP_DOUBLE_MIN, a[0], a[1]);
    case FUNCTION_max: return in_precision(c, OP_FLOAT_MAX, OP_DOUBLE_MAX, a[0], a[1]);
    case FUNCTION_clamp:
        return in_precision(c, OP_FLOAT_MIN, OP_DOUBLE_MIN, larch_apply_function(c, FUNCTION_max, a, 2, at), a[2]);
    case FUNCTION_floor: return through_double(c, OP_FLOOR, a[0]);
    case FUNCTION_ceil: return through_double(c, OP_CEIL, a[0]);
    case FUNCTION_round: return through_double(c, OP_ROUND, a[0]);
    case FUNCTION_random: return larch_random_value(c);
    case FUNCTION_random_int: return random_int(c, a[0], a[1], at);
    case FUNCTION_vec: return make_vector_from(c, a, count, at);
    case FUNCTION_length: return length_of(c, a[0]);
    case FUNCTION_distance: return length_of(c, larch_binary(c, a[0], OPERATOR_SUBTRACT, a[1]));
    case FUNCTION_dot: return larch_formula(c, OP_VECTOR_DOT, PLAIN(FLOAT), a[0], a[1]);
    case FUNCTION_normalize: return larch_formula(c, OP_NORMALIZE, PLAIN(VECTOR), a[0], a[0]);
    case FUNCTION_now: return nullary(c, OP_NOW, &larch_double_type, at);
    case FUNCTION_after: return larch_deadline(c, a[0]);
    case FUNCTION_active: return timer_state(c, a[0], false, at);
    case FUNCTION_expired: return timer_state(c, a[0], true, at);
    case FUNCTION_remaining: return larch_formula(c, OP_TIME_LEFT, &larch_double_type, a[0], a[0]);
    case FUNCTION_contains: return contains(c, a[0], a[1], at);
    case FUNCTION_push: larch_list_push(c, a[0], a[1]); break;
    case FUNCTION_remove_at: larch_list_remove(c, a[0], a[1]); break;
    case FUNCTION_clear: larch_list_clear(c, a[0]); break;
    default: break;
    }
    return larch_list_count(c, a[0]);
}

static value check_argument(compiler *c, const function_info *function, char letter, value given) {
    const char *what = larch_work_format("%s()", function->name);
    if (given.type == &larch_none_type) return larch_require(c, given);
    switch (letter) {
    case 'n': return larch_as_number(c, given, what);
    case 'i': return larch_convert(c, larch_require(c, given), PLAIN(INT), what);
    case 'v': return larch_convert(c, larch_require(c, given), PLAIN(VECTOR), what);
    case 't': return larch_convert(c, given, PLAIN(TIMER), what);
    case 'L':
        if (given.type &&
            (!given.key || operand_space(given.operand) == LARCH_CONSTANT_SPACE_ || given.operand != given.key->value))
            return larch_type_error(c, given.at, "%s changes its list, so it expects a key", what);
        return given;
    default: return given;
    }
}

static value call_own(compiler *c, const function_info *function, const expression *call, value *arguments,
                      size_t count) {
    const char *letters = function->parameters;
    size_t fewest = strcspn(letters, "|"), most = strlen(letters) - (letters[fewest] != 0);
    if (count < fewest || count > most) return larch_wrong_argument_count(c, call, fewest, most);
    bool valid = true;
    for (size_t i = 0; i < count; i++) {
        arguments[i] = check_argument(c, function, letters[i + (i >= fewest)], arguments[i]);
        valid &= arguments[i].type != NULL;
    }
    return valid ? placed(larch_apply_function(c, function->code, arguments, count, call->at), call->at) : (value){0};
}

value larch_wrong_argument_count(compiler *c, const expression *call, size_t fewest, size_t most) {
    larch_error(c->found, call->at, "argument-count", "%s() takes %s%zu argument%s, but is given %u", call->text,
                fewest == most ? "" : larch_work_format("%zu to ", fewest), most, most == 1 ? "" : "s",
                count_operands(call));
    return (value){0};
}

value larch_call_function(compiler *c, const expression *call) {
    const larch_function_def *game = larch_game_function(c, call->text);
    const function_info *own = larch_find_function(call->text);
    uint32_t count = count_operands(call), declared = game ? count_ports(game->parameters) : 0, i = 0;
    value *arguments = WORK_ARRAY(value, count);
    for (const expression *argument = call->first; argument; argument = argument->next, i++) {
        arguments[i] = larch_evaluate_for(c, argument,
                                          i < declared ? larch_declared_type(c, &game->parameters[i], call->at) : NULL);
        if (arguments[i].type == PLAIN(TIMER)) larch_show_operand(c, argument, arguments[i]);
        bool changed_in_place = !game && own && *own->parameters == 'L' && i == 0;
        if (call->assigns && argument->next && !changed_in_place) arguments[i] = larch_detach(c, arguments[i]);
    }
    if (game) return larch_call_game_function(c, game, call, arguments);
    if (own) return call_own(c, own, call, arguments, count);
    speller guess = larch_speller(c->found, call->text);
    larch_offer_names(&guess, &c->library->catalog.sections[CATALOG_FUNCTIONS]);
    larch_offer_names(&guess, &c->brain->palette.sections[CATALOG_FUNCTIONS]);
    for (int code = 0; code < FUNCTION_COUNT; code++) larch_offer_name(&guess, functions[code].name);
    larch_error(c->found, call->at, "unknown-function",
                "unknown function %s(); expected a built-in one, or one from the catalog%s", larch_excerpt(call->text),
                larch_suggest(&guess));
    return (value){0};
}
