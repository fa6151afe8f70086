/* A brain's handlers and answer tables. */
#include "formats/json/brain_writer.h"

typedef struct duty_group {
    const duty **rows; /* an event's handlers, or a kind's default answers */
    name_table topics; /* of duty_group */
} duty_group;

static duty_group *find_group(name_table *groups, const char *name) {
    if (!larch_names_get(groups, name)) work_put(groups, name, WORK_NEW(duty_group));
    return larch_names_get(groups, name);
}

static name_table group_duties(const duty *rows, bool answers) {
    name_table groups = {0};
    for (const duty *row = rows; row != arrend(rows); row++) {
        if (row->answers != answers) continue;
        duty_group *group = find_group(&groups, row->name);
        if (row->topic) group = find_group(&group->topics, row->topic);
        arrput(group->rows, row);
    }
    return groups;
}

static void put_tree(const writer *out, json_text *text, const char *name, const char *filed) {
    const tree *served = larch_names_get(&out->brain->trees, filed);
    if (is_inline_tree(out->brain, filed))
        larch_write_json_node(out, text, name, served->root, true);
    else
        larch_put_string(text, name, filed);
}

/* `constant` is null, or the constant that follows the row's tree. */
static void put_row(const writer *out, json_text *text, const char *name, const duty *row, const duty *constant) {
    if (!row->answers || (row->tree && !constant && !is_inline_tree(out->brain, row->tree))) {
        put_tree(out, text, name, row->tree);
        return;
    }
    larch_open_object(text, name);
    larch_keep_on_line(text);
    if (row->tree) put_tree(out, text, "tree", row->tree);
    if (constant || !row->tree)
        larch_write_json_literals(text, "constant", (constant ? constant : row)->constants, true);
    larch_close_json(text);
}

static void put_rows(const writer *out, json_text *text, const char *name, const duty **rows) {
    size_t count = arrlenu(rows);
    if (count == 1 || (count == 2 && rows[0]->tree && !rows[1]->tree)) {
        put_row(out, text, name, rows[0], count == 2 ? rows[1] : NULL);
    } else if (count) {
        larch_open_array(text, name);
        for (size_t i = 0; i < count; i++) put_row(out, text, NULL, rows[i], NULL);
        larch_close_json(text);
    }
}

static void put_groups(const writer *out, json_text *text, const char *name, const name_table *groups) {
    if (!groups->count) return;
    larch_open_object(text, name);
    for (uint32_t i = 0; i < groups->count; i++)
        put_rows(out, text, groups->entries[i].name, ((const duty_group *)groups->entries[i].value)->rows);
    larch_close_json(text);
}

void larch_write_json_duties(const writer *out, json_text *text) {
    name_table events = group_duties(out->brain->duties, false), kinds = group_duties(out->brain->duties, true);
    put_groups(out, text, "on", &events);
    if (!kinds.count) return;
    larch_open_object(text, "answers");
    for (uint32_t i = 0; i < kinds.count; i++) {
        const duty_group *table = kinds.entries[i].value;
        larch_open_object(text, kinds.entries[i].name);
        put_groups(out, text, "topics", &table->topics);
        put_rows(out, text, "default", table->rows);
        larch_close_json(text);
    }
    larch_close_json(text);
}
