/* What the parts of the Groot reader share. */
#ifndef LARCH_FORMATS_GROOT_GROOT_H
#define LARCH_FORMATS_GROOT_GROOT_H

#include "formats/groot/xml.h"

/* Larch's own attributes, for what other formats have. BehaviorTree.CPP passes over them. */
#define GROOT_ID "_id"
#define GROOT_LABEL "_label"
#define GROOT_DRAWN_AT "_drawn_at"
#define GROOT_SHARES_KEYS "_shares_keys"

/* The state of reading one file. */
typedef struct groot_file {
    reader *load;
    const source *text;
    bool has_old_names; /* spellings that only format 3 has are understood */
    bool is_format_3;   /* and what both formats spell alike has that one's meaning */
    name_table tree_names;
} groot_file;

/* The names of elements, in the order of larch_node_kind and of larch_direction. Each array ends with null. */
extern const char *const larch_groot_kinds[];
extern const char *const larch_groot_directions[];

/* Sets the two flags. `inherited` is the format of the file that includes this one, or null. */
void larch_decide_groot_format(groot_file *file, const xml_element *root, const char *inherited);

/* The nodes of a <BehaviorTree>. Null, with an error, if it has none. */
tree_node *larch_read_groot_nodes(const groot_file *file, const xml_element *behavior_tree, const char *tree_name);

/* Adds a <TreeNodesModel> to the brain's palette and interfaces. */
void larch_read_groot_model(const groot_file *file, const xml_element *element);

/* Sets `type`, `list` and `type_name` from a model's spelling of a type, usually C++. An unknown one is any type. */
void larch_read_groot_type(const reader *load, const char *spelling, larch_port_def *port);

/* Whether an element's name is Action, Condition, Control or Decorator, and which. */
bool larch_is_groot_kind(const char *name, larch_node_kind *kind);

bool larch_is_groot_call(const groot_file *file, const xml_element *element);

/* Whether an attribute is a guard or a hook. */
bool larch_is_groot_hook(const char *name);

bool larch_read_groot_flag(findings *found, const attribute *flag);

/* ---- Format 3 ---- */

/* Gives a node that has just been read the type and ports that mean the same in the model. */
void larch_upgrade_groot_node(const groot_file *file, tree_node *node);

/* A port's text with its key in braces. With `names_key`, bare text is a key too. */
const char *larch_upgrade_groot_value(const char *value, bool names_key);

/* Format 3 neither asks for a subtree's declared ports nor fills them in. This drops those that a call in one of
 * `trees` leaves out. */
void larch_relax_subtree_ports(brain *target, const name_table *trees);

/* Whether it is `__shared_blackboard` or `__autoremap`. */
bool larch_is_call_switch(const char *name);

#endif
