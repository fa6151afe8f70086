#include "check/diff/meaning.h"

#include "base/number.h"
#include "compile/literal.h"
#include "formats/json/quote.h"
#include "formats/output/node_view.h"

static const char blanks[] = " \t\r\n";

bool larch_is_blank(const char *text) {
    return !text[strspn(text, blanks)];
}

/* ---- Scripts ---- */

/* In postfix order, where `a + b + c` and `(a + b) + c` come out the same. */
static void append_expression(char **out, const expression *code) {
    bool folds =
        code->kind == EXPR_ARITHMETIC || code->kind == EXPR_AND || code->kind == EXPR_OR || code->kind == EXPR_SEQUENCE;
    if (!folds) arrput(*out, '(');
    for (const expression *operand = code->first; operand; operand = operand->next) {
        append_expression(out, operand);
        if (operand == code->first) continue;
        if (code->kind == EXPR_ARITHMETIC || code->kind == EXPR_COMPARISON)
            text_append(out, larch_operator_spellings[operand->joint]);
        arrput(*out, (char)('A' + code->kind));
    }
    if (folds) return;
    arrput(*out, (char)('a' + code->kind));
    text_append(out, larch_operator_spellings[code->action]);
    if (code->kind == EXPR_NUMBER || code->kind == EXPR_BOOL)
        text_append(out, larch_format_double(code->number).text);
    else if (code->text)
        larch_append_quoted(out, code->text);
    arrput(*out, ')');
}

/* A script that does not parse is compared as it is written. */
static const char *code_meaning(const expression *code, const char *written) {
    if (!code) return written;
    char *out = NULL;
    append_expression(&out, code);
    return text_finish(&out);
}

static const char *script_part_meaning(version *of, const char *text, size_t start, size_t end) {
    uint32_t depth = of->load->limits.depth;
    return code_meaning(larch_parse_script(&(attribute){.value = text}, start, end, depth, of->literals.found), text);
}

const char *larch_script_meaning(version *of, const char *script) {
    return script_part_meaning(of, script, 0, strlen(script));
}

/* ---- Literals ---- */

static void append_value(char **out, const compiler *c, const larch_type_info *type, const unsigned char *bytes) {
    union {
        int32_t whole;
        uint32_t index;
        float real;
        uint64_t wide;
    } value = {.wide = 0};
    memcpy(&value, bytes, type->size < sizeof value ? type->size : sizeof value);
    switch (type->type) {
    case LARCH_BOOL: text_append(out, *bytes ? "true" : "false"); return;
    case LARCH_INT: text_append(out, larch_format_double(value.whole).text); return;
    case LARCH_FLOAT: text_append(out, larch_format_float(value.real).text); return;
    case LARCH_STRING: larch_append_quoted(out, c->texts[value.index]); return;
    case LARCH_ENUM:
        for (uint32_t i = 0; i < type->count; i++)
            if (type->members[i].value == value.whole) larch_append_quoted(out, type->members[i].name);
        return;
    case LARCH_LIST:
        for (size_t i = 0; i < value.index; i++) {
            append_value(out, c, type->item, bytes + LIST_HEADER + i * type->item->size);
            arrput(*out, ';');
        }
        return;
    case LARCH_VECTOR:
    case LARCH_RECORD:
        for (uint32_t i = 0; i < type->count; i++) {
            append_value(out, c, type->members[i].type, bytes + type->members[i].value);
            arrput(*out, ',');
        }
        return;
    default: text_append(out, larch_work_format("%llu", (unsigned long long)value.wide)); return;
    }
}

/* Without a type, what looks like a number or a truth value is taken for one. */
static const char *untyped_meaning(compiler *c, const char *text) {
    enum { DIGITS_OF_A_DOUBLE = 15 };
    double number;
    if (larch_parse_number(text, &number))
        return strspn(text, "-0123456789") > DIGITS_OF_A_DOUBLE
                   ? text
                   : larch_work_format("%s", larch_format_double(number).text);
    if (larch_guess_literal_type(c, text)->type == LARCH_BOOL) return (*text | 0x20) == 't' ? "true" : "false";
    char *out = NULL;
    larch_append_quoted(&out, text);
    return text_finish(&out);
}

static const char *literal_meaning(compiler *c, const larch_port_def *def, const char *text) {
    const larch_type_info *type = def ? larch_declared_type(c, def, (position){0}) : NULL;
    literal parsed;
    if (!type || !larch_parse_literal(c, text, type, (position){0}, "", &parsed)) return untyped_meaning(c, text);
    char *out = NULL;
    append_value(&out, c, parsed.type, parsed.bytes);
    return text_finish(&out);
}

/* ---- Ports ---- */

static const char *key_names_meaning(const char *text) {
    char *out = NULL;
    for (const char *at = text; *at; at += *at == ';') {
        at += strspn(at, " ");
        size_t length = strcspn(at, ";"), name = length;
        while (name && at[name - 1] == ' ') name--;
        text_append(&out, larch_work_format("{%.*s}", (int)name, at));
        at += length;
    }
    return text_finish(&out);
}

const char *larch_value_meaning(version *of, const char *name, const larch_port_def *def, const char *text) {
    attribute port = {.name = name, .value = text};
    if (def && port_is(def, PORT_FORMULA))
        return code_meaning(larch_parse_formula(&port, of->load->limits.depth, of->literals.found), text);
    const char *key = larch_port_key(&port);
    if (key) return larch_work_format("{%s}", key);
    if (larch_is_expression_port(&port))
        return script_part_meaning(of, text, strcspn(text, "=") + 1, (size_t)(strrchr(text, '}') - text));
    if (def && port_is(def, PORT_SCRIPT)) return larch_script_meaning(of, text);
    if (def && port_has_role(def)) return key_names_meaning(text);
    return literal_meaning(&of->literals, def, text);
}
