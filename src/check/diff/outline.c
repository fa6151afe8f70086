#include "check/diff/outline.h"

#include "base/hash.h"
#include "check/diff/meaning.h"
#include "formats/json/quote.h"
#include "formats/output/node_view.h"

/* ---- The facts of a node ---- */

/* Groot2 writes the ports that were not filled in as empty. */
static bool is_left_empty(const tree_node *node, const larch_port_def *def, const char *text) {
    if (!larch_is_blank(text)) return false;
    if (node->callee) return !node->autoremap && !(def && def->default_value);
    return !def || larch_empty_means_absent(def) || (!*text && !def->default_value && !def->optional);
}

static void add_ports(version *of, const node_view *view, fact **facts) {
    const tree_node *node = view->source;
    name_table given = {0};
    for (size_t i = 0; i < arrlenu(view->ports); i++) {
        const attribute *port = &view->ports[i];
        const larch_port_def *def = larch_find_port(view->declared, port->name);
        if (is_left_empty(node, def, port->value)) continue;
        fact made = {port->name, port->value, larch_value_meaning(of, port->name, def, port->value)};
        made.is_default = def && def->default_value && !node->autoremap &&
                          strcmp(made.meaning, larch_value_meaning(of, def->name, def, def->default_value)) == 0;
        arrput(*facts, made);
        if (def && def->default_value) work_put(&given, port->name, of);
    }
    for (const larch_port_def *def = node->autoremap ? NULL : view->declared; def && def->name; def++) {
        if (!def->default_value || larch_names_get(&given, def->name)) continue;
        const char *meaning = larch_value_meaning(of, def->name, def, def->default_value);
        arrput(*facts, ((fact){def->name, def->default_value, meaning, .is_implied = true, .is_default = true}));
    }
    larch_names_free(&given, larch_work_allocator());
}

static fact *gather_facts(version *of, const node_view *view) {
    const tree_node *node = view->source;
    fact *facts = NULL;
    add_ports(of, view, &facts);
    for (const attribute *script = node->hooks; script != arrend(node->hooks); script++)
        if (!larch_is_blank(script->value))
            arrput(facts, ((fact){script->name, script->value, larch_script_meaning(of, script->value)}));
    if (node->callee) arrput(facts, ((fact){"called tree", node->callee, node->callee, .names_tree = true}));
    larch_add_fact(&facts, "keys passed", node->shares_keys ? "all, shared" : node->autoremap ? "by autoremap" : NULL);
    larch_add_note(&facts, "title", node->label);
    larch_add_note(&facts, "description", node->description);
    larch_sort_facts(facts);
    return facts;
}

/* ---- Laying out ---- */

static uint32_t count_nodes(const tree_node *node) {
    uint32_t count = 1;
    for (size_t i = 0; i < arrlenu(node->children); i++) count += count_nodes(node->children[i]);
    return count;
}

static node_view view_node(version *of, const tree_node *node) {
    writer unheard = {of->brain, &of->library->catalog, &(reader){.found = of->literals.found}};
    node_view view = larch_view_as_drawn(&unheard, node);
    /* Some formats have to write an empty composite as the constant that it gives. */
    if (of->crosses_formats && node->may_be_empty) view.type = larch_view_as_run(&unheard, node).type;
    return view;
}

static void sum_up(outline *all, outline_node *node) {
    node->size = (uint32_t)(all->nodes + all->count - node);
    node->shape = node->kind;
    EACH_CHILD (child, node) {
        node->below = hash_join(node->below, child->whole);
        node->shape = hash_join(node->shape, child->shape);
    }
    node->whole = hash_join(hash_join(node->own, node->below), node->source && node->source->disabled);
}

static void add_branch(version *of, outline *all, outline_node *parent, const tree_node *drawn, uint32_t place) {
    node_view view = view_node(of, drawn);
    outline_node *node = &all->nodes[all->count++];
    *node = (outline_node){parent->owner, drawn, view.type, NULL, gather_facts(of, &view), parent, .place = place};
    arrfree(view.ports);
    node->is_off = parent->is_off || drawn->disabled;
    node->kind = hash_join(hash_text(node->type), drawn->callee ? hash_text(drawn->callee) : 0);
    node->own = hash_join(node->kind, larch_hash_facts(node->facts));
    for (uint32_t i = 0; i < arrlenu(drawn->children); i++) add_branch(of, all, node, drawn->children[i], i + 1);
    sum_up(all, node);
}

outline larch_outline(version *of) {
    size_t count = arrlenu(of->trees);
    for (size_t i = 0; i < arrlenu(of->trees); i++)
        if (of->trees[i].source->root) count += count_nodes(of->trees[i].source->root);
    outline all = {WORK_ARRAY(outline_node, count + 1)};
    for (size_t i = 0; i < arrlenu(of->trees); i++) {
        outline_node *head = &all.nodes[all.count++];
        *head = (outline_node){&of->trees[i], .type = ""};
        arrput(all.heads, head);
        if (of->trees[i].source->root) add_branch(of, &all, head, of->trees[i].source->root, 1);
        sum_up(&all, head);
    }
    return all;
}

/* ---- Names ---- */

const char *larch_outline_title(const outline_node *node) {
    const tree_node *drawn = node->source;
    if (!drawn) return larch_excerpt(node->owner->name);
    const char *type = larch_excerpt(node->type);
    if (drawn->callee) type = larch_work_format("%s %s", type, larch_excerpt(drawn->callee));
    return drawn->label && *drawn->label ? larch_work_format("%s \"%s\"", type, larch_excerpt(drawn->label)) : type;
}

static void append_path(char **out, outline_node *node) {
    if (node->parent) {
        append_path(out, node->parent);
        text_append(out, " > ");
    }
    if (!node->step) {
        bool has_siblings = node->parent && node->parent->size > node->size + 1;
        node->step = larch_outline_title(node);
        if (has_siblings && !node->source->label) node->step = larch_work_format("%s #%u", node->step, node->place);
    }
    text_append(out, node->step);
}

const char *larch_outline_path(outline_node *node) {
    char *out = NULL;
    append_path(&out, node);
    return text_finish(&out);
}
