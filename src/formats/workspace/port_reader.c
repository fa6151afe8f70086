/* A node's args and slots as ports. */
#include "formats/json/quote.h"
#include "formats/json/shape.h"
#include "formats/node_facts.h"
#include "formats/workspace/constants.h"
#include "formats/workspace/tree_reader.h"

typedef struct port_reader {
    const reading_place *place;
    const node_form *form;
    tree_node *node;
    const json *name;
    name_table given; /* the ports that have a value */
} port_reader;

/* What the uses of a type without a definition say about it. */
typedef struct undefined_type {
    name_table ports; /* of larch_port_def */
    size_t most_children;
    position at;
} undefined_type;

static bool is_given(const port_reader *state, const larch_port_def *port) {
    return larch_names_get(&state->given, port->name) != NULL;
}

static void give(port_reader *state, const larch_port_def *port, attribute written, const char *text) {
    if (text != written.value) written.anchors = NULL;
    written.name = port->name;
    written.value = text;
    arrput(state->node->ports, written);
    work_put(&state->given, port->name, (void *)port);
}

static const larch_port_def *untyped_port(const char *name, larch_direction direction) {
    larch_port_def *port = WORK_NEW(larch_port_def);
    *port = (larch_port_def){.name = name, .direction = direction, .optional = true};
    return port;
}

static void refuse(port_reader *state, const json *value, const char *what) {
    const char *name = larch_excerpt(state->name->text);
    const char *remedy = state->form->row ? larch_work_format("supply %s as a game leaf", name)
                                          : "give the game leaf's port a record or list type in the catalog";
    larch_error(state->place->found, json_at(value), "unsupported-node",
                "%s is given %s, which a typed blackboard cannot hold; %s", name, what, remedy);
    state->node->broken = true;
}

/* ---- Slots ---- */

static const char *variable_in(port_reader *state, const json *slot) {
    if (slot->kind == JSON_NULL) return "";
    if (slot->kind != JSON_STRING || *slot->text == '=') {
        larch_json_mismatch(state->place->found, slot, "a variable's name, or \"\" for an unused slot");
        state->node->broken = true;
        return "";
    }
    name_table *uses = &state->place->all->slot_uses;
    if (*slot->text && !state->place->is_disabled && !larch_names_get(uses, slot->text))
        work_put(uses, slot->text, (void *)slot);
    return slot->text;
}

static void read_rest(port_reader *state, const larch_port_def *port, const json *first) {
    char *names = NULL;
    size_t used = 0;
    for (const json *slot = first; slot; slot = slot->next) {
        const char *variable = variable_in(state, slot);
        text_append(&names, variable);
        if (*variable) used = arrlenu(names);
        text_append(&names, ";");
    }
    if (used) give(state, port, larch_json_attribute(first), larch_work_text(names, used));
}

/* Without a definition, a short list of slots leaves out the ports that have args. */
static const larch_port_def **slot_ports(const port_reader *state, slot_side side, const json *slots,
                                         const json *args) {
    const larch_port_def **all = state->form->slots[side], **rest = NULL;
    if (state->form->kind != FORM_GAME || state->form->definition || slots->count >= arrlenu(all)) return all;
    for (size_t i = 0; i < arrlenu(all); i++)
        if (!larch_json_member(args, all[i]->name)) arrput(rest, all[i]);
    return rest;
}

static void read_slots(port_reader *state, slot_side side, const json *slots, const json *args) {
    const larch_port_def **ports = slot_ports(state, side, slots, args);
    size_t index = 0;
    for (const json *slot = slots->first; slot; slot = slot->next, index++) {
        const larch_port_def *port = index < arrlenu(ports) ? ports[index] : NULL;
        if (larch_takes_rest(port)) {
            read_rest(state, port, slot);
            return;
        }
        const char *variable = variable_in(state, slot);
        if (!*variable) continue;
        if (!port && !state->form->row && !state->form->definition)
            port = untyped_port(larch_numbered_slot(side, index), side == SIDE_INPUT ? LARCH_IN : LARCH_OUT);
        if (port)
            give(state, port, larch_json_attribute(slot), larch_work_format("{%s}", variable));
        else if (index < arrlenu(ports))
            refuse(state, slot, larch_work_format("the target object '%s'", larch_excerpt(variable)));
        else
            larch_warn(state->place->found, json_at(slot), "ignored-slot", "%s has no %s %zu, so '%s' is ignored",
                       larch_excerpt(state->name->text), larch_slot_members[side], index + 1, larch_excerpt(variable));
    }
}

/* ---- Args ---- */

static const char *present_event_name(const char *name) {
    static const char *const renamed[][2] = {
        {"beforeRun", "treeBeforeTicked"},        {"beforeRunTree", "treeBeforeTicked"},
        {"afterRun", "treeAfterTicked"},          {"afterRunTree", "treeAfterTicked"},
        {"afterRunSuccess", "treeTickedSuccess"}, {"afterRunTreeSuccess", "treeTickedSuccess"},
        {"afterRunFailure", "treeTickedFailure"}, {"afterRunTreeFailure", "treeTickedFailure"},
        {"interrupted", "treeInterrupted"}};
    for (size_t i = 0; i < COUNT_OF(renamed); i++)
        if (strcmp(name, renamed[i][0]) == 0) return renamed[i][1];
    return name;
}

