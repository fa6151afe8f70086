#include "formats/workspace/setting_writer.h"

#include "formats/json/catalog_writer.h"
#include "formats/output/palette.h"
#include "formats/workspace/constants.h"
#include "formats/workspace/copy.h"

/* ---- Types ---- */

static const catalog_entry *find_type(const setting_writer *setting, catalog_section section, const char *name) {
    const catalog_entry *offered = catalog_find(setting->offered, section, name);
    return offered ? offered : catalog_find(setting->palette, section, name);
}

/* Adds the enums and records that the ports name to `wanted`, which only borrows them. */
static void borrow_port_types(const setting_writer *setting, catalog *wanted, const larch_port_def *ports) {
    for (const larch_port_def *port = ports; port && port->name; port++) {
        catalog_section section = port->type == LARCH_ENUM ? CATALOG_ENUMS : CATALOG_RECORDS;
        const catalog_entry *type = port->type_name ? find_type(setting, section, port->type_name) : NULL;
        if (!type || catalog_find(wanted, section, port->type_name)) continue;
        work_put(&wanted->sections[section], port->type_name, (void *)type);
        if (section == CATALOG_RECORDS) borrow_port_types(setting, wanted, type->as.record.fields);
    }
}

void larch_write_exact_ports(const setting_writer *setting, json_text *out, const char *name,
                             const larch_port_def *ports) {
    catalog types = {0};
    borrow_port_types(setting, &types, ports);
    larch_open_object(out, name);
    larch_write_json_sections(out, &types);
    larch_write_json_ports(out, &types, ports);
    larch_close_json(out);
}

/* ---- The parts of an entry ---- */

static json_text begin_entry(const larch_node_def *def, int children) {
    static const char *const types[] = {[LARCH_ACTION] = "Action",
                                        [LARCH_CONDITION] = "Condition",
                                        [LARCH_COMPOSITE] = "Composite",
                                        [LARCH_DECORATOR] = "Decorator"};
    json_text out = {0};
    larch_open_object(&out, NULL);
    larch_put_string(&out, "name", def->name);
    larch_put_string(&out, "type", types[def->kind]);
    larch_put_string(&out, "desc", def->name);
    larch_put_string(&out, "doc", def->description);
    larch_put_number(&out, "children", children);
    return out;
}

static const char *end_entry(json_text *out) {
    larch_close_json(out);
    return text_finish(&out->text);
}

/* The editor shows an arg's `desc` as its label, so that is its name, and descriptions go in `doc`. */
static void begin_arg(json_text *out, const char *name, const char *type, bool optional) {
    larch_open_object(out, NULL);
    larch_keep_on_line(out);
    larch_put_string(out, "name", name);
    larch_put_string(out, "type", larch_work_format("%s%s", type, optional ? "?" : ""));
    larch_put_string(out, "desc", name);
}

static void put_labels(json_text *out, slot_side side, const char **labels) {
    if (!labels) return;
    larch_open_array(out, larch_slot_members[side]);
    larch_keep_on_line(out);
    for (size_t i = 0; i < arrlenu(labels); i++) larch_put_string(out, NULL, labels[i]);
    larch_close_json(out);
}

static larch_node_def with_manual(larch_node_def def) {
    char *manual = NULL;
    if (def.description) text_append(&manual, def.description);
    for (const larch_port_def *port = def.ports; port->name; port++)
        if (port->description)
            text_append(&manual, larch_work_format(PORT_NOTE_START "%s`: %s", port->name, port->description));
    def.description = manual ? text_finish(&manual) : NULL;
    return def;
}

/* ---- The editor's own nodes ---- */

static bool is_listed(const char *list, const char *name) {
    return list && strstr(larch_work_format(" %s ", list), larch_work_format(" %s ", name));
}

static bool is_needed(const larch_port_def *port) {
    return !port->optional && !port->default_value;
}

static void put_native_arg(json_text *out, const builtin *row, const larch_port_def *port) {
    bool has_slot = is_listed(row->workspace.inputs, port->name);
    const char *type = larch_takes_rest(port) ? "string[]" : larch_arg_type(port);
    if (larch_is_source_port(port) && strcmp(port->type_name, PORT_FORMULA) == 0) type = "expr";
    begin_arg(out, port->name, type, has_slot || !is_needed(port));
    if (has_slot && is_needed(port)) larch_put_string(out, "oneof", port->name);
    larch_close_json(out);
}

