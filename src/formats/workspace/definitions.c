#include "formats/workspace/definitions.h"

#include "formats/json/shape.h"
#include "formats/workspace/constants.h"
#include "formats/workspace/folder.h"

/* A node has a fixed set of ports, so a label that ends in `...` stands for this many. */
enum { VARIADIC_PORTS = 8 };

const char *const larch_slot_members[SIDE_COUNT] = {"input", "output"};

const char *larch_text_member(const json *object, const char *name) {
    const json *member = larch_json_member(object, name);
    return json_is(member, JSON_STRING) && *member->text ? member->text : NULL;
}

const json *larch_setting_entries(const json *root) {
    const json *entries = json_is(root, JSON_OBJECT) ? larch_json_member(root, "nodes") : root;
    return json_is(entries, JSON_ARRAY) ? entries : NULL;
}

/* ---- Names ---- */

static char *without_punctuation(const char *name) {
    char *plain = larch_work_text(name, strlen(name));
    for (char *at = plain; *at; at++)
        if (!larch_is_type_name((char[]){*at, 0})) *at = '_';
    return plain;
}

const char *larch_as_port_name(const char *name) {
    if (larch_is_port_name(name)) return name;
    name = without_punctuation(name);
    return larch_is_port_name(name) ? name : larch_work_format("arg_%s", name);
}

const char *larch_as_type_name(const char *name) {
    if (larch_is_type_name(name)) return name;
    name = without_punctuation(name);
    return larch_is_type_name(name) ? name : larch_work_format("%s_", name);
}

const char *larch_numbered_slot(slot_side side, size_t index) {
    return larch_work_format("%s%zu", larch_slot_members[side], index + 1);
}

bool larch_is_variable_name(const char *name) {
    static const char *const reserved[] = {"true", "false", "null", "undefined", "NaN", "Infinity", NULL};
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$0123456789";
    return !strchr("0123456789", *name) && !name[strspn(name, letters)] && larch_word_index(reserved, name) < 0;
}

/* ---- Kinds ---- */

static bool has_type(const json *definition, const char *prefix) {
    const char *type = larch_text_member(definition, "type");
    for (; type && *prefix && (*type | 0x20) == *prefix; type++) prefix++;
    return !*prefix;
}

static bool may_run_on(const json *definition) {
    for (const json *status = json_first(larch_json_member(definition, "status")); status; status = status->next)
        if (larch_ends_with(status->text, "running")) return true;
    return false;
}

int larch_definition_children(const json *definition) {
    const json *count = larch_json_member(definition, "children");
    double number = json_is(count, JSON_NUMBER) ? larch_json_number(count) : -1;
    return number >= 0 && number < INT32_MAX ? (int)number : -1;
}

/* The type only picks a colour in the editor, so a count of children has the last word. */
larch_node_kind larch_definition_kind(const json *definition) {
    int children = larch_definition_children(definition);
    if (children > 1 || (children && has_type(definition, "composite"))) return LARCH_COMPOSITE;
    if (children == 1 || (children && has_type(definition, "decorator"))) return LARCH_DECORATOR;
    return has_type(definition, "condition") && !may_run_on(definition) ? LARCH_CONDITION : LARCH_ACTION;
}

/* ---- Ports ---- */

slot_label larch_read_slot_label(const json *label) {
    const char *text = label->kind == JSON_OBJECT ? larch_text_member(label, "name") : label->text;
    if (!text) text = "";
    bool variadic = !label->next && larch_ends_with(text, "...");
    return (slot_label){text, variadic || strchr(text, '?'), variadic};
}

typedef struct layout_builder {
    port_layout layout;
    name_table known, taken; /* of the ports' names: those that were there, and those that stand for something */
    name_table slotted;      /* those that stand for a slot */
    name_table partners;     /* of the port of the arg whose `oneof` it is */
} layout_builder;

