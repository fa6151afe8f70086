/* The elements inside a <BehaviorTree>. */
#include "base/number.h"
#include "formats/groot/groot.h"
#include "formats/groot/kept.h"
#include "formats/groot/stand_ins.h"
#include "model/spelling.h"

const char *const larch_groot_kinds[] = {[LARCH_ACTION] = "Action",
                                         [LARCH_CONDITION] = "Condition",
                                         [LARCH_COMPOSITE] = "Control",
                                         [LARCH_DECORATOR] = "Decorator",
                                         NULL};

bool larch_is_groot_kind(const char *name, larch_node_kind *kind) {
    for (size_t i = 0; larch_groot_kinds[i]; i++) {
        if (strcmp(name, larch_groot_kinds[i]) != 0) continue;
        *kind = (larch_node_kind)i;
        return true;
    }
    return false;
}

bool larch_is_groot_call(const groot_file *file, const xml_element *element) {
    return xml_is(element, "SubTree") || (file->has_old_names && xml_is(element, "SubTreePlus"));
}

bool larch_is_groot_hook(const char *name) {
    for (int i = 0; i < HOOK_COUNT; i++)
        if (strcmp(name, larch_hook_names[i]) == 0) return true;
    return false;
}

bool larch_read_groot_flag(findings *found, const attribute *flag) {
    static const char *const spellings[] = {"false", "true", "False", "True", "FALSE", "TRUE", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (strcmp(flag->value, spellings[i]) == 0) return i % 2;
    larch_error(found, flag->value_at, "bad-literal", "%s is '%s'; expected true or false", flag->name,
                larch_excerpt(flag->value));
    return false;
}

static void read_type(const groot_file *file, const xml_element *element, tree_node *node) {
    findings *found = file->load->found;
    larch_node_kind kind;
    bool call = larch_is_groot_call(file, element);
    const attribute *id = xml_attribute(element, "ID");
    node->type = element->name;
    if (!call && !larch_is_groot_kind(element->name, &kind)) {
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

/* "x y" */
static bool read_point(const char *text, canvas_point *point) {
    double x = 0, y = 0;
    size_t length = larch_scan_number(text, &x);
    if (!length || text[length] != ' ' || !larch_parse_number(text + length + 1, &y)) return false;
    *point = (canvas_point){true, x, y};
    return true;
}

/* Any other name that starts with `_` is passed over, so a mistyped guard would be too. */
static void check_spelling(findings *found, const attribute *extra) {
    speller guess = larch_speller(found, extra->name);
    for (int i = 0; i < HOOK_COUNT; i++) larch_offer_name(&guess, larch_hook_names[i]);
    larch_offer_name(&guess, "_autoremap");
    if (guess.best && guess.distance <= strlen(guess.best) / 6)
        larch_warn(found, extra->at, "misspelt-name", "the attribute '%s' means nothing and is ignored%s", extra->name,
                   larch_suggest(&guess));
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
        node->autoremap = larch_read_groot_flag(found, given);
    } else if (node->callee && strcmp(given->name, GROOT_SHARES_KEYS) == 0) {
        node->shares_keys = larch_read_groot_flag(found, given);
    } else if (strcmp(given->name, GROOT_ID) == 0) {
        node->id = *given->value ? given->value : NULL;
    } else if (strcmp(given->name, GROOT_DRAWN_AT) != 0 || !read_point(given->value, &node->drawn_at)) {
        check_spelling(found, given);
        arrput(node->extras, *given);
    }
}

static tree_node *read_node(const groot_file *file, const xml_element *element);

static void read_children(const groot_file *file, const xml_element *element, tree_node *node) {
    for (const xml_element *child = element->first_child; child; child = child->next) {
        tree_node *read = read_node(file, child);
        arrput(node->children, read);
    }
}

static tree_node *read_node(const groot_file *file, const xml_element *element) {
    tree_node *node = WORK_NEW(tree_node);
    node->at = element->at;
    read_type(file, element, node);
    for (size_t i = 0; i < element->attribute_count; i++)
        read_attribute(file->load->found, &element->attributes[i], node);
    arrtrim(node->ports);
    /* The editor shows only `_autoremap`, so clearing it there must count. */
    node->shares_keys &= node->autoremap;
    larch_keep_comments_of(file->text, element, &node->extras);
    read_children(file, element, node);
    if (!node->broken) larch_upgrade_groot_node(file, node);
    return larch_resolve_stand_in(node);
}

tree_node *larch_read_groot_nodes(const groot_file *file, const xml_element *behavior_tree, const char *tree_name) {
    findings *found = file->load->found;
    const xml_element *top = behavior_tree->first_child;
    if (file->has_old_names && top && !top->next && xml_is(top, "Root")) top = top->first_child;
    if (!top) {
        larch_error(found, behavior_tree->at, "child-count", "the tree '%s' is empty; expected exactly one top node",
                    larch_excerpt(tree_name));
        return NULL;
    }
    if (!top->next) return read_node(file, top);

    larch_error(found, top->next->at, "child-count",
                "the tree '%s' has a second top node; expected exactly one, such as a Sequence around them",
                larch_excerpt(tree_name));
    /* Held together, so that the errors in each are still found. */
    tree_node *all = WORK_NEW(tree_node);
    *all = (tree_node){.type = behavior_tree->name, .at = behavior_tree->at, .broken = true};
    read_children(file, top->parent, all);
    return all;
}
