/* The elements inside a <BehaviorTree>. */
#include "formats/groot/groot.h"

bool larch_is_groot_kind(const xml_element *element, larch_node_kind *kind) {
    static const char *const names[] = {[LARCH_ACTION] = "Action",
                                        [LARCH_CONDITION] = "Condition",
                                        [LARCH_COMPOSITE] = "Control",
                                        [LARCH_DECORATOR] = "Decorator"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!xml_is(element, names[i])) continue;
        *kind = (larch_node_kind)i;
        return true;
    }
    return false;
}

bool larch_is_groot_hook(const char *name) {
    for (int i = 0; i < HOOK_COUNT; i++)
        if (strcmp(name, larch_hook_names[i]) == 0) return true;
    return false;
}

static bool read_flag(findings *found, const attribute *flag) {
    static const char *const spellings[] = {"false", "true", "False", "True", "FALSE", "TRUE", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (strcmp(flag->value, spellings[i]) == 0) return i % 2;
    larch_error(found, flag->value_at, "bad-literal", "%s is '%s'; expected true or false", flag->name,
                larch_excerpt(flag->value));
    return false;
}

static void read_type(findings *found, const xml_element *element, tree_node *node) {
    larch_node_kind kind;
    bool call = xml_is(element, "SubTree");
    const attribute *id = xml_attribute(element, "ID");
    node->type = element->name;
    if (!call && !larch_is_groot_kind(element, &kind)) {
        if (id)
            larch_error(found, id->at, "unexpected-id",
                        "<%s> cannot have an ID; expected 'name' for a label, or the form <Action ID=\"...\">",
                        larch_excerpt(element->name));
    } else if (!id || !*id->value) {
        larch_error(found, element->at, "missing-id", "<%s> has no ID; expected ID=\"...\" with the name of a %s",
                    element->name, call ? "tree" : "node type");
        node->broken = true;
    } else if (call) {
        node->callee = id->value;
    } else if (strcmp(id->value, "SubTree") == 0) {
        larch_error(found, element->at, "missing-id", "this call names no tree; expected <SubTree ID=\"...\">");
        node->broken = true;
    } else {
        node->type = id->value;
    }
}

static void read_attribute(findings *found, const attribute *given, tree_node *node) {
    if (*given->name != '_') {
        if (strcmp(given->name, "name") == 0)
            node->label = *given->value ? given->value : NULL;
        else if (strcmp(given->name, "ID") != 0)
            arrput(node->ports, *given);
    } else if (larch_is_groot_hook(given->name)) {
        arrput(node->hooks, *given);
    } else if (strcmp(given->name, "_description") == 0) {
        node->description = given->value;
    } else if (node->callee && strcmp(given->name, "_autoremap") == 0) {
        node->autoremap = read_flag(found, given);
    } else {
        arrput(node->extras, *given);
    }
}

static tree_node *read_node(findings *found, const xml_element *element);

static void read_children(findings *found, const xml_element *element, tree_node *node) {
    for (const xml_element *child = element->first_child; child; child = child->next) {
        tree_node *read = read_node(found, child);
        arrput(node->children, read);
    }
}

static tree_node *read_node(findings *found, const xml_element *element) {
    tree_node *node = WORK_NEW(tree_node);
    node->at = element->at;
    read_type(found, element, node);
    for (size_t i = 0; i < element->attribute_count; i++) read_attribute(found, &element->attributes[i], node);
    read_children(found, element, node);
    return node;
}

tree_node *larch_read_groot_nodes(findings *found, const xml_element *behavior_tree, const char *tree_name) {
    const xml_element *top = behavior_tree->first_child;
    if (!top) {
        larch_error(found, behavior_tree->at, "child-count", "the tree '%s' is empty; expected exactly one top node",
                    larch_excerpt(tree_name));
        return NULL;
    }
    if (!top->next) return read_node(found, top);

    larch_error(found, top->next->at, "child-count",
                "the tree '%s' has a second top node; expected exactly one, such as a Sequence around them",
                larch_excerpt(tree_name));
    /* Held together, so that the errors in each are still found. */
    tree_node *all = WORK_NEW(tree_node);
    *all = (tree_node){.type = behavior_tree->name, .at = behavior_tree->at, .broken = true};
    read_children(found, behavior_tree, all);
    return all;
}
