/* Checks each tree once: its node types, children, ports, scripts and calls. */
#include "base/hash.h"
#include "compile/compiler.h"
#include "model/node_type.h"
#include "model/spelling.h"

/* Scripts and literals are copied with each call of their tree, so they have a limit that follows the nodes'. */
/* ---- The game's side ---- */

const larch_node_def *larch_bound_node(compiler *c, const larch_node_def *def) {
    larch_node_def *kept = larch_names_get(&c->game_nodes, def->name);
    if (kept) return kept;
    larch_node_def copy = larch_copy_node_def(&c->program->memory, def);
    if (c->program->memory.failed) larch_work_out_of_memory();
    const larch_stubs *stubs = &c->request->stubs;
    if (!node_has_callbacks(&copy) && stubs->node) stubs->node(stubs->context, &copy);
    kept = larch_keep(c, &copy, sizeof copy);
    work_put(&c->game_nodes, def->name, kept);
    return kept;
}

const larch_function_def *larch_game_function(compiler *c, const char *name) {
    larch_function_def *kept = larch_names_get(&c->game_functions, name);
    const catalog_entry *entry = kept ? NULL : larch_look_up(c, CATALOG_FUNCTIONS, name);
    if (!entry) return kept;
    larch_function_def copy = larch_copy_function_def(&c->program->memory, &entry->as.function);
    if (c->program->memory.failed) larch_work_out_of_memory();
    const larch_stubs *stubs = &c->request->stubs;
    if (!copy.call && stubs->function) stubs->function(stubs->context, &copy);
    kept = larch_keep(c, &copy, sizeof copy);
    work_put(&c->game_functions, entry->as.function.name, kept);
    return kept;
}

static const char *suggest_type(const compiler *c, const char *typed) {
    speller guess = larch_speller(c->found, typed);
    larch_offer_names(&guess, &c->library->catalog.sections[CATALOG_NODES]);
    larch_offer_names(&guess, &c->brain->palette.sections[CATALOG_NODES]);
    for (const builtin *row = larch_builtins; row->name; row++)
        larch_offer_name(&guess, name_in_editor(row, c->brain->origin, row->name));
    return larch_suggest(&guess);
}

const char *larch_suggest_tree(const compiler *c, const char *typed) {
    speller guess = larch_speller(c->found, typed);
    larch_offer_names(&guess, &c->brain->trees);
    return larch_suggest(&guess);
}

static void find_type(compiler *c, resolved_node *node) {
    const char *type = node->source->type;
    node_type found = larch_find_node_type(&c->library->catalog, &c->brain->palette, type);
    node->builtin = found.row;
    node->game = found.game;
    if (found.conflicts)
        larch_error(c->found, node->source->at, "conflicting-definition",
                    "the game defines '%s', which is a built-in node; give the game's another name", type);
    else if (!found.row && !found.game && larch_names_get(&c->brain->trees, type))
        larch_error(c->found, node->source->at, "unknown-node",
                    "'%s' is a tree, not a node type; call it with a SubTree node", larch_excerpt(type));
    else if (!found.row && !found.game)
        larch_error(c->found, node->source->at, "unknown-node",
                    "unknown node '%s'; expected a built-in node, or one from the catalog or the file's palette%s",
                    larch_excerpt(type), suggest_type(c, type));
}

/* ---- Children ---- */

static void check_children(compiler *c, resolved_node *node, editor origin) {
    uint32_t fewest = 0, most = 0, count = node->child_count;
    if (node->builtin) {
        fewest = node->builtin->fewest_children;
        most = node->builtin->most_children;
    } else if (node->game->kind == LARCH_COMPOSITE || node->game->kind == LARCH_DECORATOR) {
        fewest = 1;
        most = node->game->kind == LARCH_COMPOSITE ? ANY_NUMBER : 1;
    }
    if (count >= fewest && count <= most) return;
    if (!count && node->source->may_be_empty && node->builtin && most == ANY_NUMBER) {
        node->builtin = larch_empty_result(node->builtin);
        return;
    }
    const char *expected = !most                ? "no children"
                           : most == 1          ? "exactly one child"
                           : most == fewest     ? larch_work_format("exactly %u children", most)
                           : most != ANY_NUMBER ? larch_work_format("%u or %u children", fewest, most)
                           : fewest == 1        ? "at least one child"
                                                : larch_work_format("at least %u children", fewest);
    if (!node->child_is_misplaced)
        larch_error(c->found, node->source->at, "child-count", "%s takes %s, but has %u",
                    name_in_editor(node->builtin, origin, node->source->type), expected, count);
    node->builtin = NULL;
    node->game = NULL;
}

