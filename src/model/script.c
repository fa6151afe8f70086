/* The parser of Groot's scripts and of Behavior3's formulas. docs/expressions.md has the grammars. */
#include "base/number.h"
#include "model/expression.h"

#include <string.h>

#define SPELLING(name, spelling) spelling,
const char *const larch_operator_spellings[OPERATOR_COUNT] = {"", OPERATORS(SPELLING)};

/* Punctuation is its own character. */
enum { TOKEN_END = 0, TOKEN_NUMBER = 256, TOKEN_TEXT, TOKEN_NAME, TOKEN_OPERATOR };

typedef struct token {
    int kind;
    operator_code code;
    double number;
    size_t start, end;
    position at;
    bool opens_line;
} token;

typedef struct parser {
    const attribute *source;
    const char *text; /* the attribute's value up to the script's end */
    token ahead;
    uint32_t depth, max_depth;
    findings *found;
    bool formula, failed;
} parser;

/* ---- Tokens ---- */

/* Only the first mistake is reported: after it the script seems to end. */
static void fail(parser *p, const char *code, const char *message) {
    if (!p->failed) larch_error(p->found, p->ahead.at, code, "%s", message);
    p->failed = true;
    p->ahead.kind = TOKEN_END;
    p->ahead.code = NO_OPERATOR;
}

