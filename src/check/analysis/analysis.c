/* Lowers the brain a second time, follows its flow, and hands the verdicts to each kind of warning. */
#include "check/analysis/analysis.h"

#include "base/sort.h"
#include "compile/load.h"

const char *larch_node_title(const analysis *a, const instance *node) {
    const tree_node *drawn = node->node->source;
    if (drawn->callee) return larch_work_format("the subtree '%s'", larch_excerpt(drawn->callee));
    const char *type = name_in_editor(node->node->builtin, a->c->brain->origin, drawn->type);
    return drawn->label ? larch_work_format("%s '%s'", type, larch_excerpt(drawn->label)) : type;
}

/* A subtree's literals become plain keys here: a branch that only this call's literal rules out is no mistake. */
static bool lower_again(compiler *c, compiler *again) {
    findings *ignored = WORK_NEW(findings);
    *again = *c;
    again->found = ignored;
    again->program = larch_begin_compiling(c->library, c->request, c->brain, ignored, *larch_work_allocator()).program;
    again->analysed = true;
    again->traced = false;
    for (size_t i = 0; i < arrlenu(c->variables); i++) {
        variable *key = c->variables[i];
        key->laid_out = false;
        key->assigned |= key->initial && key->scope->caller;
    }
    for (uint32_t i = 0; i < c->messages[0].count; i++)
        ((message_form *)c->messages[0].entries[i].value)->waiters = NULL;
    larch_lower_brain(again, c->roots[0]);
    return !ignored->error_count;
}

/* ---- What a designer drew once is judged once ---- */

/* `major` says what each is a copy of, and `minor` which of `bits` is its own. They are `stride` bytes apart. */
static void merge_copies(rank *copies, uint8_t *bits, size_t stride) {
    size_t count = arrlenu(copies);
    larch_sort(copies, count, sizeof *copies);
    for (size_t first = 0, end = 0; first < count; first = end) {
        uint8_t all = 0;
        for (; end < count && copies[end].major == copies[first].major; end++) all |= bits[copies[end].minor * stride];
        for (size_t i = first; i < end; i++) bits[copies[i].minor * stride] = all;
    }
}

static void list_copies(const instance *node, rank **copies) {
    arrput(*copies, ((rank){(uintptr_t)node->node, node->index}));
    for (uint32_t i = 0; i < node->child_count; i++) list_copies(&node->children[i], copies);
}

static void merge_calls(const analysis *a) {
    rank *nodes = NULL, *guards = NULL;
    for (size_t i = 0; i < arrlenu(a->roots); i++) list_copies(a->roots[i], &nodes);
    merge_copies(nodes, a->found.nodes, 1);
    for (size_t i = 0; i < arrlenu(a->found.guards); i++)
        arrput(guards, ((rank){(uintptr_t)a->found.guards[i].code, i}));
    if (!guards) return;
    merge_copies(guards, &a->found.guards->here, sizeof(guard_verdict));
    merge_copies(guards, &a->found.guards->alone, sizeof(guard_verdict));
}

void larch_analyse_trees(compiler *c) {
    if (!c->out || c->found->stopped) return;
    analysis a = {c, c->roots, .blamed = WORK_ARRAY(bool, arrlenu(c->nodes))};
    larch_check_keys(&a);
    compiler again;
    if (!lower_again(c, &again)) return;
    a.found = larch_follow_flow(&again);
    merge_calls(&a);
    larch_check_guards(&a);
    for (size_t i = 0; i < arrlenu(a.roots); i++) {
        larch_check_loops(&a, a.roots[i]);
        larch_check_timing(&a, a.roots[i]);
        larch_check_branches(&a, a.roots[i]);
    }
}
