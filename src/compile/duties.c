/* Events and questions, and the trees that handle and answer them. */
#include "compile/compiler.h"

/* ---- In the model ---- */

static const char *add_tree(brain *model, const char *stem, tree_node *root) {
    tree *made = WORK_NEW(tree);
    *made = (tree){.name = stem, .at = root->at, .root = root};
    for (uint32_t number = model->trees.count; larch_names_get(&model->trees, made->name); number++)
        made->name = larch_work_format("%s%u", stem, number);
    work_put(&model->trees, made->name, made);
    return made->name;
}

static tree_node *new_node(const char *type, position at) {
    tree_node *node = WORK_NEW(tree_node);
    *node = (tree_node){.type = type, .at = at};
    return node;
}

/* Its node has no line, which tells tools that nobody drew it. */
static const char *add_idle_tree(brain *model) {
    tree_node *root = new_node("AlwaysSuccess", model->main_at);
    const char *name = add_tree(model, "NoTree", root);
    root->at = (position){root->at.file};
    return name;
}

static tree_node *constant_answer(const duty *row) {
    tree_node *root = new_node(row->constants ? "Sequence" : "AlwaysSuccess", row->at);
    for (size_t i = 0; i < arrlenu(row->constants); i++) {
        attribute given = row->constants[i];
        tree_node *set = new_node("SetBlackboard", given.at);
        arrput(set->ports, ((attribute){"output_key", given.name, given.at, given.at}));
        given.name = "value";
        arrput(set->ports, given);
        arrput(root->children, set);
    }
    return root;
}

/* Its first port may be given without a name. */
static const char *text_of_port(const tree_node *node, const char *name, bool first) {
    for (size_t i = 0; i < arrlenu(node->ports); i++)
        if (node->ports[i].name ? strcmp(node->ports[i].name, name) == 0 : first) return node->ports[i].value;
    return NULL;
}

static void add_marked_trees(brain *model, const tree *main_tree) {
    for (uint32_t i = 0; i < model->trees.count; i++) {
        const tree *each = model->trees.entries[i].value;
        bool near = strcmp(each->at.file, model->main_at.file) == 0 ||
                    (main_tree && strcmp(each->at.file, main_tree->at.file) == 0);
        if (!near || !marks_a_duty(each->root) || each == main_tree) continue;
        bool answers = strcmp(each->root->type, "Answer") == 0;
        const char *topic = text_of_port(each->root, "topic", false);
        duty found = {answers, text_of_port(each->root, answers ? "question" : "event", true),
                      topic && *topic ? topic : NULL, each->name, .at = each->root->at};
        if (found.name) arrput(model->duties, found);
    }
}

/* Handlers do not count against "the file's only tree". */
static void choose_beside_marked(brain *model) {
    uint32_t marked = 0, others = 0;
    const char *other = NULL;
    for (uint32_t i = 0; i < model->trees.count; i++) {
        const tree *each = model->trees.entries[i].value;
        if (strcmp(each->at.file, model->main_at.file) != 0) continue;
        marked += marks_a_duty(each->root);
        others += !marks_a_duty(each->root);
        if (!marks_a_duty(each->root)) other = each->name;
    }
    if (marked && others == 1) model->main = other;
    if (marked && !others) model->idle = true;
}

void larch_gather_duties(brain *model, const char *main_tree) {
    const tree *only = model->main ? larch_names_get(&model->trees, model->main) : NULL;
    if (only && marks_a_duty(only->root)) model->main = NULL;
    if (!model->main && !model->idle) choose_beside_marked(model);
    if (!model->main && model->idle) model->main = add_idle_tree(model);
    if (!main_tree) main_tree = model->main;
    add_marked_trees(model, main_tree ? larch_names_get(&model->trees, main_tree) : NULL);
    for (size_t i = 0; i < arrlenu(model->duties); i++) {
        duty *row = &model->duties[i];
        row->constant = !row->tree;
        if (row->constant) row->tree = add_tree(model, "ConstantAnswer", constant_answer(row));
    }
}

/* ---- Messages ---- */

