/* All that a brain has besides its nodes, as items with facts. */
#include "formats/json/declarations.h"
#include "check/diff/changes.h"
#include "check/diff/meaning.h"
#include "formats/json/quote.h"
#include "formats/output/palette.h"
#include "formats/workspace/folder.h"

typedef struct item {
    position at;
    fact *facts;
    bool is_declaration; /* which some formats cannot hold, and others must */
} item;

typedef struct inventory {
    version *of;
    name_table items; /* by their subject, such as "key hp" */
} inventory;

static item *item_for(inventory *all, const char *subject, position at) {
    item *found = larch_names_get(&all->items, subject);
    if (found) return found;
    found = WORK_NEW(item);
    found->at = at;
    work_put(&all->items, subject, found);
    return found;
}

/* ---- Ports and fields ---- */

static void add_value(version *of, fact **facts, const char *name, const larch_port_def *def, const char *text) {
    if (text) arrput(*facts, ((fact){name, text, larch_value_meaning(of, def ? def->name : name, def, text)}));
}

static const char *spell_port(const larch_port_def *port) {
    const char *way = port->direction == LARCH_IN ? "" : port->direction == LARCH_OUT ? "output " : "input and output ";
    const char *room = port->capacity ? larch_work_format(" of up to %u", port->capacity) : "";
    return larch_work_format("%s%s%s%s", port->optional ? "optional " : "", way, larch_spell_type(port), room);
}

/* Editors differ in the types that they can declare, so across formats only the defaults are compared. */
static void add_ports(version *of, fact **facts, const char *noun, const larch_port_def *ports) {
    for (const larch_port_def *port = ports; port && port->name; port++) {
        const char *name = larch_work_format("%s %s", noun, port->name);
        if (port->default_value && *port->default_value)
            add_value(of, facts, larch_work_format("%s, default", name), port, port->default_value);
        if (of->crosses_formats) continue;
        larch_add_fact(facts, name, spell_port(port));
        larch_add_note(facts, larch_work_format("%s, description", name), port->description);
    }
}

/* For those that can be given by their place. */
static void add_ordered_ports(version *of, fact **facts, const char *noun, const larch_port_def *ports) {
    char *names = NULL;
    for (const larch_port_def *port = ports; port && port->name; port++) {
        if (port != ports) text_append(&names, ", ");
        text_append(&names, port->name);
    }
    larch_add_fact(facts, larch_work_format("%ss", noun), text_finish(&names));
    add_ports(of, facts, noun, ports);
}

fact *larch_tree_facts(version *of, const version_tree *described) {
    fact *facts = NULL;
    const tree *drawn = described->source;
    add_ports(of, &facts, "port", described->ports);
    larch_add_note(&facts, "title", drawn->label);
    larch_add_note(&facts, "description", drawn->description);
    if (drawn->loose) larch_add_note(&facts, "unconnected branches", larch_work_format("%zu", arrlenu(drawn->loose)));
    larch_sort_facts(facts);
    return facts;
}

/* ---- Declarations ---- */

static void describe_node(version *of, fact **facts, const larch_node_def *def) {
    add_ports(of, facts, "port", def->ports);
    if (of->crosses_formats) return;
    larch_add_fact(facts, "kind", larch_json_node_kinds[def->kind]);
    if (of->load->format == EDITOR_LARCH) larch_add_fact(facts, "access", larch_json_accesses[def->access]);
    larch_add_note(facts, "description", def->description);
}

static void describe_entry(version *of, fact **facts, catalog_section section, const catalog_entry *entry) {
    if (section == CATALOG_NODES) {
        describe_node(of, facts, &entry->as.node);
    } else if (section == CATALOG_ENUMS) {
        for (const larch_constant_def *each = entry->as.enumeration.constants; each->name; each++)
            larch_add_fact(facts, each->name, larch_work_format("%d", each->value));
        larch_add_note(facts, "description", entry->as.enumeration.description);
    } else if (section == CATALOG_FUNCTIONS) {
        add_ordered_ports(of, facts, "parameter", entry->as.function.parameters);
        larch_add_fact(facts, "result", spell_port(&entry->as.function.result));
        larch_add_fact(facts, "access", larch_json_accesses[entry->as.function.access]);
        larch_add_note(facts, "description", entry->as.function.description);
    } else {
        (section == CATALOG_RECORDS ? add_ordered_ports : add_ports)(of, facts, "field", entry->as.record.fields);
        larch_add_note(facts, "description", entry->as.record.description);
    }
}

