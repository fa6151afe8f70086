/* A brain as a recording describes it. */
#include "debug/read/reader.h"
#include "runtime/save/values.h"

/* `count` is read first. Each thing takes at least `least_size` bytes of the file. */
static void *get_array(wire_reader *in, arena *memory, uint32_t *count, size_t least_size, size_t item_size) {
    *count = get_count(in, least_size);
    void *items = larch_arena_allocate(memory, *count * item_size);
    if (!expect(in, items != NULL)) *count = 0;
    return items;
}

/* Stored as 0 for none, else the index + 1. */
static uint32_t get_node_or_none(wire_reader *in, uint32_t limit) {
    uint32_t number = get_number_below(in, (uint64_t)limit + 1);
    return number ? number - 1 : NO_NODE;
}

static bool keeps_pre_order(const saved_node *nodes, uint32_t index) {
    uint32_t parent = nodes[index].parent, open = index - 1;
    if (parent == NO_NODE) return true;
    while (open != NO_NODE && open != parent) open = nodes[open].parent;
    return open == parent;
}

/* Classic Behavior3 shows a port's value in place of its name in a title: "Wait <milliseconds> ms". */
static const char *fill_in_title(const char *title, const node_caption *caption, arena *memory) {
    enum { LONGEST_TITLE = 256 };
    for (const port_text *port = caption->ports; port < caption->ports + caption->port_count; port++) {
        if (!strchr(title, '<') || strlen(title) > LONGEST_TITLE) break;
        const char *gap = larch_work_format("<%s>", port->name), *at = strstr(title, gap);
        const char *filled = at ? larch_arena_text(memory, larch_work_format("%.*s%s%s", (int)(at - title), title,
                                                                             port->text, at + strlen(gap)))
                                : NULL;
        if (filled) title = filled;
    }
    return title;
}

static void get_node(wire_reader *in, arena *memory, saved_node *nodes, uint32_t index) {
    saved_node *node = &nodes[index];
    node_caption *caption = &node->caption;
    node->parent = get_node_or_none(in, index);
    caption->role = (node_role)get_number_below(in, ROLE_COUNT);
    expect(in, keeps_pre_order(nodes, index) && (node->parent == NO_NODE) == (caption->role == ROLE_TOP));
    caption->reactive = get_8(in);
    node->line = get_number_below(in, (uint64_t)UINT32_MAX + 1);
    node->file = get_8(in) ? larch_get_text(in) : index ? node[-1].file : "";
    const char **texts[] = {&caption->type, &node->label, &node->id, &caption->description, &caption->tree};
    for (size_t i = 0; i < COUNT_OF(texts); i++) *texts[i] = larch_get_text(in);
    port_text *ports = get_array(in, memory, &caption->port_count, 10, sizeof *ports);
    for (uint32_t i = 0; i < caption->port_count; i++) {
        ports[i].name = larch_get_text(in);
        ports[i].text = larch_get_text(in);
    }
    caption->ports = ports;
    if (caption->port_count) node->label = fill_in_title(node->label, caption, memory);
}

static const larch_type_info *get_type(wire_reader *in, arena *memory) {
    const larch_type_info *type = larch_get_type(in, memory);
    expect(in, type != NULL);
    return type;
}

static void get_probe(wire_reader *in, arena *memory, uint32_t node_count, probe *each) {
    each->kind = (probe_kind)get_number_below(in, PROBE_REMARK + 1);
    each->node = get_number_below(in, node_count);
    each->text = larch_get_text(in);
    each->hook = each->kind == PROBE_GUARD ? larch_get_text(in) : "";
    if (each->kind <= PROBE_ANSWER) each->type = get_type(in, memory);
}

