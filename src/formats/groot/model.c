/* <TreeNodesModel>. BehaviorTree.CPP reads only its SubTree entries, so only a fault in one of those fails the load. */
#include "formats/groot/groot.h"
#include "formats/groot/kept.h"
#include "formats/groot/markup.h"
#include "formats/groot/stand_ins.h"

typedef struct model_reader {
    reader *load;
    const groot_file *file;
    name_table subtrees; /* of subtree_model */
} model_reader;

typedef struct subtree_model {
    name_table ports; /* of larch_port_def */
    position at;
} subtree_model;

/* ---- Ports ---- */

const char *const larch_groot_directions[] = {
    [LARCH_IN] = "input_port", [LARCH_OUT] = "output_port", [LARCH_INOUT] = "inout_port", NULL};

static bool is_port(const xml_element *element, larch_direction *direction) {
    for (size_t i = 0; larch_groot_directions[i]; i++) {
        *direction = (larch_direction)i;
        if (xml_is(element, larch_groot_directions[i])) return true;
    }
    *direction = LARCH_INOUT;
    return xml_is(element, "bidirectional_port");
}

/* Null if the element is no port. A port without a name gets an empty one. */
static larch_port_def *read_port(const model_reader *model, const xml_element *element) {
    larch_direction direction;
    if (!is_port(element, &direction)) {
        if (!xml_is(element, "MetadataFields") && !xml_is(element, "description"))
            larch_warn(model->load->found, element->at, "ignored-element",
                       "<%s> is ignored here; expected <input_port>, <output_port> or <inout_port>",
                       larch_excerpt(element->name));
        return NULL;
    }
    const char *name = xml_value(element, "name"), *type = xml_value(element, "type");
    const char *text = element->content ? larch_read_xml_text(model->file->text, element->content) : NULL;
    larch_port_def *port = WORK_NEW(larch_port_def);
    *port = (larch_port_def){.name = name ? name : "",
                             .direction = direction,
                             .default_value = xml_value(element, "default"),
                             .description = text ? text : xml_value(element, "description")};
    if (type) larch_read_groot_type(model->load, type, port);
    if (model->file->is_format_3 && port->default_value)
        port->default_value = larch_upgrade_groot_value(port->default_value, direction == LARCH_OUT);
    return port;
}

static const char *describe_bad_name(const char *name) {
    if (!*name) return "this port has no name; expected name=\"...\"";
    return larch_work_format("a port cannot be named '%s'; expected a letter first, no spaces or punctuation, and "
                             "none of a node's own attributes such as 'name' or 'ID'",
                             larch_excerpt(name));
}

static const larch_port_def *list_ports(const name_table *ports) {
    larch_port_def *list = WORK_ARRAY(larch_port_def, ports->count + 1);
    for (uint32_t i = 0; i < ports->count; i++) list[i] = *(const larch_port_def *)ports->entries[i].value;
    return list;
}

/* A catalog has no room for what else an entry holds, so it goes to the brain, with the entry's name. */
static void keep_rest_of_entry(const model_reader *model, const xml_element *entry, const char *name) {
    static const char *const known[] = {"ID", "_description", NULL};
    brain *target = model->load->brain;
    if (target->origin != EDITOR_GROOT) return;
    size_t first = arrlenu(target->extras);
    larch_keep_attributes(entry, known, &target->extras);
    for (const xml_element *child = entry->first_child; child; child = child->next) {
        larch_direction direction;
        larch_keep_comments(model->file->text, child->before, KEPT_CLOSING_COMMENT, &target->extras);
        if (!is_port(child, &direction)) larch_keep_element(model->file->text, child, &target->extras);
    }
    larch_keep_comments_of(model->file->text, entry, &target->extras);
    for (size_t i = first; i < arrlenu(target->extras); i++)
        target->extras[i].name = larch_work_format("%s" KEPT_IN_MODEL "%s", target->extras[i].name, name);
}

/* ---- Nodes ---- */

static name_table read_node_ports(const model_reader *model, const xml_element *entry) {
    name_table ports = {0};
    for (const xml_element *element = entry->first_child; element; element = element->next) {
        larch_port_def *port = read_port(model, element);
        if (!port) continue;
        if (!larch_is_port_name(port->name)) {
            larch_warn(model->load->found, element->at, "bad-model", "%s. It is left out",
                       describe_bad_name(port->name));
        } else if (larch_names_get(&ports, port->name)) {
            larch_warn(model->load->found, element->at, "bad-model",
                       "the port '%s' is declared again; expected it once. The first counts",
                       larch_excerpt(port->name));
        } else {
            bool takes_text = (port->type == LARCH_STRING || port->type == LARCH_NONE) && !port->list;
            if (!port->default_value && xml_attribute(element, "default") && takes_text && port->direction == LARCH_IN)
                port->default_value = "";
            /* A model cannot say that a port is required. */
            port->optional = !port->default_value;
            work_put(&ports, port->name, port);
        }
    }
    return ports;
}

static bool same_text(const char *a, const char *b) {
    return strcmp(a ? a : "", b ? b : "") == 0;
}

