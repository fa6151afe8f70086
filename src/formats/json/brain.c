/* Larch's own format for brains. docs/brains.md describes it. */
#include "formats/json/declarations.h"
#include "formats/json/literals.h"
#include "formats/json/shape.h"

typedef struct brain_reader {
    reader *load;
    findings *found;
    declarations declared;
    uint32_t node_count;
    bool past_limit;
} brain_reader;

/* ---- Nodes ---- */

/* With the hooks, the members of a node that do not name its type. */
static const char *const meta_words[] = {"child", "children", "ports", "autoremap", "name", "id", "description", NULL};

static const char *find_hook(const char *name) {
    for (int i = 0; *name == '_' && i < HOOK_COUNT; i++)
        if (strcmp(name, larch_hook_names[i]) == 0) return larch_hook_names[i];
    return NULL;
}

static bool is_meta(const char *name) {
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
        if (is_meta(member->name)) continue;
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
    const json *autoremap = larch_json_member(object, "autoremap");
    if (!is_call(node)) {
        if (autoremap)
            larch_error(state->found, json_name_at(autoremap), "unknown-member",
                        "\"autoremap\" is expected only on a \"SubTree\"");
    } else if (larch_json_expect(state->found, type, JSON_STRING, "the name of a tree, with \"ports\" beside it")) {
        node->callee = type->text;
        node->autoremap = larch_json_get_flag(state->found, object, "autoremap");
    } else {
        node->broken = true;
    }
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
    const json *id = larch_json_member(object, "id");
    node->id = json_is(id, JSON_NUMBER) ? id->text : larch_json_get_text(state->found, object, "id");
    node->label = larch_json_get_text(state->found, object, "name");
    node->description = larch_json_get_text(state->found, object, "description");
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

/* ---- Trees ---- */

static void read_tree(brain_reader *state, const char *name, const json *value) {
    static const char *const members[] = {"root", "ports", "description", NULL};
    brain *target = state->load->brain;
    tree *result = WORK_NEW(tree);
    result->name = name;
    result->at = json_name_at(value);
    const json *root = larch_json_member(value, "root"); /* no node type can have that name */
    if (root) {
        larch_json_check_members(state->found, value, "a tree", members);
        result->description = larch_json_get_text(state->found, value, "description");
    }
    if (root && larch_json_member(value, "ports")) {
        tree_ports *declared = WORK_NEW(tree_ports);
        *declared = (tree_ports){larch_read_json_ports(&state->declared, value), result->at};
        work_put(&target->interfaces, name, declared);
    }
    result->root = read_node(state, root ? root : value, 1);
    work_put(&target->trees, name, result);
}

/* The tree that has no name in the file must not replace one that has. */
static const char *unused_tree_name(const brain *target) {
    const char *name = "Main";
    for (uint32_t number = target->trees.count + 1; larch_names_get(&target->trees, name); number++)
        name = larch_work_format("Main%u", number);
    return name;
}

static void read_includes(brain_reader *state, const source *file, const json *root) {
    const json *include = larch_json_member(root, "include");
    const json *paths = larch_json_expect(state->found, include, JSON_ARRAY, "an array of paths");
    if (include && !paths) state->declared.incomplete = true;
    for (const json *path = json_first(paths); path; path = path->next) {
        if (path->kind == JSON_STRING && *path->text) {
            larch_read_include(state->load, file, path->text, json_at(path));
        } else {
            larch_json_mismatch(state->found, path, "the path of a file");
            state->declared.incomplete = true;
        }
    }
}

/* `implied` is the file's own choice if it names none, or null. */
static void read_settings(brain_reader *state, const json *root, const char *implied) {
    const json *named = json_get(state->found, root, "main", JSON_STRING, "the name of a tree");
    if (named && larch_json_member(root, "tree"))
        larch_error(state->found, json_name_at(named), "duplicate-member",
                    "\"tree\" is the main tree already; expected \"main\" or \"tree\", not both");
    int64_t every_frames = 0;
    larch_json_whole(state->found, larch_json_member(root, "every_frames"), 1, UINT16_MAX, &every_frames);
    if (state->load->include_depth) return;
    brain *target = state->load->brain;
    if (!implied && target->trees.count == 1) implied = target->trees.entries[0].name;
    target->main = named ? named->text : implied;
    target->main_at = json_at(named ? named : root);
    target->every_frames = (uint32_t)every_frames;
}

void larch_read_json_brain(reader *load, const source *file) {
    static const char *const members[] = {"larch", "tree",  "trees",   "main",      "include", "every_frames",
                                          "keys",  "enums", "records", "functions", "nodes",   NULL};
    const json *root = larch_parse_larch_json(load->found, file, "a brain", members);
    if (!root) return;
    brain_reader state = {.load = load, .found = load->found, .declared = {.load = load}};
    larch_begin_declarations(&state.declared, root);
    read_includes(&state, file, root);
    if (load->found->stopped) return;
    larch_finish_declarations(&state.declared);

    const json *given = larch_json_member(root, "trees");
    const json *trees = larch_json_expect(load->found, given, JSON_OBJECT, "an object of trees by name");
    for (const json *value = json_first(trees); value && !state.past_limit; value = value->next)
        read_tree(&state, value->name, value);
    const json *first = json_first(trees);
    const char *implied = first && !first->next ? first->name : NULL;
    const json *unnamed = larch_json_member(root, "tree");
    if (unnamed && !state.past_limit) {
        implied = unused_tree_name(load->brain);
        read_tree(&state, implied, unnamed);
    }
    read_settings(&state, root, implied);
    if (state.declared.incomplete || given != trees) load->found->stopped = true;
}
