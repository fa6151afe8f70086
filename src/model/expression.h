/* The syntax tree that every dialect of script parses into. */
#ifndef LARCH_MODEL_EXPRESSION_H
#define LARCH_MODEL_EXPRESSION_H

#include "model/brain.h"
#include "model/findings.h"

/* X(name, spelling). A spelling comes before any that it starts with. */
#define OPERATORS(X)               \
    X(SHIFT_RIGHT_UNSIGNED, ">>>") \
    X(SHIFT_RIGHT, ">>")           \
    X(SHIFT_LEFT, "<<")            \
    X(CREATE, ":=")                \
    X(ADD_TO, "+=")                \
    X(SUBTRACT_FROM, "-=")         \
    X(MULTIPLY_BY, "*=")           \
    X(DIVIDE_BY, "/=")             \
    X(OR, "||")                    \
    X(AND, "&&")                   \
    X(EQUAL, "==")                 \
    X(UNEQUAL, "!=")               \
    X(AT_MOST, "<=")               \
    X(AT_LEAST, ">=")              \
    X(JOIN, "..")                  \
    X(ASSIGN, "=")                 \
    X(LESS, "<")                   \
    X(GREATER, ">")                \
    X(BIT_OR, "|")                 \
    X(BIT_XOR, "^")                \
    X(BIT_AND, "&")                \
    X(ADD, "+")                    \
    X(SUBTRACT, "-")               \
    X(MULTIPLY, "*")               \
    X(DIVIDE, "/")                 \
    X(REMAINDER, "%")              \
    X(NOT, "!")                    \
    X(BIT_NOT, "~")

#define OPERATOR_CODE_(name, spelling) OPERATOR_##name,
typedef enum operator_code { NO_OPERATOR, OPERATORS(OPERATOR_CODE_) OPERATOR_COUNT } operator_code;

extern const char *const larch_operator_spellings[OPERATOR_COUNT];

typedef enum expression_kind {
    EXPR_NUMBER,
    EXPR_BOOL, /* `number` is 0 or 1 */
    EXPR_TEXT,
    EXPR_NONE,
    EXPR_NAME,  /* an enum's constant if there is one, else a key */
    EXPR_KEY,   /* from a port's braces */
    EXPR_UNARY, /* `action` */
    /* The next five have any number of operands, so that a long row of them is not a deep tree. */
    EXPR_ARITHMETIC,
    EXPR_COMPARISON,
    EXPR_AND,
    EXPR_OR,
    EXPR_SEQUENCE,
    EXPR_CHOICE, /* test, then, else */
    EXPR_ASSIGN, /* `action`; target, value */
    EXPR_CALL,   /* of the function `text` */
    EXPR_FIELD,  /* `text` */
    EXPR_INDEX,  /* list, index */
    EXPR_LIST
} expression_kind;

typedef struct expression {
    expression_kind kind;
    operator_code action;
    operator_code joint; /* between the operand before and this one */
    bool may_be_none;    /* of a key: that is no mistake here */
    bool assigns;        /* it holds an assignment */
    uint32_t size;       /* how many expressions it is made of, itself included */
    double number;
    const char *text;
    position at;
    struct expression *first, *next; /* its first operand, and the operand after it */
} expression;

/* Parses the bytes of an attribute from `start` to `end` as a Groot script with Larch's extensions. On a mistake it
 * reports it and returns null. */
expression *larch_parse_script(const attribute *source, size_t start, size_t end, uint32_t max_depth, findings *found);

/* The same for a whole attribute in the language of Behavior3 workspaces. */
expression *larch_parse_formula(const attribute *source, uint32_t max_depth, findings *found);

/* As a script. A long one is cut short. */
const char *larch_expression_text(const expression *code);

expression *larch_new_expression(expression_kind kind, position at);

/* Adds an operand after `last`, which is null for the first, and returns it. */
expression *larch_add_operand(expression *parent, expression *last, expression *operand);

expression *larch_key_expression(const char *name, position at);

/* Of a script that may be null. The others follow by `next`. */
static inline const expression *first_statement(const expression *script) {
    return script && script->kind == EXPR_SEQUENCE ? script->first : script;
}

static inline uint32_t count_operands(const expression *parent) {
    uint32_t count = 0;
    for (const expression *operand = parent->first; operand; operand = operand->next) count++;
    return count;
}

#endif
