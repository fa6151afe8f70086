#include "formats/json/declarations.h"

#include "formats/json/literals.h"
#include "formats/json/shape.h"

#include <math.h>

const char *const larch_json_sections[] = {"enums", "records", "keys",      "functions",
                                           "nodes", "events",  "questions", NULL};
const char *const larch_json_directions[] = {"in", "out", "inout", NULL};
const char *const larch_json_node_kinds[] = {"action", "condition", "composite", "decorator", NULL};
const char *const larch_json_accesses[] = {"ordered", "isolated", "batch", NULL};

typedef struct postponed {
    catalog_section section;
    const json *value;
} postponed;

/* What a typed thing is declared as. */
typedef enum role { AS_PORT, AS_KEY, AS_FIELD, AS_PARAMETER, AS_RESULT, AS_EVENT_FIELD, AS_QUESTION_FIELD } role;

static const char *const role_names[] = {"a port", "a key", "a field", "a parameter", "a result", "a field", "a field"};

/* ---- Types ---- */

static bool find_builtin_type(const char *name, larch_type *result) {
    for (int type = LARCH_NONE; type <= LARCH_OPAQUE; type++) {
        const char *spelling = type == LARCH_NONE ? "any" : larch_type_name((larch_type)type);
        if (type == LARCH_ENUM || strcmp(name, spelling) != 0) continue;
        *result = (larch_type)type;
        return true;
    }
    return false;
}

static bool is_declared(const reader *load, catalog_section section, const char *name) {
    return catalog_find(&load->brain->palette, section, name) ||
           (load->offered && catalog_find(load->offered, section, name));
}

static bool find_type(const reader *load, const char *name, larch_port_def *port) {
    if (find_builtin_type(name, &port->type)) return true;
    bool is_enum = is_declared(load, CATALOG_ENUMS, name);
    if (!is_enum && !is_declared(load, CATALOG_RECORDS, name)) return false;
    port->type = is_enum ? LARCH_ENUM : LARCH_RECORD;
    port->type_name = name;
    return true;
}

static bool read_type(declarations *state, const json *spelling, role as, larch_port_def *port) {
    findings *found = state->load->found;
    if (!larch_json_expect(found, spelling, JSON_STRING, "a type such as \"float\" or \"list<int>\"")) return false;
    const char *name = spelling->text;
    size_t length = strlen(name), prefix = strlen("list<");
    bool list = strncmp(name, "list<", prefix) == 0 && name[length - 1] == '>';
    if (list) name = larch_work_text(name + prefix, length - prefix - 1);

    bool is_known = find_type(state->load, name, port);
    if (!is_known && state->finishing && state->load->reads_on) {
        port->type = LARCH_ENUM;
        port->type_name = name;
    } else if (!is_known) {
        state->lacks_type = true;
        if (state->finishing && !larch_names_get(&state->refused_types, name))
            larch_error(found, json_at(spelling), "unknown-type",
                        "unknown type '%s'; expected bool, int, float, string, entity, vector, timer, opaque, a "
                        "declared enum or record, or list<> of one of these%s",
                        larch_excerpt(name),
                        as == AS_KEY && spelling->name && strcmp(spelling->name, "type") != 0
                            ? " (text as a default is written {\"default\": \"...\"})"
                            : "");
        return false;
    }
    if (port->type == LARCH_NONE && (as != AS_PORT || list))
        return larch_json_mismatch(found, spelling, "a definite type; only a port as a whole can be \"any\"");
    if (as == AS_FIELD && (list || port->type == LARCH_RECORD))
        return larch_json_mismatch(found, spelling, "a type that a field can have: neither a list nor a record");
    port->list = list;
    return true;
}

/* ---- Ports, keys, fields and parameters ---- */

