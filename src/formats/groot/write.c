/* A brain as one file of format 4. */
#include "base/number.h"
#include "formats/groot/groot.h"
#include "formats/groot/kept.h"
#include "formats/groot/model_writer.h"
#include "formats/groot/stand_ins.h"
#include "formats/output/companion.h"
#include "formats/output/losses.h"
#include "formats/output/palette.h"

typedef struct groot_writer {
    const writer *out;
    xml_text text;
    bool keeps_extras; /* of the tree being written */
    used_types used;
    name_table calls; /* of call_summary, by the tree's name */
} groot_writer;

/* ---- The ports of trees that declare none ---- */

typedef struct port_summary {
    size_t required_calls;
    bool takes_literal;
} port_summary;

typedef struct call_summary {
    size_t required_calls; /* those without autoremap, which must give each declared port */
    name_table ports;      /* of port_summary */
} call_summary;

static void *find_or_add(name_table *table, const char *name, size_t size) {
    if (!larch_names_get(table, name)) work_put(table, name, larch_work_allocate(size));
    return larch_names_get(table, name);
}

static void note_call(groot_writer *state, const node_view *call) {
    call_summary *summary = find_or_add(&state->calls, call->source->callee, sizeof *summary);
    bool required = !call->source->autoremap && !call->source->shares_keys;
    summary->required_calls += required;
    for (size_t i = 0; i < arrlenu(call->ports); i++) {
        port_summary *port = find_or_add(&summary->ports, call->ports[i].name, sizeof *port);
        port->required_calls += required;
        port->takes_literal |= !larch_port_key(&call->ports[i]);
    }
}

/* Groot2 shows only declared ports. One that some call leaves out cannot be declared, as that call would then fail. */
static const larch_port_def *ports_in_use(const call_summary *summary) {
    if (!summary) return NULL;
    larch_port_def *ports = WORK_ARRAY(larch_port_def, summary->ports.count + 1), *next = ports;
    for (uint32_t i = 0; i < summary->ports.count; i++) {
        const port_summary *port = summary->ports.entries[i].value;
        const char *name = summary->ports.entries[i].name;
        if (port->required_calls == summary->required_calls && larch_is_port_name(name))
            *next++ = (larch_port_def){name, LARCH_NONE, port->takes_literal ? LARCH_IN : LARCH_INOUT};
    }
    return ports->name ? ports : NULL;
}

/* ---- Nodes ---- */

/* For a value that decides how the tree runs. */
static void put_exactly(groot_writer *state, const attribute *given) {
    if (larch_fits_xml(given->value))
        larch_put_attribute(&state->text, given->name, given->value);
    else
        larch_refuse_loss(state->out, given->at,
                          "XML cannot hold the control character in the value of '%s'; take it out",
                          larch_excerpt(given->name));
}

static void put_ports(groot_writer *state, const attribute *ports) {
    for (const attribute *port = ports; port != arrend(ports); port++) {
        bool is_reserved = *port->name == '_' || strcmp(port->name, "name") == 0 || strcmp(port->name, "ID") == 0;
        if (is_reserved || !larch_is_xml_name(port->name))
            larch_refuse_loss(state->out, port->at, "a port in Groot2 cannot be named '%s'; give it another name",
                              larch_excerpt(port->name));
        put_exactly(state, port);
    }
}

static void open_node(groot_writer *state, const node_view *node) {
    larch_node_kind kind;
    bool is_compact = !node->game || (larch_is_xml_name(node->type) && !larch_is_groot_kind(node->type, &kind));
    larch_open_element(&state->text, is_compact ? node->type : larch_groot_kinds[node->game->kind]);
    if (!is_compact) larch_put_attribute(&state->text, "ID", node->type);
    larch_use_type(&state->used, node, EDITOR_GROOT);
}

static void put_call(groot_writer *state, const node_view *call) {
    const tree_node *drawn = call->source;
    if (drawn->autoremap || drawn->shares_keys) larch_put_attribute(&state->text, "_autoremap", "true");
    if (drawn->shares_keys) larch_put_attribute(&state->text, GROOT_SHARES_KEYS, "true");
    note_call(state, call);
}

static void put_notes(xml_text *text, const tree_node *drawn) {
    canvas_point point = drawn->drawn_at;
    larch_put_attribute(text, "_description", drawn->description);
    larch_put_attribute(text, GROOT_ID, drawn->id);
    if (point.given)
        larch_put_attribute(
            text, GROOT_DRAWN_AT,
            larch_work_format("%s %s", larch_format_double(point.x).text, larch_format_double(point.y).text));
}

