/* What each `name` in a classic file stands for: a call, a built-in node or one of the game's. */
#include "formats/classic/classic_reader.h"
#include "formats/json/declarations.h"
#include "formats/json/shape.h"
#include "model/node_type.h"

/* ---- Names ---- */

static const char *name_of_block(const classic_reader *state, const json *block) {
    static const char *const early_names[][2] = {
        {"sequence", "Sequence"}, {"selector", "Priority"}, {"priority", "Priority"},   {"inverter", "Inverter"},
        {"repeater", "Repeater"}, {"wait", "Wait"},         {"succeeder", "Succeeder"}, {"failer", "Failer"}};
    const char *name = larch_classic_text(block, "name");
    for (size_t i = 0; name && state->early && i < COUNT_OF(early_names); i++)
        if (strcmp(name, early_names[i][0]) == 0) return early_names[i][1];
    return name;
}

block_type *larch_classic_type_of(const classic_reader *state, const json *block) {
    const char *name = name_of_block(state, block);
    return name ? larch_names_get(&state->types, name) : NULL;
}

static block_type *meet_type(classic_reader *state, const json *block_or_entry) {
    const char *name = name_of_block(state, block_or_entry);
    block_type *type = larch_classic_type_of(state, block_or_entry);
    if (type || !name) return type;
    type = WORK_NEW(block_type);
    type->name = type->model_name = name;
    work_put(&state->types, name, type);
    return type;
}

static const catalog_entry *find_offered(const classic_reader *state, const char *name) {
    return catalog_find(state->load->offered, CATALOG_NODES, name);
}

static void use_ports(block_type *type, const larch_port_def *ports) {
    type->in_order = ports;
    for (; ports && ports->name; ports++) work_put(&type->ports, ports->name, (void *)ports);
}

/* ---- The game's nodes ---- */

static larch_node_kind read_kind(const classic_reader *state, const block_type *type) {
    const char *category = larch_classic_text(type->entry, "category");
    int kind = category ? larch_word_index(larch_json_node_kinds, category) : -1;
    if (kind >= 0) return (larch_node_kind)kind;
    /* Forks of the editor have categories of their own. */
    for (size_t i = 0; i < arrlenu(type->uses); i++) {
        const json *children = larch_json_member(type->uses[i], "children");
        if (state->early ? json_first(children) : children) return LARCH_COMPOSITE;
        if (larch_json_member(type->uses[i], "child")) return LARCH_DECORATOR;
    }
    return LARCH_ACTION;
}

/* Any number may be followed by one with a fraction. The original editor keeps `true` as text. */
static larch_type type_of_value(const json *value) {
    if (value->kind == JSON_NUMBER) return LARCH_FLOAT;
    if (strcmp(value->text, "true") == 0 || strcmp(value->text, "false") == 0) return LARCH_BOOL;
    return value->kind == JSON_STRING && *value->text && *value->text != '{' ? LARCH_STRING : LARCH_NONE;
}

/* Null for a property that cannot be a port. */
static larch_port_def *meet_port(name_table *ports, const json *property) {
    const char *name = larch_classic_port_name(property->name);
    larch_port_def *port = larch_names_get(ports, name);
    if (port || !larch_is_port_name(name)) return port;
    port = WORK_NEW(larch_port_def);
    *port = (larch_port_def){.name = name, .optional = true};
    work_put(ports, name, port);
    return port;
}

static void read_defaults(name_table *ports, const json *entry) {
    const json **properties = larch_classic_properties(entry);
    for (size_t i = 0; i < arrlenu(properties); i++) {
        uint32_t known = ports->count;
        larch_port_def *port = meet_port(ports, properties[i]);
        if (!port || (properties[i]->kind == JSON_STRING && !*properties[i]->text)) continue;
        port->default_value = larch_classic_attribute(properties[i]).value;
        if (ports->count == known || !port->default_value) continue;
        port->type = type_of_value(properties[i]);
        port->optional = false;
    }
}

