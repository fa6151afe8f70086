/* The changes that follow once trees and nodes are paired. */
#ifndef LARCH_CHECK_DIFF_CHANGES_H
#define LARCH_CHECK_DIFF_CHANGES_H

#include "check/diff/outline.h"

/* All but the trees: settings, includes, keys, handlers and what the files declare. */
void larch_compare_declarations(report *out, version *before, version *after);

/* What a tree has besides its nodes. */
fact *larch_tree_facts(version *of, const version_tree *described);

/* What has happened under a head of the new version. */
void larch_report_new_nodes(report *out, outline_node *head);

/* Lines that draw what is under a node without a partner, and has none either. */
void larch_draw_branch(const char ***lines, outline_node *top);

/* Once, before the two above. */
void larch_trace_places(const outline *before, const outline *after);

#endif
