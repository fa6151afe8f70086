#include "formats/output/palette.h"
#include "formats/node_facts.h"

#include <stdlib.h>

static larch_node_kind kind_of(const builtin *row) {
    if (row->most_children) return kind_with_children(row->most_children);
    return row->shape == SHAPE_SCRIPT_CONDITION ? LARCH_CONDITION : LARCH_ACTION;
}

larch_node_def larch_builtin_as_def(const builtin *row) {
    static const larch_port_def no_ports[] = {{0}};
    return (larch_node_def){row->name, kind_of(row), LARCH_ISOLATED, row->description,
                            row->ports ? row->ports : no_ports};
}

static palette_entry guest_entry(const builtin *row, editor where) {
    palette_entry entry = {larch_builtin_as_def(row), row};
    entry.def.name = larch_guest_name(row, where);
    return entry;
}

palette_entry *larch_whole_palette(const catalog *offered, editor where) {
    palette_entry *entries = NULL;
    const name_table *nodes = &offered->sections[CATALOG_NODES];
    for (uint32_t i = 0; i < nodes->count; i++) {
        const larch_node_def *game = larch_find_node_type(offered, NULL, nodes->entries[i].name).game;
        if (game) arrput(entries, ((palette_entry){*game}));
    }
    for (const builtin *row = larch_builtins; row->name; row++)
        if (!larch_native_name(row, where) && larch_find_node_type(offered, NULL, row->name).row)
            arrput(entries, guest_entry(row, where));
    return entries;
}

static void note(used_types *used, const char *type, palette_entry entry) {
    palette_entry *kept = WORK_NEW(palette_entry);
    *kept = entry;
    work_put(&used->types, type, kept);
}

void larch_use_type(used_types *used, const node_view *node, editor where) {
    if (larch_names_get(&used->types, node->type)) return;
    if (node->game) note(used, node->type, (palette_entry){*node->game});
    if (node->row && !larch_native_name(node->row, where)) note(used, node->type, guest_entry(node->row, where));
}

void larch_use_declared_types(used_types *used, const writer *out) {
    const name_table *nodes = &out->brain->palette.sections[CATALOG_NODES];
    for (uint32_t i = 0; i < nodes->count; i++) {
        const char *name = nodes->entries[i].name;
        const larch_node_def *game = larch_find_node_type(out->offered, &out->brain->palette, name).game;
        if (game) note(used, name, (palette_entry){*game});
    }
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const palette_entry *)a)->def.name, ((const palette_entry *)b)->def.name);
}

palette_entry *larch_used_palette(const used_types *used) {
    palette_entry *entries = NULL;
    for (uint32_t i = 0; i < used->types.count; i++) arrput(entries, *(palette_entry *)used->types.entries[i].value);
    if (entries) qsort(entries, arrlenu(entries), sizeof *entries, compare_names);
    return entries;
}

const char *larch_spell_type(const larch_port_def *port) {
    if (port->type == LARCH_NONE) return "any";
    bool named = port->type == LARCH_ENUM || port->type == LARCH_RECORD;
    const char *name = named ? port->type_name : larch_type_name(port->type);
    return port->list ? larch_work_format("list<%s>", name) : name;
}
