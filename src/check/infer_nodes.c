/* Declares the node types that nothing declares, as loosely as their uses allow. */
#include "check/check.h"
#include "formats/node_facts.h"

typedef struct usage {
    const tree_node *first;
    name_table ports;
    size_t most_children;
    const tree_node *misfit; /* a use that the built-in node of that name would refuse */
} usage;

/* The first port may be given without its name. */
static bool gives_port(const tree_node *node, const char *name, bool is_first) {
    for (size_t i = 0; i < arrlenu(node->ports); i++)
        if (node->ports[i].name ? strcmp(node->ports[i].name, name) == 0 : is_first) return true;
    return false;
}

static bool fits(const tree_node *node, const builtin *row) {
    if (!node->children != !row->most_children) return false;
    size_t known = 0;
    for (const larch_port_def *port = row->ports; port && port->name; port++) {
        bool given = gives_port(node, port->name, port == row->ports);
        if (!given && port->direction != LARCH_OUT && !port->optional && !port->default_value) return false;
        known += given;
    }
    return known == arrlenu(node->ports);
}

bool larch_declares_node(const reader *load, const char *type) {
    return catalog_find(load->offered, CATALOG_NODES, type) || catalog_find(&load->brain->palette, CATALOG_NODES, type);
}

static void note_use(name_table *usages, const tree_node *node, bool misfit) {
    usage *seen = larch_names_get(usages, node->type);
    if (!seen) {
        seen = WORK_NEW(usage);
        seen->first = node;
        work_put(usages, node->type, seen);
    }
    if (misfit && !seen->misfit) seen->misfit = node;
    if (arrlenu(node->children) > seen->most_children) seen->most_children = arrlenu(node->children);
    for (size_t i = 0; i < arrlenu(node->ports); i++) {
        const char *name = node->ports[i].name;
        if (!name && !seen->ports.count) name = "value";
        if (name && larch_is_port_name(name)) work_put(&seen->ports, name, seen);
    }
}

/* Only in Groot XML can a name of Larch's own be a coincidence: the other readers know which node a file means. */
static void note_uses(const reader *load, name_table *usages, const tree_node *node, editor origin) {
    if (!node->broken && !node->callee && !larch_declares_node(load, node->type)) {
        const builtin *row = larch_find_builtin(node->type);
        if (row ? origin == EDITOR_GROOT && !(row->traits & TRAIT_GROOT) : larch_is_type_name(node->type))
            note_use(usages, node, row && !fits(node, row));
    }
    for (size_t i = 0; i < arrlenu(node->children); i++) note_uses(load, usages, node->children[i], origin);
}

static void declare(reader *load, const usage *seen) {
    larch_port_def *ports = WORK_ARRAY(larch_port_def, seen->ports.count + 1);
    for (uint32_t i = 0; i < seen->ports.count; i++)
        ports[i] = (larch_port_def){.name = seen->ports.entries[i].name, .optional = true};
    larch_node_kind kind = kind_with_children(seen->most_children);
    catalog_entry entry = {
        .as.node = {.name = seen->first->type, .kind = kind, .ports = ports}, .at = seen->first->at, .inferred = true};
    catalog_problem problem;
    if (larch_catalog_add(&load->brain->palette, CATALOG_NODES, &entry, &problem)) return;
    if (strcmp(problem.code, "out-of-memory") == 0) larch_work_out_of_memory();
    larch_error(load->found, entry.at, problem.code, "%s", problem.message);
}

void larch_infer_nodes(reader *load) {
    name_table usages = {0};
    const name_table *trees = &load->brain->trees;
    for (uint32_t i = 0; i < trees->count; i++) {
        const tree *each = trees->entries[i].value;
        if (each->root) note_uses(load, &usages, each->root, each->origin);
    }
    for (uint32_t i = 0; i < usages.count; i++) {
        const char *type = usages.entries[i].name;
        const usage *seen = usages.entries[i].value;
        if (seen->misfit)
            larch_warn(load->found, seen->misfit->at, "inferred-node",
                       "this does not fit Larch's own '%s', so it is taken for a node of the game's", type);
        if (seen->misfit || !(larch_find_builtin(type) || larch_names_get(trees, type))) declare(load, seen);
    }
}
