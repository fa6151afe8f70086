/* The holes of outlines/brain.json.
 *
 * A node type is a property of the node object, which checks the type's own value, and a dependency, which checks the
 * rest of the object. Neither goes down into the children: only the outline does, so a tree is walked once. */
#include "cli/schemas/json_types.h"
#include "cli/schemas/schemas.h"
#include "formats/json/brain_reader.h"
#include "formats/json/shape.h"

/* ---- Members beside the type ---- */

/* Ends with null. */
static const char **words_beside_type(const draft *schema) {
    const json *node = larch_json_member(larch_json_member(schema->outline, "definitions"), "nodeObject");
    const char **words = NULL;
    for (const json *member = json_first(larch_json_member(node, "properties")); member; member = member->next)
        if (*member->name != '@') arrput(words, member->name);
    for (int i = 0; i < HOOK_COUNT; i++) arrput(words, larch_hook_names[i]);
    arrput(words, NULL);
    return words;
}

static void list_words_beside_type(draft *schema) {
    put_words(schema, words_beside_type(schema));
}

/* A pattern for the one member that is none of those. */
static const char *type_member(const draft *schema) {
    char *pattern = NULL;
    for (const char **word = words_beside_type(schema); *word; word++) {
        text_append(&pattern, pattern ? "|" : "^(?!(");
        text_append(&pattern, **word == '$' ? "\\" : "");
        text_append(&pattern, *word);
    }
    text_append(&pattern, ")$)");
    return text_finish(&pattern);
}

static void list_hook_names(draft *schema) {
    for (int i = 0; i < HOOK_COUNT; i++) larch_put_string(&schema->out, NULL, larch_hook_names[i]);
}

static void put_hooks(draft *schema) {
    for (int i = 0; i < HOOK_COUNT; i++)
        put_described_ref(schema, larch_hook_names[i], hook_descriptions[i], "someText");
}

/* Calls `put` for each type but those that are named like such a word, which can only be written as strings. */
static void for_each_object_type(draft *schema, void (*put)(draft *schema, const known_node *node)) {
    const char **taken = words_beside_type(schema);
    for (const known_node *node = schema->about->nodes; node->def.name; node++)
        if (larch_word_index(taken, node->def.name) < 0) put(schema, node);
}

/* ---- Ports ---- */

static bool requires_any(const larch_port_def *ports) {
    for (; ports->name; ports++)
        if (is_required(ports)) return true;
    return false;
}

static void put_required(draft *schema, const larch_port_def *ports) {
    if (!requires_any(ports)) return;
    open_list(schema, "required");
    for (; ports->name; ports++)
        if (is_required(ports)) larch_put_string(&schema->out, NULL, ports->name);
    close_levels(schema, 1);
}

static void put_port(draft *schema, const char *name, const larch_port_def *port) {
    larch_port_def renamed = *port;
    renamed.name = name;
    open_alternatives(schema, &renamed);
    if (port->direction == LARCH_IN) put_type(schema, NULL, port, AS_LITERAL);
    put_ref(schema, NULL, port->direction == LARCH_IN ? "computed" : "key");
    if (!is_required(port)) put_ref(schema, NULL, "blank");
    close_levels(schema, 2);
}

static const char *port_set(const known_node *node) {
    return node->def.ports->name ? larch_work_format("ports-%s", node->def.name) : "noPorts";
}

static void define_port_set(draft *schema, const known_node *node) {
    if (!node->def.ports->name) return;
    larch_open_object(&schema->out, port_set(node));
    larch_open_object(&schema->out, "properties");
    for (const larch_port_def *port = node->def.ports; port->name; port++) put_port(schema, port->name, port);
    close_levels(schema, 1);
    larch_put_bool(&schema->out, "additionalProperties", false);
    close_levels(schema, 1);
}

static void define_port_sets(draft *schema) {
    for_each_object_type(schema, define_port_set);
}