static bool same_port(const larch_port_def *earlier, const larch_port_def *later) {
    bool same_type =
        earlier->type == later->type && earlier->list == later->list && same_text(earlier->type_name, later->type_name);
    return (same_type || later->type == LARCH_NONE) && earlier->direction == later->direction &&
           same_text(earlier->default_value, later->default_value);
}

/* Editors write a node's ports in any order. */
static bool same_node(const larch_node_def *earlier, larch_node_kind kind, const name_table *ports) {
    uint32_t count = 0;
    for (const larch_port_def *port = earlier->ports; port->name; port++, count++) {
        const larch_port_def *later = larch_names_get(ports, port->name);
        if (!later || !same_port(port, later)) return false;
    }
    return earlier->kind == kind && count == ports->count;
}

static void read_node_entry(const model_reader *model, const xml_element *entry, larch_node_kind kind) {
    findings *found = model->load->found;
    catalog *palette = &model->load->brain->palette;
    const char *name = xml_value(entry, "ID");
    if (!name) {
        larch_warn(found, entry->at, "bad-model", "<%s> has no ID; expected ID=\"...\". It is left out", entry->name);
        return;
    }
    if (larch_is_stand_in(name) || (model->file->has_old_names && strcmp(name, "Root") == 0)) return;
    name_table ports = read_node_ports(model, entry);
    const catalog_entry *earlier = catalog_find(palette, CATALOG_NODES, name);
    if (earlier) {
        if (!same_node(&earlier->as.node, kind, &ports))
            larch_warn(found, entry->at, "conflicting-model",
                       "'%s' is declared differently at %s:%u; expected the same kind and ports. The first counts",
                       larch_excerpt(name), earlier->at.file, earlier->at.line);
        return;
    }
    catalog_entry declared = {.as.node = {.name = name,
                                          .kind = kind,
                                          .access = LARCH_ISOLATED,
                                          .description = xml_value(entry, "_description"),
                                          .ports = list_ports(&ports)},
                              .at = entry->at};
    keep_rest_of_entry(model, entry, name);
    catalog_problem problem;
    if (larch_catalog_add(palette, CATALOG_NODES, &declared, &problem)) return;
    if (strcmp(problem.code, "out-of-memory") == 0) larch_work_out_of_memory();
    larch_warn(found, entry->at, "bad-model", "%s (it is left out)", problem.message);
}

/* ---- Subtrees ---- */

static bool is_subtree_port_name(const char *name) {
    if (*name != '_') return larch_is_port_name(name);
    return larch_is_type_name(name) && !larch_is_groot_hook(name) && strcmp(name, "_autoremap") != 0;
}

/* Models of one tree add up, and a port that is declared again replaces the earlier one, as in BehaviorTree.CPP. */
static subtree_model *find_subtree_model(model_reader *model, const char *name) {
    subtree_model *subtree = larch_names_get(&model->subtrees, name);
    if (subtree) return subtree;
    subtree = WORK_NEW(subtree_model);
    work_put(&model->subtrees, name, subtree);
    const tree_ports *earlier = larch_names_get(&model->load->brain->interfaces, name);
    for (const larch_port_def *port = earlier ? earlier->ports : NULL; port && port->name; port++)
        work_put(&subtree->ports, port->name, (void *)port);
    return subtree;
}

static void read_subtree_entry(model_reader *model, const xml_element *entry) {
    const char *name = xml_value(entry, "ID");
    if (!name) {
        larch_error(model->load->found, entry->at, "missing-id",
                    "<SubTree> has no ID; expected ID=\"...\" with the name of a tree");
        return;
    }
    if (!larch_names_get(&model->subtrees, name) && !larch_names_get(&model->load->brain->interfaces, name))
        keep_rest_of_entry(model, entry, name);
    subtree_model *subtree = find_subtree_model(model, name);
    subtree->at = entry->at;
    for (const xml_element *element = entry->first_child; element; element = element->next) {
        larch_port_def *port = read_port(model, element);
        /* Editors list a call's switches among its ports. */
        if (!port || larch_is_call_switch(port->name)) continue;
        if (is_subtree_port_name(port->name))
            work_put(&subtree->ports, port->name, port);
        else
            larch_error(model->load->found, element->at, "bad-model", "%s", describe_bad_name(port->name));
    }
}

static void store_interfaces(const model_reader *model) {
    for (uint32_t i = 0; i < model->subtrees.count; i++) {
        const subtree_model *subtree = model->subtrees.entries[i].value;
        tree_ports *declared = WORK_NEW(tree_ports);
        *declared = (tree_ports){list_ports(&subtree->ports), subtree->at};
        work_put(&model->load->brain->interfaces, model->subtrees.entries[i].name, declared);
    }
}

void larch_read_groot_model(const groot_file *file, const xml_element *element) {
    reader *load = file->load;
    model_reader model = {load, file};
    for (const xml_element *entry = element->first_child; entry; entry = entry->next) {
        larch_node_kind kind;
        if (larch_is_groot_kind(entry->name, &kind))
            read_node_entry(&model, entry, kind);
        else if (larch_is_groot_call(file, entry))
            read_subtree_entry(&model, entry);
        else
            larch_warn(load->found, entry->at, "ignored-element",
                       "<%s> is ignored here; expected <Action>, <Condition>, <Control>, <Decorator> or <SubTree>",
                       larch_excerpt(entry->name));
    }
    store_interfaces(&model);
}
