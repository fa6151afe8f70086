/* Which node of the new version is which node of the old one. Ids are no evidence: editors renumber them. */
#ifndef LARCH_CHECK_DIFF_PAIRING_H
#define LARCH_CHECK_DIFF_PAIRING_H

#include "check/diff/outline.h"

/* Nodes that may be partners: stb_ds arrays in the outlines' order. Those that have a partner are passed over. */
typedef struct candidates {
    outline_node **before, **after;
} candidates;

/* What two nodes must have in common; 0 rules the node out. */
typedef uint64_t pairing_key(const outline_node *node);

typedef bool pairing_test(const outline_node *before, const outline_node *after);

/* ---- partners.c ---- */

static inline void make_partners(outline_node *before, outline_node *after) {
    before->partner = after;
    after->partner = before;
}

void larch_find_twins(outline *before, outline *after);

/* Nodes with equal keys are paired in their order. */
void larch_pair_by_key(const candidates *among, pairing_key *key);

/* Pairs the branches that have the most twins in common, if those are at least `share` of their nodes, or are several
 * and most of those in the new one. No candidate may be under another. `allows` may be null. */
void larch_pair_by_content(const outline *after, const candidates *among, double share, pairing_test *allows);

/* ---- sequence.c ---- */

/* Pairs as many equal branches as can be in one order, unless the rows differ too much. None may have a partner. */
void larch_pair_in_order(const candidates *rows);

/* ---- pair_trees.c and pair_nodes.c, in this order ---- */

void larch_pair_trees(const outline *before, const outline *after);
void larch_pair_nodes(const outline *before, const outline *after);

#endif