/* What "ports" must hold when the type's value has given all the ports before `rest`. */
static void put_ports_beside(draft *schema, const char *name, const larch_port_def *ports, const larch_port_def *rest) {
    open_line(schema, name);
    if (requires_any(rest)) larch_put_json(&schema->out, "required", "[\"ports\"]");
    open_line(schema, "properties");
    open_line(schema, "ports");
    put_required(schema, rest);
    if (rest != ports) {
        open_line(schema, "properties");
        larch_put_bool(&schema->out, ports->name, false);
        close_levels(schema, 1);
    }
    close_levels(schema, 3);
}

static void put_port_rules(draft *schema, const known_node *node) {
    const larch_port_def *ports = node->def.ports;
    open_line(schema, "properties");
    put_ref(schema, "ports", port_set(node));
    close_levels(schema, 1);
    if (!ports->name) return;
    put_ref(schema, "if", "holdsFirstPort");
    put_ports_beside(schema, "then", ports, ports + 1);
    if (!requires_any(ports)) return;
    open_line(schema, "else");
    put_ref(schema, "if", "holdsChildren");
    put_ports_beside(schema, "then", ports, ports);
    close_levels(schema, 1);
}

/* ---- Children ---- */

static const char *child_rule(const known_node *node) {
    if (node->only_child_type) return larch_work_format("children-%s", node->def.name);
    if (node->most_children == ANY_NUMBER) return larch_work_format("children-%u-or-more", node->fewest_children);
    return larch_work_format("children-%u-to-%u", node->fewest_children, node->most_children);
}

static void put_each_child(draft *schema, const char *name, const known_node *parent) {
    if (!parent->only_child_type) {
        put_ref(schema, name, "fitsAnywhere");
        return;
    }
    open_line(schema, name);
    larch_put_string(&schema->out, "type", "object");
    open_list(schema, "required");
    larch_put_string(&schema->out, NULL, parent->only_child_type->def.name);
    close_levels(schema, 2);
}

static void put_child_array(draft *schema, const char *name, const known_node *parent) {
    open_line(schema, name);
    if (parent->fewest_children) larch_put_number(&schema->out, "minItems", parent->fewest_children);
    if (parent->most_children != ANY_NUMBER) larch_put_number(&schema->out, "maxItems", parent->most_children);
    put_each_child(schema, "items", parent);
    close_levels(schema, 1);
}

static void define_child_rule(draft *schema, const known_node *node) {
    larch_open_object(&schema->out, child_rule(node));
    put_ref(schema, "if", "skipsCounting");
    larch_open_object(&schema->out, "else");
    if (node->fewest_children) {
        open_list(schema, "allOf");
        put_ref(schema, NULL, "givesChildren");
        close_levels(schema, 1);
    }
    larch_open_object(&schema->out, "properties");
    if (node->fewest_children <= 1 && node->most_children)
        put_each_child(schema, "child", node);
    else
        larch_put_bool(&schema->out, "child", false);
    put_child_array(schema, "children", node);
    close_levels(schema, 1);
    larch_open_object(&schema->out, "patternProperties");
    put_child_array(schema, type_member(schema), node);
    close_levels(schema, 3);
}

static void define_child_rules(draft *schema) {
    name_table defined = {0};
    for (const known_node *node = schema->about->nodes; node->def.name; node++) {
        if (larch_names_get(&defined, child_rule(node))) continue;
        work_put(&defined, child_rule(node), schema);
        define_child_rule(schema, node);
    }
}

/* ---- Node types ---- */

static void list_node_names(draft *schema) {
    for (const known_node *node = schema->about->nodes; node->def.name; node++)
        larch_put_string(&schema->out, NULL, node->def.name);
}

static void list_placed_nodes(draft *schema) {
    for (const known_node *node = schema->about->nodes; node->def.name; node++)
        if (belongs_on_top(node) || needs_its_parent(node)) larch_put_string(&schema->out, NULL, node->def.name);
}

static void offer_bare_nodes(draft *schema) {
    for (const known_node *node = schema->about->nodes; node->def.name; node++)
        if (!node->fewest_children && !requires_any(node->def.ports) && !is_call(node))
            put_choice(schema, node->def.name, node->def.description);
}

