/* A node's ports as args and slots, and what the editor's build will make of them. */
#include "base/number.h"
#include "formats/output/node_view.h"
#include "formats/workspace/constants.h"
#include "formats/workspace/tree_writer.h"

static const json *first_arg(const node_form *form) {
    return json_first(larch_json_member(form->definition, "args"));
}

static const json *first_label(const node_form *form, slot_side side) {
    return json_first(larch_json_member(form->definition, larch_slot_members[side]));
}

static const larch_port_def *port_of_arg(const node_form *form, const json *arg) {
    const char *name = larch_text_member(arg, "name");
    return name ? larch_names_get(&form->args, name) : NULL;
}

/* ---- Placing ---- */

static void fill_slot(const char ***slots, size_t index, const char *variable) {
    while (arrlenu(*slots) <= index) arrput(*slots, "");
    (*slots)[index] = variable;
}

static bool place_names(const char *text, const char ***slots, size_t first) {
    const char **names = larch_split_words(text, ";");
    for (size_t i = 0; i < arrlenu(names); i++)
        if (*names[i] && !larch_is_variable_name(names[i])) return false;
    for (size_t i = 0; i < arrlenu(names); i++) fill_slot(slots, first + i, names[i]);
    return true;
}

static bool place_in_slot(const node_form *form, slot_side side, const attribute *given, draft_node *draft) {
    const json *label = first_label(form, side);
    for (size_t i = 0; label && i < arrlenu(form->slots[side]); i++) {
        const larch_port_def *port = form->slots[side][i];
        bool variadic = larch_read_slot_label(label).variadic;
        if (!variadic) label = label->next;
        if (!port || strcmp(port->name, given->name) != 0) continue;
        if (larch_takes_rest(port)) return variadic && place_names(given->value, &draft->slots[side], i);
        const char *key = larch_port_key(given);
        if (!key || !larch_is_variable_name(key)) return false;
        fill_slot(&draft->slots[side], i, key);
        return true;
    }
    return false;
}

static bool place_in_arg(const node_form *form, const attribute *given, draft_node *draft) {
    for (const json *arg = first_arg(form); arg; arg = arg->next) {
        const larch_port_def *port = port_of_arg(form, arg);
        if (!port || strcmp(port->name, given->name) != 0) continue;
        const json *constant = larch_port_to_constant(given->value, port, arg);
        if (!constant) continue;
        work_put(&draft->args, larch_text_member(arg, "name"), (void *)constant);
        return true;
    }
    return false;
}

/* Groot2 writes the ports that were not filled in too. */
static bool is_blank(const node_form *form, const attribute *given) {
    const larch_port_def *port = *given->value ? NULL : larch_find_port(form->ports, given->name);
    if (!port || larch_is_source_port(port)) return port && port->optional;
    return port->direction != LARCH_IN || (port->type != LARCH_STRING && port->type != LARCH_NONE && !port->list);
}

attribute *larch_place_ports(const node_form *form, const attribute *ports, draft_node *draft) {
    attribute *left = NULL;
    for (const attribute *given = ports; given != arrend(ports); given++)
        if (!is_blank(form, given) && !place_in_slot(form, SIDE_INPUT, given, draft) &&
            !place_in_slot(form, SIDE_OUTPUT, given, draft) && !place_in_arg(form, given, draft))
            arrput(left, *given);
    /* The editor lists every slot. */
    for (slot_side side = SIDE_INPUT; side < SIDE_COUNT; side++) {
        size_t index = 0;
        for (const json *label = first_label(form, side); label; label = label->next, index++)
            if (index >= arrlenu(draft->slots[side])) fill_slot(&draft->slots[side], index, "");
    }
    return left;
}

/* ---- The editor's checks ---- */

static bool is_slot_filled(const node_form *form, const draft_node *draft, const larch_port_def *port) {
    for (size_t i = 0; i < arrlenu(draft->slots[SIDE_INPUT]) && i < arrlenu(form->slots[SIDE_INPUT]); i++)
        if (form->slots[SIDE_INPUT][i] == port && *draft->slots[SIDE_INPUT][i]) return true;
    return false;
}

static bool is_harmless_default(const node_form *form, const larch_port_def *port, const json *preset) {
    const char *text = larch_constant_to_port(preset, port).text;
    if (!text || (form->row && form->row->shape == SHAPE_CONSTANT)) return true;
    double a = 0, b = 0;
    if (!port->default_value) return false;
    return strcmp(text, port->default_value) == 0 ||
           (larch_parse_number(text, &a) && larch_parse_number(port->default_value, &b) && a == b);
}

static bool fits_arg(const node_form *form, const draft_node *draft, const json *arg) {
    const larch_port_def *port = port_of_arg(form, arg);
    if (!port || larch_names_get(&draft->args, larch_text_member(arg, "name"))) return true;
    const json *preset = larch_json_member(arg, "default");
    bool replaced = is_slot_filled(form, draft, port);
    if (larch_json_member(arg, "oneof") && replaced == (preset != NULL)) return false;
    if (preset) return replaced || is_harmless_default(form, port, preset);
    const char *type = larch_text_member(arg, "type");
    return !type || strchr(type, '?');
}

bool larch_fits_definition(const node_form *form, const draft_node *draft, size_t enabled_children) {
    int children = larch_definition_children(form->definition);
    if (children >= 0 && (size_t)children != enabled_children) return false;
    for (const json *arg = first_arg(form); arg; arg = arg->next)
        if (!fits_arg(form, draft, arg)) return false;
    for (slot_side side = SIDE_INPUT; side < SIDE_COUNT; side++) {
        size_t index = 0;
        for (const json *label = first_label(form, side); label; label = label->next, index++)
            if (!larch_read_slot_label(label).optional && !*draft->slots[side][index]) return false;
    }
    return true;
}

/* The editor looks at words without parsing, so one in the middle of quoted text counts too. */
static void gather_words(const char *expression, name_table *variables) {
    static const char parts[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.'\"";
    for (const char *at = expression + strcspn(expression, parts); *at; at += strcspn(at, parts)) {
        char *word = larch_work_text(at, strspn(at, parts));
        at += strlen(word);
        word[strcspn(word, ".")] = 0;
        if (larch_is_variable_name(word)) work_put(variables, word, variables);
    }
}

void larch_gather_variables(const node_form *form, const draft_node *draft, name_table *variables) {
    for (slot_side side = SIDE_INPUT; side < SIDE_COUNT; side++)
        for (size_t i = 0; i < arrlenu(draft->slots[side]); i++)
            if (*draft->slots[side][i]) work_put(variables, draft->slots[side][i], variables);
    for (const json *arg = first_arg(form); arg; arg = arg->next) {
        const char *name = larch_text_member(arg, "name"), *type = larch_text_member(arg, "type");
        const json *value = name && type ? larch_names_get(&draft->args, name) : NULL;
        if (value && (strncmp(type, "expr", 4) == 0 || strncmp(type, "code", 4) == 0))
            gather_words(value->text, variables);
    }
}
