/* Syntax trees to operations: for their value, for their effect, or as a branch. */
#include "compile/lower/values.h"

static const larch_type_info empty_list_type = {LARCH_LIST, "empty list", LIST_HEADER, 0, NULL, &larch_none_type};

value larch_bool_from(compiler *c, label yes, label no, position at) {
    value result = larch_temporary(c, PLAIN(BOOL), at);
    label end = larch_new_label(c);
    larch_place_label(c, yes);
    larch_emit(c, (op){OP_SET_BIT, .a = result.operand, .b = true, .next = end});
    larch_place_label(c, no);
    larch_emit(c, (op){OP_SET_BIT, .a = result.operand, .b = false});
    larch_place_label(c, end);
    return result;
}

/* An operand whose value is still needed while `later` is worked out. */
static value evaluate_before(compiler *c, const expression *code, const expression *later) {
    value result = larch_evaluate(c, code);
    return later && later->assigns ? larch_detach(c, result) : result;
}

/* ---- Branches ---- */

static void test_comparison(compiler *c, const expression *code, label yes, label no) {
    value left = evaluate_before(c, code->first, code->first->next);
    larch_show_operand(c, code->first, left);
    for (const expression *operand = code->first->next; operand; operand = operand->next) {
        value right = evaluate_before(c, operand, operand->next);
        larch_show_operand(c, operand, right);
        larch_branch_compare(c, left, operand->joint, right, operand->next ? NEXT : yes, no);
        left = right;
    }
}

/* Groot works out both sides of && and ||. That shows only where the later one assigns, so only then is it done. */
static void test_logic(compiler *c, const expression *code, label yes, label no) {
    bool all = code->kind == EXPR_AND;
    const expression *last_assigning = NULL, *operand = code->first;
    for (const expression *later = operand->next; later; later = later->next)
        if (later->assigns) last_assigning = later;
    value *truths = NULL;
    for (; last_assigning && operand != last_assigning->next; operand = operand->next) {
        label holds = larch_new_label(c), fails = larch_new_label(c);
        c->out->expression_depth++;
        larch_test(c, operand, holds, fails);
        c->out->expression_depth--;
        value truth = larch_bool_from(c, holds, fails, operand->at);
        arrput(truths, truth);
    }
    for (size_t i = 0; i < arrlenu(truths); i++) larch_branch_on(c, truths[i], all ? NEXT : yes, all ? no : NEXT);
    for (; operand; operand = operand->next) larch_test(c, operand, all ? NEXT : yes, all ? no : NEXT);
    larch_jump(c, all ? yes : no);
}

static const expression *execute_all_but_last(compiler *c, const expression *sequence) {
    const expression *statement = sequence->first;
    for (; statement->next; statement = statement->next) larch_execute(c, statement);
    return statement;
}

static void test_value(compiler *c, const expression *code, label yes, label no) {
    builder *out = c->out;
    if (!out->expression_depth++) larch_release_temporaries(c);
    verdict_labels verdict = larch_open_verdict(c, yes, no);
    if (code->kind == EXPR_COMPARISON) {
        test_comparison(c, code, verdict.holds, verdict.fails);
    } else {
        value tested = larch_evaluate(c, code);
        if (tested.type != PLAIN(BOOL)) larch_show_operand(c, code, tested);
        larch_branch_on(c, tested, verdict.holds, verdict.fails);
    }
    larch_close_verdict(c, verdict, PROBE_TEST, code, NULL);
    out->expression_depth--;
}

void larch_test(compiler *c, const expression *code, label yes, label no) {
    label after = larch_new_label(c);
    if (yes == NEXT) yes = after;
    if (no == NEXT) no = after;
    if (code->kind == EXPR_AND || code->kind == EXPR_OR) {
        test_logic(c, code, yes, no);
    } else if (code->kind == EXPR_UNARY && code->action == OPERATOR_NOT) {
        larch_test(c, code->first, no, yes);
    } else if (code->kind == EXPR_SEQUENCE) {
        larch_test(c, execute_all_but_last(c, code), yes, no);
    } else {
        test_value(c, code, yes, no);
    }
    larch_place_label(c, after);
}

void larch_test_guard(compiler *c, const expression *code, const char *hook_name, label yes, label no) {
    verdict_labels verdict = larch_open_verdict(c, yes, no);
    guard_place place = {code, c->out->here.node, (uint32_t)arrlenu(c->out->ops)};
    larch_test(c, code, verdict.holds, verdict.fails);
    place.answers = (uint32_t)arrlenu(c->out->ops);
    if (c->analysed) arrput(c->out->guards, place);
    larch_close_verdict(c, verdict, PROBE_GUARD, code, hook_name);
}