/* A file's palette may repeat what the catalog or Larch itself says, and is then not what counts. */
static bool is_mere_copy(const version *of, catalog_section section, const char *name) {
    const catalog *offered = &of->library->catalog;
    return catalog_find(offered, section, name) ||
           (section == CATALOG_NODES && larch_find_node_type(offered, &of->brain->palette, name).row);
}

static void list_declarations(inventory *all) {
    static const char *const nouns[CATALOG_SECTION_COUNT] = {
        [CATALOG_ENUMS] = "enum",      [CATALOG_RECORDS] = "record", [CATALOG_FUNCTIONS] = "function",
        [CATALOG_NODES] = "node type", [CATALOG_EVENTS] = "event",   [CATALOG_QUESTIONS] = "question"};
    for (catalog_section section = 0; section < CATALOG_SECTION_COUNT; section++) {
        const name_table *entries = &all->of->brain->palette.sections[section];
        for (uint32_t i = 0; nouns[section] && i < entries->count; i++) {
            const char *name = entries->entries[i].name;
            const catalog_entry *entry = entries->entries[i].value;
            if (!larch_is_compared(all->of, entry->at) || is_mere_copy(all->of, section, name)) continue;
            item *made = item_for(all, larch_work_format("%s %s", nouns[section], name), entry->at);
            made->is_declaration = true;
            describe_entry(all->of, &made->facts, section, entry);
        }
    }
}

/* ---- Keys ---- */

static void list_keys(inventory *all) {
    version *of = all->of;
    name_table defaults = {0};
    for (size_t i = 0; i < arrlenu(of->brain->defaults); i++)
        if (larch_is_compared(of, of->brain->defaults[i].at))
            work_put(&defaults, of->brain->defaults[i].name, &of->brain->defaults[i]);
    const name_table *keys = &of->brain->palette.sections[CATALOG_KEYS];
    for (uint32_t i = 0; i < keys->count; i++) {
        const catalog_entry *entry = keys->entries[i].value;
        const larch_key_def *key = &entry->as.key;
        if (!larch_is_compared(of, entry->at)) continue;
        const attribute *given = larch_names_get(&defaults, key->name);
        fact **facts = &item_for(all, larch_work_format("key %s", key->name), given ? given->at : entry->at)->facts;
        larch_add_fact(facts, "type", spell_port(key));
        add_value(of, facts, "default", key, given ? given->value : key->default_value);
        larch_add_note(facts, "description", key->description);
        if (given) work_put(&defaults, key->name, NULL);
    }
    for (uint32_t i = 0; i < defaults.count; i++) {
        const attribute *given = defaults.entries[i].value;
        if (!given) continue;
        const catalog_entry *entry = larch_look_up(&of->literals, CATALOG_KEYS, given->name);
        item *made = item_for(all, larch_work_format("default of %s", given->name), given->at);
        add_value(of, &made->facts, "value", entry ? &entry->as.key : NULL, given->value);
    }
}

/* ---- Handlers and answers ---- */

static fact describe_constant(version *of, const duty *row) {
    const catalog_entry *question = larch_look_up(&of->literals, CATALOG_QUESTIONS, row->name);
    fact *fields = NULL;
    for (size_t i = 0; i < arrlenu(row->constants); i++) {
        const attribute *field = &row->constants[i];
        add_value(of, &fields, field->name, larch_find_port(question ? question->as.record.fields : NULL, field->name),
                  field->value);
    }
    larch_sort_facts(fields);
    char *text = NULL, *meaning = NULL;
    text_append(&text, "the constant");
    for (size_t i = 0; i < arrlenu(fields); i++) {
        text_append(&text, larch_work_format("%s %s = %s", i ? "," : "", fields[i].name, fields[i].text));
        text_append(&meaning, larch_work_format("%s=%s ", fields[i].name, fields[i].meaning));
    }
    return (fact){.text = text_finish(&text), .meaning = text_finish(&meaning)};
}

