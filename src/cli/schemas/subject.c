#include "cli/schemas/subject.h"

#include "formats/output/palette.h"

const char *const hook_descriptions[HOOK_COUNT] = {
    [HOOK_FAILURE_IF] = "A script. If it is true when the node is about to start, the node gives FAILURE.",
    [HOOK_SUCCESS_IF] = "A script. If it is true when the node is about to start, the node gives SUCCESS.",
    [HOOK_SKIP_IF] = "A script. If it is true when the node is about to start, the node gives SKIPPED.",
    [HOOK_WHILE] = "A script. Whenever it is false the node gives SKIPPED, and is halted if it was running.",
    [HOOK_ON_SUCCESS] = "A script that runs after SUCCESS.",
    [HOOK_ON_FAILURE] = "A script that runs after FAILURE.",
    [HOOK_POST] = "A script that runs last, after SUCCESS or FAILURE.",
    [HOOK_ON_HALTED] = "A script that runs when the node has been halted.",
};

const catalog_entry *const *list_entries(const subject *about, catalog_section section) {
    const name_table *table = &about->offered->sections[section];
    const catalog_entry **entries = WORK_ARRAY(const catalog_entry *, table->count + 1);
    for (uint32_t i = 0; i < table->count; i++) entries[i] = table->entries[i].value;
    return entries;
}

known_node declared_node(const larch_node_def *def) {
    uint32_t most = def->kind == LARCH_COMPOSITE ? ANY_NUMBER : def->kind == LARCH_DECORATOR;
    return (known_node){*def, NULL, most != 0, most};
}

/* The game's come first, and an editor offers them first. */
static known_node *list_nodes(const subject *about) {
    known_node *nodes = NULL;
    for (const catalog_entry *const *entry = list_entries(about, CATALOG_NODES); *entry; entry++)
        if (larch_find_node_type(about->offered, NULL, (*entry)->as.node.name).game)
            arrput(nodes, declared_node(&(*entry)->as.node));
    for (const builtin *row = larch_builtins; row->name; row++)
        if (larch_find_node_type(about->offered, NULL, row->name).row)
            arrput(nodes, ((known_node){larch_builtin_as_def(row), row, row->fewest_children, row->most_children}));
    arrput(nodes, (known_node){0});
    return nodes;
}

static void link_parents(known_node *nodes) {
    for (const known_node *child = nodes; child->def.name; child++)
        for (known_node *parent = nodes; needs_its_parent(child) && parent->def.name; parent++)
            if (parent->row && strcmp(parent->row->name, child->row->parent) == 0) parent->only_child_type = child;
}

static void add_enum(subject *about, const larch_enum_def *enumeration) {
    arrput(about->enums, enumeration);
    for (const larch_constant_def *constant = enumeration->constants; constant->name; constant++)
        work_put(&about->constants, constant->name, (void *)constant);
}

subject make_subject(const catalog *offered) {
    subject about = {.knows_game = offered != NULL, .offered = offered ? offered : WORK_NEW(catalog)};
    about.nodes = list_nodes(&about);
    link_parents(about.nodes);
    for (const catalog_entry *const *entry = list_entries(&about, CATALOG_ENUMS); *entry; entry++)
        add_enum(&about, &(*entry)->as.enumeration);
    add_enum(&about, &larch_status_enum);
    return about;
}

const char *describe_port(const larch_port_def *port) {
    static const char *const directions[] = {[LARCH_IN] = "", [LARCH_OUT] = ", out", [LARCH_INOUT] = ", inout"};
    const char *text = port->description ? port->description : "";
    return larch_work_format("%s%s(%s%s)", text, *text ? " " : "", larch_spell_type(port), directions[port->direction]);
}