/* The runtimes never read the palette, so a block may have other properties than its entry, and of other types. */
static void widen_for_use(name_table *ports, const json *block, bool types_are_guesses) {
    const json **properties = larch_classic_properties(block);
    for (size_t i = 0; i < arrlenu(properties); i++) {
        const json *value = properties[i];
        larch_port_def *port = meet_port(ports, value);
        if (!port || !types_are_guesses || value->kind == JSON_NULL) continue;
        larch_type used = type_of_value(value);
        bool fits = used == port->type || (value->kind == JSON_STRING && !*value->text) ||
                    (port->type == LARCH_STRING && used != LARCH_NONE);
        if (!fits) port->type = LARCH_NONE;
    }
    arrfree(properties);
}

static const larch_port_def *gather_ports(const block_type *type, const note *noted) {
    name_table ports = {0};
    for (size_t i = 0; i < arrlenu(noted->ports); i++) work_put(&ports, noted->ports[i].name, &noted->ports[i]);
    read_defaults(&ports, type->entry);
    for (size_t i = 0; i < arrlenu(type->uses); i++) widen_for_use(&ports, type->uses[i], noted->kind == NOTE_NONE);
    larch_port_def *list = WORK_ARRAY(larch_port_def, ports.count + 1);
    for (uint32_t i = 0; i < ports.count; i++) list[i] = *(const larch_port_def *)ports.entries[i].value;
    return list;
}

/* Each tree file that the editor exports repeats the palette, and the first counts. */
static void declare(const classic_reader *state, const block_type *type, const note *noted) {
    catalog *palette = &state->load->brain->palette;
    if (catalog_find(palette, CATALOG_NODES, type->model_name)) return;
    catalog_entry declared = {.as.node = {.name = type->model_name,
                                          .kind = read_kind(state, type),
                                          .access = LARCH_ISOLATED,
                                          .description = noted->description,
                                          .ports = gather_ports(type, noted)},
                              .at = json_at(type->entry)};
    catalog_problem problem;
    if (!larch_catalog_add(palette, CATALOG_NODES, &declared, &problem)) {
        if (strcmp(problem.code, "out-of-memory") == 0) larch_work_out_of_memory();
        larch_warn(state->found, declared.at, "bad-model", "%s (it is left out)", problem.message);
    }
    const char *title = larch_classic_text(type->entry, "title");
    if (!title || state->load->include_depth || strcmp(title, type->name) == 0 ||
        strcmp(title, larch_classic_plain_title(type->name, declared.as.node.ports)) == 0)
        return;
    json titled = *larch_json_member(type->entry, "title");
    titled.name = type->model_name;
    larch_keep_classic_extra(&state->load->brain->extras, EXTRA_PALETTE_TITLE, &titled);
}

/* The compiler would take it for the built-in of that name. */
static bool is_hidden_by_builtin(const classic_reader *state, const block_type *type) {
    const builtin *row = larch_find_builtin(type->model_name);
    if (!row || (row->traits & TRAIT_GROOT)) return row != NULL;
    return (row->parent || !type->entry) && !find_offered(state, row->name) &&
           !catalog_find(&state->load->brain->palette, CATALOG_NODES, row->name);
}

static void use_game_node(const classic_reader *state, block_type *type, const note *noted) {
    const char *bare = after_prefix(type->name, GAME_PREFIX);
    if (noted->kind == NOTE_GAME_NODE && bare && larch_classic_needs_prefix(bare)) type->model_name = bare;
    if (noted->kind != NOTE_GAME_NODE && is_hidden_by_builtin(state, type)) {
        type->model_name = larch_work_format(GAME_PREFIX "%s", type->name);
        if (type->uses)
            larch_warn(state->found, json_at(type->entry ? type->entry : type->uses[0]), "renamed-node",
                       "the custom node '%s' has the name of a built-in one, so the game defines it as '%s'",
                       type->name, type->model_name);
    }
    if (type->entry) declare(state, type, noted);
    const catalog_entry *def = find_offered(state, type->model_name);
    if (!def) def = catalog_find(&state->load->brain->palette, CATALOG_NODES, type->model_name);
    type->declared = def != NULL;
    if (def) use_ports(type, def->as.node.ports);
}

