#include "formats/output/tree_list.h"

#include "formats/node_facts.h"
#include "model/node_type.h"

typedef struct lister {
    const writer *out;
    name_table needed; /* the trees that are called, or are the main one */
    name_table names;  /* those that are taken */
    listed_tree *list;
} lister;

bool larch_is_marked_tree(const tree *each) {
    return marks_a_duty(each->root);
}

/* Only in the opened file and in the main tree's. */
static bool mark_counts(const brain *model, const tree *marked) {
    const tree *main_tree = model->main ? larch_names_get(&model->trees, model->main) : NULL;
    return strcmp(marked->at.file, model->main_at.file) == 0 ||
           (main_tree && strcmp(marked->at.file, main_tree->at.file) == 0);
}

static const larch_port_def *ports_of(const brain *model, const char *name) {
    const tree_ports *declared = name ? larch_names_get(&model->interfaces, name) : NULL;
    return declared ? declared->ports : NULL;
}

static void note_choices(lister *state, const char *names) {
    for (const char *at = names; *at; at += *at == ';') {
        at += strspn(at, " ");
        work_put(&state->needed, larch_work_text(at, strcspn(at, "; ")), state);
        at += strcspn(at, ";");
    }
}

static void note_calls(lister *state, const tree_node *node) {
    if (node->callee) work_put(&state->needed, node->callee, state);
    if (strcmp(node->type, "ChooseTree") == 0)
        for (size_t i = 0; i < arrlenu(node->ports); i++) note_choices(state, node->ports[i].value);
    for (size_t i = 0; i < arrlenu(node->children); i++) note_calls(state, node->children[i]);
}

static tree_node *new_node(const char *type, position at) {
    tree_node *node = WORK_NEW(tree_node);
    *node = (tree_node){.type = type, .at = at};
    return node;
}

static void give(tree_node *node, const char *port, const char *value) {
    if (value) arrput(node->ports, ((attribute){port, value, node->at, node->at}));
}

static tree_node *set_constants(const duty *row) {
    tree_node *root = new_node(row->constants ? "Sequence" : "AlwaysSuccess", row->at);
    for (size_t i = 0; i < arrlenu(row->constants); i++) {
        tree_node *set = new_node("SetBlackboard", row->constants[i].at);
        give(set, "output_key", row->constants[i].name);
        give(set, "value", row->constants[i].value);
        arrput(root->children, set);
    }
    return root;
}

static const char *take_name(lister *state, const char *stem) {
    const char *name = stem;
    for (uint32_t number = state->names.count; larch_names_get(&state->names, name); number++)
        name = larch_work_format("%s_%u", stem, number);
    work_put(&state->names, name, state);
    return name;
}

static void add(lister *state, tree made, const larch_port_def *ports) {
    tree *kept = WORK_NEW(tree);
    *kept = made;
    arrput(state->list, ((listed_tree){kept, ports}));
}

/* A tree that has no other use takes the mark itself. Otherwise the mark goes on a copy. */
static void add_duty(lister *state, const duty *row) {
    const brain *model = state->out->brain;
    const tree *served = row->tree ? larch_names_get(&model->trees, row->tree) : NULL;
    tree made = {.at = row->at};
    if (served && larch_is_type_name(row->tree) && !larch_names_get(&state->needed, row->tree)) {
        made = *served;
        work_put(&state->needed, row->tree, state);
    } else {
        made.name = take_name(state, larch_work_format("%s_%s", row->answers ? "Answer" : "On", row->name));
        if (served) made.origin = served->origin;
    }
    made.root = new_node(row->answers ? "Answer" : "OnEvent", row->at);
    give(made.root, row->answers ? "question" : "event", row->name);
    give(made.root, "topic", row->topic);
    tree_node *body = !served                        ? set_constants(row)
                      : larch_is_marked_tree(served) ? served->root->children[0]
                                                     : served->root;
    arrput(made.root->children, body);

    /* The tree's ports stand in for a declaration that only the brain has. */
    const catalog_entry *declared =
        catalog_find(&model->palette, row->answers ? CATALOG_QUESTIONS : CATALOG_EVENTS, row->name);
    add(state, made, declared ? declared->as.record.fields : ports_of(model, row->tree));
}

static void add_duties(lister *state, bool constant) {
    const duty *rows = state->out->brain->duties;
    for (size_t i = 0; i < arrlenu(rows); i++)
        if (!rows[i].tree == constant) add_duty(state, &rows[i]);
}

tree larch_without_idle_mark(const brain *model, const tree *each) {
    tree made = *each;
    if (larch_is_marked_tree(each) && !mark_counts(model, each)) made.root = each->root->children[0];
    return made;
}

static void add_own_tree(lister *state, const tree *each) {
    add(state, larch_without_idle_mark(state->out->brain, each), ports_of(state->out->brain, each->name));
}

/* Otherwise a reader would take another tree for the main one, or find none. */
static void add_idle_tree(lister *state, bool needs_main) {
    bool all_marked = state->list != NULL;
    for (size_t i = 0; i < arrlenu(state->list); i++) all_marked &= larch_is_marked_tree(state->list[i].source);
    position at = state->out->brain->main_at;
    if (needs_main || !all_marked)
        add(state, (tree){take_name(state, "Idle"), .at = at, .root = new_node("AlwaysSuccess", at)}, NULL);
}

listed_tree *larch_list_trees(const writer *out, bool needs_main) {
    const brain *model = out->brain;
    lister state = {out};
    name_table serving = {0};
    for (size_t i = 0; i < arrlenu(model->duties); i++)
        if (model->duties[i].tree) work_put(&serving, model->duties[i].tree, &state);
    if (model->main) work_put(&state.needed, model->main, &state);
    for (uint32_t i = 0; i < model->trees.count; i++) {
        const tree *each = model->trees.entries[i].value;
        work_put(&state.names, model->trees.entries[i].name, &state);
        if (larch_is_marked_tree(each)) work_put(&state.needed, each->name, &state);
        if (each->root && serving.count) note_calls(&state, each->root);
    }

    /* Marked trees have their turn after those that the brain names, and constants come last. */
    const tree **marked = NULL;
    for (uint32_t i = 0; i < model->trees.count; i++) {
        const char *name = model->trees.entries[i].name;
        const tree *each = model->trees.entries[i].value;
        if (serving.count && larch_is_marked_tree(each))
            arrput(marked, each);
        else if (!larch_names_get(&serving, name) || larch_names_get(&state.needed, name))
            add_own_tree(&state, each);
    }
    add_duties(&state, false);
    for (size_t i = 0; i < arrlenu(marked); i++) add_own_tree(&state, marked[i]);
    add_duties(&state, true);
    if (model->idle) add_idle_tree(&state, needs_main);
    return state.list;
}

const char *larch_listed_main(const writer *out, const listed_tree *list) {
    if (out->brain->main || (!out->brain->idle && arrlen(list) != 1)) return out->brain->main;
    return list && !larch_is_marked_tree(arrlast(list).source) ? arrlast(list).source->name : NULL;
}
