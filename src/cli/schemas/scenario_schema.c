/* The holes of outlines/scenario.json. */
#include "cli/scenario.h"
#include "cli/schemas/json_types.h"
#include "cli/schemas/schemas.h"

/* ---- Values ---- */

static void define_value_types(draft *schema) {
    define_types(schema, AS_VALUE);
}

static void put_value_or_none(draft *schema, const larch_port_def *typed) {
    put_type(schema, NULL, typed, AS_VALUE);
    put_ref(schema, NULL, "none");
}

static void put_value(draft *schema, const larch_port_def *typed) {
    open_alternatives(schema, typed);
    put_value_or_none(schema, typed);
    close_levels(schema, 2);
}

static void put_values_in_turn(draft *schema, larch_port_def typed) {
    typed.default_value = NULL; /* a port's may be a key, which is no value */
    open_alternatives(schema, &typed);
    put_value_or_none(schema, &typed);
    open_line(schema, NULL);
    larch_put_string(&schema->out, "type", "array");
    open_line(schema, "items");
    open_list(schema, "anyOf");
    put_value_or_none(schema, &typed);
    close_levels(schema, 5);
}

static void put_key_values(draft *schema) {
    for (const catalog_entry *const *entry = list_entries(schema->about, CATALOG_KEYS); *entry; entry++)
        put_value(schema, &(*entry)->as.key);
}

/* ---- Stubs ---- */

static bool is_game_leaf(const known_node *node) {
    return !node->row && !node->most_children;
}

static void put_stubs(draft *schema) {
    for (const known_node *node = schema->about->nodes; node->def.name; node++)
        if (is_game_leaf(node)) put_described_ref(schema, node->def.name, node->def.description, "results");
}

static void put_can_start(draft *schema) {
    for (const known_node *node = schema->about->nodes; node->def.name; node++)
        if (is_game_leaf(node) && node->def.kind == LARCH_ACTION)
            put_described_ref(schema, node->def.name, node->def.description, "permissions");
}

static void put_outputs(draft *schema) {
    for (const known_node *node = schema->about->nodes; node->def.name; node++) {
        if (!is_game_leaf(node)) continue;
        larch_open_object(&schema->out, node->def.name);
        larch_put_string(&schema->out, "description", node->def.description);
        larch_put_string(&schema->out, "type", "object");
        larch_put_bool(&schema->out, "additionalProperties", false);
        larch_open_object(&schema->out, "properties");
        for (const larch_port_def *port = node->def.ports; port->name; port++)
            if (port->direction != LARCH_IN) put_values_in_turn(schema, *port);
        close_levels(schema, 2);
    }
}

static void put_functions(draft *schema) {
    for (const catalog_entry *const *entry = list_entries(schema->about, CATALOG_FUNCTIONS); *entry; entry++) {
        const larch_function_def *function = &(*entry)->as.function;
        larch_port_def answer = function->result;
        answer.name = function->name;
        answer.description = function->description;
        put_values_in_turn(schema, answer);
    }
}

/* ---- Events and questions ---- */

static void offer_event_names(draft *schema) {
    for (const catalog_entry *const *entry = list_entries(schema->about, CATALOG_EVENTS); *entry; entry++)
        if (!is_larchs_event((*entry)->as.record.name))
            put_choice(schema, (*entry)->as.record.name, (*entry)->as.record.description);
}

static void offer_question_names(draft *schema) {
    for (const catalog_entry *const *entry = list_entries(schema->about, CATALOG_QUESTIONS); *entry; entry++)
        put_choice(schema, (*entry)->as.record.name, (*entry)->as.record.description);
}

static void list_answerers(draft *schema) {
    put_words(schema, answerer_names);
}

static void put_fields(draft *schema, const char *name, const larch_field_def *fields, larch_direction way) {
    larch_open_object(&schema->out, name);
    larch_put_bool(&schema->out, "additionalProperties", false);
    larch_open_object(&schema->out, "properties");
    for (const larch_field_def *field = fields; field->name; field++)
        if (field->direction == way || field->direction == LARCH_INOUT) put_value(schema, field);
    close_levels(schema, 2);
}

/* The member `naming` says which message it is. `answered` is null if there is no such member. */
static void put_message_fields(draft *schema, catalog_section section, const char *naming, const char *told,
                               const char *answered) {
    const catalog_entry *const *entry = list_entries(schema->about, section);
    if (!*entry) return; /* an empty "allOf" is no schema */
    larch_open_array(&schema->out, "allOf");
    for (; *entry; entry++) {
        const larch_record_def *message = &(*entry)->as.record;
        larch_open_object(&schema->out, NULL);
        open_line(schema, "if");
        open_line(schema, "properties");
        open_line(schema, naming);
        larch_put_string(&schema->out, "const", message->name);
        close_levels(schema, 3);
        larch_open_object(&schema->out, "then");
        larch_open_object(&schema->out, "properties");
        put_fields(schema, told, message->fields, LARCH_IN);
        if (answered) put_fields(schema, answered, message->fields, LARCH_OUT);
        close_levels(schema, 3);
    }
    close_levels(schema, 1);
}

static void put_event_fields(draft *schema) {
    put_message_fields(schema, CATALOG_EVENTS, "event", "payload", NULL);
}

static void put_question_fields(draft *schema) {
    put_message_fields(schema, CATALOG_QUESTIONS, "kind", "given", "answers");
}

const char *scenario_schema(const subject *about) {
    static const hole holes[] = {
        {"value-types", define_value_types},
        {"key-values", put_key_values},
        {"stubs", put_stubs},
        {"can-start", put_can_start},
        {"outputs", put_outputs},
        {"functions", put_functions},
        {"event-names", offer_event_names},
        {"question-names", offer_question_names},
        {"answerers", list_answerers},
        {"event-fields", put_event_fields},
        {"question-fields", put_question_fields},
        {0},
    };
    return fill_outline(scenario_outline, holes, about);
}