static const char *add_port(layout_builder *builder, larch_port_def port) {
    bool is_known = larch_names_get(&builder->known, port.name) != NULL;
    const char *stem = port.name;
    for (uint32_t number = builder->taken.count; !is_known && larch_names_get(&builder->taken, port.name); number++)
        port.name = larch_work_format("%s_%u", stem, number);
    work_put(&builder->taken, port.name, builder);
    if (!is_known) arrput(builder->layout.ports, port);
    return port.name;
}

static void add_arg(layout_builder *builder, const json *arg) {
    const char *name = larch_text_member(arg, "name"), *oneof = larch_text_member(arg, "oneof");
    if (!name || larch_names_get(&builder->layout.args, name)) return;
    larch_port_def port = larch_arg_as_port(arg);
    port.name = larch_as_port_name(name);
    port.description = larch_text_member(arg, "desc");
    const json *preset = larch_json_member(arg, "default");
    if (preset) port.default_value = larch_constant_to_port(preset, &port).text;
    void *port_name = (void *)add_port(builder, port);
    work_put(&builder->layout.args, name, port_name);
    if (oneof) work_put(&builder->partners, oneof, port_name);
}

/* The port of the arg that this input may replace, or null. */
static const char *find_partner(const layout_builder *builder, const char *label, const char *word) {
    enum { LONGEST_START = 256 };
    const char *partner = NULL;
    size_t length = builder->partners.count ? strlen(label) : 0;
    for (length = length < LONGEST_START ? length : LONGEST_START; length && !partner; length--)
        partner = larch_names_get(&builder->partners, larch_work_text(label, length));
    return partner ? partner : larch_names_get(&builder->layout.args, word);
}

static const char *word_of(const char *label) {
    label += strspn(label, "[{ ");
    size_t length = strlen(label);
    while (length && strchr("]}?. ", label[length - 1])) length--;
    return larch_work_text(label, length);
}

/* A label that is a sentence, or in another script, may well be reworded, so such a port is named by its place. */
static void add_slot(layout_builder *builder, slot_side side, const char *label, bool is_first_of_label) {
    const char *word = is_first_of_label ? word_of(label) : "";
    const char *name = side == SIDE_INPUT && is_first_of_label ? find_partner(builder, label, word) : NULL;
    if (!name || larch_names_get(&builder->slotted, name)) {
        const larch_port_def *known = larch_names_get(&builder->known, word);
        bool fits = known ? known->direction != (side == SIDE_INPUT ? LARCH_OUT : LARCH_IN)
                          : larch_is_variable_name(word) && larch_is_port_name(word);
        if (!fits || larch_names_get(&builder->taken, word))
            word = larch_numbered_slot(side, arrlenu(builder->layout.slots[side]));
        name = add_port(builder, (larch_port_def){.name = word,
                                                  .direction = side == SIDE_INPUT ? LARCH_IN : LARCH_OUT,
                                                  .description = *label ? label : NULL,
                                                  .optional = true});
    }
    work_put(&builder->slotted, name, builder);
    arrput(builder->layout.slots[side], name);
}

port_layout larch_lay_out_ports(const json *definition, const larch_port_def *known) {
    layout_builder builder = {0};
    for (; known && known->name; known++) {
        work_put(&builder.known, known->name, (void *)known);
        arrput(builder.layout.ports, *known);
    }
    for (const json *arg = json_first(larch_json_member(definition, "args")); arg; arg = arg->next)
        add_arg(&builder, arg);
    for (slot_side side = SIDE_INPUT; side < SIDE_COUNT; side++) {
        const json *labels = larch_json_member(definition, larch_slot_members[side]);
        for (const json *item = json_first(labels); item; item = item->next) {
            slot_label label = larch_read_slot_label(item);
            for (int i = 0; i < (label.variadic ? VARIADIC_PORTS : 1); i++) add_slot(&builder, side, label.text, !i);
        }
    }
    arrput(builder.layout.ports, (larch_port_def){0});
    return builder.layout;
}