static const char *native_label(const builtin *row, const larch_port_def *port) {
    if (!port) return "target?";
    bool optional = !is_needed(port) || port->direction == LARCH_OUT || is_listed(row->workspace.args, port->name);
    return larch_work_format("%s%s", port->name, larch_takes_rest(port) ? "..." : optional ? "?" : "");
}

const char *larch_native_entry(const builtin *row) {
    larch_node_def def = with_manual(larch_builtin_as_def(row));
    def.name = row->workspace.name;
    json_text out = begin_entry(&def, row->most_children == ANY_NUMBER ? -1 : (int)row->most_children);
    const char **args = larch_split_words(row->workspace.args, " ");
    if (args) larch_open_array(&out, "args");
    for (size_t i = 0; i < arrlenu(args); i++) put_native_arg(&out, row, larch_find_port(row->ports, args[i]));
    if (args) larch_close_json(&out);
    for (slot_side side = SIDE_INPUT; side < SIDE_COUNT; side++) {
        const char **labels =
            larch_split_words(side == SIDE_INPUT ? row->workspace.inputs : row->workspace.outputs, " ");
        for (size_t i = 0; i < arrlenu(labels); i++)
            labels[i] = native_label(row, larch_find_port(row->ports, labels[i]));
        put_labels(&out, side, labels);
    }
    return end_entry(&out);
}

/* ---- Custom nodes ---- */

static const larch_enum_def *enum_of(const setting_writer *setting, const larch_port_def *port) {
    if (port->type != LARCH_ENUM || port->list) return NULL;
    if (strcmp(port->type_name, larch_status_enum.name) == 0) return &larch_status_enum;
    const catalog_entry *entry = setting ? find_type(setting, CATALOG_ENUMS, port->type_name) : NULL;
    return entry ? &entry->as.enumeration : NULL;
}

/* Gives whether `chosen` is among them. */
static bool put_options(json_text *out, const larch_enum_def *choices, const char *chosen) {
    bool is_among = false;
    larch_open_array(out, "options");
    for (const larch_constant_def *constant = choices->constants; constant->name; constant++) {
        larch_open_object(out, NULL);
        larch_put_string(out, "name", constant->name);
        larch_put_string(out, "value", constant->name);
        larch_close_json(out);
        is_among |= chosen && strcmp(chosen, constant->name) == 0;
    }
    larch_close_json(out);
    return is_among;
}

/* Each is optional, since the port may get a variable instead. */
static void put_custom_arg(const setting_writer *setting, json_text *out, const larch_port_def *port) {
    const char *type = larch_arg_type(port);
    begin_arg(out, port->name, type, true);
    const larch_enum_def *choices = enum_of(setting, port);
    bool may_preset = !choices || put_options(out, choices, port->default_value);
    if (may_preset && port->default_value && *port->default_value) {
        json member = {.kind = JSON_STRING, .name = "type", .text = type};
        json arg = {.kind = JSON_OBJECT, .count = 1, .first = &member};
        larch_copy_json(out, "default", larch_port_to_constant(port->default_value, port, &arg));
    }
    larch_close_json(out);
}

static json_text begin_custom_entry(const setting_writer *setting, larch_node_def def, int children) {
    def = with_manual(def);
    json_text out = begin_entry(&def, children);
    bool has_args = false;
    for (const larch_port_def *port = def.ports; port->name; port++) {
        if (port->direction != LARCH_IN) continue;
        if (!has_args) larch_open_array(&out, "args");
        has_args = true;
        put_custom_arg(setting, &out, port);
    }
    if (has_args) larch_close_json(&out);
    for (slot_side side = SIDE_INPUT; side < SIDE_COUNT; side++) {
        const char **labels = NULL;
        for (const larch_port_def *port = def.ports; port->name; port++)
            if (larch_has_slot(port, side)) arrput(labels, larch_work_format("%s?", port->name));
        put_labels(&out, side, labels);
    }
    return out;
}

const char *larch_guest_entry(const builtin *row) {
    larch_node_def def = larch_builtin_as_def(row);
    def.name = larch_guest_name(row, EDITOR_WORKSPACE);
    json_text out =
        begin_custom_entry(NULL, def, row->fewest_children == row->most_children ? (int)row->most_children : -1);
    return end_entry(&out);
}

const char *larch_game_entry(const setting_writer *setting, const char *name, const larch_node_def *def) {
    larch_node_def named = *def;
    named.name = name;
    json_text out =
        begin_custom_entry(setting, named, def->kind == LARCH_COMPOSITE ? -1 : def->kind == LARCH_DECORATOR);
    larch_write_exact_ports(setting, &out, "larch", def->ports);
    return end_entry(&out);
}