/* ---- Built-in nodes ---- */

/* An entry that a designer typed in is Larch's node if it has just that node's ports. */
static bool has_ports_of(const json *entry, const builtin *row) {
    const json *properties = larch_json_member(entry, "properties");
    if (!row->ports || row->parent || !properties || properties->count != count_ports(row->ports)) return false;
    for (const larch_port_def *port = row->ports; port->name; port++)
        if (!larch_json_member(properties, port->name)) return false;
    return true;
}

/* Forks of the editor have nodes of their own under common names, which no palette lists. */
static bool has_only_other_properties(const block_type *type, const builtin *row) {
    bool has_others = false;
    for (size_t i = 0; i < arrlenu(type->uses); i++) {
        for (const json *each = json_first(larch_json_member(type->uses[i], "properties")); each && each->name;
             each = each->next) {
            if (larch_find_port(row->ports, each->name)) return false;
            has_others |= *each->name != '_';
        }
    }
    return has_others;
}

static const builtin *find_guest(const classic_reader *state, const block_type *type, const note *noted) {
    const builtin *row = larch_find_guest(type->name, EDITOR_CLASSIC);
    if (!row || row->shape == SHAPE_SUBTREE || noted->kind == NOTE_GAME_NODE) return NULL;
    if (noted->kind == NOTE_BUILT_IN) return row;
    if (type->entry) return has_ports_of(type->entry, row) ? row : NULL;
    bool replaced = larch_find_node_type(state->load->offered, &state->load->brain->palette, row->name).game;
    return replaced || has_only_other_properties(type, row) ? NULL : row;
}

static void use_row(block_type *type) {
    type->model_name = type->row->name;
    type->composite = may_be_drawn_empty(type->row);
    use_ports(type, type->row->ports);
}

/* The Go port has a `Log` of its own. */
static bool use_go_log(block_type *type) {
    if (strcmp(type->name, "Log") != 0) return false;
    type->row = larch_find_builtin("B3Log");
    type->native = true;
    use_row(type);
    work_put(&type->ports, "info", larch_names_get(&type->ports, "message"));
    return true;
}

static void identify(const classic_reader *state, block_type *type) {
    /* The maintained editor saves a call with a palette entry, as if it were an action. */
    type->callee = larch_names_get(&state->by_id, type->name);
    if (type->callee) return;
    note noted = larch_read_classic_note(state->load, larch_classic_text(type->entry, "description"));
    type->row = larch_find_native(type->name, EDITOR_CLASSIC);
    type->native = type->row != NULL;
    if (!type->row) type->row = find_guest(state, type, &noted);
    if (type->row) {
        use_row(type);
        return;
    }
    use_game_node(state, type, &noted);
    if (type->declared || use_go_log(type)) return;
    const canvas *titled = larch_names_get(&state->by_title, type->name);
    if (titled && titled->model) type->callee = titled;
}

void larch_read_classic_types(classic_reader *state, const json *const *entries) {
    for (size_t i = 0; i < arrlenu(entries); i++) {
        const char *category = larch_classic_text(entries[i], "category");
        if (category && (strcmp(category, "tree") == 0 || strcmp(category, "root") == 0)) continue;
        block_type *type = meet_type(state, entries[i]);
        if (!type)
            larch_warn(state->found, json_at(entries[i]), "bad-model",
                       "this palette entry has no name; expected an object with a \"name\". It is left out");
        else if (!type->entry)
            type->entry = entries[i];
    }
    for (size_t i = 0; i < arrlenu(state->canvases); i++) {
        for (const json *block = json_first(state->canvases[i].blocks); block; block = block->next) {
            block_type *type = meet_type(state, block);
            if (type) arrput(type->uses, block);
        }
    }
    for (uint32_t i = 0; i < state->types.count; i++) identify(state, state->types.entries[i].value);
}
