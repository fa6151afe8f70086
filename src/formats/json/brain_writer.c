/* A brain as one file of Larch JSON, with all that it included. */
#include "formats/json/brain_writer.h"

#include "formats/json/brain_reader.h"
#include "formats/json/catalog_writer.h"
#include "formats/json/shape.h"
#include "formats/output/tree_list.h"
#include "model/node_type.h"

/* ---- Declarations ---- */

/* These build a catalog that only borrows its entries. */

static void borrow_types(const writer *out, catalog *wanted, const larch_port_def *ports) {
    for (const larch_port_def *port = ports; port->name; port++) {
        catalog_section section = port->type == LARCH_ENUM ? CATALOG_ENUMS : CATALOG_RECORDS;
        const catalog_entry *type = port->type_name ? catalog_find(out->offered, section, port->type_name) : NULL;
        if (!type || catalog_find(wanted, section, port->type_name)) continue;
        work_put(&wanted->sections[section], port->type_name, (void *)type);
        if (section == CATALOG_RECORDS) borrow_types(out, wanted, type->as.record.fields);
    }
}

static void borrow_node(const writer *out, catalog *wanted, const char *name) {
    if (catalog_find(wanted, CATALOG_NODES, name)) return;
    const larch_node_def *game = larch_find_node_type(out->offered, &out->brain->palette, name).game;
    if (!game) return;
    catalog_entry *entry = WORK_NEW(catalog_entry);
    entry->as.node = *game;
    work_put(&wanted->sections[CATALOG_NODES], name, entry);
    borrow_types(out, wanted, game->ports);
}

static void borrow_used_nodes(const writer *out, catalog *wanted, const tree_node *node) {
    borrow_node(out, wanted, node->type);
    for (size_t i = 0; i < arrlenu(node->children); i++) borrow_used_nodes(out, wanted, node->children[i]);
}

/* What the brain's files declare, and the game's nodes that it uses. */
static catalog gather_declarations(const writer *out) {
    const brain *model = out->brain;
    catalog wanted = {0};
    for (int section = 0; section < CATALOG_SECTION_COUNT; section++) {
        const name_table *own = &model->palette.sections[section];
        for (uint32_t i = 0; i < own->count; i++) {
            if (section == CATALOG_NODES)
                borrow_node(out, &wanted, own->entries[i].name);
            else
                work_put(&wanted.sections[section], own->entries[i].name, own->entries[i].value);
        }
    }
    for (uint32_t i = 0; i < model->trees.count; i++)
        borrow_used_nodes(out, &wanted, ((const tree *)model->trees.entries[i].value)->root);
    return wanted;
}

static void write_defaults(json_text *text, const attribute *defaults) {
    name_table latest = {0};
    for (size_t i = 0; i < arrlenu(defaults); i++) work_put(&latest, defaults[i].name, (void *)defaults[i].value);
    if (!latest.count) return;
    larch_open_object(text, "defaults");
    for (uint32_t i = 0; i < latest.count; i++)
        larch_put_literal(text, latest.entries[i].name, latest.entries[i].value);
    larch_close_json(text);
}

/* ---- Trees ---- */

static bool has_extras(tree_node *const *nodes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (arrlen(nodes[i]->extras) || has_extras(nodes[i]->children, arrlenu(nodes[i]->children))) return true;
    return false;
}

static void write_tree(const writer *out, json_text *text, const catalog *types, const char *name, const tree *drawn) {
    const tree_ports *declared = larch_names_get(&out->brain->interfaces, drawn->name);
    bool has_ports = declared && declared->ports->name;
    bool needs_editor =
        arrlen(drawn->extras) || has_extras(&drawn->root, 1) || has_extras(drawn->loose, arrlenu(drawn->loose));
    if (!has_ports && !needs_editor && !drawn->label && !drawn->description && !drawn->id && !arrlen(drawn->loose)) {
        larch_write_json_node(out, text, name, drawn->root, false);
        return;
    }
    larch_open_object(text, name);
    larch_put_string(text, "name", drawn->label);
    larch_put_string(text, "description", drawn->description);
    larch_put_string(text, "id", drawn->id);
    if (has_ports) larch_write_json_ports(text, types, declared->ports);
    larch_write_json_node(out, text, "root", drawn->root, false);
    if (arrlen(drawn->loose)) {
        larch_open_array(text, "loose");
        for (size_t i = 0; i < arrlenu(drawn->loose); i++)
            larch_write_json_node(out, text, NULL, drawn->loose[i], false);
        larch_close_json(text);
    }
    if (needs_editor) larch_put_string(text, "editor", larch_json_editors[drawn->origin]);
    larch_write_json_extras(text, drawn->extras);
    larch_close_json(text);
}

static void write_trees(const writer *out, json_text *text, const catalog *types) {
    const brain *model = out->brain;
    tree *named = NULL;
    for (uint32_t i = 0; i < model->trees.count; i++)
        if (!is_inline_tree(model, model->trees.entries[i].name))
            arrput(named, larch_without_idle_mark(model, model->trees.entries[i].value));
    bool is_alone = arrlen(named) == 1 && !model->idle && !model->duties && !larch_is_marked_tree(named);
    const char *main_tree = is_alone ? named->name : model->main;
    /* The reader gives "tree" this name. */
    if (arrlen(named) == 1 && main_tree && strcmp(main_tree, "Main") == 0) {
        write_tree(out, text, types, "tree", named);
        return;
    }
    if (model->idle)
        larch_put_json(text, "main", "null");
    else
        larch_put_string(text, "main", main_tree);
    if (!named) return;
    larch_open_object(text, "trees");
    for (size_t i = 0; i < arrlenu(named); i++) write_tree(out, text, types, named[i].name, &named[i]);
    larch_close_json(text);
}

/* ---- The file ---- */

static void write_settings(const brain *model, json_text *text) {
    larch_put_string(text, "name", model->name);
    if (model->every_frames) larch_put_number(text, "every_frames", model->every_frames);
    if (model->every_ms) larch_put_number(text, "every_ms", model->every_ms);
    if (model->start_after_ms) larch_put_number(text, "start_after_ms", model->start_after_ms);
}

void larch_write_json_brain(writer *out) {
    const brain *model = out->brain;
    catalog declared = gather_declarations(out);
    json_text text = {0};
    larch_open_object(&text, NULL);
    larch_put_number(&text, "larch", JSON_FORMAT_VERSION);
    write_settings(model, &text);
    write_trees(out, &text, &declared);
    larch_write_json_duties(out, &text);
    write_defaults(&text, model->defaults);
    larch_write_json_sections(&text, &declared);
    if (arrlen(model->extras)) larch_put_string(&text, "editor", larch_json_editors[model->origin]);
    larch_write_json_extras(&text, model->extras);
    larch_close_json(&text);
    arrput(out->files, ((output_file){out->path, larch_finish_json(&text)}));
}

const char *larch_including_brain(const writer *out, const char *included, const char *main_tree) {
    catalog declared = out->brain->palette;
    declared.sections[CATALOG_NODES] = (name_table){0};
    json_text text = {0};
    larch_open_object(&text, NULL);
    larch_put_number(&text, "larch", JSON_FORMAT_VERSION);
    larch_open_array(&text, "include");
    larch_keep_on_line(&text);
    larch_put_string(&text, NULL, included);
    larch_close_json(&text);
    write_settings(out->brain, &text);
    larch_put_string(&text, "main", main_tree);
    write_defaults(&text, out->brain->defaults);
    larch_write_json_sections(&text, &declared);
    larch_close_json(&text);
    return larch_finish_json(&text);
}
