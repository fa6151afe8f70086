#include "formats/output/node_view.h"

#include "formats/output/losses.h"

static attribute *name_ports(const tree_node *node, const larch_port_def *declared) {
    attribute *ports = NULL;
    for (size_t i = 0; i < arrlenu(node->ports); i++) {
        attribute port = node->ports[i];
        if (!port.name) port.name = declared && declared->name && !node->callee ? declared->name : "value";
        arrput(ports, port);
    }
    return ports;
}

node_view larch_view_as_drawn(const writer *out, const tree_node *node) {
    node_type type = larch_find_node_type(out->offered, &out->brain->palette, node->type);
    node_view view = {node, node->type, type.row, type.game, .children = node->children};
    const tree_ports *called = node->callee ? larch_names_get(&out->brain->interfaces, node->callee) : NULL;
    view.declared = called ? called->ports : type.row ? type.row->ports : type.game ? type.game->ports : NULL;
    view.ports = name_ports(node, view.declared);
    return view;
}

node_view larch_view_as_run(const writer *out, const tree_node *node) {
    node_view view = larch_view_as_drawn(out, node);
    view.children = larch_enabled_children(node);
    for (size_t i = 0; i < arrlenu(node->children); i++) {
        tree_node *child = node->children[i];
        if (child->disabled)
            larch_lose(out, child->at, "this disabled %s is left out with its branch", larch_excerpt(child->type));
    }
    if (arrlen(view.children) || !node->may_be_empty || !view.row || !view.row->most_children) return view;
    const builtin *constant = larch_empty_result(view.row);
    return (node_view){node, constant->name, constant};
}

const attribute *larch_find_attribute(const attribute *list, const char *name) {
    for (size_t i = 0; i < arrlenu(list); i++)
        if (list[i].name && strcmp(list[i].name, name) == 0) return &list[i];
    return NULL;
}

static const char *trimmed(const char *text, size_t length) {
    while (length && *text == ' ') text++, length--;
    while (length && text[length - 1] == ' ') length--;
    return larch_work_text(text, length);
}

/* Null if the text is not in braces. */
static const char *inside_braces(const char *text) {
    text = trimmed(text, strlen(text));
    size_t length = strlen(text);
    return length > 2 && *text == '{' && text[length - 1] == '}' ? larch_work_text(text + 1, length - 2) : NULL;
}

const char *larch_port_key(const attribute *port) {
    if (strcmp(port->value, "{=}") == 0 || strcmp(port->value, "=") == 0) return port->name;
    const char *inside = inside_braces(port->value);
    return inside && *inside != '=' ? trimmed(inside, strlen(inside)) : NULL;
}

bool larch_is_expression_port(const attribute *port) {
    const char *inside = inside_braces(port->value);
    return inside && *inside == '=' && inside[1];
}