const char *larch_game_entry_name(const setting_writer *setting, const char *type) {
    bool is_free = !larch_is_reserved_name(type) || catalog_find(setting->offered, CATALOG_NODES, type);
    return is_free ? type : larch_work_format(GAME_PREFIX "%s", type);
}

/* ---- Wrappers ---- */

typedef struct wrapper {
    const char *name, *description;
    struct {
        const char *name, *type;
    } args[3];
} wrapper;

static const wrapper wrappers[] = {
    {HOOKS_WRAPPER, "Gives its child guards and hooks, which are Larch scripts."},
    {PORTS_WRAPPER,
     "Gives its child's ports what no arg or slot can hold, one to an item: `speed={=pace * 2}`.",
     {{"ports", "string[]"}}},
    {CALL_WRAPPER,
     "Calls the subtree under it with variables of its own. Each item of `ports` gives one a constant or one of the "
     "caller's: `goal={home}`. With `autoremap`, the others are the caller's too.",
     {{"ports", "string[]"}, {"autoremap", "bool"}, {"shares_keys", "bool"}}},
    {INTERFACE_WRAPPER,
     "At the top of a tree, declares the ports that a " CALL_WRAPPER " gives it, in lines of JSON.",
     {{"declaration", "string[]"}}},
};

const char *larch_wrapper_entry(const char *name) {
    const wrapper *kind = wrappers;
    while (strcmp(kind->name, name) != 0) kind++;
    json_text out =
        begin_entry(&(larch_node_def){.name = name, .kind = LARCH_DECORATOR, .description = kind->description}, 1);
    larch_open_array(&out, "args");
    for (size_t i = 0; i < COUNT_OF(kind->args) && kind->args[i].name; i++) {
        begin_arg(&out, kind->args[i].name, kind->args[i].type, true);
        larch_close_json(&out);
    }
    for (int i = 0; strcmp(name, HOOKS_WRAPPER) == 0 && i < HOOK_COUNT; i++) {
        begin_arg(&out, larch_hook_names[i], "string", true);
        larch_close_json(&out);
    }
    larch_close_json(&out);
    return end_entry(&out);
}

/* ---- Files ---- */

static void add_entry(setting_writer *setting, const char *name, const char *text) {
    work_put(&setting->entries, name, (void *)text);
}

static void add_game_nodes(setting_writer *setting, const catalog *declared) {
    const name_table *nodes = &declared->sections[CATALOG_NODES];
    for (uint32_t i = 0; i < nodes->count; i++) {
        const larch_node_def *game =
            larch_find_node_type(setting->offered, setting->palette, nodes->entries[i].name).game;
        const char *name = game ? larch_game_entry_name(setting, game->name) : NULL;
        if (game) add_entry(setting, name, larch_game_entry(setting, name, game));
    }
}

void larch_add_whole_palette(setting_writer *setting) {
    for (const builtin *row = larch_builtins; row->name; row++) {
        if (row->shape == SHAPE_SUBTREE || !larch_find_node_type(setting->offered, setting->palette, row->name).row)
            continue;
        const char *native = row->workspace.name;
        add_entry(setting, native ? native : larch_guest_name(row, EDITOR_WORKSPACE),
                  native ? larch_native_entry(row) : larch_guest_entry(row));
    }
    for (size_t i = 0; i < COUNT_OF(wrappers); i++)
        add_entry(setting, wrappers[i].name, larch_wrapper_entry(wrappers[i].name));
    add_game_nodes(setting, setting->offered);
    add_game_nodes(setting, setting->palette);
}

/* New entries go right after the opening bracket, so that the rest of the text stays as it is. */
const char *larch_finish_setting(const setting_writer *setting, const json *existing) {
    const json *entries = larch_setting_entries(existing);
    const char *old = entries ? entries->file->text : "[\n]\n";
    size_t split = entries ? entries->offset + 1 : 1;
    char *text = NULL;
    text_append_bytes(&text, old, split);
    for (uint32_t i = 0; i < setting->entries.count; i++) {
        text_append(&text, "\n  ");
        for (const char *at = setting->entries.entries[i].value; *at; at++) {
            arrput(text, *at);
            if (*at == '\n') text_append(&text, "  ");
        }
        if (i + 1 < setting->entries.count || json_first(entries)) text_append(&text, ",");
    }
    text_append(&text, old + split);
    return text_finish(&text);
}

const char *larch_workspace_palette(const catalog *offered, findings *found) {
    (void)found;
    setting_writer setting = {offered, WORK_NEW(catalog)};
    larch_add_whole_palette(&setting);
    return larch_finish_setting(&setting, NULL);
}
