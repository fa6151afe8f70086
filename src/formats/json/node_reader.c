/* The nodes of a brain's trees. */
#include "formats/json/brain_reader.h"
#include "formats/json/literals.h"
#include "formats/json/shape.h"

/* With the hooks, the members of a node that do not name its type. */
static const char *const meta_words[] = {"child",    "children",    "ports",       "autoremap", "name",
                                         "id",       "description", "shares_keys", "disabled",  "may_be_empty",
                                         "drawn_at", "extras",      NULL};

static const char *find_hook(const char *name) {
    for (int i = 0; *name == '_' && i < HOOK_COUNT; i++)
        if (strcmp(name, larch_hook_names[i]) == 0) return larch_hook_names[i];
    return NULL;
}

bool larch_is_json_meta_word(const char *name) {
    return larch_word_index(meta_words, name) >= 0 || find_hook(name) || strcmp(name, "$schema") == 0;
}

static const char *list_meta_words(void) {
    const char *words[COUNT_OF(meta_words) + HOOK_COUNT] = {0};
    size_t count = 0;
    for (; meta_words[count]; count++) words[count] = meta_words[count];
    for (int i = 0; i < HOOK_COUNT; i++) words[count++] = larch_hook_names[i];
    return larch_list_words(words);
}

static void add_port(brain_reader *state, tree_node *node, const char *name, const json *value) {
    attribute port = larch_json_attribute(value);
    port.name = name;
    port.value = larch_json_to_literal(state->found, value);
    if (port.value)
        arrput(node->ports, port);
    else
        node->broken = true;
}

static void add_ports(brain_reader *state, tree_node *node, const json *object) {
    for (const json *member = object->first; member; member = member->next) {
        if (find_hook(member->name))
            larch_error(state->found, json_name_at(member), "unknown-member",
                        "\"%s\" is no port; expected it one level up, beside the node's type", member->name);
        else
            add_port(state, node, member->name, member);
    }
}

static void read_ports(brain_reader *state, tree_node *node, const json *type, const json *ports) {
    if (type->kind == JSON_OBJECT) add_ports(state, node, type);
    if (json_is_scalar(type) && !node->callee) add_port(state, node, NULL, type);
    if (!ports) return;
    if (type->kind == JSON_OBJECT) {
        larch_error(state->found, json_name_at(ports), "duplicate-member",
                    "this node has ports after its type as well; expected them in one place");
        node->broken = true;
    } else if (larch_json_expect(state->found, ports, JSON_OBJECT, "an object of values by port name")) {
        add_ports(state, node, ports);
    } else {
        node->broken = true;
    }
}

static void read_hooks(brain_reader *state, tree_node *node, const json *object) {
    for (const json *member = object->first; member; member = member->next) {
        const char *name = find_hook(member->name);
        if (!name || !larch_json_expect(state->found, member, JSON_STRING, "a script in a string")) continue;
        attribute script = larch_json_attribute(member);
        script.name = name;
        arrput(node->hooks, script);
    }
}

/* Null, having reported it, if there is none. */
static const json *find_type(brain_reader *state, tree_node *node, const json *object) {
    const json *type = NULL;
    for (const json *member = object->first; member; member = member->next) {
        if (larch_is_json_meta_word(member->name)) continue;
        if (!type) {
            type = member;
            continue;
        }
        const char *first = larch_excerpt(type->name);
        larch_error(state->found, json_name_at(member), "unknown-member",
                    "\"%s\" and \"%s\" cannot both be this node's type; expected its ports inside, as in {\"%s\": "
                    "{...}}, and beside it only %s",
                    first, larch_excerpt(member->name), first, list_meta_words());
        node->broken = true;
    }
    if (!type)
        larch_error(state->found, json_at(object), "missing-member",
                    "this node has no type; expected a member that names it, as in {\"Sequence\": [...]}");
    return type;
}

static tree_node *read_node(brain_reader *state, const json *value, uint32_t depth);

static void read_children(brain_reader *state, tree_node *node, const json *object, const json *type, uint32_t depth) {
    bool given = false;
    for (const json *member = object->first; member; member = member->next) {
        bool single = strcmp(member->name, "child") == 0;
        if (!single && strcmp(member->name, "children") != 0 && (member != type || type->kind != JSON_ARRAY)) continue;
        if (given) {
            larch_error(state->found, json_name_at(member), "duplicate-member",
                        "this node has children already; expected one of an array after its type, \"child\" or "
                        "\"children\"");
            node->broken = true;
        }
        given = true;
        if (!single && !larch_json_expect(state->found, member, JSON_ARRAY, "an array of nodes")) {
            node->broken = true;
            continue;
        }
        for (const json *item = single ? member : member->first; item && !state->past_limit; item = item->next) {
            tree_node *child = read_node(state, item, depth + 1);
            arrput(node->children, child);
            if (single) break;
        }
    }
}

static bool is_call(const tree_node *node) {
    return strcmp(node->type, "SubTree") == 0;
}

