/* Groot2 and BehaviorTree.CPP parse guards, hooks and the scripts of their own nodes, and refuse Larch's extensions
 * there. Such a script is written as a plain string port of a custom node, which the editor keeps as it is. */
#ifndef LARCH_FORMATS_GROOT_STAND_INS_H
#define LARCH_FORMATS_GROOT_STAND_INS_H

#include "formats/output/node_view.h"

/* The custom nodes that exist only in Groot files, ending with a null name. `Do` and `Test` are built-in nodes. */
const larch_node_def *larch_stand_ins(void);

bool larch_is_stand_in(const char *type);

/* What a node that has just been read stands for; most often itself. */
tree_node *larch_resolve_stand_in(tree_node *node);

/* Turns a Script, ScriptCondition or Precondition into its stand-in, if its script needs that. */
void larch_shelter_script(const writer *out, node_view *node);

/* If one of the node's guards and hooks needs it, makes `carrier` a decorator for the node that holds them all. */
bool larch_shelter_hooks(const writer *out, const tree_node *node, node_view *carrier);

#endif
