/* The nodes that go over a list, which is their first port. */
#include "compile/lower/nodes.h"

/* The key of that output port; it has no type if there is none. */
static value output(compiler *c, const instance *node, const char *name) {
    const port_use *use = larch_port_named(node->node, name);
    return use && use->code && use->def->direction == LARCH_OUT ? larch_evaluate(c, use->code) : (value){0};
}

static void write_outputs(compiler *c, const instance *node, value list, value index) {
    value item = output(c, node, "item");
    if (item.type) larch_assign(c, item, larch_list_item(c, list, index));
    larch_assign(c, output(c, node, "index"), index);
}

/* The row's status leads on to the next item. A filter gathers the items for which its child succeeds. */
void larch_lower_for_each(compiler *c, const instance *node, spot self, exits out) {
    larch_status onward = node->node->builtin->status, ending = opposite(onward);
    bool filters = node->node->builtin->traits & TRAIT_ANY_END;
    value index = larch_state_field(c, "index", PLAIN(INT), COLUMN_RUNNING), kept = {0};
    spot between = larch_new_point(c, self, "between", HALT_NOTHING, 0), inside = larch_new_group(c, self);
    label top = larch_new_label(c), child = larch_new_label(c), passed = larch_new_label(c), next = larch_new_label(c);
    label cut_short = larch_new_label(c), ended = larch_new_label(c);
    larch_if_at(c, inside, inside, child, NEXT);
    larch_if_at(c, self, self, top, NEXT);
    larch_assign(c, index, known_number(0));
    const larch_type_info *type = filters ? larch_read_port(c, node, 0).type : NULL;
    if (type && type->type == LARCH_LIST) kept = larch_state_field(c, "kept", type, COLUMN_RUNNING);
    larch_list_clear(c, kept);
    larch_place_label(c, top);
    value list = larch_read_port(c, node, 0);
    larch_branch_compare(c, index, OPERATOR_LESS, larch_list_count(c, list), NEXT, ended);
    write_outputs(c, node, list, index);
    larch_place_label(c, child);
    exits results = with_exit(with_exit(out, LARCH_SKIPPED, next), onward, passed);
    larch_lower(c, node->children, inside, with_exit(results, ending, filters ? next : cut_short));
    larch_place_label(c, passed);
    if (kept.type) {
        list = larch_read_port(c, node, 0); /* the child may have changed it */
        larch_branch_compare(c, index, OPERATOR_LESS, larch_list_count(c, list), NEXT, ended);
        larch_list_push(c, placed(kept, list.at), larch_list_item(c, list, index));
    }
    larch_place_label(c, next);
    larch_count_up(c, index);
    larch_leave(c, inside, inside);
    larch_spend_step(c, node, between, out);
    larch_emit(c, (op){OP_LOOP, .next = top});

    larch_place_label(c, cut_short);
    larch_unset_outputs(c, node, "");
    larch_jump(c, out.to[ending]);
    larch_place_label(c, ended);
    larch_unset_outputs(c, node, "result");
    larch_assign(c, output(c, node, "result"), kept);
    larch_branch_on(c, kept.type ? larch_list_count(c, kept) : known_bool(true), out.to[onward], out.to[ending]);
}

/* Where the index is no input, it is chosen at random. */
void larch_lower_index(compiler *c, const instance *node, spot self, exits out) {
    (void)self;
    label missing = larch_new_label(c);
    value list = larch_if_present(c, larch_port_value(c, node, 0), missing), count = larch_list_count(c, list),
          index = count;
    if (node->ports[1].def->direction == LARCH_IN) {
        index = larch_read_port(c, node, 1);
        larch_branch_compare(c, index, OPERATOR_LESS, known_number(0), missing, NEXT);
        larch_branch_compare(c, index, OPERATOR_LESS, count, NEXT, missing);
    } else if (count.type) {
        larch_branch_on(c, count, NEXT, missing);
        value range[] = {known_number(0), larch_binary(c, count, OPERATOR_SUBTRACT, known_number(1))};
        for (int i = 0; i < 2; i++) range[i] = larch_convert(c, range[i], PLAIN(INT), "an index");
        index = larch_apply_function(c, FUNCTION_random_int, range, 2, list.at);
    }
    write_outputs(c, node, list, index);
    larch_jump(c, out.to[LARCH_SUCCESS]);
    larch_place_label(c, missing);
    larch_unset_outputs(c, node, "");
    larch_jump(c, out.to[LARCH_FAILURE]);
}

/* The result may be one of the lists, so they are joined beside it. */
void larch_lower_concat(compiler *c, const instance *node, spot self, exits out) {
    (void)self;
    value result = output(c, node, "result"),
          joined = result.type ? placed(larch_register(c, result.type), result.at) : result;
    value index = larch_register(c, PLAIN(INT));
    larch_assign(c, joined, larch_read_port(c, node, 0));
    value second = larch_hold_port(c, node, 1);
    label top = larch_new_label(c), end = larch_new_label(c);
    larch_assign(c, index, known_number(0));
    larch_place_label(c, top);
    larch_branch_compare(c, index, OPERATOR_LESS, larch_list_count(c, second), NEXT, end);
    larch_list_push(c, joined, larch_list_item(c, second, index));
    larch_count_up(c, index);
    larch_emit(c, (op){OP_LOOP, .next = top});
    larch_place_label(c, end);
    larch_assign(c, result, joined);
    larch_jump(c, out.to[LARCH_SUCCESS]);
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
    label found = larch_new_label(c);
    larch_branch_compare(c, best, OPERATOR_LESS, known_number(0), NEXT, found);
    larch_remark(c, "the list had no item that qualified");
    larch_jump(c, out.to[LARCH_FAILURE]);
    larch_place_label(c, found);
    write_outputs(c, node, list, best);
    larch_jump(c, out.to[LARCH_SUCCESS]);
}
