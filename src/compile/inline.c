/* Gives each subtree call its own nodes and scope, and says which variable a name means. */
#include "base/hash.h"
#include "compile/compiler.h"

/* For what resolving could not measure. Past the limit it stops the load, and returns false. */
static bool add_parts(compiler *c, uint64_t parts, position at) {
    c->parts_inlined += parts;
    if (c->parts_inlined > most_parts(c) && !c->found->stopped) {
        larch_error(c->found, at, "limit",
                    "the brain's scripts and ports, with the fields of its events and questions where they are used, "
                    "have more than the limit of %llu parts",
                    (unsigned long long)most_parts(c));
        c->found->stopped = true;
    }
    return c->parts_inlined <= most_parts(c);
}

/* ---- Variables ---- */

static variable *add_variable(compiler *c, scope *where, const char *name, position at) {
    variable *fresh = WORK_NEW(variable);
    *fresh = (variable){.name = name, .scope = where, .at = at};
    arrput(c->variables, fresh);
    return fresh;
}

static variable *bind_name(compiler *c, scope *where, const char *name, position at) {
    if (!where->caller) return add_variable(c, where, name, at);
    if (!where->call || where->call->source->shares_keys) return larch_variable(c, where->caller, name, at);
    const port_use *argument = larch_names_get(&where->call->arguments, name);
    if (argument && argument->form == PORT_CODE)
        return larch_variable(c, where->caller, argument->code->text, argument->at);
    if (!argument && where->call->source->autoremap && *name != '_') return larch_variable(c, where->caller, name, at);
    variable *local = add_variable(c, where, name, at);
    if (argument && argument->form == PORT_LITERAL) {
        local->initial = argument->text;
        local->initial_at = argument->at;
    }
    return local;
}

variable *larch_variable(compiler *c, scope *where, const char *name, position at) {
    if (*name == '@') {
        where = &c->root;
        name++;
    }
    variable *known = larch_names_get(&where->variables, name);
    if (!known) {
        known = bind_name(c, where, name, at);
        work_put(&where->variables, name, known);
    }
    return known;
}

variable *larch_variable_of(compiler *c, scope *where, const expression *code) {
    bool key = code && (code->kind == EXPR_KEY || (code->kind == EXPR_NAME && !larch_find_constant(c, code)));
    variable *named = key ? larch_variable(c, where, code->text, code->at) : NULL;
    if (!named) return NULL;
    named->used = true;
    if (named->initial && named->scope->caller && !c->found->stopped) /* a subtree's literal stands in each use */
        add_parts(c, strlen(named->initial) / NAME_BYTES_PER_PART, code->at);
    return named;
}

variable *larch_add_passing(compiler *c, scope *where, const char *name, position at) {
    variable *passing = add_variable(c, where, name, at);
    passing->passing = true;
    work_put(&where->variables, name, passing);
    return passing;
}

const larch_function_def *larch_property_function(compiler *c, const char *name) {
    const catalog_entry *entry = larch_look_up(c, CATALOG_FUNCTIONS, name);
    const larch_port_def *parameters = entry ? entry->as.function.parameters : NULL;
    bool fits = parameters && count_ports(parameters) == 1 && parameters->type == LARCH_ENTITY && !parameters->list;
    return fits ? larch_game_function(c, name) : NULL;
}

variable *larch_foreign_variable(compiler *c, const char *name, position at) {
    variable *key = larch_variable(c, &c->foreign, name, at);
    const variable *own = larch_names_get(&c->root.variables, name);
    const larch_function_def *function = key->type ? NULL : larch_property_function(c, name);
    if (function) {
        key->type = larch_declared_type(c, &function->result, at);
        key->optional |= function->result.optional;
    }
    if (!key->type && own) key->type = own->type;
    return key;
}

variable *larch_group_variable(compiler *c, const expression *code) {
    bool shared = code->kind == EXPR_FIELD && code->first->kind == EXPR_NAME && strcmp(code->first->text, "group") == 0;
    return shared ? larch_foreign_variable(c, code->text, code->at) : NULL;
}

static void declare(compiler *c, const larch_key_def *def, position at, bool by_brain) {
    if (!at.line) at = c->brain->main_at;
    bool known = larch_names_get(&c->root.variables, def->name) != NULL;
    variable *key = larch_variable(c, &c->root, def->name, at);
    const larch_type_info *type = larch_declared_type(c, def, at);
    if (known && type && key->type && !larch_same_type(type, key->type)) {
        /* `"hp": 100` only changes the default of a catalog's float. */
        if (!def->default_value)
            larch_error(c->found, at, "type-conflict", "the key '%s' is declared here as %s, but as %s in the catalog",
                        def->name, type->name, key->type->name);
    } else if (!known || def->capacity) {
        key->type = type;
    }
    key->declared = true;
    key->optional |= def->optional;
    if (def->default_value) {
        key->initial = def->default_value;
        key->initial_at = at;
        key->own_default = by_brain;
    }
}

