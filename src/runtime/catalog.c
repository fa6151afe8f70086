#include "runtime/catalog.h"

#include "base/portable.h"

#include <stdarg.h>
#include <stdio.h>

enum { MAX_CAPACITY = 1 << 20, MAX_STATE_SIZE = 1 << 16 };

/* ---- Names ---- */

bool larch_is_identifier(const char *name) {
    for (const char *at = name; *at; at++) {
        bool letter = *at == '_' || (*at & 0x80) || ((*at | 0x20) >= 'a' && (*at | 0x20) <= 'z');
        if (!letter && (at == name || *at < '0' || *at > '9')) return false;
    }
    return *name != 0;
}

static bool is_plain(const char *name) {
    for (const char *at = name; *at; at++)
        if ((unsigned char)*at <= ' ' || *at == 0x7F || strchr("<>&\"'/\\:*?|.", *at)) return false;
    return *name != 0;
}

bool larch_is_type_name(const char *name) {
    return is_plain(name) && strcmp(name, "Root") != 0 && strcmp(name, "root") != 0;
}

bool larch_is_port_name(const char *name) {
    return is_plain(name) && !strchr("_0123456789", *name) && strcmp(name, "name") != 0 && strcmp(name, "ID") != 0;
}

static const char *name_of(catalog_section section, const catalog_entry *entry) {
    switch (section) {
    case CATALOG_ENUMS: return entry->as.enumeration.name;
    case CATALOG_EVENTS:
    case CATALOG_QUESTIONS:
    case CATALOG_RECORDS: return entry->as.record.name;
    case CATALOG_KEYS: return entry->as.key.name;
    case CATALOG_FUNCTIONS: return entry->as.function.name;
    default: return entry->as.node.name;
    }
}

/* ---- Checking ---- */

typedef struct checker {
    const larch_allocator *allocator;
    const char *what, *name;
    catalog_problem *problem;
    name_table members;
} checker;

PRINTF_LIKE(2, 3) static bool refuse(checker *check, const char *format, ...) {
    catalog_problem *problem = check->problem;
    problem->code = "bad-definition";
    int used = snprintf(problem->message, sizeof problem->message, "the %s '%.80s' ", check->what, check->name);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(problem->message + used, sizeof problem->message - (size_t)used, format, arguments);
    va_end(arguments);
    return false;
}

static bool out_of_memory(checker *check) {
    refuse(check, "could not be stored: out of memory");
    check->problem->code = "out-of-memory";
    return false;
}

static bool check_unique(checker *check, const char *member) {
    if (larch_names_get(&check->members, member)) return refuse(check, "has '%s' twice", member);
    return larch_names_put(&check->members, check->allocator, member, check) || out_of_memory(check);
}

static bool check_type(checker *check, const larch_port_def *port, const char *name, bool any_will_do) {
    if (port->type == LARCH_LIST) return refuse(check, "must give '%s' the type of its items, and set `list`", name);
    if ((unsigned)port->type > LARCH_LIST || (port->type == LARCH_NONE && (!any_will_do || port->list)))
        return refuse(check, "needs a type for '%s'", name);
    if ((port->type == LARCH_ENUM || port->type == LARCH_RECORD) && !port->type_name)
        return refuse(check, "must say in `type_name` which %s '%s' is", larch_type_name(port->type), name);
    if (port->capacity > MAX_CAPACITY)
        return refuse(check, "gives '%s' a capacity above the limit of %d items", name, MAX_CAPACITY);
    return true;
}

static bool check_enum(checker *check, const larch_enum_def *def) {
    if (!def->constants || !def->constants->name) return refuse(check, "needs at least one constant");
    for (const larch_constant_def *constant = def->constants; constant->name; constant++) {
        if (!larch_is_identifier(constant->name))
            return refuse(check, "has a constant '%s'; expected letters, digits and '_'", constant->name);
        if (!check_unique(check, constant->name)) return false;
    }
    return true;
}

