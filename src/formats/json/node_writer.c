/* A node has one line, and a composite's children have theirs. What describes a node comes before its children. */
#include "formats/json/brain_reader.h"
#include "formats/json/brain_writer.h"
#include "formats/output/losses.h"
#include "formats/output/node_view.h"

void larch_write_json_extras(json_text *text, const attribute *extras) {
    if (!arrlen(extras)) return;
    larch_open_array(text, "extras");
    for (size_t i = 0; i < arrlenu(extras); i++) {
        larch_open_array(text, NULL);
        larch_keep_on_line(text);
        larch_put_string(text, NULL, extras[i].name);
        larch_put_string(text, NULL, extras[i].value);
        larch_close_json(text);
    }
    larch_close_json(text);
}

void larch_write_json_literals(json_text *text, const char *name, const attribute *list, bool even_empty) {
    if (!arrlen(list) && !even_empty) return;
    larch_open_object(text, name);
    larch_keep_on_line(text);
    for (size_t i = 0; i < arrlenu(list); i++) larch_put_literal(text, list[i].name, list[i].value);
    larch_close_json(text);
}

static bool runs_empty(const tree_node *node) {
    return node->may_be_empty && !arrlen(larch_enabled_children(node));
}

static bool has_only_a_type(const tree_node *node) {
    return !node->callee && !arrlen(node->ports) && !arrlen(node->children) && !node->label && !node->description &&
           !node->id && !arrlen(node->hooks) && !node->disabled && !node->may_be_empty && !node->drawn_at.given &&
           !arrlen(node->extras);
}

static void put_notes(json_text *text, const tree_node *node) {
    larch_put_string(text, "name", node->label);
    for (size_t i = 0; i < arrlenu(node->hooks); i++) larch_put_string(text, node->hooks[i].name, node->hooks[i].value);
    if (node->disabled) larch_put_bool(text, "disabled", true);
    if (runs_empty(node)) larch_put_bool(text, "may_be_empty", true);
    larch_put_string(text, "description", node->description);
    larch_put_string(text, "id", node->id);
    if (node->drawn_at.given) {
        larch_open_array(text, "drawn_at");
        larch_put_number(text, NULL, node->drawn_at.x);
        larch_put_number(text, NULL, node->drawn_at.y);
        larch_close_json(text);
    }
    larch_write_json_extras(text, node->extras);
}

static void put_type_and_ports(json_text *text, const node_view *node) {
    const tree_node *drawn = node->source;
    bool has_one_port = node->row && count_ports(node->declared) == 1 && arrlen(node->ports) == 1 &&
                        strcmp(node->ports[0].name, node->declared->name) == 0;
    if (drawn->callee) {
        larch_put_string(text, node->type, drawn->callee);
        larch_write_json_literals(text, "ports", node->ports, false);
        if (drawn->shares_keys || drawn->autoremap)
            larch_put_bool(text, drawn->shares_keys ? "shares_keys" : "autoremap", true);
    } else if (has_one_port) {
        larch_put_literal(text, node->type, node->ports[0].value);
    } else {
        larch_write_json_literals(text, node->type, node->ports, true);
    }
}

static void put_children(const writer *out, json_text *text, const char *name, tree_node **children) {
    larch_open_array(text, name);
    if (arrlen(children) > 1 || (arrlen(children) && arrlen(children[0]->children))) larch_break_lines(text);
    for (size_t i = 0; i < arrlenu(children); i++) larch_write_json_node(out, text, NULL, children[i], false);
    larch_close_json(text);
}

void larch_write_json_node(const writer *out, json_text *text, const char *name, const tree_node *node,
                           bool as_object) {
    if (has_only_a_type(node) && !as_object) {
        larch_put_string(text, name, node->type);
        return;
    }
    if (larch_is_json_meta_word(node->type))
        larch_refuse_loss(out, node->at, "in Larch JSON, '%s' cannot be the type of this node; give it another name",
                          node->type);
    node_view view = larch_view_as_drawn(out, node);
    larch_open_object(text, name);
    larch_keep_on_line(text);
    if (!view.ports && !node->callee && (arrlen(view.children) || node->may_be_empty)) {
        put_notes(text, node);
        put_children(out, text, view.type, view.children);
    } else {
        put_type_and_ports(text, &view);
        put_notes(text, node);
        if (arrlen(view.children) == 1) larch_write_json_node(out, text, "child", view.children[0], false);
        if (arrlen(view.children) > 1) put_children(out, text, "children", view.children);
    }
    larch_close_json(text);
}