static void read_constant(port_reader *state, const larch_port_def *port, const json *value) {
    port_text constant = larch_constant_to_port(value, port);
    if (constant.problem) refuse(state, value, larch_work_format("%s for '%s'", constant.problem, port->name));
    if (constant.text) give(state, port, larch_json_attribute(value), constant.text);
}

/* An older Listen chooses one of the tree's own events in `builtin`, unless it names another in `event`. */
static void read_native_arg(port_reader *state, const larch_port_def *port, const json *value, const json *args) {
    if (strcmp(value->name, "builtin") == 0) {
        if (!larch_text_member(args, "event"))
            give(state, port, larch_json_attribute(value), present_event_name(value->text));
    } else if (strcmp(value->name, "event") != 0 || *value->text) {
        read_constant(state, port, value);
    }
}

static void read_args(port_reader *state, const json *args, name_table *patched) {
    const node_form *form = state->form;
    for (const json *value = json_first(args); value; value = value->next) {
        if (patched && larch_names_get(patched, value->name)) continue;
        if (patched) work_put(patched, value->name, state);
        const larch_port_def *port = larch_names_get(&form->args, value->name);
        if (!port && !form->row && !form->definition) {
            const char *name = larch_as_port_name(value->name);
            port = larch_names_get(&form->args, name);
            if (!port) port = untyped_port(name, LARCH_IN);
        }
        if (!port)
            larch_warn(state->place->found, json_name_at(value), "ignored-arg", "%s has no arg '%s', so it is ignored",
                       larch_excerpt(state->name->text), larch_excerpt(value->name));
        else if (!is_given(state, port) && form->kind == FORM_NATIVE)
            read_native_arg(state, port, value, args);
        else if (!is_given(state, port))
            read_constant(state, port, value);
    }
}

/* As the editor's build does. */
static void fill_in_defaults(port_reader *state) {
    for (const json *arg = json_first(larch_json_member(state->form->definition, "args")); arg; arg = arg->next) {
        const json *preset = larch_json_member(arg, "default");
        const char *name = preset ? larch_text_member(arg, "name") : NULL;
        const larch_port_def *port = name ? larch_names_get(&state->form->args, name) : NULL;
        const char *text = port && !is_given(state, port) ? larch_constant_to_port(preset, port).text : NULL;
        if (text && !(port->default_value && strcmp(text, port->default_value) == 0))
            give(state, port, larch_json_attribute(preset), text);
    }
}

/* ---- Types without a definition ---- */

static void note_undefined(const port_reader *state) {
    name_table *types = &state->place->all->undefined;
    undefined_type *type = larch_names_get(types, state->form->type);
    if (!type) {
        type = WORK_NEW(undefined_type);
        type->at = state->node->at;
        work_put(types, state->form->type, type);
    }
    size_t children = arrlenu(state->node->children);
    if (children > type->most_children) type->most_children = children;
    for (uint32_t i = 0; i < state->given.count; i++)
        work_put(&type->ports, state->given.entries[i].name, state->given.entries[i].value);
}

void larch_declare_undefined_types(tree_reader *all) {
    for (uint32_t i = 0; i < all->undefined.count; i++) {
        const undefined_type *type = all->undefined.entries[i].value;
        larch_port_def *ports = WORK_ARRAY(larch_port_def, type->ports.count + 1);
        bool has_outputs = false;
        for (uint32_t k = 0; k < type->ports.count; k++) {
            ports[k] = *(const larch_port_def *)type->ports.entries[k].value;
            has_outputs |= ports[k].direction == LARCH_OUT;
        }
        larch_node_kind kind = kind_with_children(type->most_children);
        /* The model does not say which way a port goes. All else can be inferred from it later. */
        if (has_outputs)
            larch_declare_workspace_node(
                all->load, (larch_node_def){.name = all->undefined.entries[i].name, .kind = kind, .ports = ports},
                type->at, true);
    }
    all->undefined = (name_table){0};
}

/* ---- Nodes ---- */

/* Lua writes an empty table as either kind of container. */
static const json *expect_container(port_reader *state, const json *value, json_kind kind, const char *expected) {
    if (!value || value->kind == JSON_NULL || (!json_is_scalar(value) && !value->count)) return NULL;
    state->node->broken |= value->kind != kind;
    return larch_json_expect(state->place->found, value, kind, expected);
}

static const json *args_of(port_reader *state, const json *layer) {
    return expect_container(state, larch_json_member(layer, "args"), JSON_OBJECT, "an object of constants by name");
}

void larch_read_workspace_ports(const reading_place *place, const node_form *form, const patched_node *value,
                                tree_node *node) {
    port_reader state = {place, form, node, larch_json_member(value->own, "name")};
    const json *args = args_of(&state, value->own);
    /* Slots are first because a variable comes before a constant. */
    for (slot_side side = SIDE_INPUT; side < SIDE_COUNT; side++) {
        const json *slots = larch_patched_member(value, larch_slot_members[side]);
        if (expect_container(&state, slots, JSON_ARRAY, "an array of variables' names"))
            read_slots(&state, side, slots, args);
    }
    name_table patched = {0};
    for (size_t i = 0; i < arrlenu(value->layers); i++) read_args(&state, args_of(&state, value->layers[i]), &patched);
    read_args(&state, args, value->layers ? &patched : NULL);
    fill_in_defaults(&state);
    if (form->kind == FORM_UNDEFINED && place->all->load->infers_nodes && !place->is_disabled) note_undefined(&state);
    larch_names_free(&state.given, larch_work_allocator());
}
