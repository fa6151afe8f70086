/* The nodes that go over a list. Their first port is the list, and their last two get an item and its index. */
#include "compile/lower/nodes.h"

static void write_outputs(compiler *c, const instance *node, value list, value index) {
    const port_use *item = &node->ports[node->node->port_count - 2], *place = item + 1;
    if (item->code) larch_assign(c, larch_evaluate(c, item->code), larch_list_item(c, list, index));
    if (place->code) larch_assign(c, larch_evaluate(c, place->code), index);
}

void larch_lower_for_each(compiler *c, const instance *node, spot self, exits out) {
    value index = larch_state_field(c, "index", PLAIN(INT), COLUMN_RUNNING);
    spot between = larch_new_point(c, self, "between", HALT_NOTHING, 0), inside = larch_new_group(c, self);
    label top = larch_new_label(c), child = larch_new_label(c), passed = larch_new_label(c);
    larch_if_at(c, inside, inside, child, NEXT);
    larch_if_at(c, self, self, top, NEXT);
    larch_assign(c, index, known_number(0));
    larch_place_label(c, top);
    value list = larch_read_port(c, node, 0);
    larch_branch_compare(c, index, OPERATOR_LESS, larch_list_count(c, list), NEXT, out.to[LARCH_SUCCESS]);
    write_outputs(c, node, list, index);
    larch_place_label(c, child);
    larch_lower(c, node->children, inside, with_exit(with_exit(out, LARCH_SUCCESS, passed), LARCH_SKIPPED, passed));
    larch_place_label(c, passed);
    larch_count_up(c, index);
    larch_leave(c, inside, inside);
    larch_spend_step(c, node, between, out);
    larch_emit(c, (op){OP_LOOP, .next = top});
}

/* Goes on if the item that is `it` beats the best so far, whose scores it then replaces. */
static void compete(compiler *c, const instance *node, value best, label beaten) {
    value *scores = NULL, *records = NULL;
    c->out->here.scope = node->script_scope;
    larch_release_temporaries(c);
    for (const expression *code = first_statement(node->ports[2].code); code; code = code->next) {
        value score = larch_detach(c, larch_score(c, code, &larch_double_type)),
              record = larch_register(c, &larch_double_type);
        arrput(scores, score);
        arrput(records, record);
    }
    c->out->here.scope = node->scope;
    label leads = larch_new_label(c);
    larch_branch_compare(c, best, OPERATOR_LESS, known_number(0), leads, NEXT);
    for (size_t i = 0; i < arrlenu(scores); i++) {
        larch_branch_compare(c, scores[i], OPERATOR_GREATER, records[i], leads, NEXT);
        larch_branch_compare(c, scores[i], OPERATOR_LESS, records[i], beaten, NEXT);
    }
    larch_jump(c, beaten);
    larch_place_label(c, leads);
    for (size_t i = 0; i < arrlenu(scores); i++) larch_assign(c, records[i], scores[i]);
}

void larch_lower_pick_best(compiler *c, const instance *node, spot self, exits out) {
    (void)self;
    value list = larch_read_port(c, node, 0);
    if (list.type &&
        (!list.key || list.operand != list.key->value)) { /* a key stays where it is; anything else is in a temporary */
        value held = placed(larch_register(c, list.type), list.at);
        larch_assign(c, held, list);
        list = held;
    }
    value index = larch_register(c, PLAIN(INT)), best = larch_register(c, PLAIN(INT));
    label top = larch_new_label(c), next = larch_new_label(c), end = larch_new_label(c);
    larch_assign(c, index, known_number(0));
    larch_assign(c, best, known_number(-1));
    larch_place_label(c, top);
    larch_branch_compare(c, index, OPERATOR_LESS, larch_list_count(c, list), NEXT, end);
    variable *it = larch_variable(c, node->script_scope, "it", list.at);
    larch_assign(c, larch_key_value(c, it, list.at), larch_list_item(c, list, index));
    larch_test_port(c, node, 1, next);
    compete(c, node, best, next);
    larch_assign(c, best, index);
    larch_place_label(c, next);
    larch_count_up(c, index);
    larch_emit(c, (op){OP_LOOP, .next = top});
    larch_place_label(c, end);
    larch_branch_compare(c, best, OPERATOR_LESS, known_number(0), out.to[LARCH_FAILURE], NEXT);
    write_outputs(c, node, list, best);
    larch_jump(c, out.to[LARCH_SUCCESS]);
}
