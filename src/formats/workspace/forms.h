/* What each node name means in one workspace, and which port each of its args and slots is. The reader and the writer
 * share this, which is why a node comes back as itself. */
#ifndef LARCH_FORMATS_WORKSPACE_FORMS_H
#define LARCH_FORMATS_WORKSPACE_FORMS_H

#include "formats/workspace/definitions.h"

/* In front of a game's node whose own name means something else in the editor. */
#define GAME_PREFIX "LarchGame"

/* Decorators that carry what the format has no field for. The reader folds each into its child. */
#define HOOKS_WRAPPER "LarchHooks"
#define PORTS_WRAPPER "LarchPorts"
#define CALL_WRAPPER "LarchSubTree"
#define INTERFACE_WRAPPER "LarchTreePorts"

typedef enum form_kind {
    FORM_NATIVE,    /* a built-in node under the editor's name for it */
    FORM_GUEST,     /* a built-in node as a custom one */
    FORM_GAME,      /* declared by the catalog or the setting */
    FORM_UNDEFINED, /* presumably the game's too */
    FORM_WRAPPER,
    FORM_ON_OBJECTS /* one of the editor's that no typed blackboard can serve */
} form_kind;

typedef struct node_form {
    form_kind kind;
    const char *type; /* in the model */
    const builtin *row;
    const json *definition;                   /* null if the setting has none */
    const larch_port_def *ports;              /* may be null */
    name_table args;                          /* of larch_port_def, by the arg's name */
    const larch_port_def **slots[SIDE_COUNT]; /* null for one that holds an object */
} node_form;

/* Set the first two fields and zero the rest. */
typedef struct vocabulary {
    const catalog *offered, *palette;
    name_table definitions; /* of json */
    name_table forms;
} vocabulary;

/* Takes in a setting file. Of two entries with one name, the later counts. */
void larch_learn_setting(vocabulary *words, findings *found, const json *root);

/* Adds the game's nodes among the definitions to `load->brain->palette`, unless they are declared already. */
void larch_declare_game_nodes(const vocabulary *words, reader *load);

/* Ports that are spelt as in a catalog, beside the "enums" and "records" that they name. Takes and may give null. */
const larch_port_def *larch_read_exact_ports(reader *load, const json *exact);

/* Adds one node to `load->brain->palette`. */
void larch_declare_workspace_node(reader *load, larch_node_def def, position at, bool inferred);

const node_form *larch_find_form(vocabulary *words, const char *name);

/* The form that the name would have with this definition, which may be null. */
const node_form *larch_make_form(const vocabulary *words, const char *name, const json *definition);

/* Whether a name that nothing defines means something else than a game's node. */
bool larch_is_reserved_name(const char *name);

/* Whether a port gets a slot on that side, in the definitions that Larch writes. */
bool larch_has_slot(const larch_port_def *port, slot_side side);

/* Whether the port takes all the slots that are left, as a list of names. */
bool larch_takes_rest(const larch_port_def *port);

/* The words of a list such as those of `workspace_form`, as an stb_ds array. Takes null. */
const char **larch_split_words(const char *list, const char *separator);

#endif