/* A string always may be: it is the literal as an editor shows it, which the compiler checks. */
static bool may_be_default(const json *value, const larch_port_def *port) {
    if (value->kind == JSON_STRING || port->type == LARCH_NONE) return true;
    if (port->list || port->type == LARCH_VECTOR) return value->kind == JSON_ARRAY;
    if (port->type == LARCH_RECORD) return value->kind == JSON_OBJECT;
    if (port->type == LARCH_BOOL) return value->kind == JSON_BOOL;
    if (value->kind != JSON_NUMBER || port->type == LARCH_STRING) return false;
    return port->type != LARCH_INT || larch_json_number(value) == floor(larch_json_number(value));
}

static void read_default(findings *found, const json *value, larch_port_def *port) {
    if (!value || value->kind == JSON_NULL) return;
    const char *type = port->type_name ? port->type_name : larch_type_name(port->type);
    if (may_be_default(value, port))
        port->default_value = larch_json_to_literal(found, value);
    else
        larch_json_mismatch(found, value,
                            larch_work_format("%s of type %s", port->list ? "an array" : "a value", type));
}

static bool read_long_form(declarations *state, const json *object, role as, larch_port_def *port) {
    static const char *const members[] = {"type", "direction", "default", "description", "optional", "capacity", NULL};
    findings *found = state->load->found;
    larch_json_check_members(found, object, role_names[as], members);
    port->description = larch_json_get_text(found, object, "description");
    port->optional = larch_json_get_flag(found, object, "optional");

    const json *direction = larch_json_member(object, "direction");
    larch_direction way = (larch_direction)larch_json_choice(found, direction, larch_json_directions);
    if (as == AS_PORT || as == AS_QUESTION_FIELD)
        port->direction = way;
    else if (way != LARCH_IN)
        larch_json_mismatch(found, direction, "no direction, which only a port or a question's field has");

    const json *type = larch_json_member(object, "type"), *initial = larch_json_member(object, "default");
    if (type) {
        if (!read_type(state, type, as, port)) return false;
    } else if (as == AS_KEY && initial && json_is_scalar(initial)) {
        port->type = larch_json_scalar_type(initial);
    } else {
        larch_error(found, json_at(object), "missing-member", "'%s' has no \"type\"; expected one such as \"float\"",
                    larch_excerpt(port->name));
        return false;
    }
    read_default(found, initial, port);

    const json *capacity = larch_json_member(object, "capacity");
    int64_t items = 0;
    if (capacity && !port->list)
        larch_json_mismatch(found, capacity, "no capacity, which only a list has");
    else if (larch_json_whole(found, capacity, 1, INT32_MAX, &items))
        port->capacity = (uint32_t)items;
    return true;
}

/* Returns false if it has no usable type. */
static bool read_typed(declarations *state, const json *member, role as, larch_port_def *port) {
    *port = (larch_port_def){.name = member->name};
    if (member->kind == JSON_STRING) return read_type(state, member, as, port);
    if (member->kind == JSON_OBJECT) return read_long_form(state, member, as, port);
    if (as == AS_KEY && json_is_scalar(member)) {
        port->type = larch_json_scalar_type(member);
        port->default_value = member->text;
        return true;
    }
    return larch_json_mismatch(state->load->found, member,
                               as == AS_KEY ? "a type, a number, true, false, or {\"type\": ..., \"default\": ...}"
                                            : "a type such as \"float\", or an object with a \"type\"");
}

static bool check_name(findings *found, const json *member, bool is_port) {
    if (is_port ? larch_is_port_name(member->name) : larch_is_identifier(member->name)) return true;
    larch_error(found, json_name_at(member), "bad-name", "'%s' cannot be a name here; expected %s",
                larch_excerpt(member->name),
                is_port ? "a letter first, no spaces or punctuation, and neither 'name' nor 'ID'"
                        : "letters, digits and '_', with no digit first");
    return false;
}