static void expected(parser *p, const char *what) {
    const char *found = larch_work_text(p->text + p->ahead.start, p->ahead.end - p->ahead.start);
    fail(p, "bad-expression",
         *found ? larch_work_format("expected %s, but found `%s`", what, larch_excerpt(found))
                : larch_work_format("expected %s, but the script ends here", what));
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_name_character(char c) {
    return c == '_' || (c & 0x80) || is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

static size_t scan_number(parser *p, const char *at) {
    size_t length = larch_scan_number(at, &p->ahead.number);
    if (at[length - 1] == '.') length--; /* as in `1..name` */
    if (is_name_character(at[length])) fail(p, "bad-expression", "expected an operator between a number and a name");
    return length;
}

static size_t scan_text(parser *p, const char *at) {
    const char *close = strchr(at + 1, *at);
    if (!close)
        fail(p, "bad-expression", larch_work_format("expected a closing %c for the text that starts here", *at));
    return close ? (size_t)(close + 1 - at) : 0;
}

/* What word processors and input methods put in place of quotes, spaces and operators. */
static bool is_lookalike(const char *at) {
    const unsigned char *u = (const unsigned char *)at;
    return (u[0] == 0xC2 && u[1] >= 0xA0) || (u[0] == 0xE2 && u[1] >= 0x80 && u[1] <= 0x89) ||
           (u[0] == 0xE3 && u[1] == 0x80 && u[2] <= 0x82) || (u[0] == 0xEF && u[1] == 0xBC && u[2] <= 0xA0);
}

static size_t scan_name(parser *p, const char *at) {
    size_t length = *at == '@';
    while (is_name_character(at[length]) && !is_lookalike(at + length)) length++;
    if (length > (*at == '@')) return length;
    fail(p, "bad-expression",
         *at == '@' ? "expected a key's name after `@`"
                    : larch_work_format("`%.*s` is not an ASCII space, quote or operator; type the plain one",
                                        (unsigned char)*at == 0xC2 ? 2 : 3, at));
    return 0;
}

static size_t scan_symbol(parser *p, const char *at) {
    for (int code = 1; code < OPERATOR_COUNT; code++) {
        const char *spelling = larch_operator_spellings[code];
        if (at[0] != spelling[0] || strncmp(at, spelling, strlen(spelling)) != 0) continue;
        p->ahead.kind = TOKEN_OPERATOR;
        p->ahead.code = (operator_code)code;
        return strlen(spelling);
    }
    p->ahead.kind = (unsigned char)*at;
    return *at != 0;
}

/* Formulas are written for JavaScript or for Lua. */
static size_t scan_foreign_operator(parser *p, const char *at) {
    static const struct {
        const char *spelling;
        operator_code code;
    } foreign[] = {{"===", OPERATOR_EQUAL}, {"!==", OPERATOR_UNEQUAL}, {"~=", OPERATOR_UNEQUAL},
                   {"and", OPERATOR_AND},   {"or", OPERATOR_OR},       {"not", OPERATOR_NOT}};
    for (size_t i = 0; i < COUNT_OF(foreign); i++) {
        size_t length = strlen(foreign[i].spelling);
        if (strncmp(at, foreign[i].spelling, length) != 0 || (is_name_character(*at) && is_name_character(at[length])))
            continue;
        p->ahead.kind = TOKEN_OPERATOR;
        p->ahead.code = foreign[i].code;
        return length;
    }
    return 0;
}

static void advance(parser *p) {
    if (p->failed) return;
    size_t start = p->ahead.end + strspn(p->text + p->ahead.end, " \t\r\n");
    const char *at = p->text + start;
    p->ahead = (token){.start = start,
                       .at = larch_position_from(p->source, p->ahead.start, p->ahead.at, start),
                       .opens_line = memchr(p->text + p->ahead.end, '\n', start - p->ahead.end) != NULL};
    size_t length = p->formula ? scan_foreign_operator(p, at) : 0;
    if (length) {
        p->ahead.end = start + length;
        return;
    }
    if (is_digit(*at)) {
        p->ahead.kind = TOKEN_NUMBER;
        length = scan_number(p, at);
    } else if (*at == '\'' || *at == '"') {
        p->ahead.kind = TOKEN_TEXT;
        length = scan_text(p, at);
    } else if (*at == '@' || is_name_character(*at)) {
        p->ahead.kind = TOKEN_NAME;
        length = scan_name(p, at);
    } else {
        length = scan_symbol(p, at);
    }
    p->ahead.end = start + length;
}

static bool accept(parser *p, int kind) {
    if (p->ahead.kind != kind) return false;
    advance(p);
    return true;
}

static void require(parser *p, char kind) {
    if (!accept(p, kind)) expected(p, larch_work_format("`%c`", kind));
}

/* ---- Trees ---- */

expression *larch_new_expression(expression_kind kind, position at) {
    expression *made = WORK_NEW(expression);
    *made = (expression){.kind = kind, .at = at, .size = 1, .assigns = kind == EXPR_ASSIGN};
    return made;
}

expression *larch_key_expression(const char *name, position at) {
    expression *key = larch_new_expression(EXPR_KEY, at);
    key->text = name;
    return key;
}

expression *larch_add_operand(expression *parent, expression *last, expression *operand) {
    *(last ? &last->next : &parent->first) = operand;
    parent->size += operand->size;
    parent->assigns |= operand->assigns;
    return operand;
}

static bool descend(parser *p) {
    if (++p->depth <= p->max_depth) return true;
    fail(p, "limit", larch_work_format("the expression is nested deeper than the limit of %u levels", p->max_depth));
    return false;
}

static expression *parse_expression(parser *p);

static expression *parse_nested(parser *p, expression *(*parse)(parser *)) {
    expression *inner = descend(p) ? parse(p) : larch_new_expression(EXPR_NONE, p->ahead.at);
    p->depth--;
    return inner;
}

static expression *parse_row(parser *p, expression *parent, char close) {
    for (expression *last = NULL; !accept(p, close) && !p->failed;) {
        if (last && !accept(p, ',')) expected(p, larch_work_format("`,` or `%c`", close));
        last = larch_add_operand(parent, last, parse_nested(p, parse_expression));
    }
    return parent;
}

static expression *parse_name(parser *p) {
    expression *name = larch_new_expression(EXPR_NAME, p->ahead.at);
    name->text = larch_work_text(p->text + p->ahead.start, p->ahead.end - p->ahead.start);
    advance(p);
    if (strcmp(name->text, "true") == 0 || strcmp(name->text, "false") == 0) {
        name->kind = EXPR_BOOL;
        name->number = *name->text == 't';
    } else if (p->formula ? strcmp(name->text, "nil") == 0 || strcmp(name->text, "null") == 0
                          : strcmp(name->text, "none") == 0) {
        name->kind = EXPR_NONE;
    } else if (!p->ahead.opens_line && accept(p, '(')) {
        name->kind = EXPR_CALL;
        parse_row(p, name, ')');
    }
    return name;
}

static expression *parse_primary(parser *p) {
    token first = p->ahead;
    if (first.kind == TOKEN_NAME) return parse_name(p);
    if (accept(p, '[')) return parse_row(p, larch_new_expression(EXPR_LIST, first.at), ']');
    if (accept(p, '(')) {
        expression *inner = parse_nested(p, parse_expression);
        require(p, ')');
        return inner;
    }
    expression *literal = larch_new_expression(first.kind == TOKEN_TEXT ? EXPR_TEXT : EXPR_NUMBER, first.at);
    literal->number = first.number;
    if (accept(p, TOKEN_TEXT))
        literal->text = larch_work_text(p->text + first.start + 1, first.end - first.start - 2);
    else if (!accept(p, TOKEN_NUMBER))
        expected(p, first.kind == '{' ? "a key's name without braces" : "a number, a name, 'text' or `(`");
    return literal;
}

static expression *parse_postfix(parser *p) {
    expression *whole = parse_primary(p);
    uint32_t depth = p->depth;
    while ((p->ahead.kind == '.' || p->ahead.kind == '[') && descend(p)) {
        expression *part = larch_new_expression(p->ahead.kind == '.' ? EXPR_FIELD : EXPR_INDEX, whole->at);
        larch_add_operand(part, NULL, whole);
        advance(p);
        if (part->kind == EXPR_INDEX) {
            larch_add_operand(part, whole, parse_expression(p));
            require(p, ']');
        } else {
            part->text = larch_work_text(p->text + p->ahead.start, p->ahead.end - p->ahead.start);
            if (!accept(p, TOKEN_NAME)) expected(p, "a field's name");
            if (p->formula && strcmp(part->text, "length") == 0) {
                part->kind = EXPR_CALL;
                part->text = "count";
            }
        }
        whole = part;
    }
    p->depth = depth;
    return whole;
}

static expression *parse_unary(parser *p) {
    while (p->formula && p->ahead.code == OPERATOR_ADD) advance(p);
    operator_code code = p->ahead.code;
    if (code != OPERATOR_SUBTRACT && code != OPERATOR_NOT && code != OPERATOR_BIT_NOT) return parse_postfix(p);
    expression *unary = larch_new_expression(EXPR_UNARY, p->ahead.at);
    unary->action = code;
    advance(p);
    larch_add_operand(unary, NULL, parse_nested(p, parse_unary));
    return unary;
}

/* From loosest to tightest. */
enum {
    LEVEL_OR = 1,
    LEVEL_AND,
    LEVEL_LOOSE_BIT_OR,
    LEVEL_LOOSE_BIT_XOR,
    LEVEL_LOOSE_BIT_AND,
    LEVEL_EQUALITY,
    LEVEL_COMPARISON,
    LEVEL_SHIFT,
    LEVEL_BIT_OR,
    LEVEL_BIT_AND,
    LEVEL_SUM,
    LEVEL_PRODUCT
};

static int level_ahead(const parser *p) {
    /* In a script, and in a formula. */
    static const unsigned char levels[OPERATOR_COUNT][2] = {
        [OPERATOR_OR] = {LEVEL_OR, LEVEL_OR},
        [OPERATOR_AND] = {LEVEL_AND, LEVEL_AND},
        [OPERATOR_EQUAL] = {LEVEL_COMPARISON, LEVEL_EQUALITY},
        [OPERATOR_UNEQUAL] = {LEVEL_COMPARISON, LEVEL_EQUALITY},
        [OPERATOR_LESS] = {LEVEL_COMPARISON, LEVEL_COMPARISON},
        [OPERATOR_AT_MOST] = {LEVEL_COMPARISON, LEVEL_COMPARISON},
        [OPERATOR_GREATER] = {LEVEL_COMPARISON, LEVEL_COMPARISON},
        [OPERATOR_AT_LEAST] = {LEVEL_COMPARISON, LEVEL_COMPARISON},
        [OPERATOR_SHIFT_LEFT] = {0, LEVEL_SHIFT},
        [OPERATOR_SHIFT_RIGHT] = {0, LEVEL_SHIFT},
        [OPERATOR_SHIFT_RIGHT_UNSIGNED] = {0, LEVEL_SHIFT},
        [OPERATOR_BIT_OR] = {LEVEL_BIT_OR, LEVEL_LOOSE_BIT_OR},
        [OPERATOR_BIT_XOR] = {LEVEL_BIT_OR, LEVEL_LOOSE_BIT_XOR},
        [OPERATOR_BIT_AND] = {LEVEL_BIT_AND, LEVEL_LOOSE_BIT_AND},
        [OPERATOR_ADD] = {LEVEL_SUM, LEVEL_SUM},
        [OPERATOR_SUBTRACT] = {LEVEL_SUM, LEVEL_SUM},
        [OPERATOR_JOIN] = {LEVEL_SUM, LEVEL_SUM},
        [OPERATOR_MULTIPLY] = {LEVEL_PRODUCT, LEVEL_PRODUCT},
        [OPERATOR_DIVIDE] = {LEVEL_PRODUCT, LEVEL_PRODUCT},
        [OPERATOR_REMAINDER] = {LEVEL_PRODUCT, LEVEL_PRODUCT},
    };
    return levels[p->ahead.code][p->formula];
}

static expression *as_int32(expression *number) {
    expression *call = larch_new_expression(EXPR_CALL, number->at);
    call->text = "int32";
    larch_add_operand(call, NULL, number);
    return call;
}

/* A formula's comparisons do not chain, and its bit operators work on 32 bits. */
static expression *join_pair(expression *left, operator_code joint, expression *right, int level) {
    expression_kind kind = level == LEVEL_SHIFT      ? EXPR_CALL
                           : level >= LEVEL_EQUALITY ? EXPR_COMPARISON
                                                     : EXPR_ARITHMETIC;
    expression *pair = larch_new_expression(kind, left->at);
    if (kind == EXPR_ARITHMETIC) {
        left = as_int32(left);
        right = as_int32(right);
    }
    if (kind == EXPR_CALL)
        pair->text = joint == OPERATOR_SHIFT_LEFT    ? "shift_left"
                     : joint == OPERATOR_SHIFT_RIGHT ? "shift_right"
                                                     : "shift_right_unsigned";
    else
        right->joint = joint;
    larch_add_operand(pair, larch_add_operand(pair, NULL, left), right);
    return pair;
}

/* Operators of level `loosest` and tighter. */
static expression *parse_binary(parser *p, int loosest) {
    expression *left = parse_unary(p);
    uint32_t depth = p->depth;
    for (int level; (level = level_ahead(p)) >= loosest;) {
        if (p->formula && level > LEVEL_AND && level <= LEVEL_SHIFT) {
            operator_code joint = p->ahead.code;
            advance(p);
            if (descend(p)) left = join_pair(left, joint, parse_binary(p, level + 1), level);
            continue;
        }
        expression *row = larch_new_expression(level == LEVEL_OR           ? EXPR_OR
                                               : level == LEVEL_AND        ? EXPR_AND
                                               : level == LEVEL_COMPARISON ? EXPR_COMPARISON
                                                                           : EXPR_ARITHMETIC,
                                               left->at);
        for (expression *last = larch_add_operand(row, NULL, left); level_ahead(p) == level;) {
            operator_code joint = p->ahead.code;
            advance(p);
            last = larch_add_operand(row, last, parse_binary(p, level + 1));
            last->joint = joint;
        }
        left = row;
    }
    p->depth = depth;
    return left;
}

static expression *parse_choice(parser *p) {
    expression *test = parse_binary(p, LEVEL_OR);
    if (!accept(p, '?')) return test;
    expression *choice = larch_new_expression(EXPR_CHOICE, test->at);
    expression *then =
        larch_add_operand(choice, larch_add_operand(choice, NULL, test), parse_nested(p, parse_expression));
    require(p, ':');
    larch_add_operand(choice, then, parse_nested(p, parse_choice));
    return choice;
}

static expression *parse_expression(parser *p) {
    expression *target = parse_choice(p);
    operator_code code = p->ahead.code;
    if (code != OPERATOR_ASSIGN && (code < OPERATOR_CREATE || code > OPERATOR_DIVIDE_BY)) return target;
    if (p->formula) fail(p, "bad-expression", "a Behavior3 expression cannot assign; to compare, write `==`");
    if (target->kind != EXPR_NAME && target->kind != EXPR_FIELD && target->kind != EXPR_INDEX)
        fail(p, "bad-expression",
             larch_work_format("expected a key to the left of `%s`%s", larch_operator_spellings[code],
                               code == OPERATOR_ASSIGN ? "; to compare, write `==`" : ""));
    expression *assignment = larch_new_expression(EXPR_ASSIGN, target->at);
    assignment->action = code;
    advance(p);
    larch_add_operand(assignment, larch_add_operand(assignment, NULL, target), parse_nested(p, parse_expression));
    return assignment;
}

static parser begin(const attribute *source, size_t start, size_t end, uint32_t max_depth, findings *found) {
    return (parser){.source = source,
                    .text = larch_work_text(source->value, end),
                    .ahead = {.start = start, .end = start, .at = larch_position_in(source, start)},
                    .max_depth = max_depth,
                    .found = found};
}

expression *larch_parse_formula(const attribute *source, uint32_t max_depth, findings *found) {
    parser p = begin(source, 0, strlen(source->value), max_depth, found);
    p.formula = true;
    advance(&p);
    expression *formula = parse_expression(&p);
    if (p.ahead.kind != TOKEN_END) expected(&p, "an operator");
    return p.failed ? NULL : formula;
}

/* The `;` is optional, so `a and b` is three statements. */
static bool warn_of_missing_operator(parser *p, const expression *last) {
    if (last->assigns || last->kind == EXPR_CALL || p->ahead.kind != TOKEN_NAME) return false;
    larch_warn(p->found, last->at, "unused-value",
               "this value is not used, because another statement follows; `and`, `or` and `not` are written `&&`, "
               "`||` and `!`");
    return true;
}

expression *larch_parse_script(const attribute *source, size_t start, size_t end, uint32_t max_depth, findings *found) {
    parser p = begin(source, start, end, max_depth, found);
    advance(&p);
    expression *script = larch_new_expression(EXPR_SEQUENCE, p.ahead.at), *last = NULL;
    bool separated = true, warned = false;
    do {
        if (!separated && !p.failed && !warned) warned = warn_of_missing_operator(&p, last);
        last = larch_add_operand(script, last, parse_expression(&p));
        for (separated = false; accept(&p, ';');) separated = true;
    } while (p.ahead.kind != TOKEN_END);
    return p.failed ? NULL : script->first == last ? last : script;
}
