/* A brain as trees alone, for a format that has no other way to say what handles an event or answers a question. */
#ifndef LARCH_FORMATS_OUTPUT_TREE_LIST_H
#define LARCH_FORMATS_OUTPUT_TREE_LIST_H

#include "formats/writer.h"

typedef struct listed_tree {
    const tree *source;          /* its name is its own in the list, and is the one that calls use */
    const larch_port_def *ports; /* those that it declares, or null */
} listed_tree;

/* All the trees of `out->brain`, for one file. Each handler and answer is a tree with OnEvent or Answer at the top, and
 * they must be written in this order. Two trees may share nodes. A brain that is idle and has no such tree gets one
 * that succeeds. The main tree is `out->brain->main`, which may be null. */
listed_tree *larch_list_trees(const writer *out);

/* Whether OnEvent or Answer is at its top. */
bool larch_is_marked_tree(const tree *each);

/* Whether that mark counts: only in the opened file and in the main tree's. */
bool larch_mark_counts(const brain *model, const tree *marked);

#endif
