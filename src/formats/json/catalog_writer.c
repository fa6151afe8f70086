/* Entries keep the order of their definition and each port has a line, so a change to the game is a small diff. */
#include "formats/json/catalog_writer.h"

#include "formats/json/declarations.h"
#include "formats/json/literals.h"
#include "formats/json/shape.h"
#include "formats/output/palette.h"

typedef struct catalog_writer {
    const catalog *offered;
    json_text *text;
} catalog_writer;

static void write_typed(catalog_writer *out, const char *name, const larch_port_def *port, bool is_port) {
    bool has_direction = is_port && port->direction != LARCH_IN, has_capacity = port->list && port->capacity;
    if (!has_direction && !has_capacity && !port->optional && !port->default_value && !port->description) {
        larch_put_string(out->text, name, larch_spell_type(port));
        return;
    }
    larch_open_object(out->text, name);
    larch_keep_on_line(out->text);
    larch_put_string(out->text, "type", larch_spell_type(port));
    if (has_direction) larch_put_string(out->text, "direction", larch_json_directions[port->direction]);
    if (port->optional) larch_put_bool(out->text, "optional", true);
    if (has_capacity) larch_put_number(out->text, "capacity", port->capacity);
    if (port->default_value) {
        char *value = NULL;
        larch_append_default(&value, out->offered, port);
        larch_put_json(out->text, "default", text_finish(&value));
    }
    larch_put_string(out->text, "description", port->description);
    larch_close_json(out->text);
}

static void write_typed_members(catalog_writer *out, const char *name, const larch_port_def *ports, bool are_ports) {
    if (!ports->name) return;
    larch_open_object(out->text, name);
    for (; ports->name; ports++) write_typed(out, ports->name, ports, are_ports);
    larch_close_json(out->text);
}

static void write_enum(catalog_writer *out, const larch_enum_def *def) {
    larch_put_string(out->text, "description", def->description);
    larch_open_object(out->text, "constants");
    for (const larch_constant_def *constant = def->constants; constant->name; constant++)
        larch_put_number(out->text, constant->name, constant->value);
    larch_close_json(out->text);
}

/* Also an event or a question. Without "fields", even if empty, a description would read back as a field. */
static void write_record(catalog_writer *out, const larch_record_def *def, bool has_directions) {
    larch_put_string(out->text, "description", def->description);
    larch_open_object(out->text, "fields");
    for (const larch_field_def *field = def->fields; field->name; field++)
        write_typed(out, field->name, field, has_directions);
    larch_close_json(out->text);
}

static void write_access(catalog_writer *out, larch_access access) {
    if (access != LARCH_ORDERED) larch_put_string(out->text, "access", larch_json_accesses[access]);
}

static void write_function(catalog_writer *out, const larch_function_def *def) {
    write_access(out, def->access);
    larch_put_string(out->text, "description", def->description);
    write_typed_members(out, "parameters", def->parameters, false);
    write_typed(out, "result", &def->result, false);
}

static void write_node(catalog_writer *out, const larch_node_def *def) {
    larch_put_string(out->text, "kind", larch_json_node_kinds[def->kind]);
    write_access(out, def->access);
    larch_put_string(out->text, "description", def->description);
    write_typed_members(out, "ports", def->ports, true);
}

static void write_entry(catalog_writer *out, catalog_section section, const char *name, const catalog_entry *entry) {
    if (section == CATALOG_KEYS) {
        write_typed(out, name, &entry->as.key, false);
        return;
    }
    larch_open_object(out->text, name);
    switch (section) {
    case CATALOG_ENUMS: write_enum(out, &entry->as.enumeration); break;
    case CATALOG_RECORDS:
    case CATALOG_EVENTS:
    case CATALOG_QUESTIONS: write_record(out, &entry->as.record, section == CATALOG_QUESTIONS); break;
    case CATALOG_FUNCTIONS: write_function(out, &entry->as.function); break;
    default: write_node(out, &entry->as.node); break;
    }
    larch_close_json(out->text);
}

void larch_write_json_ports(json_text *text, const catalog *types, const larch_port_def *ports) {
    write_typed_members(&(catalog_writer){types, text}, "ports", ports, true);
}

void larch_write_json_sections(json_text *text, const catalog *offered) {
    catalog_writer out = {offered, text};
    for (int section = 0; section < CATALOG_SECTION_COUNT; section++) {
        const name_table *table = &offered->sections[section];
        if (!table->count) continue;
        larch_open_object(text, larch_json_sections[section]);
        for (uint32_t i = 0; i < table->count; i++)
            write_entry(&out, (catalog_section)section, table->entries[i].name, table->entries[i].value);
        larch_close_json(text);
    }
}

const char *larch_catalog_to_json(const catalog *offered) {
    json_text text = {0};
    larch_open_object(&text, NULL);
    larch_put_number(&text, "larch", JSON_FORMAT_VERSION);
    larch_write_json_sections(&text, offered);
    larch_close_json(&text);
    return larch_finish_json(&text);
}
