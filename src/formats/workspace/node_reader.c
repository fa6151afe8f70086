/* The nodes of a workspace's trees: plain ones, calls, and the wrappers that fold into their child. */
#include "formats/fetch.h"
#include "formats/json/shape.h"
#include "formats/node_facts.h"
#include "formats/workspace/copy.h"
#include "formats/workspace/tree_reader.h"

static const char *const known_members[] = {"id",    "$id",    "uuid",     "name",     "desc", "args",
                                            "input", "output", "children", "disabled", "path", NULL};

/* ---- Overrides ---- */

static const char *stable_id(const json *value) {
    const char *id = larch_text_member(value, "uuid");
    return id ? id : larch_text_member(value, "$id");
}

static void gather_patches(patched_node *node, const override_scope *scope, const char *id) {
    if (scope->outer) gather_patches(node, scope->outer, id);
    const json *patch = larch_names_get(&scope->patches, id);
    if (patch) arrput(node->layers, patch);
}

static patched_node apply_overrides(const reading_place *place, const json *value) {
    patched_node node = {value};
    if (place->applied && stable_id(value)) gather_patches(&node, place->applied, stable_id(value));
    return node;
}

const json *larch_patched_member(const patched_node *node, const char *name) {
    const json *member = NULL;
    for (size_t i = 0; !member && i < arrlenu(node->layers); i++) member = larch_json_member(node->layers[i], name);
    if (!member) member = larch_json_member(node->own, name);
    return json_is(member, JSON_NULL) ? NULL : member;
}

/* ---- What any node has ---- */

static void read_notes(const reading_place *place, const patched_node *value, tree_node *node) {
    const json *number = larch_json_member(value->own, "id"), *note = larch_patched_member(value, "desc");
    node->id = stable_id(value->own);
    if (node->id) node->label = larch_names_get(place->labels, node->id);
    if (!node->id && number && *number->text && json_is_scalar(number)) node->id = number->text;
    if (note && *note->text && !(node->label && strcmp(node->label, note->text) == 0)) node->description = note->text;
    for (const json *member = value->own->first; member; member = member->next)
        if (larch_word_index(known_members, member->name) < 0 && strcmp(member->name, "debug") != 0)
            arrput(node->extras, larch_json_extra(member));
    const json *debug = larch_patched_member(value, "debug");
    if (json_is_true(debug)) arrput(node->extras, larch_json_extra(debug));
}

static const json *children_of(const reading_place *place, const json *value) {
    const json *children = larch_json_member(value, "children");
    if (!children || (!json_is_scalar(children) && !children->count)) return NULL;
    return larch_json_expect(place->found, children, JSON_ARRAY, "an array of nodes");
}

static bool within_limits(const reading_place *place, position at) {
    reader *load = place->all->load;
    if (load->found->stopped) return false;
    if (place->depth > load->limits.depth)
        larch_error(load->found, at, "too-deep", "nodes are nested deeper than the limit of %u (limits.depth)",
                    load->limits.depth);
    else if (++place->all->node_count > load->limits.nodes)
        larch_error(load->found, at, "too-many-nodes", "there are more nodes than the limit of %u (limits.nodes)",
                    load->limits.nodes);
    else
        return true;
    load->found->stopped = true;
    return false;
}

/* ---- Plain nodes ---- */

static void read_plain(reading_place place, const node_form *form, const patched_node *value, tree_node *node) {
    node->type = form->type;
    node->may_be_empty = form->row && may_be_drawn_empty(form->row);
    reading_place below = place;
    below.depth++;
    below.is_top = false;
    for (const json *child = json_first(children_of(&place, value->own)); child; child = child->next) {
        if (place.all->load->found->stopped) break;
        arrput(node->children, larch_read_workspace_node(below, child));
    }
    if (form->kind != FORM_ON_OBJECTS) {
        larch_read_workspace_ports(&place, form, value, node);
        return;
    }
    larch_error(place.found, node->at, "unsupported-node",
                "%s works on an object's fields, which a typed blackboard cannot hold; supply %s as a game leaf",
                form->type, form->type);
    node->broken = true;
}

/* ---- Calls ---- */

static const char *locate_subtree(const reading_place *place, const json *value) {
    const char *written = larch_text_member(value, "path");
    return written ? larch_locate_in_workspace(place->all->load, &place->all->folder, value->file->path, written)
                   : NULL;
}

/* A build copies each subtree in, and its file need not be there any more. A saved tree has stable ids and only a stale
 * copy of the subtree's root, though it keeps that root's children at its own top. */
static bool is_built_copy(const reading_place *place, const json *value) {
    if (stable_id(value)) return false;
    bool has_children = json_first(larch_json_member(value, "children")) != NULL;
    if (has_children && !place->is_top) return true;
    if (larch_file_exists(place->all->load, locate_subtree(place, value))) return false;
    const char *name = larch_text_member(value, "name");
    const node_form *form = name ? larch_find_form(&place->all->words, name) : NULL;
    bool is_leaf =
        form && (form->row ? !form->row->most_children : larch_definition_kind(form->definition) < LARCH_COMPOSITE);
    if (is_leaf && !has_children)
        larch_warn(place->found, json_at(larch_json_member(value, "path")), "missing-subtree",
                   "there is no file '%s', so this node is taken for a built copy of that subtree",
                   locate_subtree(place, value));
    return has_children || is_leaf;
}

