/* Entries keep the order of their definition and each port has a line, so a change to the game is a small diff. */
#include "formats/json/declarations.h"
#include "formats/json/literals.h"
#include "formats/json/quote.h"
#include "formats/json/shape.h"

typedef struct writer {
    const catalog *offered;
    char *text;
    int depth;
    bool is_empty; /* the innermost open object */
} writer;

static void new_line(writer *out) {
    text_append(&out->text, "\n");
    for (int i = 0; i < out->depth; i++) text_append(&out->text, "  ");
}

static void begin_member(writer *out, const char *name) {
    if (!out->is_empty) text_append(&out->text, ",");
    out->is_empty = false;
    new_line(out);
    larch_append_quoted(&out->text, name);
    text_append(&out->text, ": ");
}

static void open_object(writer *out, const char *name) {
    if (name) begin_member(out, name);
    text_append(&out->text, "{");
    out->depth++;
    out->is_empty = true;
}

static void close_object(writer *out) {
    out->depth--;
    if (!out->is_empty) new_line(out);
    text_append(&out->text, "}");
    out->is_empty = false;
}

/* Writes nothing for a null `text`. */
static void write_text(writer *out, const char *name, const char *text) {
    if (!text) return;
    begin_member(out, name);
    larch_append_quoted(&out->text, text);
}

static void write_number(writer *out, const char *name, long number) {
    begin_member(out, name);
    text_append(&out->text, larch_work_format("%ld", number));
}

static const char *spell_type(const larch_port_def *port) {
    if (port->type == LARCH_NONE) return "any";
    bool named = port->type == LARCH_ENUM || port->type == LARCH_RECORD;
    const char *name = named ? port->type_name : larch_type_name(port->type);
    return port->list ? larch_work_format("list<%s>", name) : name;
}

static void write_typed(writer *out, const char *name, const larch_port_def *port, bool is_port) {
    char *details = NULL;
    if (is_port && port->direction != LARCH_IN) {
        text_append(&details, ", \"direction\": ");
        larch_append_quoted(&details, larch_json_directions[port->direction]);
    }
    if (port->optional) text_append(&details, ", \"optional\": true");
    if (port->list && port->capacity) text_append(&details, larch_work_format(", \"capacity\": %u", port->capacity));
    if (port->default_value) {
        text_append(&details, ", \"default\": ");
        larch_append_default(&details, out->offered, port);
    }
    if (port->description) {
        text_append(&details, ", \"description\": ");
        larch_append_quoted(&details, port->description);
    }
    begin_member(out, name);
    if (details) text_append(&out->text, "{\"type\": ");
    larch_append_quoted(&out->text, spell_type(port));
    if (!details) return;
    text_append(&out->text, text_finish(&details));
    text_append(&out->text, "}");
}

static void write_typed_members(writer *out, const char *name, const larch_port_def *ports, bool are_ports) {
    if (!ports->name) return;
    open_object(out, name);
    for (; ports->name; ports++) write_typed(out, ports->name, ports, are_ports);
    close_object(out);
}

static void write_enum(writer *out, const larch_enum_def *def) {
    write_text(out, "description", def->description);
    open_object(out, "constants");
    for (const larch_constant_def *constant = def->constants; constant->name; constant++)
        write_number(out, constant->name, constant->value);
    close_object(out);
}

/* Also an event or a question. Without "fields", even if empty, a description would read back as a field. */
static void write_record(writer *out, const larch_record_def *def, bool has_directions) {
    write_text(out, "description", def->description);
    open_object(out, "fields");
    for (const larch_field_def *field = def->fields; field->name; field++)
        write_typed(out, field->name, field, has_directions);
    close_object(out);
}

static void write_access(writer *out, larch_access access) {
    if (access != LARCH_ORDERED) write_text(out, "access", larch_json_accesses[access]);
}

static void write_function(writer *out, const larch_function_def *def) {
    write_access(out, def->access);
    write_text(out, "description", def->description);
    write_typed_members(out, "parameters", def->parameters, false);
    write_typed(out, "result", &def->result, false);
}

static void write_node(writer *out, const larch_node_def *def) {
    write_text(out, "kind", larch_json_node_kinds[def->kind]);
    write_access(out, def->access);
    write_text(out, "description", def->description);
    write_typed_members(out, "ports", def->ports, true);
}

static void write_entry(writer *out, catalog_section section, const char *name, const catalog_entry *entry) {
    if (section == CATALOG_KEYS) {
        write_typed(out, name, &entry->as.key, false);
        return;
    }
    open_object(out, name);
    switch (section) {
    case CATALOG_ENUMS: write_enum(out, &entry->as.enumeration); break;
    case CATALOG_RECORDS:
    case CATALOG_EVENTS:
    case CATALOG_QUESTIONS: write_record(out, &entry->as.record, section == CATALOG_QUESTIONS); break;
    case CATALOG_FUNCTIONS: write_function(out, &entry->as.function); break;
    default: write_node(out, &entry->as.node); break;
    }
    close_object(out);
}

const char *larch_catalog_to_json(const catalog *offered) {
    writer out = {.offered = offered};
    open_object(&out, NULL);
    write_number(&out, "larch", JSON_FORMAT_VERSION);
    for (int section = 0; section < CATALOG_SECTION_COUNT; section++) {
        const name_table *table = &offered->sections[section];
        if (!table->count) continue;
        open_object(&out, larch_json_sections[section]);
        for (uint32_t i = 0; i < table->count; i++)
            write_entry(&out, (catalog_section)section, table->entries[i].name, table->entries[i].value);
        close_object(&out);
    }
    close_object(&out);
    new_line(&out);
    return text_finish(&out.text);
}
