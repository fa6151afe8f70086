/* Guards that cannot go both ways, and branches that cannot run. Each cause is reported once, and not what follows from
 * it. */
#include "check/analysis/analysis.h"

/* `hp = 0` where the value is tested. `:=` is taken as meant. */
static const expression *stray_assignment(const expression *code) {
    if (code->kind == EXPR_ASSIGN) return code->action == OPERATOR_ASSIGN ? code : NULL;
    bool tests_all =
        code->kind == EXPR_AND || code->kind == EXPR_OR || (code->kind == EXPR_UNARY && code->action == OPERATOR_NOT);
    for (const expression *operand = code->first; operand && code->assigns; operand = operand->next) {
        bool tested = tests_all || (code->kind == EXPR_SEQUENCE && !operand->next);
        const expression *found = tested ? stray_assignment(operand) : NULL;
        if (found) return found;
    }
    return NULL;
}

/* A guard that lets its node run only because of those before it merely says so again, which is no mistake. */
static bool report_guard(findings *found, const guard_verdict *guard) {
    const expression *assignment = stray_assignment(guard->code);
    if (assignment)
        larch_warn(found, assignment->at, "assignment-in-guard", "this `=` changes the key; to compare, write `==`");
    else if (guard->here && guard->alone != (CAN_SUCCEED | CAN_FAIL))
        larch_warn(found, guard->code->at, "constant-guard", "this test is always %s",
                   guard->alone == CAN_FAIL ? "false" : "true");
    else if (guard->here == (guard->forbids ? CAN_SUCCEED : CAN_FAIL))
        larch_warn(
            found, guard->code->at, "shadowed-branch",
            "this test is %s true here, because of the tests and scripts before it, so what it guards never runs",
            guard->forbids ? "always" : "never");
    else
        return false;
    return true;
}

void larch_check_guards(const analysis *a) {
    for (size_t i = 0; i < arrlenu(a->found.guards); i++)
        a->blamed[a->found.guards[i].node] |= report_guard(a->c->found, &a->found.guards[i]);
}

static const char *reason_for(const analysis *a, const instance *parent, uint32_t index) {
    const builtin *row = parent->node->builtin;
    bool by_first =
        row && (row->shape == SHAPE_IF_THEN_ELSE || row->shape == SHAPE_WHILE_DO_ELSE || row->shape == SHAPE_WATCHDOG);
    const instance *before = &parent->children[by_first || !index ? 0 : index - 1];
    if (row && row->shape == SHAPE_CASES && index) return "the test of the case before it never fails";
    if (row && (row->shape == SHAPE_REPEAT || row->shape == SHAPE_REPEATER))
        return "the count of the loop above it allows no round";
    uint8_t ends = abilities(a, before) & (CAN_SUCCEED | CAN_FAIL);
    if (!index || !(abilities(a, before) & CAN_START) || ends == (CAN_SUCCEED | CAN_FAIL) ||
        (row && row->shape == SHAPE_SWITCH))
        return larch_work_format("%s above it never chooses it", larch_node_title(a, parent));
    return larch_work_format("%s before it never %s", larch_node_title(a, before),
                             !ends                 ? "finishes"
                             : ends == CAN_SUCCEED ? "fails"
                                                   : "succeeds");
}

/* Returns whether something was reported that may explain a result which the node lacks. */
static bool check_below(const analysis *a, const instance *node) {
    bool explained = a->blamed[node->index];
    for (uint32_t i = 0; i < node->child_count; i++) {
        const instance *child = &node->children[i];
        if (abilities(a, child) & CAN_START) {
            explained |= check_below(a, child) && (~abilities(a, child) & (CAN_SUCCEED | CAN_FAIL));
        } else if (!explained) {
            if (!node->node->callee) /* else the call's own guards keep it out */
                larch_warn(a->c->found, child->node->source->at, "unreachable", "%s never runs, because %s",
                           larch_node_title(a, child), reason_for(a, node, i));
            explained = true;
        }
    }
    return explained;
}

void larch_check_branches(const analysis *a, const instance *root) {
    check_below(a, root);
}
