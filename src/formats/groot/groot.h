/* What the parts of the Groot reader share. */
#ifndef LARCH_FORMATS_GROOT_GROOT_H
#define LARCH_FORMATS_GROOT_GROOT_H

#include "formats/groot/xml.h"

/* The nodes of a <BehaviorTree>. Null, with an error, if it has none. */
tree_node *larch_read_groot_nodes(findings *found, const xml_element *behavior_tree, const char *tree_name);

/* Adds a <TreeNodesModel> to the brain's palette and interfaces. */
void larch_read_groot_model(reader *load, const source *file, const xml_element *element);

/* Sets `type`, `list` and `type_name` from a model's spelling of a type, usually C++. An unknown one is any type. */
void larch_read_groot_type(const reader *load, const char *spelling, larch_port_def *port);

/* Whether the element is <Action>, <Condition>, <Control> or <Decorator>, and which. */
bool larch_is_groot_kind(const xml_element *element, larch_node_kind *kind);

/* Whether an attribute is a guard or a hook. */
bool larch_is_groot_hook(const char *name);

#endif