/* ---- Ports ---- */

static const expression *parse_script(compiler *c, const attribute *source, size_t start, size_t end) {
    return larch_parse_script(source, start, end, c->library->def.limits.depth, c->found);
}

static void use_code(port_use *use, const expression *code) {
    use->form = code ? PORT_CODE : PORT_BROKEN;
    use->code = code;
}

static void use_key(compiler *c, port_use *use, const char *name) {
    bool valid = *name && strcmp(name, "@") != 0 && !strpbrk(name, "{}");
    if (!valid)
        larch_error(c->found, use->at, "bad-port", "expected a key's name, but found '%s'", larch_excerpt(use->text));
    use_code(use, valid ? larch_key_expression(name, use->at) : NULL);
}

static const char *trimmed(const char *text, size_t start, size_t end) {
    while (start < end && text[start] == ' ') start++;
    while (start < end && text[end - 1] == ' ') end--;
    return larch_work_text(text + start, end - start);
}

/* A list of keys, with none for each name that is empty. */
static void use_keys(compiler *c, port_use *use) {
    expression *list = larch_new_expression(EXPR_LIST, use->at), *last = NULL;
    if (strpbrk(use->text, "{}"))
        larch_error(c->found, use->at, "bad-port", "expected the names of keys without braces, as in `a;b`");
    for (const char *at = use->text; *at; at += *at == ';') {
        size_t length = strcspn(at, ";");
        const char *name = trimmed(at, 0, length);
        last = larch_add_operand(
            list, last, *name ? larch_key_expression(name, use->at) : larch_new_expression(EXPR_NONE, use->at));
        at += length;
    }
    use_code(use, list);
}

/* `def` is null for a subtree's port. */
static port_use read_port(compiler *c, const char *name, const larch_port_def *def, const attribute *source) {
    const char *text = source->value;
    port_use use = {.def = def, .form = PORT_LITERAL, .text = text, .at = source->value_at};
    size_t start = strspn(text, " "), end = strlen(text);
    while (end > start && text[end - 1] == ' ') end--;
    bool braced = end - start > 2 && text[start] == '{' && text[end - 1] == '}';
    if (def && start == end && larch_empty_means_absent(def))
        use.form = PORT_ABSENT;
    else if (def && port_is(def, PORT_FORMULA))
        use_code(&use, larch_parse_formula(source, c->library->def.limits.depth, c->found));
    else if (def && port_is(def, PORT_KEY_NAMES))
        use_keys(c, &use);
    else if (strcmp(text, "{=}") == 0 || (def && strcmp(text, "=") == 0))
        use_key(c, &use, name);
    else if (braced && text[start + 1] == '=')
        use_code(&use, parse_script(c, source, start + 2, end - 1));
    else if (braced)
        use_key(c, &use, trimmed(text, start + 1, end - 1));
    else if (def && port_is(def, PORT_SCRIPT))
        use_code(&use, parse_script(c, source, 0, end));
    else if (def && port_is(def, PORT_KEY_NAME))
        use_key(c, &use, trimmed(text, start, end));
    return use;
}

static port_use read_default(compiler *c, const larch_port_def *port, bool of_subtree, position at) {
    attribute source = {.name = port->name, .value = port->default_value, .at = at, .value_at = at};
    return read_port(c, port->name, of_subtree ? NULL : port, &source);
}

static const char *list_ports(const larch_port_def *ports) {
    enum { MOST_SHOWN = 12 };
    if (!count_ports(ports)) return "it has none";
    const char *names = larch_work_format("expected %s", ports->name);
    for (int i = 1; ports[i].name && i <= MOST_SHOWN; i++)
        names = larch_work_format("%s%s%s", names, ports[i + 1].name ? ", " : " or ",
                                  i < MOST_SHOWN ? ports[i].name : "...");
    return names;
}

