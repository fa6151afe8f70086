/* Finds a missing subtree in a file nearby, as when a host registers a whole folder of trees. */
#include "check/check.h"

typedef struct search {
    const larch_library *library;
    const larch_check_def *def;
    reader *load;
    reader **neighbours; /* those read so far, each with findings of its own */
} search;

static const reader *read_neighbour(search *state, size_t index) {
    if (index == arrlenu(state->neighbours)) {
        reader *fresh = larch_new_reader(state->library, state->def, WORK_NEW(findings));
        larch_read_main_file(fresh, state->def->neighbours[index], (larch_bytes){0});
        arrput(state->neighbours, fresh);
    }
    return state->neighbours[index];
}

static void borrow(search *state, const tree_node *call) {
    brain *target = state->load->brain;
    const char *faulty_file = NULL;
    for (size_t i = 0; state->def->neighbours[i]; i++) {
        const reader *neighbour = read_neighbour(state, i);
        tree *wanted = larch_names_get(&neighbour->brain->trees, call->callee);
        if (!wanted) continue;
        if (neighbour->found->error_count) {
            faulty_file = state->def->neighbours[i];
            continue;
        }
        work_put(&target->trees, call->callee, wanted);
        tree_ports *declared = larch_names_get(&neighbour->brain->interfaces, call->callee);
        if (declared && !larch_names_get(&target->interfaces, call->callee))
            work_put(&target->interfaces, call->callee, declared);
        return;
    }
    if (faulty_file)
        larch_warn(state->load->found, call->at, "faulty-neighbour", "'%s' has the tree '%s', but also has errors",
                   faulty_file, larch_excerpt(call->callee));
}

static void borrow_callees(search *state, const tree_node *node) {
    if (node->callee && !larch_names_get(&state->load->brain->trees, node->callee)) borrow(state, node);
    for (size_t i = 0; i < arrlenu(node->children); i++) borrow_callees(state, node->children[i]);
}

void larch_borrow_trees(const larch_library *library, const larch_check_def *def, reader *load) {
    search state = {library, def, load};
    /* The table grows meanwhile, so what a borrowed tree calls is borrowed too. */
    for (uint32_t i = 0; i < load->brain->trees.count; i++) {
        const tree *each = load->brain->trees.entries[i].value;
        if (each->root) borrow_callees(&state, each->root);
    }
}
