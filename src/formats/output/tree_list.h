/* A brain as trees alone, for a format that has no other way to say what handles an event or answers a question. */
#ifndef LARCH_FORMATS_OUTPUT_TREE_LIST_H
#define LARCH_FORMATS_OUTPUT_TREE_LIST_H

#include "formats/writer.h"

typedef struct listed_tree {
    const tree *source;          /* its name is its own in the list, and is the one that calls use */
    const larch_port_def *ports; /* those that it declares, or null */
} listed_tree;

/* All the trees of `out->brain`, for one file. Each handler and answer is a tree with OnEvent or Answer at the top, and
 * they must be written in this order. Two trees may share nodes. An idle brain gets a last tree that succeeds, unless
 * all its trees are marked and `needs_main` is false. */
listed_tree *larch_list_trees(const writer *out, bool needs_main);

/* The name of the main tree in that list, or null. */
const char *larch_listed_main(const writer *out, const listed_tree *list);

/* The tree, less a mark that does not count: in one file with the main tree, it would begin to. */
tree larch_without_idle_mark(const brain *model, const tree *each);

/* Whether OnEvent or Answer is at its top. */
bool larch_is_marked_tree(const tree *each);

#endif
