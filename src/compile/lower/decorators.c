/* The nodes with one child, and the leaves that share their shapes. */
#include "compile/lower/nodes.h"

void larch_lower_child_or_succeed(compiler *c, const instance *node, spot within, exits out) {
    if (node->child_count)
        larch_lower(c, node->children, within, out);
    else
        larch_jump(c, out.to[LARCH_SUCCESS]);
}

void larch_lower_subtree(compiler *c, const instance *node, spot self, exits out) {
    larch_lower_child_or_succeed(c, node, self, out);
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
    larch_lower_child_or_succeed(c, node, inside, out);
    larch_place_label(c, stale);
    larch_remark(c, "the key had not been written since it last looked");
    larch_give_status(c, known_number(node->node->builtin->status), self, out);
}
