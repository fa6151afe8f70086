/* Leaves whose row says what they do as a script. In it, a port's name stands for what the node gives that port, or for
 * none; an assignment to an output that is left out stores nothing; and `given(port, a, b)` is `a` if the node gives
 * that port, else `b`. */
#include "base/number.h"
#include "compile/compiler.h"

static expression *copy_of(const expression *original) {
    expression *copy = WORK_NEW(expression);
    *copy = *original;
    copy->next = NULL;
    return copy;
}

static expression *port_expression(const resolved_node *node, const port_use *use) {
    if (use->form == PORT_CODE) {
        expression *code = copy_of(use->code);
        code->may_be_none = code->kind == EXPR_KEY && (node->builtin->traits & TRAIT_UNSETS);
        return code;
    }
    expression *literal = larch_new_expression(EXPR_NONE, use->at);
    if (use->form == PORT_ABSENT) return literal;
    bool truth = strcmp(use->text, "true") == 0;
    if (truth || strcmp(use->text, "false") == 0) {
        literal->kind = EXPR_BOOL;
        literal->number = truth;
    } else {
        literal->kind = larch_parse_number(use->text, &literal->number) ? EXPR_NUMBER : EXPR_TEXT;
        literal->text = literal->kind == EXPR_TEXT ? use->text : NULL;
    }
    return literal;
}

static bool is_given(const resolved_node *node, const expression *name) {
    return larch_port_named(node, name->text)->form != PORT_ABSENT;
}

static expression *fill(const resolved_node *node, const expression *pattern) {
    const expression *first = pattern->first;
    if (pattern->kind == EXPR_NAME) return port_expression(node, larch_port_named(node, pattern->text));
    if (pattern->kind == EXPR_ASSIGN && !is_given(node, first)) return fill(node, first->next);
    if (pattern->kind == EXPR_CALL && strcmp(pattern->text, "given") == 0)
        return fill(node, is_given(node, first) ? first->next : first->next->next);
    expression *filled = copy_of(pattern), *last = NULL;
    filled->at = node->source->at;
    filled->size = 1;
    for (const expression *operand = first; operand; operand = operand->next) {
        last = larch_add_operand(filled, last, fill(node, operand));
        last->joint = operand->joint;
    }
    return filled;
}

const expression *larch_fill_template(compiler *c, const resolved_node *node) {
    for (uint32_t i = 0; i < node->port_count; i++)
        if (node->ports[i].form == PORT_BROKEN) return NULL;
    const builtin *row = node->builtin;
    expression *pattern = larch_names_get(&c->templates, row->name);
    if (!pattern) {
        pattern = larch_parse_script(&(attribute){.value = row->script}, 0, strlen(row->script), UINT32_MAX, c->found);
        work_put(&c->templates, row->name, pattern);
    }
    return fill(node, pattern);
}