static void complete_port(compiler *c, const resolved_node *node, port_use *use) {
    const larch_port_def *def = use->def;
    const char *type = node->source->type;
    if (use->form == PORT_ABSENT && def->default_value) *use = read_default(c, def, false, node->source->at);
    if (use->form == PORT_ABSENT && def->direction != LARCH_OUT && !def->optional) {
        larch_error(c->found, node->source->at, "missing-port", "%s needs its port '%s'", type, def->name);
        use->form = PORT_BROKEN;
    }
    bool writable = use->form == PORT_CODE ? use->code->kind == EXPR_KEY : use->form != PORT_LITERAL || !use->given;
    if (!writable && (def->direction != LARCH_IN || port_is(def, PORT_KEY_NAME))) {
        larch_error(c->found, use->at, "output-needs-key",
                    "%s writes its port '%s', which expects a key in {braces}, not '%s'", type, def->name,
                    larch_excerpt(use->text));
        use->form = PORT_BROKEN;
    }
}

/* The port that was meant is not reported as missing too. */
static void refuse_port(compiler *c, resolved_node *node, const larch_port_def *defs, const attribute *given) {
    speller guess = larch_speller(c->found, given->name);
    for (uint32_t i = 0; guess.typed && i < node->port_count; i++) larch_offer_name(&guess, defs[i].name);
    larch_error(c->found, given->at, "unknown-port", "%s has no port '%s'; %s%s", node->source->type,
                larch_excerpt(given->name), list_ports(defs), larch_suggest(&guess));
    port_use *meant = guess.best ? &node->ports[larch_find_port(defs, guess.best) - defs] : NULL;
    if (meant && !meant->given) meant->form = PORT_BROKEN;
}

static void resolve_ports(compiler *c, resolved_node *node, const larch_port_def *defs) {
    enum { MOST_SEARCHED = 32 };
    const tree_node *source = node->source;
    node->port_count = count_ports(defs);
    node->ports = WORK_ARRAY(port_use, node->port_count);
    for (uint32_t i = 0; i < node->port_count; i++) node->ports[i] = (port_use){.def = &defs[i], .at = source->at};
    name_table index = {0}; /* only where searching for each of many ports would take quadratic time */
    for (uint32_t i = 0; arrlen(source->ports) > MOST_SEARCHED && i < node->port_count; i++)
        work_put(&index, defs[i].name, (void *)&defs[i]);
    for (const attribute *given = source->ports; given != arrend(source->ports); given++) {
        const larch_port_def *def = node->port_count ? defs : NULL;
        if (given->name) def = index.count ? larch_names_get(&index, given->name) : larch_find_port(defs, given->name);
        if (!def && !given->name) {
            larch_error(c->found, given->at, "unknown-port",
                        "%s has no port to take '%s'; a child is written in a list, or as \"child\"", source->type,
                        larch_excerpt(given->value));
            node->child_is_misplaced = !node->child_count;
        } else if (!def) {
            refuse_port(c, node, defs, given);
        } else if (node->ports[def - defs].given) {
            larch_error(c->found, given->at, "bad-port", "the port '%s' is given twice", def->name);
        } else {
            node->ports[def - defs] = read_port(c, def->name, def, given);
            node->ports[def - defs].given = true;
        }
    }
    for (uint32_t i = 0; i < node->port_count; i++) complete_port(c, node, &node->ports[i]);
}

const port_use *larch_port_named(const resolved_node *node, const char *name) {
    for (uint32_t i = 0; i < node->port_count; i++)
        if (strcmp(node->ports[i].def->name, name) == 0) return &node->ports[i];
    return NULL;
}

static void add_argument(compiler *c, resolved_node *node, const char *name, port_use use) {
    if (use.form == PORT_CODE && use.code->kind != EXPR_KEY) {
        larch_error(c->found, use.at, "bad-port", "a subtree's port expects a literal or a {key}, not an expression");
        use.form = PORT_BROKEN;
    }
    node->ports[node->port_count] = use;
    work_put(&node->arguments, name, &node->ports[node->port_count++]);
}