static void declare_section(compiler *c, const catalog *source) {
    const name_table *keys = &source->sections[CATALOG_KEYS];
    for (uint32_t i = 0; i < keys->count; i++) {
        const catalog_entry *entry = keys->entries[i].value;
        declare(c, &entry->as.key, entry->at, source == &c->brain->palette);
    }
}

void larch_declare_keys(compiler *c) {
    c->root.node = NO_NODE;
    declare_section(c, &c->library->catalog);
    declare_section(c, &c->brain->palette);
    catalog checked = {.memory = {.allocator = *larch_work_allocator()}};
    for (const larch_key_def *def = c->request->keys; def && def->name; def++) {
        catalog_problem problem;
        if (!larch_catalog_add(&checked, CATALOG_KEYS, &(catalog_entry){.as.key = *def}, &problem))
            larch_error(c->found, c->brain->main_at, problem.code, "%s", problem.message);
        else if (!larch_names_get(&c->root.variables, def->name))
            declare(c, def, c->brain->main_at, false);
    }
    for (const attribute *given = c->brain->defaults; given != arrend(c->brain->defaults); given++) {
        variable *key = larch_variable(c, &c->root, given->name, given->at);
        key->declared = true;
        key->initial = given->value;
        key->initial_at = given->value_at;
        key->own_default = true;
    }
}

/* ---- Ports that name a script or a key through another key ---- */

static bool is_indirect(const instance *node, const port_use *use) {
    if (use->form != PORT_CODE || use->code->kind != EXPR_KEY || !node->node->builtin) return false;
    bool braced = use->text[strspn(use->text, " ")] == '{';
    return port_is(use->def, PORT_SCRIPT) ||
           (braced && port_is(use->def, PORT_KEY_NAME) && node->node->builtin->shape != SHAPE_IF_UPDATED);
}

/* Slots are fixed at load, so the other key must have its text by then. */
static void follow(compiler *c, const instance *node, port_use *use) {
    variable *holder = larch_variable(c, node->scope, use->code->text, use->at);
    /* With no name to be had from it, the key itself is what the designer means. */
    if (!holder->initial && node->node->builtin->shape == SHAPE_SET) {
        larch_warn(c->found, use->at, "bad-port",
                   "this writes '%s', but BehaviorTree.CPP 4.10 would take that key's value for the name; expected the "
                   "name without braces",
                   larch_excerpt(use->code->text));
        return;
    }
    holder->used = true;
    use->code = NULL;
    if (!holder->initial) {
        larch_error(c->found, use->at, "bad-port",
                    "'%s' takes its text from the key '%s', which has no value at load; expected %s", use->def->name,
                    holder->name,
                    port_is(use->def, PORT_SCRIPT) ? "a default or a subtree's literal" : "the name without braces");
    } else if (!c->found->stopped && add_parts(c, strlen(holder->initial) / 2, use->at)) { /* each instance parses it */
        attribute source = {.value = holder->initial, .value_at = holder->initial_at};
        use->code = port_is(use->def, PORT_SCRIPT)
                        ? larch_parse_script(&source, 0, strlen(source.value), c->library->def.limits.depth, c->found)
                        : larch_key_expression(holder->initial, use->at);
    }
    if (!holder->type) holder->type = larch_plain_type(LARCH_STRING);
    if (!use->code) use->form = PORT_BROKEN;
}

static void follow_indirect_ports(compiler *c, instance *node) {
    uint32_t count = node->node->port_count;
    port_use *own = NULL;
    for (uint32_t i = 0; i < count && !node->node->callee; i++) {
        if (!node->ports[i].def || !is_indirect(node, &node->ports[i])) continue;
        if (!own) node->ports = own = memcpy(WORK_ARRAY(port_use, count), node->ports, count * sizeof *own);
        follow(c, node, &own[i]);
    }
}

/* ---- Instances ---- */

/* A node with a status port waits or skips by itself only if that port can say so. */
static bool may_give(const instance *node, uint32_t trait, larch_status status) {
    if (!(node->node->builtin->traits & trait)) return false;
    if (node->node->builtin->shape != SHAPE_PRECONDITION) return true;
    return node->ports[1].form != PORT_LITERAL || strstr(node->ports[1].text, larch_status_name(status));
}

