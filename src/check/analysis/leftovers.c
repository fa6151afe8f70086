/* What editing leaves behind: trees that nothing calls, blocks that lead nowhere, and copies with their original's id.
 */
#include "check/analysis/analysis.h"

/* A classic project only says which tree was open, and each of its trees is one that a game may run. */
static bool needs_a_caller(const brain *model, const tree *each) {
    bool chosen_by_file =
        !model->idle && each->origin != EDITOR_CLASSIC && strcmp(each->at.file, model->main_at.file) == 0;
    return chosen_by_file && each->root;
}

static const char *type_of(const tree_node *block, editor drawn_in) {
    return block->callee ? "subtree"
                         : larch_excerpt(name_in_editor(larch_find_builtin(block->type), drawn_in, block->type));
}

static void check_ids(findings *found, name_table *seen, tree_node *node) {
    const tree_node *earlier = node->id ? larch_names_get(seen, node->id) : NULL;
    if (earlier)
        larch_error(found, node->at, "duplicate-id",
                    "the node at line %u already has the id '%s'; expected each node of a tree to have its own",
                    earlier->at.line, larch_excerpt(node->id));
    else if (node->id)
        work_put(seen, node->id, node);
    for (size_t i = 0; i < arrlenu(node->children); i++) check_ids(found, seen, node->children[i]);
}

void larch_find_leftovers(const brain *model, const name_table *used, findings *found) {
    bool sound = !found->error_count; /* a misspelt name or id also leaves what it meant unused */
    for (uint32_t i = 0; i < model->trees.count; i++) {
        const tree *each = model->trees.entries[i].value;
        if (each->root) check_ids(found, &(name_table){0}, each->root);
        if (!sound) continue;
        if (needs_a_caller(model, each) && !larch_names_get(used, model->trees.entries[i].name))
            larch_warn(found, each->at, "unused-tree", "'%s' is not the main tree, and no tree of this brain calls it",
                       larch_excerpt(each->name));
        for (size_t k = 0; k < arrlenu(each->loose); k++)
            larch_warn(found, each->loose[k]->at, "unconnected",
                       "this %s is not connected to its tree, so it never runs", type_of(each->loose[k], each->origin));
    }
}
