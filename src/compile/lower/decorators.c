/* The nodes with one child, and the leaves that share their shapes. */
#include "compile/lower/nodes.h"

/* The child if there is one; a leaf of the same shape succeeds there. */
static void lower_child_or_succeed(compiler *c, const instance *node, spot within, exits out) {
    if (node->child_count)
        larch_lower(c, node->children, within, out);
    else
        larch_jump(c, out.to[LARCH_SUCCESS]);
}

void larch_lower_subtree(compiler *c, const instance *node, spot self, exits out) {
    lower_child_or_succeed(c, node, self, out);
}

void larch_lower_map(compiler *c, const instance *node, spot self, exits out) {
    const builtin *row = node->node->builtin;
    label again = larch_new_label(c);
    exits child;
    for (int status = LARCH_FAILURE; status <= LARCH_SKIPPED; status++)
        child.to[status] =
            row->gives[status] == LARCH_RUNNING && status != LARCH_RUNNING ? again : out.to[row->gives[status]];
    larch_lower(c, node->children, self, child);
    larch_place_label(c, again);
    if (row->traits & TRAIT_WAITS) larch_yield(c, self, "between", out);
}

/* ---- Loops ---- */

static void branch_on_rounds_left(compiler *c, value rounds, value limit, label no) {
    if (!rounds.type) return;
    label yes = larch_new_label(c);
    larch_branch_compare(c, rounds, OPERATOR_LESS, limit, yes, NEXT);
    larch_branch_compare(c, limit, OPERATOR_EQUAL, known_number(-1), yes, no);
    larch_place_label(c, yes);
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
        label at_once = larch_new_label(c);
        larch_if_at(c, inside, inside, at_once, NEXT);
        larch_rest(c, between, out.to[LARCH_RUNNING]);
        larch_place_label(c, at_once);
        larch_leave(c, inside, inside);
        larch_emit(c, (op){OP_LOOP, .next = top});
    } else {
        larch_leave(c, inside, inside);
        larch_spend_step(c, node, between, out);
        larch_emit(c, (op){OP_LOOP, .next = top});
    }
    larch_place_label(c, ended);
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
    larch_give_status(c, larch_read_port(c, node, 2), self, out);
}

/* ---- Updates ---- */

/* Writers set only a bit. Where several nodes look, the first to see it turns it into a count for the others. */
static void branch_on_update(compiler *c, variable *key, position at, label stale) {
    value watched = larch_key_value(c, key, at);
    if (!watched.type) return;
    value written = {.type = PLAIN(BOOL), .operand = key->written},
          version = {.type = PLAIN(INT), .operand = key->version};
    label counted = larch_new_label(c);
    larch_branch_on(c, written, NEXT, key->watchers > 1 ? counted : stale);
    larch_assign(c, written, known_bool(false));
    if (key->watchers > 1) {
        value seen = larch_state_field(c, "seen", PLAIN(INT), COLUMN_KEPT);
        larch_count_up(c, version);
        larch_place_label(c, counted);
        larch_branch_compare(c, seen, OPERATOR_EQUAL, version, stale, NEXT);
        larch_assign(c, seen, version);
    }
    larch_if_present(c, watched, stale);
}

void larch_lower_if_updated(compiler *c, const instance *node, spot self, exits out) {
    const expression *entry = node->ports[0].code;
    spot inside = larch_new_group(c, self);
    label fresh = larch_new_label(c), stale = larch_new_label(c);
    larch_if_at(c, inside, inside, fresh, NEXT);
    branch_on_update(c, larch_variable_of(c, node->scope, entry), entry->at, stale);
    larch_place_label(c, fresh);
    lower_child_or_succeed(c, node, inside, out);
    larch_place_label(c, stale);
    larch_give_status(c, known_number(node->node->builtin->status), self, out);
}

/* ---- Time ---- */

value larch_read_duration(compiler *c, const instance *node, uint32_t port) {
    const port_use *use = &node->ports[port];
    if (use->form != PORT_CODE) return larch_read_port(c, node, port);
    return larch_as_number(c, larch_evaluate(c, use->code), larch_work_format("the port '%s'", use->def->name));
}

void larch_lower_wait(compiler *c, const instance *node, spot self, exits out) {
    value deadline = larch_state_field(c, "deadline", PLAIN(TIMER), COLUMN_RUNNING);
    label started = larch_new_label(c), over = larch_new_label(c);
    larch_if_at(c, self, self, started, NEXT);
    larch_assign(c, deadline, larch_deadline(c, larch_read_duration(c, node, 0)));
    larch_place_label(c, started);
    larch_emit(c, (op){OP_IF_DUE, .a = deadline.operand, .next = over});
    larch_yield(c, self, "waiting", out);
    larch_place_label(c, over);
    lower_child_or_succeed(c, node, self, out);
}

void larch_lower_timeout(compiler *c, const instance *node, spot self, exits out) {
    static const larch_time never = INT64_MAX;
    value deadline = larch_state_field(c, "deadline", PLAIN(TIMER), COLUMN_RUNNING);
    label starting = larch_new_label(c), limited = larch_new_label(c), child = larch_new_label(c);
    larch_if_at(c, self, self, NEXT, starting);
    larch_emit(c, (op){OP_IF_DUE, .a = deadline.operand, .alt = child});
    larch_leave(c, self, self);
    larch_jump(c, out.to[LARCH_FAILURE]);

    larch_place_label(c, starting);
    value span = larch_read_duration(c, node, 0);
    larch_branch_on(c, span, limited, NEXT);
    larch_assign(c, deadline, (value){.type = deadline.type, .operand = larch_constant(c, deadline.type, &never)});
    larch_jump(c, child);
    larch_place_label(c, limited);
    larch_assign(c, deadline, larch_deadline(c, span));
    larch_place_label(c, child);
    larch_lower(c, node->children, self, out);
}