static void put_node_type(draft *schema, const known_node *node) {
    larch_open_object(&schema->out, node->def.name);
    larch_put_string(&schema->out, "description", node->def.description);
    if (is_call(node)) {
        larch_put_string(&schema->out, "type", "string");
    } else {
        open_list(schema, "allOf");
        put_ref(schema, NULL, port_set(node));
        close_levels(schema, 1);
        put_required(schema, node->def.ports);
        if (node->def.ports->name) {
            larch_put_json(&schema->out, "if", "{\"type\": [\"object\", \"array\"]}");
            put_port(schema, "else", node->def.ports);
        } else {
            larch_put_json(&schema->out, "type", "[\"array\", \"object\"]");
        }
    }
    close_levels(schema, 1);
}

static void put_node_types(draft *schema) {
    for_each_object_type(schema, put_node_type);
}

static void put_node_rule(draft *schema, const known_node *node) {
    larch_open_object(&schema->out, node->def.name);
    open_line(schema, "propertyNames");
    open_list(schema, "anyOf");
    put_ref(schema, NULL, "besideType");
    put_choice(schema, node->def.name, NULL);
    close_levels(schema, 2);
    open_list(schema, "allOf");
    put_ref(schema, NULL, child_rule(node));
    close_levels(schema, 1);
    if (!is_call(node)) put_port_rules(schema, node);
    close_levels(schema, 1);
}

static void put_node_rules(draft *schema) {
    for_each_object_type(schema, put_node_rule);
}

/* ---- The rest of the catalog ---- */

static void define_literal_types(draft *schema) {
    define_types(schema, AS_LITERAL);
}

static void put_constant_pattern(draft *schema) {
    put_one_of_pattern(schema, &schema->about->constants);
}

static void put_key_defaults(draft *schema) {
    for (const catalog_entry *const *entry = list_entries(schema->about, CATALOG_KEYS); *entry; entry++) {
        open_alternatives(schema, &(*entry)->as.key);
        put_type(schema, NULL, &(*entry)->as.key, AS_LITERAL);
        close_levels(schema, 2);
    }
}

static void put_handlers(draft *schema) {
    for (const catalog_entry *const *entry = list_entries(schema->about, CATALOG_EVENTS); *entry; entry++) {
        const larch_event_def *event = &(*entry)->as.record;
        if (!is_larchs_event(event->name)) put_described_ref(schema, event->name, event->description, "handlers");
    }
}

static void put_answer_tables(draft *schema) {
    for (const catalog_entry *const *entry = list_entries(schema->about, CATALOG_QUESTIONS); *entry; entry++)
        put_described_ref(schema, (*entry)->as.record.name, (*entry)->as.record.description, "answerTable");
}

static void list_editors(draft *schema) {
    put_words(schema, larch_json_editors);
}

/* A brain may declare all that a catalog can, but the settings of `larch check` are the project's. */
static void copy_catalog_properties(draft *schema) {
    const json *properties = larch_json_member(parse_outline(catalog_outline), "properties");
    for (const json *member = properties->first; member; member = member->next) {
        json alone = *member;
        alone.next = NULL;
        if (strcmp(member->name, "check") != 0) copy_members(schema, &(json){JSON_OBJECT, 1, .first = &alone});
    }
}

static void copy_catalog_definitions(draft *schema) {
    copy_members(schema, larch_json_member(parse_outline(catalog_outline), "definitions"));
}

const char *brain_schema(const subject *about) {
    static const hole holes[] = {
        {"words-beside-type", list_words_beside_type},
        {"type-member", .member_name = type_member},
        {"hook-names", list_hook_names},
        {"hooks", put_hooks},
        {"port-sets", define_port_sets},
        {"child-rules", define_child_rules},
        {"node-names", list_node_names},
        {"placed-nodes", list_placed_nodes},
        {"bare-nodes", offer_bare_nodes},
        {"node-types", put_node_types},
        {"node-rules", put_node_rules},
        {"literal-types", define_literal_types},
        {"constant-pattern", put_constant_pattern},
        {"key-defaults", put_key_defaults},
        {"handlers", put_handlers},
        {"answer-tables", put_answer_tables},
        {"editors", list_editors},
        {"catalog-properties", copy_catalog_properties},
        {"catalog-definitions", copy_catalog_definitions},
        {"type-names", offer_type_names},
        {0},
    };
    return fill_outline(brain_outline, holes, about);
}