static bool check_record(checker *check, const larch_record_def *def) {
    if (!count_ports(def->fields)) return refuse(check, "needs at least one field");
    for (const larch_field_def *field = def->fields; field->name; field++) {
        if (!larch_is_identifier(field->name))
            return refuse(check, "has a field '%s'; expected letters, digits and '_'", field->name);
        if (field->list || field->type == LARCH_RECORD || field->optional)
            return refuse(check, "has a field '%s' that is a list, a record or optional; a field cannot be",
                          field->name);
        if (!check_unique(check, field->name) || !check_type(check, field, field->name, false)) return false;
    }
    return true;
}

static bool check_message(checker *check, const larch_record_def *def, bool answered) {
    if (!answered && count_ports(def->fields) && (strcmp(def->name, "add") == 0 || strcmp(def->name, "remove") == 0))
        return refuse(check, "is sent by Larch itself, with no payload");
    for (const larch_field_def *field = def->fields; field && field->name; field++) {
        if (!larch_is_identifier(field->name))
            return refuse(check, "has a field '%s'; expected letters, digits and '_'", field->name);
        if (answered ? (unsigned)field->direction > LARCH_INOUT : field->direction != LARCH_IN)
            return refuse(check, "has no valid direction for '%s'", field->name);
        if (!check_unique(check, field->name) || !check_type(check, field, field->name, false)) return false;
    }
    return true;
}

static bool check_function(checker *check, const larch_function_def *def) {
    if (def->access != LARCH_ORDERED && def->access != LARCH_ISOLATED)
        return refuse(check, "must be ordered or isolated");
    for (const larch_port_def *parameter = def->parameters; parameter && parameter->name; parameter++) {
        if (parameter->direction != LARCH_IN) return refuse(check, "cannot write its parameter '%s'", parameter->name);
        if (!check_unique(check, parameter->name) || !check_type(check, parameter, parameter->name, false))
            return false;
    }
    return check_type(check, &def->result, "result", false);
}

static bool fits_state(const larch_state_def *field) {
    switch (field->type) {
    case LARCH_BOOL: return field->size == sizeof(bool);
    case LARCH_INT: return field->size == 1 || field->size == 2 || field->size == 4 || field->size == 8;
    case LARCH_FLOAT: return field->size == sizeof(float) || field->size == sizeof(double);
    case LARCH_VECTOR: return field->size == sizeof(larch_vector);
    case LARCH_ENTITY:
    case LARCH_TIMER:
    case LARCH_OPAQUE: return field->size == sizeof(uint64_t);
    default: return false;
    }
}

static bool check_state(checker *check, const larch_node_def *def) {
    if (!(def->state && def->state->name) != !def->state_size)
        return refuse(check, "needs both `state` and `state_size`, or neither");
    if (def->state_size > MAX_STATE_SIZE) return refuse(check, "has more than %d bytes of state", MAX_STATE_SIZE);
    if (def->kind == LARCH_CONDITION && (def->state_size || def->halt))
        return refuse(check, "is a condition, which never runs on, so it has no state and no `halt`");
    larch_names_truncate(&check->members, 0);
    for (const larch_state_def *field = def->state; field && field->name; field++) {
        if (!fits_state(field) || field->offset > def->state_size || field->size > def->state_size - field->offset)
            return refuse(check, "has a state field '%s' whose type, size or offset does not fit", field->name);
        if (!check_unique(check, field->name)) return false;
    }
    return true;
}

static bool check_callbacks(checker *check, const larch_node_def *def) {
    if (def->can_start && def->kind != LARCH_ACTION) return refuse(check, "is no action, so it has no `can_start`");
    if (def->kind == LARCH_COMPOSITE || def->kind == LARCH_DECORATOR) {
        if (def->tick || def->tick_batch || def->access == LARCH_BATCH)
            return refuse(check, "has children, so it takes `steer` and is ordered or isolated");
    } else if (def->steer || (def->tick && (def->tick_batch || def->access == LARCH_BATCH))) {
        return refuse(check, "is a leaf, so it takes `tick` or, as a batch leaf, `tick_batch`");
    }
    return true;
}