static void list_duties(inventory *all) {
    for (size_t i = 0; i < arrlenu(all->of->brain->duties); i++) {
        const duty *row = &all->of->brain->duties[i];
        if (!larch_is_compared(all->of, row->at)) continue;
        const char *subject = larch_work_format("%s %s", row->answers ? "answer to" : "handler of", row->name);
        if (row->topic) subject = larch_work_format("%s about %s", subject, row->topic);
        item *rows = item_for(all, subject, row->at);
        fact made = row->constant ? describe_constant(all->of, row)
                                  : (fact){.text = row->tree, .meaning = row->tree, .names_tree = true};
        made.name = rows->facts ? larch_work_format("then (%zu)", arrlenu(rows->facts) + 1) : "first";
        arrput(rows->facts, made);
    }
}

/* ---- The brain ---- */

static const char *amount(const char *unit, uint32_t count) {
    return count ? larch_work_format("%u %s", count, unit) : NULL;
}

static const char *base_as_written(const version *of) {
    const char *base = of->brain->extends, *folder = larch_folder_of(of->path);
    return base && strncmp(base, folder, strlen(folder)) == 0 ? base + strlen(folder) : base;
}

static void list_settings(inventory *all) {
    const brain *model = all->of->brain;
    fact **facts = &item_for(all, "brain", (position){all->of->path, 1, 1})->facts;
    if (model->main) arrput(*facts, ((fact){"main tree", model->main, model->main, .names_tree = true}));
    larch_add_fact(facts, "name", model->name);
    larch_add_fact(facts, "extends", base_as_written(all->of));
    larch_add_fact(facts, "interval",
                   model->every_frames ? amount("frames", model->every_frames) : amount("ms", model->every_ms));
    larch_add_fact(facts, "starts after", amount("ms", model->start_after_ms));

    /* In one fact, because their order decides which of two definitions counts. */
    char *paths = NULL;
    const attribute *includes = all->of->own_content_only ? all->of->load->includes : NULL;
    for (size_t i = 0; i < arrlenu(includes); i++)
        text_append(&paths, larch_work_format("%s%s", i ? ", " : "", larch_locate_file("", includes[i].value)));
    larch_add_fact(facts, "includes", text_finish(&paths));
}

static name_table list_items(version *of) {
    inventory all = {of};
    if (!of->exists) return all.items;
    list_settings(&all);
    list_keys(&all);
    list_duties(&all);
    list_declarations(&all);
    for (uint32_t i = 0; i < all.items.count; i++) larch_sort_facts(((item *)all.items.entries[i].value)->facts);
    return all.items;
}

static void report_alone(report *out, const version *of, const name_entry *entry, bool is_gone) {
    const item *alone = entry->value;
    change found = {is_gone ? "removed" : "added", entry->name, alone->at, is_gone, larch_list_facts(alone->facts)};
    larch_report_change(out, alone->is_declaration && of->crosses_formats, found);
}

void larch_compare_declarations(report *out, version *before, version *after) {
    name_table old_items = list_items(before), new_items = list_items(after);
    for (uint32_t i = 0; i < new_items.count; i++) {
        const name_entry *entry = &new_items.entries[i];
        const item *is = entry->value, *was = larch_names_get(&old_items, entry->name);
        if (was)
            larch_report_facts(out, larch_compare_facts(out, was->facts, is->facts), false,
                               (change){"changed", entry->name, is->at});
        else
            report_alone(out, after, entry, false);
    }
    for (uint32_t i = 0; i < old_items.count; i++)
        if (!larch_names_get(&new_items, old_items.entries[i].name))
            report_alone(out, before, &old_items.entries[i], true);
}