static void find_outcomes(instance *node) {
    const resolved_node *type = node->node;
    bool any_skips = false, all_skip = true;
    for (uint32_t i = 0; i < node->child_count; i++) {
        node->can_run |= node->children[i].can_run;
        any_skips |= node->children[i].can_skip;
        all_skip &= node->children[i].can_skip;
    }
    if (type->builtin) {
        bool needs_all = type->builtin->shape == SHAPE_SEQUENCE || type->builtin->shape == SHAPE_REACTIVE;
        node->can_run |= may_give(node, TRAIT_WAITS | TRAIT_YIELDS, LARCH_RUNNING);
        node->can_skip = (needs_all ? all_skip : any_skips) || may_give(node, TRAIT_SKIPS, LARCH_SKIPPED);
    } else if (type->game) {
        node->can_run |= type->game->kind != LARCH_CONDITION;
        node->can_skip = node->child_count > 0;
    }
    node->can_skip |= type->hooks[HOOK_SKIP_IF] || type->hooks[HOOK_WHILE];
}

/* Some nodes give their scripts further names. */
static void open_script_scope(compiler *c, instance *node) {
    const builtin *row = node->node->builtin;
    node->script_scope = node->scope;
    if (!row || (row->shape != SHAPE_PICK_BEST && row->shape != SHAPE_WAIT_FOR_EVENT)) return;
    scope *inner = node->script_scope = WORK_NEW(scope);
    *inner = (scope){.caller = node->scope, .node = node->index};
    if (row->shape == SHAPE_PICK_BEST) {
        larch_add_passing(c, inner, "it", node->node->source->at);
    } else if (node->ports[0].form == PORT_LITERAL) {
        const message_form *awaited = larch_message(c, false, node->ports[0].text, node->ports[0].at);
        uint32_t count = c->found->stopped ? 0 : count_ports(awaited->fields);
        add_parts(c, count, node->ports[0].at);
        for (uint32_t i = 0; i < count; i++)
            work_put(&inner->variables, awaited->fields[i].name, awaited->scope.variables.entries[i].value);
    }
}

/* Later instances copy the first, so a node's texts are looked up once however often it is inlined. */
static node_info describe(compiler *c, const resolved_node *type) {
    if (type->inlined_in == c->program) return c->nodes[type->first_instance];
    resolved_node *cache = (resolved_node *)type;
    cache->inlined_in = c->program;
    cache->first_instance = (uint32_t)arrlenu(c->nodes);
    const tree_node *source = type->source;
    return (node_info){.type = larch_keep_text(c, source->type),
                       .id = larch_keep_text(c, source->id),
                       .label = larch_keep_text(c, source->label),
                       .at = larch_keep_position(c, source->at),
                       .kind = hash_join(hash_text(source->type), source->callee ? hash_text(source->callee) : 0),
                       .content = type->content,
                       .caption = larch_caption(c, type)};
}

static void instantiate(compiler *c, instance *node, const resolved_node *type, scope *where, uint32_t parent) {
    *node = (instance){.node = type, .ports = type->ports, .scope = where, .index = (uint32_t)arrlenu(c->nodes)};
    node_info info = describe(c, type);
    info.parent = parent;
    arrput(c->nodes, info);
    open_script_scope(c, node);
    follow_indirect_ports(c, node);
    if (type->builtin && (type->builtin->shape == SHAPE_LATER || type->builtin->shape == SHAPE_LISTEN))
        arrput(c->deferring, node);

    if (type->callee && type->callee->root) {
        scope *inner = WORK_NEW(scope);
        *inner = (scope){.caller = where, .call = type, .node = node->index};
        node->child_count = 1;
        node->children = WORK_NEW(instance);
        instantiate(c, node->children, type->callee->root, inner, node->index);
    } else if (type->child_count) {
        node->child_count = type->child_count;
        node->children = WORK_ARRAY(instance, type->child_count);
        for (uint32_t i = 0; i < type->child_count; i++)
            instantiate(c, &node->children[i], type->children[i], where, node->index);
    }
    find_outcomes(node);
}

const instance *larch_inline(compiler *c, const resolved_tree *whole, scope *where, const char *use) {
    c->node_count += (uint32_t)whole->nodes;
    if (c->node_count > c->library->def.limits.nodes) {
        larch_error(c->found, whole->source->at, "limit",
                    "with its handlers and answers, the brain has more than the limit of %u nodes",
                    c->library->def.limits.nodes);
        c->found->stopped = true;
        return NULL;
    }
    uint32_t fields = where->caller ? where->variables.count : 0;
    if (!add_parts(c, whole->script_size + fields, whole->source->at)) return NULL;
    instance *root = WORK_NEW(instance);
    node_info top = {larch_keep_text(c, use),
                     "",
                     "",
                     larch_keep_position(c, whole->source->at),
                     NO_NODE,
                     hash_text(use),
                     .caption = larch_top_caption(c, whole->source, use)};
    arrsetcap(c->nodes, arrlenu(c->nodes) + whole->nodes + 1);
    arrput(c->nodes, top);
    instantiate(c, root, whole->root, where, (uint32_t)arrlenu(c->nodes) - 1);
    return root;
}
