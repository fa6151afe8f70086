#include "formats/workspace/forms.h"

#include "formats/json/declarations.h"
#include "formats/json/shape.h"
#include "formats/workspace/constants.h"
#include "model/node_type.h"

typedef struct alias {
    const char *older, *present;
} alias;

/* The Lua runtime's names, and older ones. */
static const alias node_aliases[] = {{"Not", "Invert"},
                                     {"Inverter", "Invert"},
                                     {"AlwaysFail", "AlwaysFailure"},
                                     {"Loop", "Repeat"},
                                     {"RepeatUntilSuccess", "RetryUntilSuccess"},
                                     {"RepeatUntilFailure", "RetryUntilFailure"}};
static const alias arg_aliases[] = {{"maxLoop", "count"}, {"builtin", "event"}};

static const char *const wrappers[] = {HOOKS_WRAPPER, PORTS_WRAPPER, CALL_WRAPPER, INTERFACE_WRAPPER, NULL};
static const char *const object_nodes[] = {"GetField", "SetField", NULL};

const char **larch_split_words(const char *list, const char *separator) {
    const char **words = NULL;
    for (const char *at = list; at && *at; at += *at == *separator) {
        size_t length = strcspn(at, separator);
        arrput(words, larch_work_text(at, length));
        at += length;
    }
    return words;
}

bool larch_takes_rest(const larch_port_def *port) {
    return port && larch_is_source_port(port) && strcmp(port->type_name, PORT_KEY_NAMES) == 0;
}

bool larch_has_slot(const larch_port_def *port, slot_side side) {
    return !larch_is_source_port(port) && (port->direction == LARCH_OUT) == (side == SIDE_OUTPUT);
}

/* ---- The editor's own nodes ---- */

static const builtin *find_native(const char *name) {
    for (size_t i = 0; i < COUNT_OF(node_aliases); i++)
        if (strcmp(name, node_aliases[i].older) == 0) name = node_aliases[i].present;
    return larch_find_native(name, EDITOR_WORKSPACE);
}

static node_form native_form(const builtin *row, const json *definition) {
    node_form form = {FORM_NATIVE, row->name, row, definition, row->ports};
    const char **args = larch_split_words(row->workspace.args, " ");
    for (size_t i = 0; i < arrlenu(args); i++)
        work_put(&form.args, args[i], (void *)larch_find_port(row->ports, args[i]));
    for (size_t i = 0; i < COUNT_OF(arg_aliases); i++) {
        void *port = larch_names_get(&form.args, arg_aliases[i].present);
        if (port) work_put(&form.args, arg_aliases[i].older, port);
    }
    for (slot_side side = SIDE_INPUT; side < SIDE_COUNT; side++) {
        const char **names =
            larch_split_words(side == SIDE_INPUT ? row->workspace.inputs : row->workspace.outputs, " ");
        for (size_t i = 0; i < arrlenu(names); i++) arrput(form.slots[side], larch_find_port(row->ports, names[i]));
    }
    return form;
}

/* A game may have taken the name for a node of its own, which shows in other args or another shape. */
static bool defines_native(const json *definition, const node_form *form) {
    if (larch_json_member(definition, "larch")) return false;
    for (const json *arg = json_first(larch_json_member(definition, "args")); arg; arg = arg->next) {
        const char *name = larch_text_member(arg, "name");
        if (name && !larch_names_get(&form->args, name)) return false;
    }
    if (form->row->most_children) return larch_definition_children(definition) != 0;
    return larch_definition_kind(definition) < LARCH_COMPOSITE;
}

/* ---- Custom nodes ---- */

static const larch_port_def *stray_port(const char *name) {
    larch_port_def *port = WORK_NEW(larch_port_def);
    port->name = name;
    return port;
}