static bool check_node(checker *check, const larch_node_def *def) {
    if ((unsigned)def->kind > LARCH_DECORATOR || (unsigned)def->access > LARCH_BATCH)
        return refuse(check, "has no valid `kind` or `access`");
    for (const larch_port_def *port = def->ports; port && port->name; port++) {
        if (!larch_is_port_name(port->name))
            return refuse(check, "has a port '%s'; a port's name starts with a letter and is not 'name' or 'ID'",
                          port->name);
        if ((unsigned)port->direction > LARCH_INOUT)
            return refuse(check, "has no valid direction for '%s'", port->name);
        if (!check_unique(check, port->name) || !check_type(check, port, port->name, true)) return false;
    }
    return check_callbacks(check, def) && check_state(check, def);
}

/* Types are told apart by their names. */
static bool names_built_in_type(const char *name) {
    for (int type = LARCH_NONE; type <= LARCH_OPAQUE; type++)
        if (type != LARCH_ENUM && strcmp(name, larch_type_name((larch_type)type)) == 0) return true;
    return strcmp(name, "NodeStatus") == 0;
}

static bool check_entry(checker *check, catalog_section section, const catalog_entry *entry) {
    if (section == CATALOG_NODES) {
        if (larch_is_type_name(check->name)) return check_node(check, &entry->as.node);
        return refuse(check, "needs a name other than 'Root', without spaces or any of < > & \" ' / \\ : * ? | .");
    }
    if (section == CATALOG_KEYS) {
        if (*check->name && *check->name != '@') return check_type(check, &entry->as.key, check->name, false);
        return refuse(check, "needs a name that does not start with '@'");
    }
    if (!larch_is_identifier(check->name)) return refuse(check, "needs a name of letters, digits and '_'");
    if (section >= CATALOG_EVENTS) return check_message(check, &entry->as.record, section == CATALOG_QUESTIONS);
    if (section <= CATALOG_RECORDS && names_built_in_type(check->name))
        return refuse(check, "has the name of a built-in type");
    if (section == CATALOG_ENUMS) return check_enum(check, &entry->as.enumeration);
    return section == CATALOG_RECORDS ? check_record(check, &entry->as.record)
                                      : check_function(check, &entry->as.function);
}

/* ---- Comparing two declarations of one name ---- */

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool same_type(const larch_port_def *a, const larch_port_def *b) {
    return a->type == b->type && a->list == b->list && a->direction == b->direction && a->optional == b->optional &&
           same_text(a->type_name, b->type_name);
}

static bool same_ports(const larch_port_def *a, const larch_port_def *b) {
    uint32_t count = count_ports(a);
    if (count != count_ports(b)) return false;
    for (uint32_t i = 0; i < count; i++)
        if (!same_text(a[i].name, b[i].name) || !same_type(&a[i], &b[i])) return false;
    return true;
}

static bool same_constants(const larch_constant_def *a, const larch_constant_def *b) {
    for (; a->name && same_text(a->name, b->name) && a->value == b->value; a++) b++;
    return !a->name && !b->name;
}

static bool agree(catalog_section section, const catalog_entry *a, const catalog_entry *b) {
    switch (section) {
    case CATALOG_ENUMS: return same_constants(a->as.enumeration.constants, b->as.enumeration.constants);
    case CATALOG_EVENTS:
    case CATALOG_QUESTIONS:
    case CATALOG_RECORDS: return same_ports(a->as.record.fields, b->as.record.fields);
    case CATALOG_KEYS: return same_type(&a->as.key, &b->as.key);
    case CATALOG_FUNCTIONS:
        return same_ports(a->as.function.parameters, b->as.function.parameters) &&
               same_type(&a->as.function.result, &b->as.function.result);
    default: return a->as.node.kind == b->as.node.kind && same_ports(a->as.node.ports, b->as.node.ports);
    }
}