static void resolve_call(compiler *c, resolved_tree *caller, resolved_node *node) {
    const tree_node *source = node->source;
    node->callee = source->callee ? larch_names_get(&c->trees, source->callee) : NULL;
    if (node->callee)
        arrput(caller->calls, node);
    else
        larch_error(c->found, source->at, "unknown-tree",
                    "no file defines the tree '%s'; expected a tree of this file or of one that it includes%s",
                    larch_excerpt(source->callee ? source->callee : ""), larch_suggest_tree(c, source->callee));
    const tree_ports *model = source->callee ? larch_names_get(&c->brain->interfaces, source->callee) : NULL;
    const larch_port_def *declared = model ? model->ports : NULL;
    node->ports = WORK_ARRAY(port_use, arrlenu(source->ports) + count_ports(declared));
    for (const attribute *given = source->ports; given != arrend(source->ports); given++)
        if (given->name) add_argument(c, node, given->name, read_port(c, given->name, NULL, given));
    for (; declared && declared->name; declared++) {
        if (!larch_names_get(&node->arguments, declared->name) && !source->autoremap) {
            if (declared->default_value)
                add_argument(c, node, declared->name, read_default(c, declared, true, source->at));
            else
                larch_error(c->found, source->at, "missing-port", "the tree '%s' needs its port '%s'", source->callee,
                            declared->name);
        }
        port_use *use = larch_names_get(&node->arguments, declared->name);
        if (use) use->def = declared;
    }
}

/* ---- Nodes and trees ---- */

/* The order of attributes is the editor's whim, so it does not count. */
static uint64_t hash_attributes(const attribute *list) {
    uint64_t sum = 0;
    for (const attribute *item = list; item != arrend(list); item++)
        sum += hash_join(hash_text(item->name ? item->name : ""), hash_text(item->value));
    return sum;
}

/* Each instance looks up the names and the strings in its code, so a long one counts for more. */
static uint64_t count_parts(const expression *code, const char *text) {
    size_t length = text ? strlen(text) : 0;
    return code ? code->size + length / NAME_BYTES_PER_PART : 1 + length / LITERAL_BYTES_PER_PART;
}

static void resolve_hooks(compiler *c, resolved_tree *owner, resolved_node *node) {
    static const expression *const none[HOOK_COUNT];
    const attribute *hooks = node->source->hooks;
    node->hooks = none;
    if (!hooks) return;
    const expression **scripts = WORK_ARRAY(const expression *, HOOK_COUNT);
    node->hooks = scripts;
    for (const attribute *given = hooks; given != arrend(hooks); given++) {
        for (int kind = 0; kind < HOOK_COUNT; kind++) {
            if (strcmp(given->name, larch_hook_names[kind]) != 0) continue;
            scripts[kind] = parse_script(c, given, 0, strlen(given->value));
            node->hook_is_broken |= !scripts[kind];
            if (scripts[kind]) owner->script_size += count_parts(scripts[kind], given->value);
        }
    }
}

/* A node has every port that its type declares, so a small file can ask for very many. */
static void count_resolved_ports(compiler *c, const resolved_node *node) {
    c->ports_resolved += node->port_count;
    if (c->ports_resolved <= most_parts(c) || c->found->stopped) return;
    larch_error(c->found, node->source->at, "limit", "the ports of the trees have more than the limit of %llu parts",
                (unsigned long long)most_parts(c));
    c->found->stopped = true;
}

/* The children of a ChooseTree are calls of the trees that it lists. */
static tree_node **list_choices(compiler *c, resolved_node *node) {
    const port_use *among = &node->ports[1];
    tree_node **calls = NULL;
    attribute written = {.value = among->form == PORT_LITERAL ? among->text : "", .value_at = among->at};
    position place = among->at;
    size_t placed_at = 0;
    for (const char *at = written.value; *at; at += *at == ';') {
        size_t length = strcspn(at, ";");
        tree_node *call = WORK_NEW(tree_node);
        place = larch_position_from(&written, placed_at, place, (size_t)(at - written.value));
        placed_at = (size_t)(at - written.value);
        *call = (tree_node){.type = "SubTree", .at = place, .callee = trimmed(at, 0, length), .autoremap = true};
        arrput(calls, call);
        at += length;
    }
    if (!calls) {
        if (among->form != PORT_BROKEN)
            larch_error(c->found, among->at, "bad-port", "'among' expects the names of trees with `;` between");
        node->builtin = NULL;
    }
    return calls;
}

