/* A brain's handlers and answer tables. */
#include "formats/json/brain_reader.h"
#include "formats/json/shape.h"

/* It is filed under a name with spaces, which no file can give a tree, so it neither replaces one nor is replaced. */
static const char *add_inline_tree(brain_reader *state, const duty *use, const json *node) {
    name_table *trees = &state->load->brain->trees;
    tree *made = WORK_NEW(tree);
    *made = (tree){.name = "Inline", .at = json_at(node), .root = larch_read_json_root(state, node)};
    if (marks_a_duty(made->root)) {
        larch_error(state->found, made->root->at, "bad-value",
                    "\"%s\" says already what this tree is for; expected it without %s",
                    use->answers ? "answers" : "on", made->root->type);
        made->root = NULL;
    }
    const char *stem = larch_work_format("%s %s", use->answers ? "answer to" : "on", use->name), *filed = stem;
    for (uint32_t number = trees->count; larch_names_get(trees, filed); number++)
        filed = larch_work_format("%s (%u)", stem, number);
    work_put(trees, filed, made);
    return filed;
}

static void add_tree_duty(brain_reader *state, duty use, const json *value) {
    if (state->past_limit) return;
    if (value->kind != JSON_STRING && value->kind != JSON_OBJECT) {
        larch_json_mismatch(state->found, value, "the name of a tree, or a node such as {\"Sequence\": [...]}");
        return;
    }
    use.at = json_at(value);
    use.tree = value->kind == JSON_STRING ? value->text : add_inline_tree(state, &use, value);
    arrput(state->load->brain->duties, use);
}

void larch_read_json_handlers(brain_reader *state, const json *root) {
    const json *events = json_get(state->found, root, "on", JSON_OBJECT, "an object of handlers by event");
    for (const json *event = json_first(events); event; event = event->next) {
        duty use = {.name = event->name};
        if (event->kind != JSON_ARRAY)
            add_tree_duty(state, use, event);
        else
            for (const json *handler = event->first; handler; handler = handler->next)
                add_tree_duty(state, use, handler);
    }
}

static void add_constant_duty(brain_reader *state, duty use, const json *fields) {
    use.at = json_at(fields);
    for (const json *field = fields->first; field; field = field->next)
        if (field->kind != JSON_NULL) larch_add_json_literal(state, &use.constants, field);
    arrput(state->load->brain->duties, use);
}

static void read_row(brain_reader *state, const char *kind, const char *topic, const json *row) {
    static const char *const members[] = {"tree", "constant", NULL};
    static const char expected[] = "the name of a tree, or an object with a \"tree\", a \"constant\" or both";
    duty use = {.answers = true, .name = kind, .topic = topic};
    const json *answering = row->kind == JSON_STRING ? row : larch_json_member(row, "tree");
    if (!answering && !larch_json_member(row, "constant")) {
        larch_json_mismatch(state->found, row, expected);
        return;
    }
    larch_json_check_members(state->found, row, "a row of answers", members);
    if (answering) add_tree_duty(state, use, answering);
    const json *fields = json_get(state->found, row, "constant", JSON_OBJECT, "an object of values by field");
    if (fields) add_constant_duty(state, use, fields);
}

static void read_rows(brain_reader *state, const char *kind, const char *topic, const json *rows) {
    if (rows->kind != JSON_ARRAY || !rows->first)
        read_row(state, kind, topic, rows);
    else
        for (const json *row = rows->first; row; row = row->next) read_row(state, kind, topic, row);
}

void larch_read_json_answers(brain_reader *state, const json *root) {
    static const char *const members[] = {"topics", "default", NULL};
    const json *kinds = json_get(state->found, root, "answers", JSON_OBJECT, "an object of tables by kind of question");
    for (const json *table = json_first(kinds); table; table = table->next) {
        if (!larch_json_expect(state->found, table, JSON_OBJECT, "an object with \"topics\", a \"default\" or both"))
            continue;
        larch_json_check_members(state->found, table, "a table of answers", members);
        const json *topics = json_get(state->found, table, "topics", JSON_OBJECT, "an object of rows by topic");
        for (const json *row = json_first(topics); row; row = row->next) read_rows(state, table->name, row->name, row);
        const json *fallback = larch_json_member(table, "default");
        if (fallback) read_rows(state, table->name, NULL, fallback);
    }
}
