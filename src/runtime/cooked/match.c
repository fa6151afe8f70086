/* Whether the game defines things as the catalog did when a program was cooked. */
#include "base/number.h"
#include "runtime/cooked/cooked.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct matcher {
    const larch_program *program;
    const catalog *game;
    const char *file;
    const char *noun, *name; /* of what is being compared */
    bool matches;
} matcher;

PRINTF_LIKE(2, 3) static bool differ(matcher *m, const char *format, ...) {
    char difference[320], message[560];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(difference, sizeof difference, format, arguments);
    va_end(arguments);
    (void)snprintf(message, sizeof message, "the %s '%.80s' %s; cook it again with the game's present catalog", m->noun,
                   m->name, difference);
    larch_library_report(m->program->library, m->file, "cooked-mismatch", message);
    return m->matches = false;
}

/* ---- Ports ---- */

typedef struct type_text {
    char text[96];
} type_text;

static type_text spell(const larch_port_def *def) {
    type_text spelt;
    bool named = def->type == LARCH_ENUM || def->type == LARCH_RECORD;
    (void)snprintf(spelt.text, sizeof spelt.text, def->list ? "list<%.80s>" : "%.80s",
                   named ? def->type_name : larch_type_name(def->type));
    return spelt;
}

static bool has_type(const larch_port_def *def, const larch_type_info *type) {
    if (def->type == LARCH_NONE) return true;
    if (def->list != (type->item != NULL)) return false;
    if (def->list) type = type->item;
    bool named = def->type == LARCH_ENUM || def->type == LARCH_RECORD;
    return def->type == type->type && (!named || strcmp(def->type_name, type->name) == 0);
}

/* `part` is "port", "field" and so on. */
static bool match_type(matcher *m, const char *part, const larch_port_def *def, const larch_type_info *cooked) {
    return has_type(def, cooked) || differ(m, "has a %s '%.60s' of type %s in the game, but it was cooked as %.60s",
                                           part, def->name ? def->name : m->name, spell(def).text, cooked->name);
}

/* Either name is null past the last. */
static bool match_name(matcher *m, const char *part, const char *own, const char *cooked) {
    if (own && cooked)
        return strcmp(own, cooked) == 0 ||
               differ(m, "has the %s '%.60s' in the game where it was cooked with '%.60s'", part, own, cooked);
    if (own) return differ(m, "has a %s '%.60s' in the game that it was not cooked with", part, own);
    return !cooked || differ(m, "was cooked with a %s '%.60s' that it does not have in the game", part, cooked);
}

static bool match_direction(matcher *m, const char *part, const larch_port_def *def, const larch_port_ *cooked) {
    static const char *const ways[] = {"in", "out", "inout"};
    return def->direction == port_direction(cooked) ||
           differ(m, "has a %s '%.60s' that is `%s` in the game, but it was cooked as `%s`", part, def->name,
                  ways[def->direction], ways[port_direction(cooked)]);
}

/* Only the compiler can read a literal, so any but a number must be spelt alike, as larch_write_catalog leaves it. */
static bool same_default(const larch_port_def *own, const char *cooked) {
    double ours, theirs;
    if (strcmp(own->default_value, cooked) == 0) return true;
    if (!larch_parse_number(own->default_value, &ours) || !larch_parse_number(cooked, &theirs)) return false;
    return own->type == LARCH_FLOAT ? (float)ours == (float)theirs : own->type == LARCH_INT && ours == theirs;
}

