/* All the trees of a version in one array. Each tree has a head, which stands for the tree itself, and each node comes
 * just before those that are under it. */
#ifndef LARCH_CHECK_DIFF_OUTLINE_H
#define LARCH_CHECK_DIFF_OUTLINE_H

#include "check/diff/facts.h"
#include "check/diff/version.h"

typedef struct outline_node {
    const version_tree *owner;
    const tree_node *source; /* null for a head */
    const char *type;
    const char *step; /* its part of a path, once that was needed */
    fact *facts;
    struct outline_node *parent;
    uint32_t size;  /* of its branch, itself included */
    uint32_t place; /* among its parent's children, from 1 */
    bool is_off;    /* it or a node above it is disabled */

    /* Hashes, each of which takes in more than the one before it. */
    uint64_t kind;  /* its type, and the tree that it calls */
    uint64_t own;   /* its facts */
    uint64_t whole; /* all that is under it */
    uint64_t shape; /* only the kinds in its branch */
    uint64_t below; /* the whole branch but for itself */

    /* In the other version. */
    struct outline_node *partner; /* the same node */
    struct outline_node *twin;    /* the only equal branch, if this is the only one here too */
    uint32_t twins_before;        /* how many earlier nodes are in `twinned` */
    bool is_searched;             /* for partners of its children */

    /* What the pairs imply. */
    struct outline_node *anchor; /* the nearest node above it that has a partner, or null */
    bool stays;                  /* it has a partner, and their anchors are partners */
    bool wraps;                  /* it has no partner, but is the anchor's way down to a node that stays */
    bool is_reordered;
} outline_node;

typedef struct outline {
    outline_node *nodes;
    uint32_t count;
    outline_node **heads;   /* an stb_ds array */
    outline_node **twinned; /* likewise: the nodes that have a twin while their parent has none */
} outline;

#define EACH_CHILD(child, of) \
    for (outline_node * (child) = (of) + 1; (child) < (of) + (of)->size; (child) += (child)->size)

outline larch_outline(version *of);

/* `Sequence "flee"`; of a head, the tree's name. */
const char *larch_outline_title(const outline_node *node);

/* `Guard > Fallback > Sequence "flee" > MoveTo #2` */
const char *larch_outline_path(outline_node *node);

#endif
