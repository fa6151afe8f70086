#include "cli/schemas/json_types.h"

#include "formats/json/literals.h"

static const char *declared_definition(const char *type_name) {
    return larch_work_format("type-%s", type_name);
}

static const char *item_definition(const larch_port_def *typed) {
    if (typed->type == LARCH_ENUM || typed->type == LARCH_RECORD) return declared_definition(typed->type_name);
    return typed->type == LARCH_NONE ? "any" : larch_type_name(typed->type);
}

void put_type(draft *schema, const char *name, const larch_port_def *typed, spelling as) {
    if (!typed->list) {
        put_ref(schema, name, item_definition(typed));
        return;
    }
    open_line(schema, name);
    if (as == AS_LITERAL) { /* any other value is the list's text, or its only item */
        larch_put_json(&schema->out, "if", "{\"type\": [\"array\", \"string\"]}");
        put_ref(schema, "else", item_definition(typed));
    } else {
        larch_put_string(&schema->out, "type", "array");
    }
    put_ref(schema, "items", item_definition(typed));
    close_levels(schema, 1);
}

void open_alternatives(draft *schema, const larch_port_def *typed) {
    open_line(schema, typed->name);
    larch_put_string(&schema->out, "description", describe_port(typed));
    if (typed->default_value) {
        char *value = NULL;
        larch_append_default(&value, schema->about->offered, typed);
        larch_put_json(&schema->out, "default", text_finish(&value));
    }
    open_list(schema, "anyOf");
}

/* As ranges and a pattern, so that a text editor offers only the names. */
static void accept_numbers(draft *schema, const larch_enum_def *def, spelling as) {
    name_table numbers = {0};
    for (const larch_constant_def *constant = def->constants; constant->name; constant++) {
        work_put(&numbers, larch_work_format("%d", constant->value), schema);
        open_line(schema, NULL);
        larch_put_string(&schema->out, "type", "integer");
        larch_put_number(&schema->out, "minimum", constant->value);
        larch_put_number(&schema->out, "maximum", constant->value);
        close_levels(schema, 1);
    }
    if (as != AS_LITERAL) return;
    open_line(schema, NULL);
    larch_put_string(&schema->out, "type", "string");
    put_one_of_pattern(schema, &numbers);
    close_levels(schema, 1);
}

static void define_enum(draft *schema, const larch_enum_def *def, spelling as) {
    open_line(schema, declared_definition(def->name));
    larch_put_string(&schema->out, "description", def->description);
    open_list(schema, "anyOf");
    open_line(schema, NULL);
    open_list(schema, "enum");
    for (const larch_constant_def *constant = def->constants; constant->name; constant++)
        larch_put_string(&schema->out, NULL, constant->name);
    close_levels(schema, 2);
    if (takes_numbers(def)) accept_numbers(schema, def, as);
    close_levels(schema, 2);
}

static void define_record(draft *schema, const larch_record_def *def, spelling as) {
    larch_open_object(&schema->out, declared_definition(def->name));
    larch_put_string(&schema->out, "description", def->description);
    larch_put_json(&schema->out, "type", as == AS_LITERAL ? "[\"object\", \"string\"]" : "\"object\"");
    larch_open_object(&schema->out, "properties");
    for (const larch_field_def *field = def->fields; field->name; field++)
        put_described_ref(schema, field->name, describe_port(field), item_definition(field));
    close_levels(schema, 1);
    larch_put_bool(&schema->out, "additionalProperties", false);
    if (as == AS_VALUE) {
        open_list(schema, "required");
        for (const larch_field_def *field = def->fields; field->name; field++)
            larch_put_string(&schema->out, NULL, field->name);
        close_levels(schema, 1);
    }
    close_levels(schema, 1);
}

void define_types(draft *schema, spelling as) {
    for (size_t i = 0; i < arrlenu(schema->about->enums); i++) define_enum(schema, schema->about->enums[i], as);
    for (const catalog_entry *const *entry = list_entries(schema->about, CATALOG_RECORDS); *entry; entry++)
        define_record(schema, &(*entry)->as.record, as);
}

void offer_type_names(draft *schema) {
    for (const catalog_entry *const *entry = list_entries(schema->about, CATALOG_ENUMS); *entry; entry++)
        put_choice(schema, (*entry)->as.enumeration.name, (*entry)->as.enumeration.description);
    for (const catalog_entry *const *entry = list_entries(schema->about, CATALOG_RECORDS); *entry; entry++)
        put_choice(schema, (*entry)->as.record.name, (*entry)->as.record.description);
}
