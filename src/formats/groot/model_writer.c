#include "formats/groot/model_writer.h"

#include "formats/groot/groot.h"
#include "formats/groot/stand_ins.h"
#include "formats/output/palette.h"

/* Null for any type. */
static const char *spell_type(const larch_port_def *port) {
    if (port->type == LARCH_NONE) return NULL;
    larch_port_def item = *port;
    item.list = false;
    const char *name = port->type == LARCH_STRING ? "std::string" : larch_spell_type(&item);
    return port->list ? larch_work_format("std::vector<%s>", name) : name;
}

static void write_entry(xml_text *out, const char *element, const larch_node_def *def, const attribute *extras) {
    larch_put_kept_comments(out, extras);
    larch_open_element(out, element);
    larch_put_attribute(out, "ID", def->name);
    larch_put_attribute(out, "_description", def->description);
    larch_put_kept_attributes(out, extras);
    for (const larch_port_def *port = def->ports; port && port->name; port++) {
        larch_open_element(out, larch_groot_directions[port->direction]);
        larch_put_attribute(out, "name", port->name);
        larch_put_attribute(out, "type", spell_type(port));
        larch_put_attribute(out, "default", port->default_value);
        larch_close_with_text(out, port->description);
    }
    larch_put_kept_content(out, extras);
    larch_close_element(out);
}

void larch_write_node_model(xml_text *out, const larch_node_def *def, const attribute *extras) {
    write_entry(out, larch_groot_kinds[def->kind], def, extras);
}

void larch_write_subtree_model(xml_text *out, const char *name, const larch_port_def *ports, const attribute *extras) {
    write_entry(out, "SubTree", &(larch_node_def){.name = name, .ports = ports}, extras);
}

void larch_open_groot_root(xml_text *out, const attribute *extras) {
    larch_declare_xml(out);
    larch_put_kept_comments(out, extras);
    larch_open_element(out, "root");
    larch_put_attribute(out, "BTCPP_format", "4");
}

const char *larch_groot_palette(const catalog *offered, findings *found) {
    xml_text out = {0};
    larch_open_groot_root(&out, NULL);
    larch_open_element(&out, "TreeNodesModel");
    const palette_entry *entries = larch_whole_palette(offered, EDITOR_GROOT);
    for (size_t i = 0; i < arrlenu(entries); i++) larch_write_node_model(&out, &entries[i].def, NULL);
    for (const larch_node_def *def = larch_stand_ins(); def->name; def++) larch_write_node_model(&out, def, NULL);
    larch_close_element(&out);
    larch_close_element(&out);
    larch_report_replacements(&out, found, (position){0});
    return larch_finish_xml(&out);
}