/* A port that has lost its type takes any, so that the trees which use its node can still be checked. */
static bool read_typed_members(declarations *state, const json *object, role as, const larch_port_def **result) {
    larch_port_def *ports = WORK_ARRAY(larch_port_def, (object ? object->count : 0) + 1);
    *result = ports;
    bool usable = true;
    for (const json *member = json_first(object); member; member = member->next) {
        usable &= read_typed(state, member, as, ports) || as == AS_PORT;
        if (check_name(state->load->found, member, as == AS_PORT))
            ports++;
        else
            usable = false;
    }
    *ports = (larch_port_def){0};
    return usable;
}

const larch_port_def *larch_read_json_ports(declarations *state, const json *owner) {
    const json *object = json_get(state->load->found, owner, "ports", JSON_OBJECT, "an object of ports by name");
    const larch_port_def *ports = NULL;
    if (!read_typed_members(state, object, AS_PORT, &ports)) state->incomplete = true;
    return ports;
}

/* ---- Entries ---- */

static bool read_constants(findings *found, const json *constants, larch_enum_def *def) {
    larch_constant_def *next = WORK_ARRAY(larch_constant_def, constants->count + 1);
    def->constants = next;
    bool usable = true;
    int32_t index = 0;
    for (const json *item = constants->first; item; item = item->next, index++) {
        int64_t number = index;
        if (!item->name) {
            usable &= larch_json_expect(found, item, JSON_STRING, "a constant's name") != NULL;
        } else if (item->kind == JSON_STRING && strcmp(item->name, "description") == 0) {
            def->description = item->text;
            continue;
        } else {
            usable &= check_name(found, item, false);
            usable &= larch_json_whole(found, item, INT32_MIN, INT32_MAX, &number);
        }
        *next++ = (larch_constant_def){item->name ? item->name : item->text, (int32_t)number};
    }
    return usable;
}

static bool is_container(const json *value) {
    return json_is(value, JSON_ARRAY) || json_is(value, JSON_OBJECT);
}

static bool read_enum(findings *found, const json *value, larch_enum_def *def) {
    static const char *const members[] = {"constants", "description", NULL};
    def->name = value->name;
    if (!is_container(value))
        return larch_json_mismatch(found, value, "an array of names, or an object of numbers by name");
    const json *constants = larch_json_member(value, "constants");
    if (!is_container(constants)) return read_constants(found, value, def);
    larch_json_check_members(found, value, "an enum", members);
    def->description = larch_json_get_text(found, value, "description");
    return read_constants(found, constants, def);
}

/* Also an event or a question. */
static bool read_record(declarations *state, const json *value, role as, const char *what, larch_record_def *def) {
    static const char *const members[] = {"fields", "description", NULL};
    findings *found = state->load->found;
    def->name = value->name;
    if (!larch_json_expect(found, value, JSON_OBJECT, "an object of fields by name")) return false;
    const json *fields = larch_json_member(value, "fields");
    if (!json_is(fields, JSON_OBJECT)) return read_typed_members(state, value, as, &def->fields);
    larch_json_check_members(found, value, what, members);
    def->description = larch_json_get_text(found, value, "description");
    return read_typed_members(state, fields, as, &def->fields);
}

static bool read_function(declarations *state, const json *value, larch_function_def *def) {
    static const char *const members[] = {"parameters", "result", "access", "description", NULL};
    static const char *const accesses[] = {"ordered", "isolated", NULL};
    findings *found = state->load->found;
    def->name = value->name;
    if (!larch_json_expect(found, value, JSON_OBJECT, "an object with \"parameters\" and a \"result\"")) return false;
    larch_json_check_members(found, value, "a function", members);
    def->description = larch_json_get_text(found, value, "description");
    def->access = (larch_access)larch_json_choice(found, larch_json_member(value, "access"), accesses);
    const json *parameters = json_get(found, value, "parameters", JSON_OBJECT, "an object of parameters by name");
    bool usable = read_typed_members(state, parameters, AS_PARAMETER, &def->parameters);
    const json *result = larch_json_member(value, "result");
    if (result) return read_typed(state, result, AS_RESULT, &def->result) && usable;
    larch_error(found, json_name_at(value), "missing-member", "the function '%s' has no \"result\"; expected its type",
                larch_excerpt(def->name));
    return false;
}

