/* What the readers and writers of several formats need to know about a node. */
#ifndef LARCH_FORMATS_NODE_FACTS_H
#define LARCH_FORMATS_NODE_FACTS_H

#include "model/brain.h"

/* The kind of a node type that has at most this many children. */
static inline larch_node_kind kind_with_children(size_t most) {
    return !most ? LARCH_ACTION : most == 1 ? LARCH_DECORATOR : LARCH_COMPOSITE;
}

/* Whether the Behavior3 editors let a node of this row have no children. It then gives the row's `status`. */
static inline bool may_be_drawn_empty(const builtin *row) {
    return row->fewest_children == 1 && row->most_children == ANY_NUMBER;
}

#endif
