/* What the name of a node's type means: a row of the built-in table, or one of the game's nodes. */
#ifndef LARCH_MODEL_NODE_TYPE_H
#define LARCH_MODEL_NODE_TYPE_H

#include "model/builtins.h"
#include "runtime/catalog.h"

/* At most one field is set; none if the name is unknown. */
typedef struct node_type {
    const builtin *row;
    const larch_node_def *game;
    bool conflicts; /* the game has callbacks for one of Groot2's own names */
} node_type;

/* A game's node comes before one of Larch's own, so that a new built-in never changes a game. `offered` is the
 * library's catalog, and comes before the files' `palette`, which may be null. */
node_type larch_find_node_type(const catalog *offered, const catalog *palette, const char *name);

/* Whether a palette's entry is only the copy of that row which an editor needs in order to show it. */
bool larch_describes_builtin(const larch_node_def *def, const builtin *row);

/* Null if there is none of that name. Takes null. */
const larch_port_def *larch_find_port(const larch_port_def *ports, const char *name);

/* Whether an empty text is the same as none. Groot2 writes every port, and leaves those that were not filled in empty.
 */
bool larch_empty_means_absent(const larch_port_def *def);

#endif
