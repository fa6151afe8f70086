/* The nodes that run their child again. */
#include "compile/lower/nodes.h"

static void branch_on_rounds_left(compiler *c, value rounds, value limit, label no) {
    if (!rounds.type) return;
    label yes = larch_new_label(c);
    larch_branch_compare(c, rounds, OPERATOR_LESS, limit, yes, NEXT);
    larch_branch_compare(c, limit, OPERATOR_EQUAL, known_number(-1), yes, no);
    larch_place_label(c, yes);
}

static void remark_on_limit(compiler *c, value rounds) {
    larch_show(c, "rounds", rounds);
    larch_remark(c, "it had no rounds left");
}

/* After a child has ended: goes back to `top` if it had been running, and else yields. */
static void go_round(compiler *c, spot inside, spot between, label top, exits out) {
    label at_once = larch_new_label(c);
    larch_if_at(c, inside, inside, at_once, NEXT);
    larch_rest(c, between, out.to[LARCH_RUNNING]);
    larch_place_label(c, at_once);
    larch_leave(c, inside, inside);
    larch_emit(c, (op){OP_LOOP, .next = top});
}

void larch_lower_repeat(compiler *c, const instance *node, spot self, exits out) {
    const builtin *row = node->node->builtin;
    value limit = larch_hold_port(c, node, 0);
    bool endless = !limit.type || (limit.known && limit.number == -1);
    value rounds = endless ? (value){0} : larch_state_field(c, "rounds", PLAIN(INT), COLUMN_RUNNING);
    spot between = larch_new_point(c, self, "between", HALT_NOTHING, 0);
    /* When the child has finished, the cursor is at this point exactly if the child had been running. */
    spot inside = larch_new_point(c, self, "round", HALT_NOTHING, 0);
    label started = larch_new_label(c), top = larch_new_label(c), passed = larch_new_label(c),
          ended = larch_new_label(c);
    larch_if_at(c, self, self, started, NEXT);
    larch_assign(c, rounds, known_number(0));
    larch_place_label(c, started);
    branch_on_rounds_left(c, rounds, limit, ended);
    larch_place_label(c, top);
    larch_lower(c, node->children, inside, with_exit(out, row->status, passed));

    larch_place_label(c, passed);
    if (!endless) larch_count_up(c, rounds);
    if (row->status == LARCH_FAILURE && !limit.known) larch_assign(c, limit, larch_read_port(c, node, 0));
    branch_on_rounds_left(c, rounds, limit, ended);
    if (row->traits & TRAIT_YIELDS) {
        go_round(c, inside, between, top, out);
    } else {
        larch_leave(c, inside, inside);
        larch_spend_step(c, node, between, out);
        larch_emit(c, (op){OP_LOOP, .next = top});
    }
    larch_place_label(c, ended);
    remark_on_limit(c, rounds);
    if (!limit.known) larch_leave(c, inside, inside); /* the limit can drop while the child runs */
    larch_jump(c, out.to[row->status]);
}

void larch_lower_queue_loop(compiler *c, const instance *node, spot self, exits out) {
    spot inside = larch_new_group(c, self);
    label child = larch_new_label(c), empty = larch_new_label(c), again = larch_new_label(c);
    larch_if_at(c, inside, inside, child, NEXT);
    value queue = larch_port_value(c, node, 0), taken = known_number(0);
    bool used_up = node->ports[0].form == PORT_CODE && node->ports[0].code->kind == EXPR_KEY;
    if (!used_up) {
        label started = larch_new_label(c);
        taken = larch_state_field(c, "taken", PLAIN(INT), COLUMN_RUNNING);
        larch_if_at(c, self, self, started, NEXT);
        larch_assign(c, taken, known_number(0));
        larch_place_label(c, started);
    }
    larch_branch_compare(c, taken, OPERATOR_LESS, larch_list_count(c, queue), NEXT, empty);
    value item = larch_list_item(c, queue, taken);
    if (used_up)
        larch_list_remove(c, queue, taken);
    else
        larch_count_up(c, taken);
    if (node->ports[1].form == PORT_CODE) larch_assign(c, larch_evaluate(c, node->ports[1].code), item);

    larch_place_label(c, child);
    larch_lower(c, node->children, inside, with_exit(with_exit(out, LARCH_SUCCESS, again), LARCH_SKIPPED, again));
    larch_place_label(c, again);
    larch_yield(c, self, "between", out);
    larch_place_label(c, empty);
    larch_remark(c, "its queue was empty");
    larch_give_status(c, larch_read_port(c, node, 2), self, out);
}

/* ---- Behavior3 ---- */