/* ---- Values ---- */

static const larch_type_info *common_type(value a, value b) {
    if (!a.type || !b.type) return NULL;
    if (a.type == &larch_none_type || a.type == &empty_list_type || (a.known && a.text)) return b.type;
    if (a.type->type == LARCH_LIST && b.type->type == LARCH_LIST)
        return a.type->count < b.type->count ? b.type : a.type;
    if (a.type == b.type || !counts_as_number(a.type) || !counts_as_number(b.type)) return a.type;
    return larch_common_precision(a, b);
}

static value evaluate_choice(compiler *c, const expression *code) {
    label otherwise = larch_new_label(c), store_first = larch_new_label(c), end = larch_new_label(c);
    larch_test(c, code->first, NEXT, otherwise);
    value a = larch_evaluate(c, code->first->next);
    larch_jump(c, store_first); /* the result's type is not known until both sides are */
    larch_place_label(c, otherwise);
    value b = larch_evaluate(c, code->first->next->next);
    const larch_type_info *type = b.type == &larch_none_type && a.type ? a.type : common_type(a, b);
    bool stored = type && type != &larch_none_type && type != &empty_list_type;
    value result = stored ? larch_temporary(c, type, code->at) : type ? a : (value){0};
    if (stored && (a.optional || b.optional || a.type == &larch_none_type || b.type == &larch_none_type)) {
        result.present = larch_new_temporary(c, 0);
        result.optional = true;
    }
    if (stored) larch_assign(c, result, b);
    larch_jump(c, end);
    larch_place_label(c, store_first);
    if (stored) larch_assign(c, result, a);
    larch_place_label(c, end);
    return result;
}

static value evaluate_list(compiler *c, const expression *code, const larch_type_info *item) {
    if (!code->first)
        return (value){.type = &empty_list_type, .operand = larch_constant(c, &empty_list_type, NULL), .at = code->at};
    value list = {0};
    for (const expression *operand = code->first; operand; operand = operand->next) {
        value next = larch_require(c, larch_evaluate(c, operand));
        if (next.type && next.type->type == LARCH_LIST) return larch_type_error(c, next.at, "a list cannot hold lists");
        if (next.type && operand == code->first) {
            list = larch_temporary(c, larch_list_type(c, item ? item : next.type, count_operands(code)), code->at);
            larch_list_clear(c, list);
        }
        larch_list_push(c, list, next);
    }
    return list;
}

value larch_evaluate_for(compiler *c, const expression *code, const larch_type_info *wanted) {
    if (code->kind != EXPR_LIST || !wanted) return larch_evaluate(c, code);
    c->out->expression_depth++;
    value list = evaluate_list(c, code, wanted->item);
    c->out->expression_depth--;
    return list;
}

static value evaluate_target(compiler *c, const expression *code) {
    variable *key = larch_variable_of(c, c->out->here.scope, code);
    if (key) {
        value place = larch_key_value(c, key, code->at);
        place.optional |= code->may_be_none;
        return place;
    }
    return larch_type_error(c, code->at,
                            code->kind == EXPR_NAME ? "an enum's constant cannot be changed"
                                                    : "expected a key, a field of a key or an item of a key");
}

/* `count += 1` on an int stays in ints. */
static bool add_ints(compiler *c, value target, operator_code action, value source) {
    bool whole =
        source.type == PLAIN(INT) || (source.known && source.type == &larch_double_type &&
                                      source.number == floor(source.number) && fabs(source.number) <= INT32_MAX);
    if (target.type != PLAIN(INT) || !whole || (action != OPERATOR_ADD && action != OPERATOR_SUBTRACT)) return false;
    uint32_t amount = larch_operand_of(c, larch_convert(c, larch_require(c, source), target.type, ""));
    target = larch_require(c, target);
    op sum = {action == OPERATOR_ADD ? OP_INT_ADD : OP_INT_SUBTRACT, .a = target.operand, .b = target.operand,
              .c = amount};
    larch_emit_checked(c, sum, target.at, "not-an-int",
                       larch_work_format("the int key '%s' would overflow", larch_excerpt(target.name)));
    larch_mark_written(c, target);
    return true;
}

