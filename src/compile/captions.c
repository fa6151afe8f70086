/* What a picture of a tree shows of each node. */
#include "compile/compiler.h"

static node_role role_of(const resolved_node *node) {
    if (node->source->callee) return ROLE_CALL;
    if (!node->builtin) {
        bool asks = node->game && node->game->kind == LARCH_CONDITION;
        return node->child_count > 1 ? ROLE_CHOICE
               : node->child_count   ? ROLE_DECORATOR
               : asks                ? ROLE_CONDITION
                                     : ROLE_ACTION;
    }
    switch (node->builtin->shape) {
    case SHAPE_SEQUENCE:
    case SHAPE_REACTIVE: return node->builtin->status == LARCH_SUCCESS ? ROLE_SEQUENCE : ROLE_FALLBACK;
    case SHAPE_RESUME: return ROLE_SEQUENCE;
    case SHAPE_PARALLEL:
    case SHAPE_PARALLEL_ALL:
    case SHAPE_RACE:
    case SHAPE_SERVICE: return ROLE_PARALLEL;
    case SHAPE_SCRIPT_CONDITION: return ROLE_CONDITION;
    case SHAPE_IF_UPDATED: return node->child_count ? ROLE_DECORATOR : ROLE_CONDITION;
    default: return !node->child_count ? ROLE_ACTION : node->builtin->most_children > 1 ? ROLE_CHOICE : ROLE_DECORATOR;
    }
}

static const char *first_port_name(const resolved_node *node) {
    return node->port_count && node->ports[0].def ? node->ports[0].def->name : "";
}

/* The nodes of one type that show nothing else share theirs. */
static const node_caption *keep_caption(compiler *c, node_caption caption) {
    bool bare = !caption.port_count && !*caption.description && !*caption.tree;
    node_caption *kept = bare ? larch_names_get(&c->bare_captions, caption.type) : NULL;
    if (kept && kept->role == caption.role && kept->reactive == caption.reactive) return kept;
    kept = larch_keep(c, &caption, sizeof caption);
    if (bare) work_put(&c->bare_captions, caption.type, kept);
    return kept;
}

const node_caption *larch_caption(compiler *c, const resolved_node *node) {
    if (!c->traced) return NULL;
    const tree_node *drawn = node->source;
    size_t given = arrlenu(drawn->ports), count = given + arrlenu(drawn->hooks);
    port_text *ports = count ? larch_keep(c, NULL, count * sizeof *ports) : NULL;
    for (size_t i = 0; i < count; i++) {
        const attribute *port = i < given ? &drawn->ports[i] : &drawn->hooks[i - given];
        ports[i] = (port_text){larch_keep_text(c, port->name ? port->name : first_port_name(node)),
                               larch_keep_text(c, port->value)};
    }
    node_caption caption = {role_of(node),
                            node->builtin && node->builtin->shape == SHAPE_REACTIVE,
                            larch_keep_text(c, name_in_editor(node->builtin, c->brain->origin, drawn->type)),
                            larch_keep_text(c, drawn->description),
                            larch_keep_text(c, drawn->callee),
                            ports,
                            (uint32_t)count};
    return keep_caption(c, caption);
}

const node_caption *larch_top_caption(compiler *c, const tree *whole, const char *use) {
    if (!c->traced) return NULL;
    node_caption caption = {ROLE_TOP, false, larch_keep_text(c, use), larch_keep_text(c, whole->description),
                            larch_keep_text(c, whole->label ? whole->label : whole->name)};
    return larch_keep(c, &caption, sizeof caption);
}
