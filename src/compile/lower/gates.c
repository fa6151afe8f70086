/* The nodes that decide whether their child may start. */
#include "compile/lower/nodes.h"

void larch_lower_run_once(compiler *c, const instance *node, spot self, exits out) {
    value finished = larch_state_field(c, "finished once", PLAIN(BOOL), COLUMN_KEPT);
    value succeeded = larch_state_field(c, "succeeded", PLAIN(BOOL), COLUMN_KEPT);
    label first_time = larch_new_label(c);
    larch_branch_on(c, finished, NEXT, first_time);
    larch_remark(c, "it had already run once");
    larch_branch_on(c, larch_read_port(c, node, 0), out.to[LARCH_SKIPPED], NEXT);
    larch_branch_on(c, succeeded, out.to[LARCH_SUCCESS], out.to[LARCH_FAILURE]);
    larch_place_label(c, first_time);
    exits child = with_exit(with_exit(out, LARCH_SUCCESS, larch_new_label(c)), LARCH_FAILURE, larch_new_label(c));
    larch_lower(c, node->children, self, child);
    for (int status = LARCH_FAILURE; status <= LARCH_SUCCESS; status++) {
        larch_place_label(c, child.to[status]);
        larch_assign(c, finished, known_bool(true));
        larch_assign(c, succeeded, known_bool(status == LARCH_SUCCESS));
        larch_jump(c, out.to[status]);
    }
}

void larch_lower_precondition(compiler *c, const instance *node, spot self, exits out) {
    spot inside = larch_new_group(c, self);
    label allowed = larch_new_label(c);
    larch_if_at(c, inside, inside, allowed, NEXT);
    larch_test_guard(c, node->ports[0].code, NULL, allowed, NEXT);
    larch_give_status(c, larch_read_port(c, node, 1), self, out);
    larch_place_label(c, allowed);
    larch_lower(c, node->children, inside, out);
}

/* Lowers the child, and then goes on if it has succeeded. */
static void lower_until_success(compiler *c, const instance *node, label allowed, spot self, exits out) {
    label succeeded = larch_new_label(c);
    larch_place_label(c, allowed);
    larch_lower(c, node->children, self, with_exit(out, LARCH_SUCCESS, succeeded));
    larch_place_label(c, succeeded);
}

void larch_lower_cooldown(compiler *c, const instance *node, spot self, exits out) {
    value ready = larch_state_field(c, "ready", PLAIN(TIMER), COLUMN_KEPT);
    label allowed = larch_new_label(c);
    larch_emit(c, (op){OP_IF_DUE, .a = ready.operand, .next = allowed});
    larch_show(c, "ready", ready);
    larch_remark(c, "its cooldown had not ended");
    larch_jump(c, out.to[LARCH_FAILURE]);
    lower_until_success(c, node, allowed, self, out);
    larch_assign_result(c, ready, larch_deadline(c, larch_read_duration(c, node, 0)));
    larch_jump(c, out.to[LARCH_SUCCESS]);
}

void larch_lower_limit(compiler *c, const instance *node, spot self, exits out) {
    bool counts_failures = node->node->builtin->traits & TRAIT_ANY_END;
    value used = larch_state_field(c, "used", PLAIN(INT), COLUMN_KEPT);
    label allowed = larch_new_label(c), failed = larch_new_label(c);
    larch_if_at(c, self, self, allowed, NEXT);
    value uses =
        larch_require_within(c, larch_read_port(c, node, 0), counts_failures, INT32_MAX, "impossible-threshold",
                             counts_failures ? "'maxLoop' must be 1 or more" : "'uses' cannot be negative");
    larch_branch_compare(c, used, OPERATOR_LESS, uses, allowed, NEXT);
    larch_show(c, "used", used);
    larch_remark(c, "it had reached its limit");
    larch_jump(c, out.to[LARCH_FAILURE]);
    lower_until_success(c, node, allowed, self, with_exit(out, LARCH_FAILURE, failed));
    larch_count_up(c, used);
    larch_jump(c, out.to[LARCH_SUCCESS]);
    larch_place_label(c, failed);
    if (counts_failures) larch_count_up(c, used);
    larch_jump(c, out.to[LARCH_FAILURE]);
}

void larch_lower_once(compiler *c, const instance *node, spot self, exits out) {
    value finished = larch_state_field(c, "finished once", PLAIN(BOOL), COLUMN_KEPT);
    label ended = larch_new_label(c), first_time = larch_new_label(c);
    larch_branch_on(c, finished, NEXT, first_time);
    larch_remark(c, "it had already run once");
    larch_jump(c, out.to[LARCH_FAILURE]);
    larch_place_label(c, first_time);
    larch_lower(c, node->children, self, with_exit(with_exit(out, LARCH_SUCCESS, ended), LARCH_FAILURE, ended));
    larch_place_label(c, ended);
    larch_assign(c, finished, known_bool(true));
    larch_jump(c, out.to[LARCH_SUCCESS]);
}

/* A value that is none equals nothing. */
void larch_lower_while_equal(compiler *c, const instance *node, spot self, exits out) {
    spot inside = larch_new_group(c, self);
    label equal = larch_new_label(c), different = larch_new_label(c);
    value a = larch_if_present(c, larch_shown_port(c, node, 0), different);
    larch_branch_compare(c, a, OPERATOR_EQUAL, larch_if_present(c, larch_shown_port(c, node, 1), different), equal,
                         NEXT);
    larch_place_label(c, different);
    larch_remark(c, "the two values were not equal");
    larch_leave(c, inside, inside);
    larch_give_status(c, larch_read_port(c, node, 2), self, out);
    larch_place_label(c, equal);
    larch_lower(c, node->children, inside, out);
}

/* With a child, that is only when it fails. */
void larch_lower_abort(compiler *c, const instance *node, spot self, exits out) {
    label failed = larch_new_label(c);
    if (node->child_count) larch_lower(c, node->children, self, with_exit(out, LARCH_FAILURE, failed));
    larch_place_label(c, failed);
    const char *message = node->child_count && node->ports[0].form == PORT_LITERAL ? node->ports[0].text : "";
    larch_emit_fault(c, node->node->source->at, "aborted",
                     node->child_count
                         ? larch_work_format("an assertion failed%s%s", *message ? ": " : "", larch_excerpt(message))
                         : "the tree reached an Error node");
}

void larch_lower_chance(compiler *c, const instance *node, spot self, exits out) {
    label allowed = larch_new_label(c);
    larch_if_at(c, self, self, allowed, NEXT);
    value odds =
        larch_require_within(c, larch_read_port(c, node, 0), 0, 1, "impossible-chance", "a probability is from 0 to 1");
    value roll = larch_random_value(c);
    larch_show(c, "roll", roll);
    larch_show(c, "probability", odds);
    larch_branch_compare(c, roll, OPERATOR_LESS, odds, allowed, NEXT);
    larch_remark(c, "its roll was not below the probability");
    larch_jump(c, out.to[LARCH_FAILURE]);
    larch_place_label(c, allowed);
    larch_lower(c, node->children, self, out);
}

void larch_lower_wait_until(compiler *c, const instance *node, spot self, exits out) {
    larch_test_guard(c, node->ports[0].code, NULL, out.to[LARCH_SUCCESS], NEXT);
    larch_yield(c, self, "waiting", out);
}