/* The first port, or the largest int where that sets no limit: none if it is optional, else a negative number. */
static void read_limit(compiler *c, const instance *node, value limit) {
    label endless = larch_new_label(c), end = larch_new_label(c);
    bool optional = node->ports[0].def->optional;
    value given = optional ? larch_if_present(c, larch_port_value(c, node, 0), endless) : larch_read_port(c, node, 0);
    if (!optional) larch_branch_compare(c, given, OPERATOR_LESS, known_number(0), endless, NEXT);
    if (given.type != &larch_none_type) larch_assign(c, limit, given);
    larch_jump(c, end);
    larch_place_label(c, endless);
    larch_assign(c, limit, known_number(INT32_MAX));
    larch_place_label(c, end);
}

/* Counts a round, and goes to `ended` if it was the last. */
static void count_round(compiler *c, value rounds, value limit, label again, label ended) {
    larch_count_up(c, rounds);
    larch_branch_compare(c, rounds, OPERATOR_LESS, limit, again, NEXT);
    larch_branch_compare(c, limit, OPERATOR_EQUAL, known_number(INT32_MAX), again, NEXT);
    remark_on_limit(c, rounds);
    larch_jump(c, ended);
}

void larch_lower_repeater(compiler *c, const instance *node, spot self, exits out) {
    const builtin *row = node->node->builtin;
    value rounds = larch_state_field(c, "rounds", PLAIN(INT), COLUMN_RUNNING), limit = larch_register(c, PLAIN(INT));
    spot between = larch_new_point(c, self, "between", HALT_NOTHING, 0);
    spot inside = larch_new_point(c, self, "round", HALT_NOTHING, 0); /* as in larch_lower_repeat */
    label top = larch_new_label(c), again = larch_new_label(c);
    larch_if_at(c, inside, inside, top, NEXT);
    read_limit(c, node, limit);
    larch_if_at(c, between, between, top, NEXT);
    larch_assign(c, rounds, known_number(0));
    larch_branch_compare(c, limit, OPERATOR_GREATER, known_number(0), top, NEXT);
    if (row->classic && !(row->traits & TRAIT_ANY_END))
        larch_emit(c, (op){OP_FAULT, .next = c->out->here.on_abort,
                           .a = larch_fault_site(c, node->node->source->at, "aborted",
                                                 "with a 'maxLoop' of 0 the node has no result")});
    larch_jump(c, out.to[LARCH_SUCCESS]);

    exits child = out;
    for (int status = LARCH_FAILURE; status <= LARCH_SUCCESS; status++)
        if (status == (int)row->status || (row->traits & TRAIT_ANY_END)) child.to[status] = larch_new_label(c);
    larch_place_label(c, top);
    c->out->here.in_tick_loop = true;
    larch_lower(c, node->children, inside, child);
    for (int status = LARCH_FAILURE; status <= LARCH_SUCCESS; status++) {
        if (child.to[status] == out.to[status]) continue;
        label known = larch_new_label(c);
        larch_place_label(c, child.to[status]);
        larch_if_at(c, inside, inside, NEXT, known);
        read_limit(c, node, limit);
        larch_place_label(c, known);
        count_round(c, rounds, limit, again, out.to[status]);
    }
    larch_place_label(c, again);
    larch_leave(c, inside, inside);
    larch_spend_step(c, node, between, out);
    larch_emit(c, (op){OP_LOOP, .next = top});
}

void larch_lower_paced_retry(compiler *c, const instance *node, spot self, exits out) {
    larch_status wanted = node->node->builtin->status;
    value tries = larch_state_field(c, "tries", PLAIN(INT), COLUMN_RUNNING), limit = larch_register(c, PLAIN(INT));
    spot between = larch_new_point(c, self, "between", HALT_NOTHING, 0);
    spot inside = larch_new_point(c, self, "round", HALT_NOTHING, 0);
    label step = larch_new_label(c), child = larch_new_label(c), missed = larch_new_label(c);
    larch_if_at(c, inside, inside, child, NEXT);
    larch_if_at(c, between, between, step, NEXT);
    larch_assign(c, tries, known_number(0));
    larch_jump(c, child);
    larch_place_label(c, step);
    read_limit(c, node, limit);
    count_round(c, tries, limit, child, out.to[LARCH_FAILURE]);
    larch_place_label(c, child);
    larch_lower(c, node->children, inside,
                with_exit(with_exit(out, wanted, out.to[LARCH_SUCCESS]), opposite(wanted), missed));
    larch_place_label(c, missed);
    go_round(c, inside, between, step, out);
}

void larch_lower_always_running(compiler *c, const instance *node, spot self, exits out) {
    spot between = larch_new_point(c, self, "between", HALT_NOTHING, 0);
    spot inside = larch_new_point(c, self, "round", HALT_NOTHING, 0);
    label top = larch_new_label(c), ended = larch_new_label(c);
    larch_place_label(c, top);
    larch_lower(c, node->children, inside, (exits){{ended, ended, out.to[LARCH_RUNNING], ended}});
    larch_place_label(c, ended);
    go_round(c, inside, between, top, out);
}
