/* Format 3, as BehaviorTree.CPP 3.8 runs it, in the model's terms. */
#include "formats/groot/groot.h"
#include "formats/output/node_view.h"

static bool is_type(const tree_node *node, const char *type) {
    return strcmp(node->type, type) == 0;
}

static attribute *find_port(const tree_node *node, const char *name) {
    return (attribute *)larch_find_attribute(node->ports, name);
}

/* ---- Values ---- */

static bool is_braced(const char *value) {
    size_t length = strlen(value);
    return length > 2 && *value == '{' && value[length - 1] == '}';
}

const char *larch_upgrade_groot_value(const char *value, bool names_key) {
    if (*value == '$' && is_braced(value + 1)) return value + 1;
    if (!names_key || !*value || is_braced(value) || strcmp(value, "=") == 0) return value;
    return larch_work_format("{%s}", value);
}

static void set_value(attribute *port, const char *value) {
    if (value != port->value) port->anchors = NULL;
    port->value = value;
}

/* An output takes a key with or without braces. */
static void upgrade_values(const reader *load, tree_node *node) {
    const larch_node_def *game = larch_find_node_type(load->offered, &load->brain->palette, node->type).game;
    for (size_t i = 0; i < arrlenu(node->ports); i++) {
        const larch_port_def *declared = game ? larch_find_port(game->ports, node->ports[i].name) : NULL;
        bool is_output = declared && declared->direction == LARCH_OUT;
        set_value(&node->ports[i], larch_upgrade_groot_value(node->ports[i].value, is_output));
    }
}

/* ---- Calls ---- */

bool larch_is_call_switch(const char *name) {
    return strcmp(name, "__shared_blackboard") == 0 || strcmp(name, "__autoremap") == 0;
}

/* Groot 1 leaves a switch empty if it was never set. */
static bool take_switch(findings *found, tree_node *node, const char *name) {
    const attribute *given = larch_find_attribute(node->extras, name);
    if (!given) return false;
    bool is_on = *given->value && larch_read_groot_flag(found, given);
    size_t place = (size_t)(given - node->extras);
    arrdel(node->extras, place);
    return is_on;
}

/* The oldest files remap with children: <remap internal="port" external="key"/>. */
static void take_remap_children(tree_node *node) {
    tree_node **others = NULL;
    for (size_t i = 0; i < arrlenu(node->children); i++) {
        tree_node *child = node->children[i];
        const attribute *inner = find_port(child, "internal"), *outer = find_port(child, "external");
        if (is_type(child, "remap") && inner && outer)
            arrput(node->ports, ((attribute){inner->value, outer->value, inner->value_at, outer->value_at}));
        else
            arrput(others, child);
    }
    node->children = others;
}

static void bind_bare_keys(tree_node *node) {
    attribute *bound = NULL;
    for (size_t i = 0; i < arrlenu(node->ports); i++) {
        set_value(&node->ports[i], larch_upgrade_groot_value(node->ports[i].value, true));
        if (*node->ports[i].value) arrput(bound, node->ports[i]);
    }
    node->ports = bound;
}

static void upgrade_call(const groot_file *file, tree_node *node) {
    bool is_plus = is_type(node, "SubTreePlus");
    bool shared = take_switch(file->load->found, node, "__shared_blackboard");
    bool autoremap = take_switch(file->load->found, node, "__autoremap");
    node->type = "SubTree";
    if (is_plus) {
        node->autoremap |= autoremap;
    } else if (shared) {
        node->shares_keys = node->autoremap = true;
        node->ports = NULL;
    } else if (file->is_format_3) {
        take_remap_children(node);
        bind_bare_keys(node);
    }
}

/* A tree can be called by its name, as if it were a node type. */
static bool names_a_tree(const groot_file *file, const tree_node *node) {
    const reader *load = file->load;
    if (!larch_names_get(&file->tree_names, node->type) && !larch_names_get(&load->brain->trees, node->type))
        return false;
    node_type type = larch_find_node_type(load->offered, &load->brain->palette, node->type);
    return !node->children && !type.game && !(type.row && (type.row->traits & TRAIT_GROOT));
}

static void drop_omitted_ports(brain *target, const tree_node *node) {
    tree_ports *declared = node->callee && !node->autoremap ? larch_names_get(&target->interfaces, node->callee) : NULL;
    if (declared) {
        name_table given = {0};
        for (size_t i = 0; i < arrlenu(node->ports); i++) work_put(&given, node->ports[i].name, declared);
        larch_port_def *kept = WORK_ARRAY(larch_port_def, given.count + 1), *next = kept;
        for (const larch_port_def *port = declared->ports; port->name; port++)
            if (larch_names_get(&given, port->name)) *next++ = *port;
        declared->ports = kept;
    }
    for (size_t i = 0; i < arrlenu(node->children); i++) drop_omitted_ports(target, node->children[i]);
}

void larch_relax_subtree_ports(brain *target, const name_table *trees) {
    for (uint32_t i = 0; i < trees->count; i++) {
        const tree *each = trees->entries[i].value;
        if (each->root) drop_omitted_ports(target, each->root);
    }
}

/* ---- Other nodes ---- */

static bool rename_port(tree_node *node, const char *old_name, const char *name) {
    attribute *port = find_port(node, old_name);
    if (port) port->name = name;
    return port != NULL;
}

/* The old ports can mean nothing else, so a file that was moved to format 4 by hand may keep them. */
static void upgrade_parallel(const groot_file *file, tree_node *node) {
    bool has_one = rename_port(node, "threshold", "success_count");
    bool has_success = rename_port(node, "success_threshold", "success_count");
    bool has_failure = rename_port(node, "failure_threshold", "failure_count");
    /* With a single threshold, it fails only when success is out of reach. */
    if (has_one && !find_port(node, "failure_count"))
        arrput(node->ports, ((attribute){"failure_count", "-1", node->at, node->at}));
    if ((has_one || has_success || has_failure) && !file->has_old_names)
        larch_warn(file->load->found, node->at, "format-version",
                   "this Parallel has the thresholds of format 3, which BehaviorTree.CPP 4 refuses; expected "
                   "success_count and failure_count");
}

/* Braces around `output_key` change nothing, and the empty name is a key that nothing can read. */
static void upgrade_set(findings *found, tree_node *node) {
    attribute *key = find_port(node, "output_key");
    if (key && is_braced(key->value)) set_value(key, larch_port_key(key) ? larch_port_key(key) : key->value);
    if (!key || *key->value) return;
    larch_warn(found, key->at, "unused-value", "this SetBlackboard names no key; expected one in 'output_key'");
    node->type = "AlwaysSuccess";
    node->ports = NULL;
}

void larch_upgrade_groot_node(const groot_file *file, tree_node *node) {
    if (is_type(node, "Parallel")) upgrade_parallel(file, node);
    if (!file->has_old_names) return;
    if (file->is_format_3) upgrade_values(file->load, node);
    if (file->is_format_3 && !node->callee && names_a_tree(file, node)) node->callee = node->type;
    if (node->callee) upgrade_call(file, node);
    if (is_type(node, "RetryUntilSuccesful")) node->type = "RetryUntilSuccessful";
    if (!file->is_format_3) return;
    if (is_type(node, "Repeat")) node->type = "RepeatWithinTick";
    if (is_type(node, "RetryUntilSuccessful")) node->type = "RetryWithinTick";
    if (is_type(node, "SetBlackboard")) upgrade_set(file->load->found, node);
}