static void write_node(groot_writer *state, const tree_node *drawn) {
    xml_text *text = &state->text;
    const attribute *extras = state->keeps_extras ? drawn->extras : NULL;
    node_view node = larch_view_as_run(state->out, drawn), carrier;
    larch_shelter_script(state->out, &node);
    bool is_carried = larch_shelter_hooks(state->out, drawn, &carrier);
    if (is_carried) {
        open_node(state, &carrier);
        put_ports(state, carrier.ports);
    }
    larch_put_kept_comments(text, extras);
    open_node(state, &node);
    larch_put_attribute(text, "ID", drawn->callee);
    larch_put_attribute(text, "name", drawn->label && *drawn->label ? drawn->label : NULL);
    put_ports(state, node.ports);
    if (drawn->callee) put_call(state, &node);
    for (size_t i = 0; i < arrlenu(drawn->hooks) && !is_carried; i++) put_exactly(state, &drawn->hooks[i]);
    put_notes(text, drawn);
    larch_put_kept_attributes(text, extras);
    for (size_t i = 0; i < arrlenu(node.children); i++) write_node(state, node.children[i]);
    larch_put_kept_content(text, extras);
    larch_close_element(text);
    if (is_carried) larch_close_element(text);
}

/* ---- The file ---- */

static void write_tree(groot_writer *state, const tree *drawn) {
    xml_text *text = &state->text;
    state->keeps_extras = drawn->origin == EDITOR_GROOT;
    const attribute *extras = state->keeps_extras ? drawn->extras : NULL;
    /* Not renamed, because games and other files call it by this name. */
    if (!larch_is_type_name(drawn->name))
        larch_warn(state->out->around->found, drawn->at, "bad-name",
                   "BehaviorTree.CPP 4.10 refuses the tree's name '%s'; expected no spaces or punctuation",
                   larch_excerpt(drawn->name));
    larch_put_kept_comments(text, extras);
    larch_open_element(text, "BehaviorTree");
    larch_put_attribute(text, "ID", drawn->name);
    larch_put_attribute(text, "_description", drawn->description && *drawn->description ? drawn->description : NULL);
    larch_put_attribute(text, GROOT_ID, drawn->id);
    larch_put_attribute(text, GROOT_LABEL, drawn->label);
    larch_put_kept_attributes(text, extras);
    write_node(state, drawn->root);
    larch_put_kept_content(text, extras);
    larch_close_element(text);
    for (size_t i = 0; i < arrlenu(drawn->loose); i++)
        larch_lose(state->out, drawn->loose[i]->at, "this %s is not connected, and is left out with its branch",
                   larch_excerpt(drawn->loose[i]->type));
}

/* Arrays of extras, by the name of the model's entry that they belong to. */
static name_table group_by_entry(const attribute *extras) {
    name_table groups = {0};
    for (size_t i = 0; i < arrlenu(extras); i++) {
        attribute kept = extras[i];
        const char *joint = strstr(kept.name, KEPT_IN_MODEL);
        if (!joint) continue;
        attribute *group = larch_names_get(&groups, joint + strlen(KEPT_IN_MODEL));
        kept.name = larch_work_text(kept.name, (size_t)(joint - kept.name));
        arrput(group, kept);
        work_put(&groups, joint + strlen(KEPT_IN_MODEL), group);
    }
    return groups;
}

static void write_model(groot_writer *state, const listed_tree *trees, const attribute *extras) {
    name_table kept = group_by_entry(extras);
    larch_use_declared_types(&state->used, state->out);
    const palette_entry *entries = larch_used_palette(&state->used);
    larch_open_element(&state->text, "TreeNodesModel");
    for (size_t i = 0; i < arrlenu(entries); i++)
        larch_write_node_model(&state->text, &entries[i].def, larch_names_get(&kept, entries[i].def.name));
    for (size_t i = 0; i < arrlenu(trees); i++) {
        const tree *each = trees[i].source;
        const larch_port_def *ports = trees[i].ports;
        /* The ports of a handler would declare its event. */
        if (!ports && !larch_is_marked_tree(each)) ports = ports_in_use(larch_names_get(&state->calls, each->name));
        if (ports) larch_write_subtree_model(&state->text, each->name, ports, larch_names_get(&kept, each->name));
    }
    larch_close_element(&state->text);
}

void larch_write_groot(writer *out) {
    groot_writer state = {out};
    larch_report_foreign_extras(out, EDITOR_GROOT);
    const attribute *extras = out->brain->origin == EDITOR_GROOT ? out->brain->extras : NULL;
    const listed_tree *trees = larch_list_trees_for_one_file(out);
    larch_open_groot_root(&state.text, extras);
    larch_put_attribute(&state.text, "main_tree_to_execute", larch_listed_main(out, trees));
    larch_put_kept_attributes(&state.text, extras);
    for (size_t i = 0; i < arrlenu(trees); i++) write_tree(&state, trees[i].source);
    larch_put_kept_content(&state.text, extras);
    write_model(&state, trees, extras);
    larch_close_element(&state.text);
    larch_report_replacements(&state.text, out->around->found, out->brain->main_at);
    larch_add_with_companion(out, larch_finish_xml(&state.text), trees);
}
