/* Mends, with a warning, what some version of BehaviorTree.CPP loads and Larch would refuse. */
#include "check/check.h"

#include <stdlib.h>

/* The compact form of a call. */
static void forgive_call(const reader *load, tree_node *node) {
    if (!larch_names_get(&load->brain->trees, node->type) || larch_find_builtin(node->type) ||
        larch_declares_node(load, node->type))
        return;
    larch_warn(load->found, node->at, "inferred-node",
               "'%s' is a tree, so this is taken for a call of it; a load expects a SubTree node", node->type);
    node->callee = node->type;
    node->type = "SubTree";
}

static bool is_literal_on_output(const larch_node_def *def, const attribute *given) {
    const char *text = given->value + strspn(given->value, " ");
    if (!*text || *text == '{' || strcmp(text, "=") == 0) return false;
    for (const larch_port_def *port = def->ports; port->name; port++)
        if (strcmp(port->name, given->name) == 0) return port->direction != LARCH_IN;
    return false;
}

/* Only where the file itself declares the node: a catalog is the game's own word. */
static void forgive_outputs(const reader *load, tree_node *node) {
    const catalog_entry *entry = catalog_find(&load->brain->palette, CATALOG_NODES, node->type);
    if (!entry || !node->ports || catalog_find(load->offered, CATALOG_NODES, node->type)) return;
    size_t kept = 0;
    for (size_t i = 0; i < arrlenu(node->ports); i++) {
        const attribute *given = &node->ports[i];
        if (is_literal_on_output(&entry->as.node, given))
            larch_warn(load->found, given->value_at, "output-needs-key",
                       "%s writes its port '%s', so '%s' is left out; a load expects a key in {braces}", node->type,
                       given->name, larch_excerpt(given->value));
        else
            node->ports[kept++] = *given;
    }
    arrsetlen(node->ports, kept);
}

static void forgive_empty_key(const reader *load, tree_node *node) {
    for (size_t i = 0; strcmp(node->type, "SetBlackboard") == 0 && i < arrlenu(node->ports); i++) {
        attribute *given = &node->ports[i];
        if (*given->value || strcmp(given->name, "output_key") != 0) continue;
        given->value = larch_work_format("unnamed_%u_%u", given->at.line, given->at.column);
        larch_warn(load->found, given->value_at, "bad-port",
                   "'output_key' is empty, so the key is taken to be '%s'; a load expects a key's name", given->value);
    }
}

/* BehaviorTree.CPP objects only when it ticks the node. */
static void forgive_thresholds(const reader *load, tree_node *node) {
    const builtin *row = larch_find_builtin(node->type);
    if (!row || (row->shape != SHAPE_PARALLEL && row->shape != SHAPE_PARALLEL_ALL)) return;
    size_t children = arrlenu(node->children);
    for (size_t i = 0; i < arrlenu(node->ports); i++) {
        attribute *given = &node->ports[i];
        if (given->value[strspn(given->value, "0123456789")] || strtoull(given->value, NULL, 10) <= children) continue;
        larch_warn(load->found, given->value_at, "impossible-threshold",
                   "'%s' is more than the %zu children of %s, so it is taken to be %zu; a load expects no more",
                   given->name, children, node->type, children);
        given->value = larch_work_format("%zu", children);
    }
}

static void forgive_branch(const reader *load, tree_node *node) {
    if (!node->broken) {
        forgive_call(load, node);
        forgive_outputs(load, node);
        forgive_empty_key(load, node);
        forgive_thresholds(load, node);
    }
    for (size_t i = 0; i < arrlenu(node->children); i++) forgive_branch(load, node->children[i]);
}

void larch_forgive_groot_habits(reader *load) {
    for (uint32_t i = 0; i < load->brain->trees.count; i++) {
        const tree *each = load->brain->trees.entries[i].value;
        if (each->root && each->origin == EDITOR_GROOT) forgive_branch(load, each->root);
    }
}