static void bind_in_order(node_form *form) {
    for (const larch_port_def *port = form->ports; port && port->name; port++) {
        work_put(&form->args, port->name, (void *)port);
        for (slot_side side = SIDE_INPUT; side < SIDE_COUNT; side++)
            if (larch_has_slot(port, side)) arrput(form->slots[side], port);
    }
}

/* A slot whose label names no port takes the next port on its side that nothing else names. An arg or slot that is
 * left over keeps its name, so that the compiler says what is missing if it is used. */
static void bind_by_definition(node_form *form) {
    port_layout layout = larch_lay_out_ports(form->definition, form->ports);
    name_table ports = {0}, named = {0};
    for (const larch_port_def *port = form->ports; port && port->name; port++)
        work_put(&ports, port->name, (void *)port);
    for (uint32_t i = 0; i < layout.args.count; i++) {
        const char *name = layout.args.entries[i].value;
        const larch_port_def *port = larch_names_get(&ports, name);
        work_put(&form->args, layout.args.entries[i].name, (void *)(port ? port : stray_port(name)));
        work_put(&named, name, form);
    }
    for (slot_side side = SIDE_INPUT; side < SIDE_COUNT; side++)
        for (size_t i = 0; i < arrlenu(layout.slots[side]); i++) work_put(&named, layout.slots[side][i], form);
    for (slot_side side = SIDE_INPUT; side < SIDE_COUNT; side++) {
        const larch_port_def *spare = form->ports;
        for (size_t i = 0; i < arrlenu(layout.slots[side]); i++) {
            const larch_port_def *port = larch_names_get(&ports, layout.slots[side][i]);
            for (; !port && spare && spare->name; spare++)
                if (larch_has_slot(spare, side) && !larch_names_get(&named, spare->name)) port = spare;
            arrput(form->slots[side], port ? port : stray_port(layout.slots[side][i]));
        }
    }
}

static bool defines_guest(const json *definition, const builtin *row) {
    if (larch_json_member(definition, "larch")) return false;
    larch_node_def def = {.kind = larch_definition_kind(definition),
                          .ports = larch_lay_out_ports(definition, NULL).ports};
    return larch_describes_builtin(&def, row);
}

/* Groot2's names always mean its nodes, so a game cannot define a node by one of them. */
static const char *game_type(const char *name) {
    size_t prefix = strlen(GAME_PREFIX);
    if (strncmp(name, GAME_PREFIX, prefix) == 0 && name[prefix]) name += prefix;
    const builtin *row = larch_find_builtin(name);
    return row && (row->traits & TRAIT_GROOT) ? larch_work_format("Game%s", name) : larch_as_type_name(name);
}

/* ---- Forms ---- */

bool larch_is_reserved_name(const char *name) {
    return find_native(name) || larch_find_guest(name, EDITOR_WORKSPACE) || larch_word_index(wrappers, name) >= 0 ||
           larch_word_index(object_nodes, name) >= 0 || strcmp(game_type(name), name) != 0;
}

/* Only a native form is complete. */
static node_form classify(const vocabulary *words, const char *name, const json *definition) {
    if (larch_word_index(wrappers, name) >= 0) return (node_form){FORM_WRAPPER, name, NULL, definition};
    const char *type = game_type(name);
    bool is_offered =
        catalog_find(words->offered, CATALOG_NODES, type) && larch_find_node_type(words->offered, NULL, type).game;
    const builtin *native = is_offered ? NULL : find_native(name);
    if (native) {
        node_form form = native_form(native, definition);
        if (!definition || defines_native(definition, &form)) return form;
    }
    if (!is_offered && larch_word_index(object_nodes, name) >= 0) return (node_form){FORM_ON_OBJECTS, name};
    const larch_node_def *game = larch_find_node_type(words->offered, words->palette, type).game;
    const builtin *guest = is_offered ? NULL : larch_find_guest(name, EDITOR_WORKSPACE);
    if (guest && guest->shape != SHAPE_SUBTREE && (definition ? defines_guest(definition, guest) : !game))
        return (node_form){FORM_GUEST, guest->name, guest, definition, guest->ports};
    const catalog_entry *declared = game ? NULL : catalog_find(words->palette, CATALOG_NODES, type);
    if (declared) game = &declared->as.node;
    return (node_form){game || definition ? FORM_GAME : FORM_UNDEFINED, type, NULL, definition,
                       game ? game->ports : NULL};
}

