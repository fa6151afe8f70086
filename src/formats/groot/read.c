/* The top level of a Groot file: <root>, its includes and its trees. */
#include "formats/groot/groot.h"
#include "formats/groot/kept.h"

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
static void read_tree(const groot_file *file, const xml_element *element, name_table *own) {
    static const char *const known[] = {"ID", "_description", GROOT_ID, GROOT_LABEL, NULL};
    reader *load = file->load;
    const char *name = xml_value(element, "ID");
    if (!name) {
        if (element->next || element != element->parent->first_child)
            larch_error(load->found, element->at, "missing-id",
                        "<BehaviorTree> has no ID; expected ID=\"...\", unless it is alone in <root>");
        name = larch_work_format("BehaviorTree_%u", load->brain->trees.count);
    }
    const tree *earlier = larch_names_get(&load->brain->trees, name);
    if (larch_names_get(own, name) && earlier)
        larch_error(load->found, element->at, "duplicate-tree",
                    "there is already a tree '%s' at line %u; expected an ID of its own for each tree",
                    larch_excerpt(name), earlier->at.line);
    else if (earlier && load->include_depth) /* the opened file may well mean to replace what it includes */
        larch_warn(load->found, element->at, "duplicate-tree", "this tree replaces the '%s' of %s:%u",
                   larch_excerpt(name), earlier->at.file, earlier->at.line);
    tree *read = WORK_NEW(tree);
    *read = (tree){.name = name,
                   .description = xml_value(element, "_description"),
                   .at = element->at,
                   .root = larch_read_groot_nodes(file, element, name),
                   .id = xml_value(element, GROOT_ID),
                   .label = xml_value(element, GROOT_LABEL),
                   .origin = EDITOR_GROOT};
    larch_keep_attributes(element, known, &read->extras);
    larch_keep_comments_of(file->text, element, &read->extras);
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

static void read_models(groot_file *file, const xml_element *root) {
    const xml_element *model = NULL;
    for (const xml_element *child = root->first_child; child; child = child->next) {
        if (xml_is(child, "TreeNodesModel")) {
            if (model)
                larch_error(file->load->found, child->at, "duplicate-model",
                            "there is already a <TreeNodesModel> at line %u; expected at most one in a file",
                            model->at.line);
            model = child;
            larch_read_groot_model(file, model);
        } else if (xml_is(child, "BehaviorTree")) {
            if (xml_value(child, "ID")) work_put(&file->tree_names, xml_value(child, "ID"), file);
        } else if (!xml_is(child, "include")) {
            larch_warn(file->load->found, child->at, "ignored-element",
                       "<%s> is ignored here; expected <BehaviorTree>, <include> or <TreeNodesModel>",
                       larch_excerpt(child->name));
        }
    }
}

static void read_trees(const groot_file *file, const xml_element *root) {
    name_table own = {0};
    for (const xml_element *child = root->first_child; child; child = child->next)
        if (xml_is(child, "BehaviorTree")) read_tree(file, child, &own);
    if (file->is_format_3) larch_relax_subtree_ports(file->load->brain, &own);
    if (file->load->include_depth == 0) choose_main_tree(file->load->brain, root, &own);
}

static void keep_top_level(const reader *load, const source *text, const xml_element *root) {
    static const char *const known[] = {"BTCPP_format", "main_tree_to_execute", NULL};
    attribute **extras = &load->brain->extras;
    if (load->include_depth == 0) larch_keep_attributes(root, known, extras);
    for (const xml_element *child = root->first_child; child; child = child->next) {
        if (xml_is(child, "BehaviorTree")) continue;
        larch_keep_comments(text, child->before, KEPT_CLOSING_COMMENT, extras);
        if (xml_is(child, "TreeNodesModel"))
            larch_keep_comments(text, child->closing, KEPT_CLOSING_COMMENT, extras);
        else if (!xml_is(child, "include"))
            larch_keep_element(text, child, extras);
    }
    larch_keep_comments_of(text, root, extras);
    larch_keep_comments(text, (xml_span){root->whole.end, text->size}, KEPT_CLOSING_COMMENT, extras);
}

/* One program reads a file and all that it includes, so an include that names no format has its includer's. That waits
 * for it in the brain's extras. */
static void read_includes(const groot_file *file, const xml_element *root) {
    attribute **extras = &file->load->brain->extras;
    size_t place = arrlenu(*extras);
    arrput(*extras, ((attribute){"BTCPP_format", file->is_format_3 ? "3" : "4"}));
    for (const xml_element *child = root->first_child; child; child = child->next)
        if (xml_is(child, "include")) read_include(file->load, file->text, child);
    arrdel(*extras, place);
}

static const char *format_of_includer(const brain *target) {
    for (size_t i = arrlenu(target->extras); i--;)
        if (strcmp(target->extras[i].name, "BTCPP_format") == 0) return target->extras[i].value;
    return NULL;
}

void larch_read_groot(reader *load, const source *file) {
    arena *elements = larch_work_arena();
    const xml_element *root = larch_parse_xml(load->found, file, elements, admit_element, &(node_count){load});
    if (!root) {
        load->found->stopped = true;
        return;
    }
    groot_file state = {load, file};
    larch_decide_groot_format(&state, root, load->include_depth ? format_of_includer(load->brain) : NULL);
    if (load->include_depth == 0) load->brain->origin = EDITOR_GROOT;
    read_includes(&state, root);
    read_models(&state, root);
    read_trees(&state, root);
    if (load->brain->origin == EDITOR_GROOT) keep_top_level(load, file, root);
    larch_arena_free(elements);
}
