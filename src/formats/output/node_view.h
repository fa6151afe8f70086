/* A node as a writer needs it. */
#ifndef LARCH_FORMATS_OUTPUT_NODE_VIEW_H
#define LARCH_FORMATS_OUTPUT_NODE_VIEW_H

#include "formats/writer.h"
#include "model/node_type.h"

typedef struct node_view {
    const tree_node *source; /* for its id, label, description, hooks, extras, place and call */
    const char *type;
    const builtin *row;             /* null for a game's node */
    const larch_node_def *game;     /* null for a built-in one. Both are null if the type is unknown. */
    const larch_port_def *declared; /* the type's ports, or those of the tree that it calls; may be null */
    attribute *ports;               /* those that are given, each with a name */
    tree_node **children;
} node_view;

/* The node as it is drawn: disabled children are there, and an empty composite is itself. Nodes that never run (loose
 * and disabled ones) have not been checked, and may be of an unknown type. */
node_view larch_view_as_drawn(const writer *out, const tree_node *node);

/* The node as it runs, for a format that has neither: disabled children are left out, which is reported as a loss, and
 * a `may_be_empty` composite that has no others is the AlwaysSuccess or AlwaysFailure that it stands for. */
node_view larch_view_as_run(const writer *out, const tree_node *node);

/* Null if it is not in the stb_ds array. */
const attribute *larch_find_attribute(const attribute *list, const char *name);

/* The key's name if a port's text is `{key}`, `{=}` or `=`. Null for a literal and for `{=expression}`. */
const char *larch_port_key(const attribute *port);

/* Whether a port's text is `{=expression}`. */
bool larch_is_expression_port(const attribute *port);

#endif