const node_form *larch_make_form(const vocabulary *words, const char *name, const json *definition) {
    node_form *form = WORK_NEW(node_form);
    *form = classify(words, name, definition);
    if (form->kind == FORM_GAME || form->kind == FORM_GUEST) (definition ? bind_by_definition : bind_in_order)(form);
    return form;
}

const node_form *larch_find_form(vocabulary *words, const char *name) {
    const node_form *form = larch_names_get(&words->forms, name);
    if (form) return form;
    form = larch_make_form(words, name, larch_names_get(&words->definitions, name));
    work_put(&words->forms, name, (void *)form);
    return form;
}

/* ---- Settings ---- */

void larch_learn_setting(vocabulary *words, findings *found, const json *root) {
    static const char *const lists[] = {"args", "input", "output"};
    const json *entries = larch_setting_entries(root);
    if (!entries) {
        larch_json_mismatch(found, root, "an array of node definitions");
        found->stopped = true;
    }
    for (const json *entry = json_first(entries); entry; entry = entry->next) {
        const char *name = larch_text_member(entry, "name");
        if (name)
            work_put(&words->definitions, name, (void *)entry);
        else
            larch_warn(found, json_at(entry), "bad-model",
                       "expected a node's definition, with a \"name\"; this is left out");
        for (size_t i = 0; i < COUNT_OF(lists); i++) {
            const json *list = larch_json_member(entry, lists[i]);
            if (list && list->first && list->kind != JSON_ARRAY) larch_json_mismatch(found, list, "an array");
        }
    }
}

void larch_declare_workspace_node(reader *load, larch_node_def def, position at, bool inferred) {
    def.access = LARCH_ISOLATED;
    catalog_entry entry = {.as.node = def, .at = at, .inferred = inferred};
    catalog_problem problem;
    if (larch_catalog_add(&load->brain->palette, CATALOG_NODES, &entry, &problem)) return;
    if (strcmp(problem.code, "out-of-memory") == 0) larch_work_out_of_memory();
    larch_warn(load->found, at, "bad-model", "%s (it is left out)", problem.message);
}

const larch_port_def *larch_read_exact_ports(reader *load, const json *exact) {
    if (!larch_json_expect(load->found, exact, JSON_OBJECT, "an object with \"ports\"")) return NULL;
    declarations state = {.load = load, .finishing = true};
    larch_begin_declarations(&state, exact);
    return larch_read_json_ports(&state, exact);
}

static const char *describe(const json *definition) {
    const char *title = larch_text_member(definition, "desc"), *manual = larch_text_member(definition, "doc");
    if (title && strcmp(title, larch_text_member(definition, "name")) != 0) return title;
    const char *ports = manual ? strstr(manual, PORT_NOTE_START) : NULL;
    return !ports ? manual : ports > manual ? larch_work_text(manual, (size_t)(ports - manual)) : NULL;
}

void larch_declare_game_nodes(const vocabulary *words, reader *load) {
    for (uint32_t i = 0; i < words->definitions.count; i++) {
        const json *definition = words->definitions.entries[i].value;
        node_form form = classify(words, words->definitions.entries[i].name, definition);
        if (form.kind != FORM_GAME || form.ports) continue;
        const larch_port_def *exact = larch_read_exact_ports(load, larch_json_member(definition, "larch"));
        larch_node_def def = {.name = form.type,
                              .kind = larch_definition_kind(definition),
                              .description = describe(definition),
                              .ports = larch_lay_out_ports(definition, exact).ports};
        larch_declare_workspace_node(load, def, json_at(definition), false);
    }
}