/* Some nodes only make sense in one place. */
static void check_placement(compiler *c, resolved_node *node) {
    const builtin *row = node->builtin;
    if (row && (row->traits & TRAIT_TOP) && node->level > 1)
        larch_error(c->found, node->source->at, "misplaced-node", "%s is expected at the top of a tree", row->name);
    const char *option = !row                           ? NULL
                         : row->shape == SHAPE_WEIGHTED ? "Weight"
                         : row->shape == SHAPE_UTILITY  ? "Score"
                         : row->shape == SHAPE_CASES    ? "B3Case"
                                                        : NULL;
    for (uint32_t i = 0; i < node->child_count; i++) {
        const resolved_node *child = node->children[i];
        const char *parent = child->builtin ? child->builtin->parent : NULL;
        if (parent && row && strcmp(parent, row->name) == 0) continue;
        if (option) node->builtin = NULL;
        if (option && (child->builtin || child->game))
            larch_error(c->found, child->source->at, "misplaced-node",
                        "each child of %s is expected to be a %s, with the branch under it", row->name, option);
        else if (parent && (row || node->game))
            larch_error(c->found, child->source->at, "misplaced-node", "%s is expected right under a %s",
                        child->builtin->name, parent);
    }
}

static resolved_node *resolve_node(compiler *c, resolved_tree *owner, const tree_node *source, uint32_t level) {
    resolved_node *node = WORK_NEW(resolved_node);
    node->source = source;
    node->level = level;
    tree_node **children = larch_enabled_children(source);
    node->child_count = (uint32_t)arrlenu(children);
    node->content = hash_attributes(source->ports) + hash_attributes(source->hooks);
    owner->nodes++;
    if (level > owner->depth) owner->depth = level;

    if (!source->broken && !c->found->stopped) find_type(c, node);
    if (node->builtin && node->builtin->shape == SHAPE_SUBTREE)
        resolve_call(c, owner, node);
    else if (node->builtin || node->game)
        resolve_ports(c, node, node->builtin ? node->builtin->ports : node->game->ports);
    if (node->builtin || node->game) check_children(c, node, owner->source->origin);
    for (const port_use *use = node->ports; use && use < node->ports + node->port_count; use++)
        owner->script_size +=
            count_parts(use->code, use->text) + (use->def ? strlen(use->def->name) / NAME_BYTES_PER_PART : 0);
    owner->script_size += strlen(source->type) / NAME_BYTES_PER_PART;
    count_resolved_ports(c, node);
    resolve_hooks(c, owner, node);

    if (node->builtin && node->builtin->script) node->script = larch_fill_template(c, node);
    if (node->builtin && node->builtin->shape == SHAPE_CHOOSE_TREE) children = list_choices(c, node);
    node->child_count = (uint32_t)arrlenu(children);
    node->children = WORK_ARRAY(resolved_node *, node->child_count);
    for (uint32_t i = 0; i < node->child_count; i++) node->children[i] = resolve_node(c, owner, children[i], level + 1);
    check_placement(c, node);
    return node;
}

static bool within_limits(compiler *c, const resolved_tree *measured, position at, uint64_t calls_deep) {
    const larch_limits *limits = &c->library->def.limits;
    const char *name = larch_excerpt(measured->source->name);
    if (measured->depth > limits->depth || calls_deep > limits->depth)
        larch_error(c->found, at, "limit", "with its subtrees inlined, '%s' is deeper than the limit of %u levels",
                    name, limits->depth);
    else if (measured->nodes > limits->nodes)
        larch_error(c->found, at, "limit", "with its subtrees inlined, '%s' has more than the limit of %u nodes", name,
                    limits->nodes);
    else if (measured->script_size > most_parts(c))
        larch_error(c->found, at, "limit",
                    "with its subtrees inlined, the scripts and ports of '%s' have more than the limit of %llu parts",
                    name, (unsigned long long)most_parts(c));
    else
        return true;
    return false;
}