static bool has_callbacks(catalog_section section, const catalog_entry *entry) {
    return section == CATALOG_NODES ? node_has_callbacks(&entry->as.node)
                                    : section == CATALOG_FUNCTIONS && entry->as.function.call;
}

/* ---- Copying ---- */

/* What `port` leaves unsaid comes from `earlier`, which may be null. */
static larch_port_def copy_port(arena *memory, const larch_port_def *port, const larch_port_def *earlier) {
    larch_port_def copy = *port;
    copy.name = larch_arena_text(memory, port->name);
    copy.type_name = larch_arena_text(memory, port->type_name);
    copy.default_value = larch_arena_text(memory, port->default_value);
    copy.description = larch_arena_text(memory, port->description);
    if (earlier && !copy.default_value) copy.default_value = earlier->default_value;
    if (earlier && !copy.description) copy.description = earlier->description;
    if (earlier && !copy.capacity) copy.capacity = earlier->capacity;
    return copy;
}

static const larch_port_def *copy_ports(arena *memory, const larch_port_def *ports, const larch_port_def *earlier) {
    uint32_t count = count_ports(ports);
    larch_port_def *copy = larch_arena_allocate(memory, (count + 1) * sizeof *copy);
    for (uint32_t i = 0; copy && i < count; i++) copy[i] = copy_port(memory, &ports[i], earlier ? &earlier[i] : NULL);
    return copy;
}

static larch_node_def copy_node(arena *memory, const larch_node_def *def, const larch_node_def *earlier) {
    larch_node_def copy = *def;
    copy.name = larch_arena_text(memory, def->name);
    copy.description = earlier && !def->description ? earlier->description : larch_arena_text(memory, def->description);
    copy.ports = copy_ports(memory, def->ports, earlier ? earlier->ports : NULL);
    if (def->tick_batch) copy.access = LARCH_BATCH;
    size_t count = 0;
    while (def->state && def->state[count].name) count++;
    larch_state_def *state = larch_arena_allocate(memory, (count + 1) * sizeof *state);
    for (size_t i = 0; state && i < count; i++) {
        state[i] = def->state[i];
        state[i].name = larch_arena_text(memory, def->state[i].name);
    }
    copy.state = state;
    return copy;
}

static larch_function_def copy_function(arena *memory, const larch_function_def *def,
                                        const larch_function_def *earlier) {
    larch_function_def copy = *def;
    copy.name = larch_arena_text(memory, def->name);
    copy.description = earlier && !def->description ? earlier->description : larch_arena_text(memory, def->description);
    copy.parameters = copy_ports(memory, def->parameters, earlier ? earlier->parameters : NULL);
    copy.result = copy_port(memory, &def->result, earlier ? &earlier->result : NULL);
    return copy;
}

larch_node_def larch_copy_node_def(arena *memory, const larch_node_def *def) {
    return copy_node(memory, def, NULL);
}

larch_function_def larch_copy_function_def(arena *memory, const larch_function_def *def) {
    return copy_function(memory, def, NULL);
}

static larch_enum_def copy_enum(arena *memory, const larch_enum_def *def) {
    size_t count = 0;
    while (def->constants[count].name) count++;
    larch_constant_def *constants = larch_arena_copy(memory, def->constants, (count + 1) * sizeof *constants);
    for (size_t i = 0; constants && i < count; i++) constants[i].name = larch_arena_text(memory, constants[i].name);
    return (larch_enum_def){larch_arena_text(memory, def->name), constants, larch_arena_text(memory, def->description)};
}

