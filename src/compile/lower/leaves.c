/* The built-in leaves. Few of them run on, so most have no use for their spot. */
#include "compile/lower/nodes.h"

void larch_lower_constant(compiler *c, const instance *node, spot self, exits out) {
    larch_give_status(c, known_number(node->node->builtin->status), self, out);
}

void larch_lower_script(compiler *c, const instance *node, spot self, exits out) {
    (void)self;
    larch_execute(c, larch_script_of(node));
    larch_jump(c, out.to[LARCH_SUCCESS]);
}

void larch_lower_script_condition(compiler *c, const instance *node, spot self, exits out) {
    (void)self;
    larch_test_guard(c, larch_script_of(node), NULL, out.to[LARCH_SUCCESS], out.to[LARCH_FAILURE]);
}

void larch_lower_set(compiler *c, const instance *node, spot self, exits out) {
    (void)self;
    value target = larch_evaluate(c, node->ports[0].code);
    value source = larch_if_present(c, larch_port_value(c, node, 1), out.to[LARCH_FAILURE]);
    if (source.type != &larch_none_type) larch_assign(c, target, source);
    larch_jump(c, out.to[LARCH_SUCCESS]);
}

void larch_lower_unset(compiler *c, const instance *node, spot self, exits out) {
    (void)self;
    const expression *name = node->ports[0].code;
    variable *key = larch_variable_of(c, node->scope, name);
    if (larch_unset_reaches(node, key))
        larch_assign(c, larch_key_value(c, key, name->at), (value){.type = &larch_none_type});
    larch_jump(c, out.to[LARCH_SUCCESS]);
}