/* Adds the sizes of the trees that it calls, and cuts cycles. Returns false past a limit. */
static bool measure(compiler *c, resolved_tree *caller, uint32_t calls_deep) {
    if (caller->progress == MEASURED) return true;
    if (!within_limits(c, caller, caller->source->at, calls_deep)) return false;
    caller->progress = MEASURING;
    for (size_t i = 0; i < arrlenu(caller->calls); i++) {
        resolved_node *call = caller->calls[i];
        resolved_tree *callee = call->callee;
        if (callee->progress == MEASURING) {
            larch_error(c->found, call->source->at, "recursion",
                        "the tree '%s' calls itself%s; a tree is inlined, so it cannot", callee->source->name,
                        callee == caller ? "" : larch_work_format(" through '%s'", caller->source->name));
            call->callee = NULL;
            continue;
        }
        if (!measure(c, callee, calls_deep + 1)) return false;
        caller->nodes += callee->nodes;
        caller->script_size += callee->script_size;
        if (call->level + callee->depth > caller->depth) caller->depth = call->level + callee->depth;
        if (!within_limits(c, caller, call->source->at, 0)) return false;
    }
    caller->progress = MEASURED;
    return true;
}

static const char *without_spaces(const char *name) {
    char *copy = larch_work_text(name, strlen(name));
    for (char *at = strchr(copy, ' '); at; at = strchr(at, ' ')) *at = '_';
    return copy;
}

static void check_tree(compiler *c, const resolved_tree *checked) {
    const tree *source = checked->source;
    const builtin *row = larch_find_builtin(source->name);
    if (!larch_is_type_name(without_spaces(source->name)))
        larch_error(c->found, source->at, "bad-name",
                    "the tree '%s' needs a name other than 'Root', without any of < > & \" ' / \\ : * ? | .",
                    larch_excerpt(source->name));
    else if ((row && (row->traits & TRAIT_GROOT)) || catalog_find(&c->library->catalog, CATALOG_NODES, source->name))
        larch_error(c->found, source->at, "bad-name", "the tree '%s' has the name of a node type", source->name);
    else if (source->origin == EDITOR_GROOT && strchr(source->name, ' '))
        larch_warn(c->found, source->at, "bad-name",
                   "BehaviorTree.CPP 4.10 refuses the spaces in '%s'; expected a name without them",
                   larch_excerpt(source->name));
    name_table labels = {0};
    for (size_t i = 0; i < arrlenu(checked->calls); i++) {
        const tree_node *call = checked->calls[i]->source;
        if (!call->label || !*call->label) continue;
        if (larch_names_get(&labels, call->label))
            larch_error(c->found, call->at, "duplicate-name",
                        "another subtree call in this tree is named '%s'; expected each to have its own name",
                        larch_excerpt(call->label));
        work_put(&labels, call->label, checked->calls[i]);
    }
}

static resolved_tree *choose_main(compiler *c) {
    const char *name = c->request->tree ? c->request->tree : c->brain->main;
    resolved_tree *chosen = name ? larch_names_get(&c->trees, name) : NULL;
    if (name && !chosen)
        larch_error(c->found, c->brain->main_at, "unknown-tree", "no file defines the main tree '%s'%s",
                    larch_excerpt(name), larch_suggest_tree(c, name));
    else if (!chosen && !c->found->error_count)
        larch_error(c->found, c->brain->main_at, "no-main-tree",
                    c->trees.count ? "the file does not say which of its trees to run; name the main tree"
                                   : "the file has no tree");
    return chosen;
}

const resolved_tree *larch_resolve(compiler *c) {
    const name_table *sources = &c->brain->trees;
    resolved_tree *trees = WORK_ARRAY(resolved_tree, sources->count);
    for (uint32_t i = 0; i < sources->count; i++) {
        trees[i].source = sources->entries[i].value;
        work_put(&c->trees, sources->entries[i].name, &trees[i]);
    }
    resolved_tree *chosen = choose_main(c);
    for (uint32_t i = 0; i < sources->count; i++) {
        if (trees[i].source->root) trees[i].root = resolve_node(c, &trees[i], trees[i].source->root, 1);
        check_tree(c, &trees[i]);
    }
    if (c->found->stopped || (chosen && !measure(c, chosen, 1))) return NULL;
    for (uint32_t i = 0; i < sources->count; i++)
        if (!measure(c, &trees[i], 1)) return NULL;
    return chosen && chosen->root ? chosen : NULL;
}