static catalog_entry *copy_entry(arena *memory, catalog_section section, const catalog_entry *entry,
                                 const catalog_entry *earlier) {
    memory->failed = false;
    catalog_entry copy = {.at = entry->at, .inferred = entry->inferred};
    copy.at.file = larch_arena_text(memory, entry->at.file);
    switch (section) {
    case CATALOG_ENUMS: copy.as.enumeration = copy_enum(memory, &entry->as.enumeration); break;
    case CATALOG_EVENTS:
    case CATALOG_QUESTIONS:
    case CATALOG_RECORDS:
        copy.as.record = (larch_record_def){larch_arena_text(memory, entry->as.record.name),
                                            copy_ports(memory, entry->as.record.fields, NULL),
                                            larch_arena_text(memory, entry->as.record.description)};
        break;
    case CATALOG_KEYS: copy.as.key = copy_port(memory, &entry->as.key, NULL); break;
    case CATALOG_FUNCTIONS:
        copy.as.function = copy_function(memory, &entry->as.function, earlier ? &earlier->as.function : NULL);
        break;
    default: copy.as.node = copy_node(memory, &entry->as.node, earlier ? &earlier->as.node : NULL); break;
    }
    catalog_entry *stored = larch_arena_copy(memory, &copy, sizeof copy);
    return memory->failed ? NULL : stored;
}

/* ---- Adding ---- */

static bool conflict(checker *check, const char *reason) {
    refuse(check, "%s", reason);
    check->problem->code = "conflicting-definition";
    return false;
}

const char *larch_catalog_noun(catalog_section section) {
    static const char *const nouns[] = {"enum", "record", "key", "function", "node", "event", "question"};
    return nouns[section];
}

bool larch_catalog_add(catalog *target, catalog_section section, const catalog_entry *entry, catalog_problem *problem) {
    const char *name = name_of(section, entry);
    checker check = {&target->memory.allocator, larch_catalog_noun(section), name ? name : "", problem};
    bool valid = check_entry(&check, section, entry);
    larch_names_free(&check.members, check.allocator);
    if (!valid) return false;

    if (section <= CATALOG_RECORDS &&
        catalog_find(target, section == CATALOG_ENUMS ? CATALOG_RECORDS : CATALOG_ENUMS, name))
        return conflict(&check, "has the name of another type");
    const catalog_entry *earlier = catalog_find(target, section, name);
    if (earlier) {
        if (!agree(section, earlier, entry))
            return conflict(&check, "is already declared differently; kinds, names, types and their order must agree");
        if (!has_callbacks(section, entry)) return true;
        if (has_callbacks(section, earlier)) return conflict(&check, "already has callbacks");
    }
    catalog_entry *copy = copy_entry(&target->memory, section, entry, earlier);
    if (copy && larch_names_put(&target->sections[section], check.allocator, name_of(section, copy), copy)) return true;
    return out_of_memory(&check);
}

bool larch_catalog_merge(catalog *target, const catalog *declarations, catalog_problem *problem,
                         const catalog_entry **culprit) {
    uint32_t counts[CATALOG_SECTION_COUNT];
    for (int section = 0; section < CATALOG_SECTION_COUNT; section++) counts[section] = target->sections[section].count;
    for (int section = 0; section < CATALOG_SECTION_COUNT; section++) {
        const name_table *entries = &declarations->sections[section];
        for (uint32_t i = 0; i < entries->count; i++) {
            *culprit = entries->entries[i].value;
            if (larch_catalog_add(target, (catalog_section)section, *culprit, problem)) continue;
            for (int undo = 0; undo <= section; undo++) larch_names_truncate(&target->sections[undo], counts[undo]);
            return false;
        }
    }
    return true;
}

void larch_catalog_free(catalog *target) {
    for (int section = 0; section < CATALOG_SECTION_COUNT; section++)
        larch_names_free(&target->sections[section], &target->memory.allocator);
    larch_arena_free(&target->memory);
}