saved_brain *larch_get_brain(wire_reader *in, arena *memory) {
    saved_brain *brain = larch_arena_allocate(memory, sizeof *brain);
    if (!brain) return NULL;
    brain->number = get_number_below(in, UINT32_MAX);
    brain->name = larch_get_text(in);
    brain->file = larch_get_text(in);
    brain->nodes = get_array(in, memory, &brain->node_count, 34, sizeof *brain->nodes);
    for (uint32_t i = 0; i < brain->node_count && !in->failed; i++) get_node(in, memory, brain->nodes, i);
    brain->keys = get_array(in, memory, &brain->key_count, 7, sizeof *brain->keys);
    for (uint32_t i = 0; i < brain->key_count && !in->failed; i++) {
        saved_key *key = &brain->keys[i];
        key->name = larch_get_text(in);
        key->node = get_node_or_none(in, brain->node_count);
        key->type = get_type(in, memory);
    }
    brain->probes = get_array(in, memory, &brain->probe_count, 7, sizeof *brain->probes);
    for (uint32_t i = 0; i < brain->probe_count && !in->failed; i++)
        get_probe(in, memory, brain->node_count, &brain->probes[i]);
    return expect(in, brain->node_count > 0) ? brain : NULL;
}

/* ---- As JSON ---- */

static void append_node_or_null(char **line, uint32_t node) {
    if (node == NO_NODE)
        text_append(line, "null");
    else
        larch_append_count(line, node);
}

static void append_unless_empty(char **line, const char *name, const char *text) {
    if (*text) larch_append_text_member(line, name, text);
}

static void append_node(char **line, const saved_node *node) {
    static const char *const roles[ROLE_COUNT] = {"top",       "sequence", "fallback",  "parallel", "choice",
                                                  "decorator", "call",     "condition", "action"};
    const node_caption *caption = &node->caption;
    text_append(line, "{\"parent\":");
    append_node_or_null(line, node->parent);
    larch_append_text_member(line, "type", caption->type);
    larch_append_text_member(line, "role", roles[caption->role]);
    if (caption->reactive) text_append(line, ",\"reactive\":true");
    larch_append_text_member(line, "file", node->file);
    larch_append_count_member(line, "line", node->line);
    append_unless_empty(line, "label", node->label);
    append_unless_empty(line, "id", node->id);
    append_unless_empty(line, "description", caption->description);
    append_unless_empty(line, "tree", caption->tree);
    if (caption->port_count) text_append(line, ",\"ports\":[");
    for (uint32_t i = 0; i < caption->port_count; i++) {
        text_append(line, i ? ",[" : "[");
        larch_append_quoted(line, caption->ports[i].name);
        arrput(*line, ',');
        larch_append_quoted(line, caption->ports[i].text);
        arrput(*line, ']');
    }
    text_append(line, caption->port_count ? "]}" : "}");
}

static void end_with_type(char **line, const larch_type_info *type) {
    if (type) {
        larch_append_name(line, "type");
        larch_append_type(line, type);
    }
    arrput(*line, '}');
}

void larch_transcribe_brain(char **line, const saved_brain *brain) {
    static const char *const kinds[] = {"value", "field", "answer", "test", "guard", "remark"};
    text_append(line, "{\"is\":\"brain\"");
    larch_append_count_member(line, "brain", brain->number);
    larch_append_text_member(line, "name", brain->name);
    larch_append_text_member(line, "file", brain->file);
    text_append(line, ",\"nodes\":[");
    for (uint32_t i = 0; i < brain->node_count; i++) {
        append_separator(line);
        append_node(line, &brain->nodes[i]);
    }
    text_append(line, "],\"keys\":[");
    for (uint32_t i = 0; i < brain->key_count; i++) {
        text_append(line, i ? ",{\"node\":" : "{\"node\":");
        append_node_or_null(line, brain->keys[i].node);
        larch_append_text_member(line, "name", brain->keys[i].name);
        end_with_type(line, brain->keys[i].type);
    }
    text_append(line, "],\"probes\":[");
    for (uint32_t i = 0; i < brain->probe_count; i++) {
        const probe *each = &brain->probes[i];
        text_append(line, i ? ",{\"node\":" : "{\"node\":");
        larch_append_count(line, each->node);
        larch_append_text_member(line, "kind", kinds[each->kind]);
        larch_append_text_member(line, "text", each->text);
        append_unless_empty(line, "hook", each->hook);
        end_with_type(line, each->type);
    }
    arrput(*line, ']');
}
