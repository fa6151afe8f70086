#include "formats/classic/write_palette.h"

#include "formats/json/declarations.h"

const char *larch_classic_game_name(const char *type) {
    return larch_classic_needs_prefix(type) ? larch_work_format(GAME_PREFIX "%s", type) : type;
}

void larch_put_classic_scope(json_text *out, const char *scope) {
    larch_put_string(out, "version", "0.3.0");
    larch_put_string(out, "scope", scope);
}

void larch_put_classic_defaults(json_text *out, const larch_port_def *ports, bool blanks) {
    for (const larch_port_def *port = ports; port && port->name; port++) {
        const char *property = larch_classic_property_name(port->name);
        if (port->default_value)
            larch_put_classic_value(out, property, port->default_value, port);
        else if (blanks)
            larch_put_string(out, property, "");
    }
}

static void put_entry(json_text *out, const palette_entry *entry, const name_table *titles) {
    const larch_node_def *def = &entry->def;
    const char *name = entry->row ? def->name : larch_classic_game_name(def->name);
    const attribute *title = larch_names_get(titles, def->name);
    larch_open_object(out, NULL);
    larch_put_classic_scope(out, "node");
    larch_put_string(out, "name", name);
    larch_put_string(out, "category", larch_json_node_kinds[def->kind]);
    if (title)
        larch_put_json(out, "title", title->value);
    else
        larch_put_string(out, "title", larch_classic_plain_title(name, def->ports));
    larch_put_string(
        out, "description",
        larch_write_classic_note(entry->row ? NOTE_BUILT_IN : NOTE_GAME_NODE, def->description, def->ports));
    larch_open_object(out, "properties");
    larch_put_classic_defaults(out, def->ports, true);
    larch_close_json(out);
    larch_close_json(out);
}

void larch_put_classic_palette(json_text *out, const char *name, const palette_entry *entries,
                               const attribute *extras) {
    name_table titles = {0};
    for (size_t i = 0; i < arrlenu(extras); i++) {
        const char *type = after_prefix(extras[i].name, EXTRA_PALETTE_TITLE);
        if (type) work_put(&titles, type, (void *)&extras[i]);
    }
    larch_open_array(out, name);
    /* A call is a block that is named after its tree. */
    for (size_t i = 0; i < arrlenu(entries); i++)
        if (!entries[i].row || entries[i].row->shape != SHAPE_SUBTREE) put_entry(out, &entries[i], &titles);
    larch_close_json(out);
}

const char *larch_classic_palette(const catalog *offered, findings *found) {
    (void)found; /* the descriptions hold all that the format has no place for */
    json_text out = {0};
    larch_put_classic_palette(&out, NULL, larch_whole_palette(offered, EDITOR_CLASSIC), NULL);
    return larch_finish_json(&out);
}
