/* B3Math, whose operands are those of its keys that have a value when it runs. */
#include "compile/lower/nodes.h"

enum { PORT_OP, PORT_VALUE1, PORT_VALUE2, PORT_OPERANDS, PORT_RESULT };

typedef enum method { BY_FUNCTION, BY_OPERATOR, BY_AVERAGE, BY_ROUNDING, BY_RANDOM_FLOAT, BY_RANDOM_INT } method;

typedef struct operation {
    const char *name;
    int fewest, most; /* operands */
    method way;
    int code; /* a function_code or an operator_code */
} operation;

#define FUNCTION(name, fewest, most) \
    { #name, fewest, most, BY_FUNCTION, FUNCTION_##name }

static const operation operations[] = {FUNCTION(abs, 1, 1),
                                       FUNCTION(ceil, 1, 1),
                                       FUNCTION(floor, 1, 1),
                                       FUNCTION(sign, 1, 1),
                                       FUNCTION(sin, 1, 1),
                                       FUNCTION(cos, 1, 1),
                                       FUNCTION(tan, 1, 1),
                                       FUNCTION(sqrt, 1, 1),
                                       FUNCTION(log, 1, 1),
                                       FUNCTION(pow, 2, 2),
                                       FUNCTION(atan2, 2, 2),
                                       FUNCTION(min, 1, ANY_NUMBER),
                                       FUNCTION(max, 1, ANY_NUMBER),
                                       FUNCTION(random, 0, 0),
                                       {"round", 1, 1, BY_ROUNDING},
                                       {"randInt", 2, 2, BY_RANDOM_INT},
                                       {"randFloat", 2, 2, BY_RANDOM_FLOAT},
                                       {"sum", 1, ANY_NUMBER, BY_OPERATOR, OPERATOR_ADD},
                                       {"average", 1, ANY_NUMBER, BY_AVERAGE, OPERATOR_ADD},
                                       {"product", 1, ANY_NUMBER, BY_OPERATOR, OPERATOR_MULTIPLY}};

typedef struct calculation {
    const operation *doing;
    value total, count;
    position at;
} calculation;

static const operation *find_operation(compiler *c, const port_use *use) {
    for (size_t i = 0; use->form == PORT_LITERAL && i < COUNT_OF(operations); i++)
        if (strcmp(operations[i].name, use->text) == 0) return &operations[i];
    larch_error(c->found, use->at, "bad-literal", "unknown operation '%s'; expected %s", larch_excerpt(use->text),
                use->def->description);
    return NULL;
}

static value call(compiler *c, function_code function, value x, position at) {
    return larch_apply_function(c, function, &x, 1, at);
}

static value random_between(compiler *c, value low, value high) {
    value share = larch_convert(c, larch_random_value(c), &larch_double_type, "");
    value span = larch_binary(c, high, OPERATOR_SUBTRACT, low);
    return larch_binary(c, low, OPERATOR_ADD, larch_binary(c, share, OPERATOR_MULTIPLY, span));
}

static value combine(compiler *c, const calculation *it, value next) {
    switch (it->doing->way) {
    case BY_FUNCTION:
        return larch_apply_function(c, (function_code)it->doing->code, (value[]){it->total, next}, 2, it->at);
    case BY_RANDOM_FLOAT: return random_between(c, it->total, next);
    case BY_RANDOM_INT: {
        value past = larch_binary(c, call(c, FUNCTION_floor, next, it->at), OPERATOR_ADD, known_number(1));
        return call(c, FUNCTION_floor, random_between(c, call(c, FUNCTION_ceil, it->total, it->at), past), it->at);
    }
    default: return larch_binary(c, it->total, (operator_code)it->doing->code, next);
    }
}

static value conclude(compiler *c, const calculation *it) {
    const operation *doing = it->doing;
    if (doing->way == BY_AVERAGE) return larch_binary(c, it->total, OPERATOR_DIVIDE, it->count);
    if (doing->way == BY_ROUNDING) /* a half goes up */
        return call(c, FUNCTION_floor, larch_binary(c, it->total, OPERATOR_ADD, known_number(0.5)), it->at);
    return doing->most < 2 ? call(c, (function_code)doing->code, it->total, it->at) : it->total;
}

static void take(compiler *c, const calculation *it, value operand) {
    label first = larch_new_label(c), end = larch_new_label(c);
    if (it->doing->most > 1) {
        larch_branch_on(c, it->count, NEXT, first);
        larch_assign(c, it->total, combine(c, it, operand));
        larch_jump(c, end);
    }
    larch_place_label(c, first);
    larch_assign(c, it->total, operand);
    larch_place_label(c, end);
    larch_count_up(c, it->count);
}

/* Where the next operand is one that a port replaces, it becomes that port's value. */
static void replace(compiler *c, const instance *node, const calculation *it, uint32_t port, value operand,
                    label otherwise) {
    larch_branch_compare(c, it->count, OPERATOR_EQUAL, known_number(port - PORT_VALUE1), NEXT, otherwise);
    value given = larch_if_present(c, larch_port_value(c, node, port), otherwise);
    if (given.type != &larch_none_type) larch_assign(c, operand, given);
}

static void take_operands(compiler *c, const instance *node, const calculation *it) {
    const expression *keys = node->ports[PORT_OPERANDS].code;
    value operand = larch_register(c, &larch_double_type);
    for (const expression *key = keys ? keys->first : NULL; key; key = key->next) {
        if (key->kind == EXPR_NONE) continue;
        label next = larch_new_label(c);
        larch_release_temporaries(c);
        larch_assign(c, operand, larch_as_number(c, larch_if_present(c, larch_evaluate(c, key), next), "an operand"));
        for (uint32_t port = PORT_VALUE1; port <= PORT_VALUE2; port++) {
            label kept = larch_new_label(c);
            if (node->ports[port].form != PORT_ABSENT) replace(c, node, it, port, operand, kept);
            larch_place_label(c, kept);
        }
        take(c, it, operand);
        larch_place_label(c, next);
    }
    for (uint32_t port = PORT_VALUE1; port <= PORT_VALUE2; port++) {
        if (node->ports[port].form == PORT_ABSENT) continue;
        label next = larch_new_label(c);
        replace(c, node, it, port, operand, next);
        take(c, it, operand);
        larch_place_label(c, next);
    }
}

void larch_lower_math(compiler *c, const instance *node, spot self, exits out) {
    (void)self;
    calculation it = {find_operation(c, &node->ports[PORT_OP]), larch_register(c, &larch_double_type),
                      larch_register(c, PLAIN(INT)), node->node->source->at};
    if (!it.doing) return;
    label miscounted = larch_new_label(c), not_a_number = larch_new_label(c);
    larch_assign(c, it.count, known_number(0));
    take_operands(c, node, &it);
    larch_branch_compare(c, it.count, OPERATOR_LESS, known_number(it.doing->fewest), miscounted, NEXT);
    larch_branch_compare(c, it.count, OPERATOR_GREATER, known_number(it.doing->most), miscounted, NEXT);
    larch_assign(c, it.total, conclude(c, &it));
    larch_branch_compare(c, it.total, OPERATOR_EQUAL, it.total, NEXT, not_a_number);
    if (node->ports[PORT_RESULT].code)
        larch_assign(c, larch_evaluate(c, node->ports[PORT_RESULT].code), placed(it.total, it.at));
    larch_jump(c, out.to[LARCH_SUCCESS]);

    larch_place_label(c, miscounted);
    larch_unset_outputs(c, node, "");
    larch_emit_fault(c, it.at, "argument-count",
                     larch_work_format("'%s' was given the wrong number of operands", it.doing->name));
    larch_place_label(c, not_a_number);
    larch_unset_outputs(c, node, "");
    c->out->here.on_fault = c->out->here.on_error;
    larch_emit_fault(c, it.at, "not-a-number", larch_work_format("the result of '%s' is not a number", it.doing->name));
}
