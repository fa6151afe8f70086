/* A syntax tree as a script again, for people to read. */
#include "base/number.h"
#include "model/expression.h"

enum { LONGEST_TEXT = 240 };

typedef struct speech {
    char text[LONGEST_TEXT + sizeof "..."];
    size_t length;
    bool full;
} speech;

static void say(speech *out, const char *text) {
    if (out->full) return;
    size_t length = strlen(text);
    if (length > LONGEST_TEXT - out->length) {
        length = LONGEST_TEXT - out->length;
        while (length && (text[length] & 0xC0) == 0x80) length--;
        memcpy(out->text + out->length + length, "...", 3);
        out->full = true;
    }
    memcpy(out->text + out->length, text, length);
    out->length += length + (out->full ? 3 : 0);
}

/* Higher is tighter. */
static int tightness(const expression *code) {
    switch (code->kind) {
    case EXPR_SEQUENCE: return 0;
    case EXPR_ASSIGN: return 1;
    case EXPR_CHOICE: return 2;
    case EXPR_OR: return 3;
    case EXPR_AND: return 4;
    case EXPR_COMPARISON: return 5;
    case EXPR_UNARY: return 10;
    case EXPR_ARITHMETIC: break;
    default: return 11;
    }
    operator_code joint = code->first->next->joint;
    if (joint == OPERATOR_BIT_OR || joint == OPERATOR_BIT_XOR) return 6;
    if (joint == OPERATOR_BIT_AND) return 7;
    return joint == OPERATOR_ADD || joint == OPERATOR_SUBTRACT || joint == OPERATOR_JOIN ? 8 : 9;
}

static void say_expression(speech *out, const expression *code);

static void say_operand(speech *out, const expression *code, int around) {
    bool bracketed = tightness(code) <= around;
    if (bracketed) say(out, "(");
    say_expression(out, code);
    if (bracketed) say(out, ")");
}

static const char *joint_before(const expression *row, const expression *operand) {
    switch (row->kind) {
    case EXPR_AND: return "&&";
    case EXPR_OR: return "||";
    case EXPR_CHOICE: return operand->next ? "?" : ":";
    case EXPR_ASSIGN: return larch_operator_spellings[row->action];
    default: return larch_operator_spellings[operand->joint];
    }
}

static void say_row(speech *out, const expression *row) {
    for (const expression *operand = row->first; operand && !out->full; operand = operand->next) {
        if (operand != row->first) {
            say(out, " ");
            say(out, joint_before(row, operand));
            say(out, " ");
        }
        say_operand(out, operand, tightness(row));
    }
}

static void say_items(speech *out, const expression *first, const char *open, const char *between, const char *close) {
    say(out, open);
    for (const expression *item = first; item && !out->full; item = item->next) {
        if (item != first) say(out, between);
        say_expression(out, item);
    }
    say(out, close);
}

static void say_expression(speech *out, const expression *code) {
    const char *quote = code->kind == EXPR_TEXT && strchr(code->text, '\'') ? "\"" : "'";
    switch (code->kind) {
    case EXPR_NUMBER: say(out, larch_format_double(code->number).text); break;
    case EXPR_BOOL: say(out, code->number != 0 ? "true" : "false"); break;
    case EXPR_NONE: say(out, "none"); break;
    case EXPR_NAME:
    case EXPR_KEY: say(out, code->text); break;
    case EXPR_TEXT:
        say(out, quote);
        say(out, code->text);
        say(out, quote);
        break;
    case EXPR_UNARY:
        say(out, larch_operator_spellings[code->action]);
        say_operand(out, code->first, tightness(code) - 1);
        break;
    case EXPR_CALL:
        say(out, code->text);
        say_items(out, code->first, "(", ", ", ")");
        break;
    case EXPR_FIELD:
        say_operand(out, code->first, tightness(code) - 1);
        say(out, ".");
        say(out, code->text);
        break;
    case EXPR_INDEX:
        say_operand(out, code->first, tightness(code) - 1);
        say_items(out, code->first->next, "[", "", "]");
        break;
    case EXPR_LIST: say_items(out, code->first, "[", ", ", "]"); break;
    case EXPR_SEQUENCE: say_items(out, code->first, "", "; ", ""); break;
    default: say_row(out, code);
    }
}

const char *larch_expression_text(const expression *code) {
    if (code->kind == EXPR_NAME || code->kind == EXPR_KEY) return code->text;
    speech out;
    out.length = out.full = 0;
    say_expression(&out, code);
    return larch_work_text(out.text, out.length);
}