static void read_call(reading_place place, const json *value, bool is_copy, tree_node *node) {
    const char *path = locate_subtree(&place, value);
    const json *written = larch_json_member(value, "path");
    node->type = "SubTree";
    if (place.is_disabled) {
        /* The file may be unfinished, which is often why the call is disabled. */
        node->callee = larch_as_type_name(larch_file_stem(path ? path : "SubTree"));
        if (path) arrput(node->extras, larch_json_extra(written));
        return;
    }
    place.depth++;
    const tree *called =
        is_copy ? larch_read_copied_tree(&place, path, value) : larch_read_subtree(&place, path, json_at(written));
    node->callee = called ? called->name : NULL;
    if (!called && path && place.all->load->reads_on) node->callee = larch_as_type_name(larch_file_stem(path));
    node->broken = !called;
}

/* ---- Wrappers ---- */

static void fold_hooks(const reading_place *place, const json *args, tree_node *node) {
    for (int kind = 0; kind < HOOK_COUNT; kind++) {
        const json *script = larch_json_member(args, larch_hook_names[kind]);
        if (!larch_text_member(args, larch_hook_names[kind])) continue;
        for (size_t i = 0; i < arrlenu(node->hooks); i++)
            if (strcmp(node->hooks[i].name, script->name) == 0)
                larch_error(place->found, json_name_at(script), "duplicate-member",
                            "the node below has a %s already; expected a Sequence between the two " HOOKS_WRAPPER
                            " nodes",
                            script->name);
        arrput(node->hooks, larch_json_attribute(script));
    }
}

static void fold_ports(const reading_place *place, const json *args, tree_node *node) {
    name_table added = {0};
    attribute *ports = NULL;
    for (const json *item = json_first(larch_json_member(args, "ports")); item; item = item->next) {
        const char *sign = item->kind == JSON_STRING ? strchr(item->text, '=') : NULL;
        if (!sign) {
            larch_json_mismatch(place->found, item, "a port and its text, as in \"speed={pace}\"");
            continue;
        }
        attribute whole = larch_json_attribute(item);
        size_t length = (size_t)(sign - item->text);
        attribute port = {larch_work_text(item->text, length), sign + 1, whole.value_at,
                          larch_position_in(&whole, length + 1)};
        arrput(ports, port);
        work_put(&added, port.name, node);
    }
    for (size_t i = 0; i < arrlenu(node->ports); i++)
        if (!larch_names_get(&added, node->ports[i].name)) arrput(ports, node->ports[i]);
    node->ports = ports;
}

static tree_node *read_wrapper(reading_place place, const char *name, const patched_node *value, tree_node *node) {
    const json *children = children_of(&place, value->own), *args = larch_json_member(value->own, "args");
    bool is_misplaced = strcmp(name, INTERFACE_WRAPPER) == 0;
    if (is_misplaced)
        larch_error(place.found, node->at, "misplaced-node", "%s is expected at the top of a tree", name);
    else if (!children || children->count != 1)
        larch_error(place.found, node->at, "child-count", "%s takes exactly one child, but has %u", name,
                    children ? children->count : 0);
    if (is_misplaced || !children || children->count != 1) {
        node->broken = true;
        return node;
    }
    const json *child = children->first;
    if (strcmp(name, CALL_WRAPPER) == 0) {
        place.is_top = false;
        read_notes(&place, value, node);
        read_call(place, child, !larch_text_member(child, "path") || is_built_copy(&place, child), node);
        node->autoremap = json_is_true(larch_json_member(args, "autoremap"));
        node->shares_keys = json_is_true(larch_json_member(args, "shares_keys"));
    } else {
        place.all->node_count--;
        node = larch_read_workspace_node(place, child);
    }
    (strcmp(name, HOOKS_WRAPPER) == 0 ? fold_hooks : fold_ports)(&place, args, node);
    return node;
}

/* ---- Any node ---- */

static tree_node *read_enabled(reading_place place, const patched_node *value, tree_node *node) {
    if (larch_text_member(value->own, "path") && value->own != place.copy && !is_built_copy(&place, value->own)) {
        read_notes(&place, value, node);
        read_call(place, value->own, false, node);
        node->shares_keys = true;
        return node;
    }
    const char *name = larch_text_member(value->own, "name");
    if (!name) {
        larch_error(place.found, node->at, "missing-member",
                    "this node has no type; expected a \"name\" with one in it");
        node->broken = true;
        return node;
    }
    const node_form *form = larch_find_form(&place.all->words, name);
    if (form->kind == FORM_WRAPPER) return read_wrapper(place, name, value, node);
    read_notes(&place, value, node);
    read_plain(place, form, value, node);
    return node;
}

tree_node *larch_read_workspace_node(reading_place place, const json *value) {
    const json *name = larch_json_member(value, "name");
    tree_node *node = WORK_NEW(tree_node);
    *node = (tree_node){.type = "Sequence", .at = json_at(name ? name : value)};
    if (!larch_json_expect(place.found, value, JSON_OBJECT, "a node, which is an object") ||
        !within_limits(&place, node->at)) {
        node->broken = true;
        return node;
    }
    patched_node patched = apply_overrides(&place, value);
    bool disabled = !place.is_top && json_is_true(larch_patched_member(&patched, "disabled"));
    if (disabled && !place.is_disabled) {
        place.is_disabled = true;
        place.found = WORK_NEW(findings);
    }
    node = read_enabled(place, &patched, node);
    node->disabled |= disabled;
    return node;
}