static void read_call(brain_reader *state, tree_node *node, const json *object, const json *type) {
    const json *flag = larch_json_member(object, "autoremap");
    if (!flag) flag = larch_json_member(object, "shares_keys");
    if (!is_call(node)) {
        if (flag)
            larch_error(state->found, json_name_at(flag), "unknown-member", "\"%s\" is expected only on a \"SubTree\"",
                        flag->name);
    } else if (larch_json_expect(state->found, type, JSON_STRING, "the name of a tree, with \"ports\" beside it")) {
        node->callee = type->text;
        node->shares_keys = larch_json_get_flag(state->found, object, "shares_keys");
        node->autoremap = larch_json_get_flag(state->found, object, "autoremap") || node->shares_keys;
    } else {
        node->broken = true;
    }
}

static canvas_point read_point(findings *found, const json *value) {
    if (!value) return (canvas_point){0};
    const json *x = value->first;
    if (value->kind == JSON_ARRAY && value->count == 2 && x->kind == JSON_NUMBER && x->next->kind == JSON_NUMBER)
        return (canvas_point){true, larch_json_number(x), larch_json_number(x->next)};
    larch_json_mismatch(found, value, "an array of two numbers");
    return (canvas_point){0};
}

const char *larch_read_json_id(findings *found, const json *owner) {
    const json *id = larch_json_member(owner, "id");
    return json_is(id, JSON_NUMBER) ? id->text : larch_json_get_text(found, owner, "id");
}

attribute *larch_read_json_extras(findings *found, const json *owner) {
    static const char expected[] = "an array of pairs of strings, each a name and a value";
    attribute *extras = NULL;
    for (const json *pair = json_first(json_get(found, owner, "extras", JSON_ARRAY, expected)); pair;
         pair = pair->next) {
        const json *name = pair->kind == JSON_ARRAY && pair->count == 2 ? pair->first : NULL;
        if (json_is(name, JSON_STRING) && name->next->kind == JSON_STRING)
            arrput(extras, ((attribute){name->text, name->next->text, json_at(name), json_at(name->next)}));
        else
            larch_json_mismatch(found, pair, "a name and a value, as two strings in an array");
    }
    return extras;
}

static void read_node_object(brain_reader *state, tree_node *node, const json *object, uint32_t depth) {
    const json *type = find_type(state, node, object);
    if (type) {
        node->type = type->name;
        node->at = json_name_at(type);
        read_call(state, node, object, type);
        read_ports(state, node, type, larch_json_member(object, "ports"));
    } else {
        node->broken = true;
    }
    node->id = larch_read_json_id(state->found, object);
    node->label = larch_json_get_text(state->found, object, "name");
    node->description = larch_json_get_text(state->found, object, "description");
    node->disabled = larch_json_get_flag(state->found, object, "disabled");
    node->may_be_empty = larch_json_get_flag(state->found, object, "may_be_empty");
    node->drawn_at = read_point(state->found, larch_json_member(object, "drawn_at"));
    node->extras = larch_read_json_extras(state->found, object);
    read_hooks(state, node, object);
    read_children(state, node, object, type, depth);
}

static bool within_limits(brain_reader *state, position at, uint32_t depth) {
    const larch_limits *limits = &state->load->limits;
    if (depth > limits->depth)
        larch_error(state->found, at, "too-deep", "nodes are nested deeper than the limit of %u (limits.depth)",
                    limits->depth);
    else if (++state->node_count > limits->nodes)
        larch_error(state->found, at, "too-many-nodes", "the file has more nodes than the limit of %u (limits.nodes)",
                    limits->nodes);
    else
        return true;
    state->past_limit = state->found->stopped = true;
    return false;
}

static tree_node *read_node(brain_reader *state, const json *value, uint32_t depth) {
    tree_node *node = WORK_NEW(tree_node);
    node->type = "";
    node->at = json_at(value);
    if (!within_limits(state, node->at, depth)) {
        node->broken = true;
    } else if (value->kind == JSON_OBJECT) {
        read_node_object(state, node, value, depth);
        arrtrim(node->ports);
    } else {
        node->type = value->text;
        node->broken = value->kind != JSON_STRING || is_call(node);
        if (node->broken)
            larch_json_mismatch(state->found, value,
                                is_call(node)
                                    ? "{\"SubTree\": \"the tree's name\"}"
                                    : "a node: the name of a type, or an object such as {\"Sequence\": [...]}");
    }
    return node;
}

void larch_add_json_literal(brain_reader *state, attribute **list, const json *member) {
    attribute given = larch_json_attribute(member);
    given.name = member->name;
    given.value = larch_json_to_literal(state->found, member);
    if (given.value) arrput(*list, given);
}

tree_node *larch_read_json_branch(brain_reader *state, const json *value) {
    return read_node(state, value, 1);
}

tree_node *larch_read_json_root(brain_reader *state, const json *value) {
    tree_node *root = larch_read_json_branch(state, value);
    if (root->disabled)
        larch_error(state->found, root->at, "bad-value", "the top node of a tree cannot be disabled; expected it on");
    root->disabled = false;
    return root;
}