static value evaluate_assignment(compiler *c, const expression *code) {
    static const operator_code actions[OPERATOR_COUNT] = {[OPERATOR_ADD_TO] = OPERATOR_ADD,
                                                          [OPERATOR_SUBTRACT_FROM] = OPERATOR_SUBTRACT,
                                                          [OPERATOR_MULTIPLY_BY] = OPERATOR_MULTIPLY,
                                                          [OPERATOR_DIVIDE_BY] = OPERATOR_DIVIDE};
    operator_code action = actions[code->action];
    const expression *place = code->first;
    variable *shared = larch_group_variable(c, place);
    if (shared) {
        value given = larch_evaluate_for(c, place->next, shared->type);
        if (action) given = larch_binary(c, larch_read_group(c, shared, place->at), action, given);
        larch_write_group(c, shared, given, place->at);
        return given;
    }
    bool is_part = place->kind == EXPR_FIELD || place->kind == EXPR_INDEX;
    value target = evaluate_target(c, is_part ? place->first : place);
    value index = place->kind == EXPR_INDEX ? evaluate_before(c, place->first->next, place->next) : (value){0};
    value source = larch_evaluate_for(c, place->next, is_part ? NULL : target.type);
    if (place->kind == EXPR_FIELD) {
        if (action) source = larch_binary(c, larch_field(c, target, place->text, place->at), action, source);
        larch_set_field(c, larch_require(c, target), place->text, source, place->at);
    } else if (place->kind == EXPR_INDEX) {
        if (action) source = larch_binary(c, larch_list_item(c, target, index), action, source);
        larch_list_set(c, target, index, source);
    } else if (!add_ints(c, target, action, source)) {
        larch_assign_result(c, target, action ? larch_binary(c, target, action, source) : source);
    }
    return is_part ? source : target;
}

static value evaluate_arithmetic(compiler *c, const expression *code) {
    value total = evaluate_before(c, code->first, code->first->next);
    for (const expression *operand = code->first->next; operand; operand = operand->next)
        total = larch_binary(c, total, operand->joint, larch_evaluate(c, operand));
    return total;
}

static value evaluate_constant(compiler *c, const expression *code, const enum_constant *constant) {
    if (!constant->ambiguous)
        return (value){.type = constant->type, .known = true, .number = constant->value, .at = code->at};
    return larch_type_error(c, code->at, "several enums have a constant %s; write it as in %s.%s", code->text,
                            constant->type->name, code->text);
}

static value evaluate_field(compiler *c, const expression *code) {
    variable *shared = larch_group_variable(c, code);
    if (shared) return larch_read_group(c, shared, code->at);
    value whole = larch_evaluate(c, code->first);
    return whole.type == PLAIN(ENTITY) ? larch_read_property(c, whole, code)
                                       : larch_field(c, whole, code->text, code->at);
}

static value evaluate(compiler *c, const expression *code) {
    const enum_constant *constant = larch_find_constant(c, code);
    if (constant) return evaluate_constant(c, code, constant);
    switch (code->kind) {
    case EXPR_NUMBER: return placed(known_number(code->number), code->at);
    case EXPR_BOOL: return placed(known_bool(code->number != 0), code->at);
    case EXPR_TEXT: return (value){.type = PLAIN(STRING), .known = true, .text = code->text, .at = code->at};
    case EXPR_NONE: return (value){.type = &larch_none_type, .at = code->at};
    case EXPR_NAME:
    case EXPR_KEY: return evaluate_target(c, code);
    case EXPR_ARITHMETIC: return evaluate_arithmetic(c, code);
    case EXPR_SEQUENCE: return larch_evaluate(c, execute_all_but_last(c, code));
    case EXPR_CHOICE: return evaluate_choice(c, code);
    case EXPR_ASSIGN: return evaluate_assignment(c, code);
    case EXPR_CALL: return larch_call_function(c, code);
    case EXPR_FIELD: return evaluate_field(c, code);
    case EXPR_LIST: return evaluate_list(c, code, NULL);
    case EXPR_INDEX: {
        value list = evaluate_before(c, code->first, code->first->next);
        return larch_list_item(c, list, larch_evaluate(c, code->first->next));
    }
    default: break;
    }
    if (code->kind == EXPR_UNARY && code->action != OPERATOR_NOT)
        return placed(larch_unary(c, code->action, larch_evaluate(c, code->first)), code->at);
    label yes = larch_new_label(c), no = larch_new_label(c);
    larch_test(c, code, yes, no);
    return larch_bool_from(c, yes, no, code->at);
}

value larch_evaluate(compiler *c, const expression *code) {
    c->out->expression_depth++;
    value result = evaluate(c, code);
    c->out->expression_depth--;
    return result;
}

void larch_execute(compiler *c, const expression *code) {
    if (code->kind == EXPR_SEQUENCE) code = execute_all_but_last(c, code);
    if (!c->out->expression_depth) larch_release_temporaries(c);
    value result = larch_evaluate(c, code);
    if (code->kind == EXPR_COMPARISON && !code->assigns)
        larch_warn(c->found, code->at, "unused-value",
                   "the result of this comparison is not used; assign with `:=`, or join tests with `&&`");
    if (code->kind == EXPR_NAME) larch_require(c, result);
}