static bool read_node(declarations *state, const json *value, larch_node_def *def) {
    static const char *const members[] = {"kind", "access", "description", "ports", NULL};
    findings *found = state->load->found;
    def->name = value->name;
    if (value->kind == JSON_STRING) {
        def->kind = (larch_node_kind)larch_json_choice(found, value, larch_json_node_kinds);
        return true;
    }
    if (!larch_json_expect(found, value, JSON_OBJECT, "a kind such as \"action\", or an object")) return false;
    larch_json_check_members(found, value, "a node's declaration", members);
    def->kind = (larch_node_kind)larch_json_choice(found, larch_json_member(value, "kind"), larch_json_node_kinds);
    def->access = (larch_access)larch_json_choice(found, larch_json_member(value, "access"), larch_json_accesses);
    def->description = larch_json_get_text(found, value, "description");
    def->ports = larch_read_json_ports(state, value);
    return true;
}

static bool read_entry(declarations *state, catalog_section section, const json *value, catalog_entry *entry) {
    larch_type taken = LARCH_NONE;
    if (section <= CATALOG_RECORDS && find_builtin_type(value->name, &taken)) {
        larch_error(state->load->found, entry->at, "bad-name", "'%s' is a built-in type; expected another name",
                    value->name);
        return false;
    }
    switch (section) {
    case CATALOG_ENUMS: return read_enum(state->load->found, value, &entry->as.enumeration);
    case CATALOG_RECORDS: return read_record(state, value, AS_FIELD, "a record", &entry->as.record);
    case CATALOG_EVENTS: return read_record(state, value, AS_EVENT_FIELD, "an event", &entry->as.record);
    case CATALOG_QUESTIONS: return read_record(state, value, AS_QUESTION_FIELD, "a question", &entry->as.record);
    case CATALOG_KEYS: return read_typed(state, value, AS_KEY, &entry->as.key);
    case CATALOG_FUNCTIONS: return read_function(state, value, &entry->as.function);
    default: return read_node(state, value, &entry->as.node);
    }
}

static void declare(declarations *state, catalog_section section, const json *value) {
    catalog_entry entry;
    memset(&entry, 0, sizeof entry); /* an initialiser would clear only the union's first member */
    entry.at = json_name_at(value);
    state->lacks_type = false;
    bool usable = read_entry(state, section, value, &entry);
    if (state->lacks_type && !state->finishing) {
        arrput(state->postponed, ((postponed){section, value}));
        return;
    }
    if (usable) {
        catalog_problem problem;
        if (larch_catalog_add(&state->load->brain->palette, section, &entry, &problem)) return;
        larch_error(state->load->found, entry.at, problem.code, "%s", problem.message);
    }
    state->incomplete = true;
    if (section <= CATALOG_RECORDS) work_put(&state->refused_types, value->name, state);
}

void larch_begin_declarations(declarations *state, const json *root) {
    for (int section = 0; section < CATALOG_SECTION_COUNT; section++) {
        const json *entries = larch_json_member(root, larch_json_sections[section]);
        if (!entries) continue;
        if (!larch_json_expect(state->load->found, entries, JSON_OBJECT, "an object with a member for each name")) {
            state->incomplete = true;
            continue;
        }
        for (const json *value = entries->first; value; value = value->next)
            declare(state, (catalog_section)section, value);
    }
}

void larch_finish_declarations(declarations *state) {
    state->finishing = true;
    for (size_t i = 0; i < arrlenu(state->postponed); i++)
        declare(state, state->postponed[i].section, state->postponed[i].value);
}

void larch_read_json_catalog(reader *load, const json *root) {
    static const char *const members[] = {"larch", "enums",  "records",   "keys",  "functions",
                                          "nodes", "events", "questions", "check", NULL};
    declarations state = {.load = load, .finishing = true};
    if (larch_check_larch_json(load->found, root, "a catalog", members)) larch_begin_declarations(&state, root);
}
