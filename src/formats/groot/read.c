/* The top level of a Groot file: <root>, its includes and its trees. */
#include "formats/groot/groot.h"

typedef struct node_count {
    reader *load;
    bool in_tree;
    size_t nodes;
} node_count;

/* Applies the limits while parsing, before a file far past them has cost much. */
static bool admit_element(void *context, const xml_element *element, size_t depth) {
    node_count *count = context;
    findings *found = count->load->found;
    larch_limits limits = count->load->limits;
    if (depth == 0 && !xml_is(element, "root")) {
        larch_error(found, element->at, "bad-root", "the top element is <%s>; expected <root>",
                    larch_excerpt(element->name));
        return false;
    }
    if (depth == 1) count->in_tree = xml_is(element, "BehaviorTree");
    if (depth <= 1 || !count->in_tree) return true;
    if (depth - 1 > limits.depth) {
        larch_error(found, element->at, "too-deep", "nodes are nested deeper than the limit of %u (limits.depth)",
                    limits.depth);
        return false;
    }
    if (++count->nodes > limits.nodes) {
        larch_error(found, element->at, "too-many-nodes", "the file has more nodes than the limit of %u (limits.nodes)",
                    limits.nodes);
        return false;
    }
    return true;
}

static void check_version(findings *found, const xml_element *root) {
    const attribute *version = xml_attribute(root, "BTCPP_format");
    if (!version)
        larch_warn(found, root->at, "format-version",
                   "<root> names no format, and is read as format 4; expected BTCPP_format=\"4\"");
    else if (strcmp(version->value, "4") != 0)
        larch_warn(found, version->value_at, "format-version",
                   "the format '%s' is read as format 4; expected BTCPP_format=\"4\"", larch_excerpt(version->value));
}

static void read_include(reader *load, const source *file, const xml_element *include) {
    const attribute *path = xml_attribute(include, "path"), *package = xml_attribute(include, "ros_pkg");
    if (!path || !*path->value) {
        larch_error(load->found, include->at, "bad-include", "<include> names no file; expected path=\"...\"");
        load->found->stopped = true;
    } else if (package && *path->value != '/') {
        larch_error(load->found, package->at, "bad-include",
                    "ros_pkg needs ROS; expected only a path, relative to this file");
        load->found->stopped = true;
    } else {
        larch_read_include(load, file, path->value, path->value_at);
    }
}

/* `own` holds the trees of this file. */
static void read_tree(reader *load, const xml_element *element, name_table *own) {
    const char *name = xml_value(element, "ID");
    if (!name) {
        if (element->next || element != element->parent->first_child)
            larch_error(load->found, element->at, "missing-id",
                        "<BehaviorTree> has no ID; expected ID=\"...\", unless it is alone in <root>");
        name = larch_work_format("BehaviorTree_%u", load->brain->trees.count);
    }
    const tree *earlier = larch_names_get(own, name);
    if (earlier)
        larch_warn(load->found, element->at, "duplicate-tree",
                   "this tree replaces the '%s' of line %u; expected an ID of its own for each tree",
                   larch_excerpt(name), earlier->at.line);
    tree *read = WORK_NEW(tree);
    *read = (tree){name, xml_value(element, "_description"), element->at,
                   larch_read_groot_nodes(load->found, element, name)};
    work_put(own, name, read);
    work_put(&load->brain->trees, name, read);
}

static void choose_main_tree(brain *target, const xml_element *root, const name_table *own) {
    const attribute *choice = xml_attribute(root, "main_tree_to_execute");
    target->main_at = root->at;
    if (choice && *choice->value) {
        target->main = choice->value;
        target->main_at = choice->value_at;
    } else if (own->count == 1) {
        target->main = own->entries[0].name;
    }
}

static void read_definitions(reader *load, const source *file, const xml_element *root) {
    name_table own = {0};
    const xml_element *model = NULL;
    for (const xml_element *child = root->first_child; child; child = child->next) {
        if (xml_is(child, "BehaviorTree")) {
            read_tree(load, child, &own);
        } else if (xml_is(child, "TreeNodesModel")) {
            if (model)
                larch_error(load->found, child->at, "duplicate-model",
                            "there is already a <TreeNodesModel> at line %u; expected at most one in a file",
                            model->at.line);
            model = child;
            larch_read_groot_model(load, file, model);
        } else if (!xml_is(child, "include")) {
            larch_warn(load->found, child->at, "ignored-element",
                       "<%s> is ignored here; expected <BehaviorTree>, <include> or <TreeNodesModel>",
                       larch_excerpt(child->name));
        }
    }
    if (load->include_depth == 0) choose_main_tree(load->brain, root, &own);
}

void larch_read_groot(reader *load, const source *file) {
    const xml_element *root = larch_parse_xml(load->found, file, admit_element, &(node_count){load});
    if (!root) {
        load->found->stopped = true;
        return;
    }
    check_version(load->found, root);
    for (const xml_element *child = root->first_child; child; child = child->next)
        if (xml_is(child, "include")) read_include(load, file, child);
    read_definitions(load, file, root);
}