/* A game that gives no default or capacity leaves it to the catalog. `part` is null for a key. */
static bool match_details(matcher *m, const char *part, const larch_port_def *own, const larch_port_def *cooked) {
    char subject[96] = "";
    if (part) (void)snprintf(subject, sizeof subject, "has a %s '%.60s' that ", part, own->name ? own->name : m->name);
    if ((own->type == LARCH_NONE) != (cooked->type == LARCH_NONE))
        return differ(m, "%stakes any type %s", subject,
                      own->type ? "in the catalog, but not in the game" : "in the game, but not in the catalog");
    if (own->optional != cooked->optional)
        return differ(m, "%sis %s in the game, and was not when it was cooked", subject,
                      own->optional ? "optional" : "required");
    if (own->default_value && !cooked->default_value)
        return differ(m, "%shas the default '%.40s' in the game, but it was cooked with none", subject,
                      own->default_value);
    if (own->default_value && !same_default(own, cooked->default_value))
        return differ(m, "%shas the default '%.40s' in the game, but it was cooked with '%.40s'", subject,
                      own->default_value, cooked->default_value);
    return !own->capacity || capacity_of(own) == capacity_of(cooked) ||
           differ(m, "%sholds %u items in the game, but it was cooked with %u", subject, own->capacity,
                  capacity_of(cooked));
}

/* ---- Calls ---- */

static bool match_ports(matcher *m, const char *part, const larch_port_def *own, const call_site *site) {
    const larch_port_def *cooked = site->declared;
    for (const larch_port_ *port = site->head.ports; own->name || cooked->name; own++, cooked++, port++) {
        if (!match_name(m, part, own->name, cooked->name) || !match_direction(m, part, own, port) ||
            !match_type(m, part, own, port->info) || !match_details(m, part, own, cooked))
            return false;
    }
    return true;
}

static bool undefined(matcher *m) {
    char message[200];
    (void)snprintf(message, sizeof message, "the program uses the %s '%.80s', which the game has not defined", m->noun,
                   m->name);
    larch_library_report(m->program->library, m->file, "unimplemented", message);
    return m->matches = false;
}

static bool match_site(matcher *m, const call_site *site) {
    static const char *const kinds[] = {"an action", "a condition", "a composite", "a decorator"};
    const catalog_entry *entry = definition_of(m->program, site);
    m->noun = larch_site_noun(site);
    m->name = site->name;
    if (site->kind == SITE_FUNCTION) {
        if (!entry || !entry->as.function.call) return undefined(m);
        return match_ports(m, "parameter", entry->as.function.parameters, site) &&
               match_type(m, "result", &entry->as.function.result, site->head.ports[site->head.port_count - 1].info);
    }
    if (!entry || !node_has_callbacks(&entry->as.node)) return undefined(m);
    if ((uint32_t)entry->as.node.kind != site->kind)
        return differ(m, "is %s in the game, but it was cooked as %s", kinds[entry->as.node.kind], kinds[site->kind]);
    return match_ports(m, "port", entry->as.node.ports, site);
}

/* Each name is reported once. */
static void match_sites(matcher *m, arena *scratch) {
    name_table refused = {0};
    for (const call_site *site = m->program->sites; site < m->program->sites + m->program->site_count; site++)
        if (site->kind != SITE_OTHER_UNIT && !larch_names_get(&refused, site->name) && !match_site(m, site))
            (void)larch_names_put(&refused, &scratch->allocator, site->name, m);
    larch_names_free(&refused, &scratch->allocator);
}

/* ---- Types, keys and messages ---- */

static void match_record(matcher *m, const larch_field_def *own, const larch_type_info *cooked) {
    for (uint32_t i = 0; own->name || i < cooked->count; own++, i++)
        if (!match_name(m, "field", own->name, i < cooked->count ? cooked->members[i].name : NULL) ||
            !match_type(m, "field", own, cooked->members[i].type))
            return;
}

static void match_record_type(matcher *m, const larch_type_info *type) {
    const catalog_entry *entry = type->type == LARCH_RECORD ? catalog_find(m->game, CATALOG_RECORDS, type->name) : NULL;
    m->noun = "record";
    m->name = type->name;
    if (entry) match_record(m, entry->as.record.fields, type);
}

static void match_key(matcher *m, const larch_key_def *own) {
    const larch_type_info *cooked = larch_key_type(m->program, larch_key_named(own->name));
    if (!cooked)
        differ(m, "was not in the catalog when it was cooked");
    else if (!has_type(own, cooked))
        differ(m, "is of type %s in the game, but it was cooked as %.60s", spell(own).text, cooked->name);
}

