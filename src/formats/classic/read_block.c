/* One block of a classic tree as a node. */
#include "base/number.h"
#include "formats/classic/classic_reader.h"

#include <math.h>

typedef struct block_reader {
    findings *found;
    const block_type *type;
    tree_node *node;
    const json *stray; /* the first property that a native node has no port for */
} block_reader;

/* ---- Properties ---- */

static void pass_over(const block_reader *block, const json *property, const char *reason) {
    if (reason)
        larch_warn(block->found, json_name_at(property), "ignored-property", "the property '%s' of %s is ignored: %s",
                   larch_excerpt(property->name), larch_excerpt(block->type->name), reason);
    larch_keep_classic_extra(&block->node->extras, EXTRA_PROPERTY, property);
}

/* The runtimes only ever ask whether a count is below it, so any number will do for them. */
static const char *as_count(const char *text) {
    double number = 0;
    if (!larch_parse_number(text, &number)) return text;
    return larch_work_format("%d", number < 0 ? -1 : number < INT32_MAX ? (int)ceil(number) : INT32_MAX);
}

/* The editors give every block all the properties of its palette entry. */
static bool is_filled_in(const json *property, const larch_port_def *port) {
    if (!port) return false;
    if (!port->default_value) return property->kind == JSON_STRING && !*property->text;
    return port->direction != LARCH_IN && strcmp(property->text, port->default_value) == 0;
}

static void read_port(block_reader *block, const json *property) {
    const block_type *type = block->type;
    const char *name = larch_classic_port_name(property->name);
    const larch_port_def *port = larch_names_get(&type->ports, name);
    if (property->kind == JSON_NULL || is_filled_in(property, port)) return;
    attribute given = larch_classic_attribute(property);
    given.name = port ? port->name : name;
    if (type->callee ? block->node->shares_keys : !port && type->native) {
        if (!block->stray) block->stray = property;
        pass_over(block, property, NULL);
    } else if (!type->callee && !larch_is_port_name(given.name)) {
        pass_over(block, property, "expected a name with a letter first and no spaces or punctuation");
    } else if (!port && type->declared) {
        pass_over(block, property, "the node is declared with no such port");
    } else if (!given.value) {
        pass_over(block, property, "expected text, a number, a `{key}`, or a flat array or object");
    } else {
        if (type->native && port && port->type == LARCH_INT) given.value = as_count(given.value);
        arrput(block->node->ports, given);
    }
}

static bool read_hook(tree_node *node, const json *property) {
    for (int i = 0; i < HOOK_COUNT; i++) {
        if (strcmp(property->name, larch_hook_names[i]) != 0) continue;
        attribute script = larch_classic_attribute(property);
        if (script.value && *script.value) arrput(node->hooks, script);
        return script.value != NULL;
    }
    return false;
}

static bool is_scope_property(const char *name) {
    return strcmp(name, PROPERTY_OWN_KEYS) == 0 || strcmp(name, PROPERTY_AUTOREMAP) == 0;
}

static void read_properties(block_reader *block, const json *value) {
    const json **properties = larch_classic_properties(value);
    for (size_t i = 0; i < arrlenu(properties); i++) {
        if (block->type->callee && is_scope_property(properties[i]->name)) continue;
        if (!read_hook(block->node, properties[i])) read_port(block, properties[i]);
    }
    arrfree(properties);
    /* Forks have a Wait with a `time` or a `duration`, which would end at once here. */
    const larch_port_def *wanted = block->type->in_order;
    if (block->stray && wanted && !block->node->ports)
        larch_warn(block->found, json_name_at(block->stray), "ignored-property",
                   "the property '%s' of %s is ignored: expected '%s'", larch_excerpt(block->stray->name),
                   block->type->name, wanted->name);
}

/* ---- Types ---- */

static void read_call(const block_reader *block, const json *value) {
    const canvas *callee = block->type->callee;
    const json *properties = larch_json_member(value, "properties");
    tree_node *node = block->node;
    node->type = "SubTree";
    node->callee = callee->model->name;
    node->autoremap = larch_classic_flag(larch_json_member(properties, PROPERTY_AUTOREMAP));
    node->shares_keys = !node->autoremap && !larch_classic_flag(larch_json_member(properties, PROPERTY_OWN_KEYS));
    node->broken = !callee->top;
    if (node->broken)
        larch_error(block->found, node->at, "child-count",
                    "this calls the tree '%s', which is empty; expected a node connected to its root",
                    larch_excerpt(callee->title));
}

/* What the editors make the ids of trees. */
static bool is_uuid(const char *name) {
    enum { LENGTH = 36, FIRST_DASH = 8 };
    return strlen(name) == LENGTH && name[FIRST_DASH] == '-' && strspn(name, "0123456789abcdefABCDEF-") == LENGTH;
}

static void check_game_name(const block_reader *block, const json *value) {
    const char *name = block->type->name, *category = larch_classic_text(value, "category");
    position at = json_at(larch_json_member(value, "name"));
    if (is_uuid(name) || (category && strcmp(category, "tree") == 0))
        larch_error(block->found, at, "unknown-tree",
                    "this calls the tree with the id '%s', which is not in the file; expected the whole project",
                    larch_excerpt(name));
    else if (!larch_is_type_name(name))
        larch_error(block->found, at, "bad-name",
                    "a game's node cannot be named '%s'; expected a name other than 'Root', without "
                    "spaces or any of < > & \" ' / \\ : * ? | .",
                    larch_excerpt(name));
    else
        return;
    block->node->broken = true;
}

/* ---- Appearance ---- */

static const char *read_label(const block_type *type, const json *value) {
    const char *title = larch_classic_text(value, "title");
    if (!title || strcmp(title, type->name) == 0) return NULL;
    const char *plain = type->callee ? type->callee->title : larch_classic_plain_title(type->name, type->in_order);
    return strcmp(title, plain) == 0 ? NULL : title;
}

static canvas_point read_point(const json *point) {
    const json *x = larch_json_member(point, "x"), *y = larch_json_member(point, "y");
    if (!json_is(x, JSON_NUMBER) || !json_is(y, JSON_NUMBER)) return (canvas_point){0};
    canvas_point read = {true, larch_json_number(x), larch_json_number(y)};
    return isfinite(read.x) && isfinite(read.y) ? read : (canvas_point){0};
}

tree_node *larch_read_classic_block(const classic_reader *state, findings *found, const json *value) {
    static const char *const known[] = {"id",    "name",     "title",   "description", "properties", "parameters",
                                        "child", "children", "display", "position",    "category",   NULL};
    tree_node *node = WORK_NEW(tree_node);
    block_reader block = {found, larch_classic_type_of(state, value), node};
    node->at = json_at(value);
    node->description = larch_classic_text(value, "description");
    node->drawn_at = read_point(larch_json_member(value, state->early ? "position" : "display"));
    if (!block.type) {
        larch_error(found, node->at, "missing-member", "this node has no name; expected an object with a \"name\"");
        node->type = "Unnamed";
        node->broken = true;
        return node;
    }
    node->type = block.type->model_name;
    node->label = read_label(block.type, value);
    node->may_be_empty = block.type->composite;
    if (block.type->callee)
        read_call(&block, value);
    else if (!block.type->row && !block.type->declared)
        check_game_name(&block, value);
    read_properties(&block, value);
    larch_keep_classic_members(&node->extras, "", value, known);
    larch_keep_classic_members(&node->extras, EXTRA_DISPLAY, larch_json_member(value, "display"),
                               (const char *const[]){"x", "y", NULL});
    return node;
}
