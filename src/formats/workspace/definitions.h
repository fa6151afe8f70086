/* The entries of a `.b3-setting` file, as Larch's node types. */
#ifndef LARCH_FORMATS_WORKSPACE_DEFINITIONS_H
#define LARCH_FORMATS_WORKSPACE_DEFINITIONS_H

#include "formats/json/json.h"

/* In the "doc" of an entry that Larch writes, what follows the node's description for each of its ports. */
#define PORT_NOTE_START "\n\n- `"

/* Each indexes `larch_slot_members`. */
typedef enum slot_side { SIDE_INPUT, SIDE_OUTPUT, SIDE_COUNT } slot_side;

/* "input", "output" */
extern const char *const larch_slot_members[SIDE_COUNT];

/* What a definition says of one slot. */
typedef struct slot_label {
    const char *text;
    bool optional, variadic;
} slot_label;

slot_label larch_read_slot_label(const json *label);

/* The ports of an entry, and which of them each of its args and slots stands for. */
typedef struct port_layout {
    larch_port_def *ports;          /* ends with a null name */
    name_table args;                /* of the port's name, by the arg's */
    const char **slots[SIDE_COUNT]; /* of the ports' names */
} port_layout;

/* The ports in `known`, which may be null, come first. Args and slots that have their names stand for them. */
port_layout larch_lay_out_ports(const json *definition, const larch_port_def *known);

larch_node_kind larch_definition_kind(const json *definition);

/* How many children the entry demands, or -1. */
int larch_definition_children(const json *definition);

/* The array of entries in a setting file, or null. */
const json *larch_setting_entries(const json *root);

/* A member's text, or null unless it is a string that is not empty. */
const char *larch_text_member(const json *object, const char *name);

/* The name of the port for an arg, and that of the type for a node or of a tree: the editor allows more than Larch. */
const char *larch_as_port_name(const char *name);
const char *larch_as_type_name(const char *name);

/* The name of a slot's port when nothing else names it: "input1". */
const char *larch_numbered_slot(slot_side side, size_t index);

/* Whether the editor takes it as a variable's name. */
bool larch_is_variable_name(const char *name);

#endif