static message_form *add_message(compiler *c, bool is_question, const char *name, const larch_port_def *fields,
                                 position at) {
    message_form *made = WORK_NEW(message_form);
    *made = (message_form){
        name, is_question, fields, {.caller = &c->root, .node = NO_NODE}, .at = at.line ? at : c->brain->main_at};
    for (uint32_t i = 0, count = count_ports(fields); i < count; i++) {
        variable *field = larch_add_passing(c, &made->scope, fields[i].name, made->at);
        field->type = larch_declared_type(c, &fields[i], made->at);
        field->optional = fields[i].optional || fields[i].direction != LARCH_IN;
    }
    if (is_question && !larch_names_get(&made->scope.variables, "topic")) {
        made->topic = larch_add_passing(c, &made->scope, "topic", made->at);
        made->topic->type = larch_plain_type(LARCH_STRING);
        made->topic->optional = true;
    }
    work_put(&c->messages[is_question], name, made);
    return made;
}

message_form *larch_message(compiler *c, bool is_question, const char *name, position at) {
    message_form *known = larch_names_get(&c->messages[is_question], name);
    if (!known && !larch_is_identifier(name))
        larch_error(c->found, at, "bad-name", "the %s '%s' needs a name of letters, digits and '_'",
                    is_question ? "question" : "event", larch_excerpt(name));
    return known ? known : add_message(c, is_question, name, NULL, at);
}

tree_moment larch_listened_moment(compiler *c, const instance *listener, message_form **event) {
    static const char *const names[MOMENT_EVENT] = {"treeBeforeTicked", "treeAfterTicked", "treeTickedSuccess",
                                                    "treeTickedFailure", "treeInterrupted"};
    const port_use *name = &listener->ports[0];
    *event = NULL;
    if (name->form == PORT_CODE) larch_error(c->found, name->at, "bad-port", "'event' expects the event's name itself");
    if (name->form != PORT_LITERAL) return MOMENT_EVENT;
    for (int i = 0; i < MOMENT_EVENT; i++)
        if (strcmp(name->text, names[i]) == 0) return (tree_moment)i;
    *event = larch_message(c, false, strcmp(name->text, "treeCleaned") == 0 ? "remove" : name->text, name->at);
    return MOMENT_EVENT;
}

static void declare_from(compiler *c, const catalog *source) {
    for (int is_question = 0; is_question < 2; is_question++) {
        const name_table *entries = &source->sections[is_question ? CATALOG_QUESTIONS : CATALOG_EVENTS];
        for (uint32_t i = 0; i < entries->count; i++) {
            const catalog_entry *entry = entries->entries[i].value;
            if (!larch_names_get(&c->messages[is_question], entry->as.record.name))
                add_message(c, is_question, entry->as.record.name, entry->as.record.fields, entry->at);
        }
    }
}

/* Where nothing else declares a message, the ports of a tree that serves it do. */
void larch_declare_messages(compiler *c) {
    declare_from(c, &c->library->catalog);
    declare_from(c, &c->brain->palette);
    for (const duty *row = c->brain->duties; row != arrend(c->brain->duties); row++) {
        const tree_ports *model = larch_names_get(&c->brain->interfaces, row->tree);
        if (model && !larch_is_lifecycle(row->name, row->answers) &&
            !larch_names_get(&c->messages[row->answers], row->name))
            add_message(c, row->answers, row->name, model->ports, model->at);
    }
}

static void check_constants(compiler *c, const duty *row, const message_form *asked) {
    for (const attribute *given = row->constants; given != arrend(row->constants); given++) {
        const larch_port_def *field = asked->fields;
        while (field && field->name && strcmp(field->name, given->name) != 0) field++;
        if (!field || !field->name || field->direction == LARCH_IN)
            larch_error(c->found, given->at, "unknown-port",
                        "the question '%s' has no answer '%s'; expected one of its output fields", asked->name,
                        larch_excerpt(given->name));
    }
}

void larch_inline_duties(compiler *c) {
    for (const duty *row = c->brain->duties; row != arrend(c->brain->duties) && !c->found->stopped; row++) {
        const resolved_tree *whole = larch_names_get(&c->trees, row->tree);
        if (!whole)
            larch_error(c->found, row->at, "unknown-tree", "no file defines the tree '%s', which is to %s '%s'%s",
                        larch_excerpt(row->tree), row->answers ? "answer" : "handle", larch_excerpt(row->name),
                        larch_suggest_tree(c, row->tree));
        if (!whole || !whole->root) continue;
        message_form *served = larch_message(c, row->answers, row->name, row->at);
        check_constants(c, row, served);
        const char *use = larch_work_format("%s %s%s%s", row->answers ? "answer" : "on", row->name,
                                            row->topic ? " " : "", row->topic ? row->topic : "");
        handler made = {row, larch_inline(c, whole, &served->scope, use)};
        if (made.root) arrput(served->handlers, made);
    }
}
