/* Tests and comparisons, as branches. */
#include "compile/lower/values.h"

static uint32_t float_bits(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static void branch_in_floats(compiler *c, value source, float low, float high, label yes, label no) {
    larch_emit_test(c, (op){OP_IF_FLOAT_IN, .b = float_bits(low), .c = float_bits(high), .next = yes, .alt = no},
                    source);
}

static void branch_in_ints(compiler *c, value source, double low, double high, label yes, label no) {
    if (low < INT32_MIN) low = INT32_MIN;
    if (high > INT32_MAX) high = INT32_MAX;
    if (!(low <= high)) {
        larch_require(c, source);
        larch_jump(c, no);
        return;
    }
    larch_emit_test(
        c, (op){OP_IF_INT_IN, .b = (uint32_t)(int32_t)low, .c = (uint32_t)(high - low), .next = yes, .alt = no},
        source);
}

void larch_branch_on(compiler *c, value source, label yes, label no) {
    if (source.type && !counts_as_number(source.type))
        source = larch_type_error(
            c, source.at,
            "a condition expects a bool or a number, but is given %s; compare it with a value or with none",
            larch_describe_value(source));
    if (!source.type || source.known)
        larch_jump(c, source.number != 0 ? yes : no);
    else if (source.type->type == LARCH_BOOL)
        larch_emit_test(c, (op){OP_IF_BIT, .next = yes, .alt = no}, source);
    else if (source.type == &larch_double_type)
        larch_emit(c, (op){OP_IF_SAME_DOUBLE, .a = larch_require(c, source).operand,
                           .b = larch_constant(c, source.type, NULL), .next = no, .alt = yes});
    else if (source.type->type == LARCH_FLOAT)
        branch_in_floats(c, source, 0, 0, no, yes);
    else
        branch_in_ints(c, source, 0, 0, no, yes);
}

/* Below, the relation is one of EQUAL, LESS and AT_MOST; the others are these with the sides or the exits swapped. */
typedef struct comparison {
    value left, right;
    operator_code relation;
    label yes, no;
} comparison;

static void emit_comparison(compiler *c, op_code code, comparison it) {
    uint32_t a = larch_operand_of(c, larch_require(c, it.left)), b = larch_operand_of(c, larch_require(c, it.right));
    larch_emit(c, (op){code, .a = a, .b = b, .next = it.yes, .alt = it.no});
}

/* For types whose values all have a place in the order, so that a <= b is not b < a. */
static void compare_totally(compiler *c, op_code same, op_code less, comparison it) {
    if (it.relation == OPERATOR_AT_MOST) it = (comparison){it.right, it.left, OPERATOR_LESS, it.no, it.yes};
    emit_comparison(c, it.relation == OPERATOR_EQUAL ? same : less, it);
}

static bool holds(double left, operator_code relation, double right) {
    if (relation == OPERATOR_EQUAL) return left == right || fabs(left - right) <= FLT_EPSILON;
    return relation == OPERATOR_LESS ? left < right : left <= right;
}

/* The farthest float toward `way` that still equals `middle`. */
static float edge_of_equality(float middle, float way) {
    float edge = middle + copysignf(FLT_EPSILON, way);
    return floats_near(edge, middle) ? edge : nextafterf(edge, -way);
}

static void compare_float_with(compiler *c, value key, float bound, bool bound_is_upper, comparison it) {
    float low = -INFINITY, high = INFINITY;
    if (it.relation == OPERATOR_EQUAL) {
        low = edge_of_equality(bound, -INFINITY);
        high = edge_of_equality(bound, INFINITY);
    } else if (it.relation == OPERATOR_AT_MOST) {
        *(bound_is_upper ? &high : &low) = bound;
    } else {
        float next = nextafterf(bound, bound_is_upper ? -INFINITY : INFINITY);
        *(bound_is_upper ? &high : &low) = next == bound ? NAN : next;
    }
    branch_in_floats(c, key, low, high, it.yes, it.no);
}

static void compare_with_constant(compiler *c, comparison it) {
    bool upper = it.right.known;
    value key = upper ? it.left : it.right;
    double bound = upper ? it.right.number : it.left.number;
    if (key.type->type == LARCH_FLOAT) {
        compare_float_with(c, key, (float)bound, upper, it);
    } else if (key.type->type == LARCH_BOOL) {
        label exits[2];
        for (int truth = 0; truth < 2; truth++)
            exits[truth] =
                (upper ? holds(truth, it.relation, bound) : holds(bound, it.relation, truth)) ? it.yes : it.no;
        larch_branch_on(c, key, exits[1], exits[0]);
    } else if (it.relation == OPERATOR_EQUAL) {
        branch_in_ints(c, key, ceil(bound - FLT_EPSILON), floor(bound + FLT_EPSILON), it.yes, it.no);
    } else if (upper) {
        branch_in_ints(c, key, INT32_MIN, it.relation == OPERATOR_LESS ? ceil(bound) - 1 : floor(bound), it.yes, it.no);
    } else {
        branch_in_ints(c, key, it.relation == OPERATOR_LESS ? floor(bound) + 1 : ceil(bound), INT32_MAX, it.yes, it.no);
    }
}

static void compare_numbers(compiler *c, comparison it) {
    const larch_type_info *left = it.left.type, *right = it.right.type;
    if (it.left.known && it.right.known) {
        bool rounded = left == PLAIN(FLOAT) || right == PLAIN(FLOAT);
        double a = rounded ? (float)it.left.number : it.left.number,
               b = rounded ? (float)it.right.number : it.right.number;
        larch_jump(c, holds(a, it.relation, b) ? it.yes : it.no);
        return;
    }
    if ((it.left.known && right != &larch_double_type) || (it.right.known && left != &larch_double_type)) {
        compare_with_constant(c, it);
        return;
    }
    bool whole = left->type != LARCH_FLOAT && right->type != LARCH_FLOAT;
    const larch_type_info *common = whole ? PLAIN(INT) : larch_common_precision(it.left, it.right);
    it.left = larch_convert(c, it.left, common, "");
    it.right = larch_convert(c, it.right, common, "");
    if (whole) {
        compare_totally(c, OP_IF_SAME_32, OP_IF_INT_LESS, it);
        return;
    }
    static const op_code codes[2][3] = {{OP_IF_FLOAT_NEAR, OP_IF_FLOAT_LESS, OP_IF_FLOAT_AT_MOST},
                                        {OP_IF_DOUBLE_NEAR, OP_IF_DOUBLE_LESS, OP_IF_DOUBLE_AT_MOST}};
    emit_comparison(c,
                    codes[common == &larch_double_type][it.relation == OPERATOR_EQUAL  ? 0
                                                        : it.relation == OPERATOR_LESS ? 1
                                                                                       : 2],
                    it);
}

/* A key for which none is a value equals another exactly when both are none, or neither is and their values agree. */
static void compare_presence(compiler *c, comparison *it) {
    bool left = it->left.optional && it->left.present != ALWAYS_PLANE;
    bool right = it->right.optional && it->right.present != ALWAYS_PLANE;
    if (left && right) {
        label set = larch_new_label(c);
        larch_emit(c, (op){OP_IF_BIT, .a = it->left.present, .next = set});
        larch_emit(c, (op){OP_IF_BIT, .a = it->right.present, .next = it->no, .alt = it->yes});
        larch_place_label(c, set);
        it->left.present = ALWAYS_PLANE;
    } else if (left) {
        it->left = larch_if_present(c, it->left, it->no);
    }
    if (right) it->right = larch_if_present(c, it->right, it->no);
}

static bool compare_others(compiler *c, comparison it) {
    if (it.left.type != it.right.type) return false;
    bool equality = it.relation == OPERATOR_EQUAL;
    switch (it.left.type->type) {
    case LARCH_STRING: compare_totally(c, OP_IF_SAME_32, OP_IF_TEXT_LESS, it); return true;
    case LARCH_TIMER: compare_totally(c, OP_IF_SAME_64, OP_IF_TIME_LESS, it); return true;
    case LARCH_VECTOR: emit_comparison(c, OP_IF_VECTOR_NEAR, it); return equality;
    case LARCH_ENTITY:
    case LARCH_OPAQUE: emit_comparison(c, OP_IF_SAME_64, it); return equality;
    default: return false;
    }
}

/* A literal takes the type of what it is compared with: 'true', 'ANGRY', '3', or the number of an entity. */
static value adapt_literal(compiler *c, value side, const larch_type_info *other) {
    bool text = side.known && side.text && counts_as_number(other);
    bool id =
        side.known && side.type == &larch_double_type && (other->type == LARCH_ENTITY || other->type == LARCH_OPAQUE);
    if (text && other->type != LARCH_ENUM) other = PLAIN(FLOAT);
    return text || id ? larch_convert(c, side, other, "the comparison") : side;
}

void larch_branch_compare(compiler *c, value left, operator_code relation, value right, label yes, label no) {
    label after = larch_new_label(c);
    comparison it = {left, right, relation, yes == NEXT ? after : yes, no == NEXT ? after : no};
    if (relation == OPERATOR_UNEQUAL) it = (comparison){left, right, OPERATOR_EQUAL, it.no, it.yes};
    if (relation == OPERATOR_GREATER) it = (comparison){right, left, OPERATOR_LESS, it.yes, it.no};
    if (relation == OPERATOR_AT_LEAST) it = (comparison){right, left, OPERATOR_AT_MOST, it.yes, it.no};
    if (it.right.type) it.left = it.left.type ? adapt_literal(c, it.left, it.right.type) : it.left;
    if (it.left.type) it.right = it.right.type ? adapt_literal(c, it.right, it.left.type) : it.right;

    if (!it.left.type || !it.right.type) {
        larch_jump(c, it.no);
    } else if (it.relation == OPERATOR_EQUAL &&
               (it.left.type == &larch_none_type || it.right.type == &larch_none_type)) {
        larch_if_present(c, it.left.type == &larch_none_type ? it.right : it.left, it.yes);
        larch_jump(c, it.no);
    } else {
        if (it.relation == OPERATOR_EQUAL) compare_presence(c, &it);
        bool two_enums =
            it.left.type->type == LARCH_ENUM && it.right.type->type == LARCH_ENUM && it.left.type != it.right.type;
        if (counts_as_number(it.left.type) && counts_as_number(it.right.type) && !two_enums)
            compare_numbers(c, it);
        else if (!compare_others(c, it))
            larch_type_error(c, left.at, "`%s` cannot compare %s with %s", larch_operator_spellings[relation],
                             larch_describe_value(left), larch_describe_value(right));
    }
    larch_place_label(c, after);
}

value larch_require_within(compiler *c, value number, double low, double high, const char *code,
                           const char *complaint) {
    if (!number.type || number.known) {
        if (number.type && !(number.number >= low && number.number <= high))
            larch_error(c->found, number.at, code, "%s", complaint);
        return number;
    }
    label within = larch_new_label(c), outside = larch_new_label(c);
    if (number.type == PLAIN(FLOAT)) {
        branch_in_floats(c, number, (float)low, (float)high, within, outside);
    } else {
        larch_branch_compare(c, number, OPERATOR_AT_LEAST, known_number(low), NEXT, outside);
        larch_branch_compare(c, number, OPERATOR_AT_MOST, known_number(high), within, outside);
    }
    larch_place_label(c, outside);
    larch_emit_fault(c, number.at, code, complaint);
    larch_place_label(c, within);
    return number;
}
