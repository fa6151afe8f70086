#include "model/node_type.h"

#include <string.h>

const larch_port_def *larch_find_port(const larch_port_def *ports, const char *name) {
    for (; ports && ports->name; ports++)
        if (strcmp(ports->name, name) == 0) return ports;
    return NULL;
}

bool larch_empty_means_absent(const larch_port_def *def) {
    if (port_has_role(def)) return def->optional;
    if (def->type == LARCH_NONE && def->optional) return true;
    return def->direction != LARCH_IN || (def->type != LARCH_STRING && def->type != LARCH_NONE && !def->list);
}

bool larch_describes_builtin(const larch_node_def *def, const builtin *row) {
    bool leaf = def->kind == LARCH_ACTION || def->kind == LARCH_CONDITION;
    if (leaf != (row->most_children == 0) || !count_ports(def->ports) != !row->ports) return false;
    for (const larch_port_def *port = def->ports; port && port->name; port++)
        if (!larch_find_port(row->ports, port->name)) return false;
    return true;
}

node_type larch_find_node_type(const catalog *offered, const catalog *palette, const char *name) {
    const builtin *row = larch_find_builtin(name);
    const catalog_entry *entry = catalog_find(offered, CATALOG_NODES, name);
    bool implemented = entry && node_has_callbacks(&entry->as.node);
    if (row && (row->traits & TRAIT_GROOT)) return implemented ? (node_type){.conflicts = true} : (node_type){row};
    if (!entry && palette) entry = catalog_find(palette, CATALOG_NODES, name);
    if (row && !implemented && (!entry || larch_describes_builtin(&entry->as.node, row))) return (node_type){row};
    return (node_type){.game = entry ? &entry->as.node : NULL};
}