static void match_message(matcher *m, const larch_field_def *own, signature_table table) {
    const signature *form = larch_find_signature(table, larch_key_named(m->name));
    if (!form) {
        differ(m, "was not in the catalog when it was cooked");
        return;
    }
    const field_info *cooked = form->parameters, *end = cooked + form->parameter_count - (form->topic != NULL);
    for (; own->name || cooked < end; own++, cooked++)
        if (!match_name(m, "field", own->name, cooked < end ? cooked->name : NULL) ||
            !match_direction(m, "field", own, &cooked->port) || !match_type(m, "field", own, cooked->port.info))
            return;
}

static void match_section(matcher *m, catalog_section section) {
    const name_table *entries = &m->game->sections[section];
    m->noun = larch_catalog_noun(section);
    for (uint32_t i = 0; i < entries->count; i++) {
        const catalog_entry *entry = entries->entries[i].value;
        m->name = entries->entries[i].name;
        if (section == CATALOG_KEYS)
            match_key(m, &entry->as.key);
        else
            match_message(m, entry->as.record.fields,
                          section == CATALOG_EVENTS ? m->program->events : m->program->questions);
    }
}

/* ---- What was taken from the catalog ---- */

static void match_constants(matcher *m, const assumption *own, const assumption *cooked) {
    for (uint32_t i = 0; i < own->constant_count || i < cooked->constant_count; i++) {
        const larch_constant_def none = {0}, *ours = i < own->constant_count ? &own->constants[i] : &none;
        if (!match_name(m, "constant", ours->name, cooked->constants[i].name)) return;
        if (ours->value != cooked->constants[i].value)
            differ(m, "has a constant '%.60s' that is %d in the game, but it was cooked as %d", ours->name, ours->value,
                   cooked->constants[i].value);
    }
}

static void match_assumption(matcher *m, const catalog_entry *entry, const assumption *cooked) {
    assumption own = assumption_of(cooked->section, m->name, entry);
    const char *part = own.section == CATALOG_KEYS ? NULL : own.section == CATALOG_FUNCTIONS ? "result" : "field";
    if (own.section == CATALOG_NODES && node_has_callbacks(&entry->as.node))
        differ(m, "is the game's own, but it was cooked as Larch's");
    match_constants(m, &own, cooked);
    for (uint32_t i = 0; i < own.field_count && i < cooked->field_count; i++)
        match_details(m, part, &own.fields[i], &cooked->fields[i]);
}

/* Anything but a node can change what a name in a script means, so the cook must have known of it. */
static void match_assumptions(matcher *m, catalog_section section, arena *scratch) {
    const name_table *entries = &m->game->sections[section];
    name_table assumed = {0};
    for (uint32_t i = 0; i < m->program->assumption_count; i++) {
        const assumption *each = &m->program->assumptions[i];
        if (each->section == section && !larch_names_put(&assumed, &scratch->allocator, each->name, (void *)each)) {
            larch_library_report(m->program->library, m->file, "out-of-memory", larch_no_memory);
            m->matches = false;
        }
        if (!m->matches) break;
    }
    m->noun = larch_catalog_noun(section);
    for (uint32_t i = 0; m->matches && i < entries->count; i++) {
        const assumption *cooked = larch_names_get(&assumed, m->name = entries->entries[i].name);
        if (cooked)
            match_assumption(m, entries->entries[i].value, cooked);
        else if (section != CATALOG_NODES)
            differ(m, "was not in the catalog when it was cooked");
    }
    larch_names_free(&assumed, &scratch->allocator);
}

bool larch_matches_game(const larch_program *program, const struct shared_things *types, const char *file,
                        arena *scratch) {
    matcher m = {program, &program->library->catalog, file, .matches = true};
    match_sites(&m, scratch);
    for (uint32_t i = 0; i < types->count; i++) match_record_type(&m, types->list[i]);
    match_section(&m, CATALOG_KEYS);
    match_section(&m, CATALOG_EVENTS);
    match_section(&m, CATALOG_QUESTIONS);
    for (catalog_section section = 0; section < CATALOG_SECTION_COUNT; section++)
        match_assumptions(&m, section, scratch);
    return m.matches;
}
