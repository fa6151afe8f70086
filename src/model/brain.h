/* Trees as a designer drew them, free of any format's quirks. Readers fill this in and check only their own syntax;
 * whether a node exists and has the right ports and children is the compiler's business.
 *
 * Everything lives in the current job's memory (model/work.h). Arrays are stb_ds arrays. */
#ifndef LARCH_MODEL_BRAIN_H
#define LARCH_MODEL_BRAIN_H

#include "model/builtins.h"
#include "model/work.h"
#include "runtime/catalog.h"

#include <string.h>

/* From this byte of a value on, the file's text is at this line and column. */
typedef struct text_anchor {
    uint32_t offset, line, column;
} text_anchor;

/* A port's value is text as an editor shows it: `{key}`, `{=}`, `{=expression}`, or a literal (compile/literal.h). */
typedef struct attribute {
    const char *name; /* of a port, null for the node type's first */
    const char *value;
    position at, value_at; /* of the name, and of the value's first character */
    text_anchor *anchors;  /* after each escape or line break in the value, in order */
} attribute;

/* The place in the file of that byte of the value. */
position larch_position_in(const attribute *source, size_t offset);

/* The same, quicker when an earlier byte `from` is known to be `at`. */
position larch_position_from(const attribute *source, size_t from, position at, size_t offset);

/* The scripts that any node may carry. */
typedef enum hook {
    HOOK_FAILURE_IF,
    HOOK_SUCCESS_IF,
    HOOK_SKIP_IF,
    HOOK_WHILE,
    HOOK_ON_SUCCESS,
    HOOK_ON_FAILURE,
    HOOK_POST,
    HOOK_ON_HALTED,
    HOOK_COUNT
} hook;

/* "_failureIf" and so on. */
extern const char *const larch_hook_names[HOOK_COUNT];

/* Where a node is drawn, in the classic Behavior3 editor's units. */
typedef struct canvas_point {
    bool given;
    double x, y;
} canvas_point;

typedef struct tree_node {
    const char *type;                     /* "SubTree" for a call */
    const char *id, *label, *description; /* each may be null */
    position at;
    attribute *ports;
    attribute *hooks;  /* named from larch_hook_names */
    attribute *extras; /* what Larch has no use for, kept for the writer of the tree's `origin` */
    canvas_point drawn_at;
    struct tree_node **children;
    const char *callee; /* of a call: the tree's name */
    bool autoremap;     /* of a call */
    bool shares_keys;   /* of a call: the tree has no keys of its own */
    bool disabled;      /* it is left out with its branch, and later children move up; not at the top of a tree */
    bool may_be_empty;  /* a composite with no children then gives its row's `status` */
    bool broken;        /* the reader has reported it; only its children are looked at further */
} tree_node;

/* Those that are not disabled. The array may be the node's own. */
tree_node **larch_enabled_children(const tree_node *parent);

/* Whether the top node of a tree makes it a handler or an answer by that alone. Takes null. */
static inline bool marks_a_duty(const tree_node *root) {
    return root && (strcmp(root->type, "OnEvent") == 0 || strcmp(root->type, "Answer") == 0);
}

typedef struct tree {
    const char *name, *description;
    position at;
    tree_node *root;        /* null if the reader has reported that there is none */
    const char *id, *label; /* each may be null */
    editor origin;
    attribute *extras;
    tree_node **loose; /* branches that are drawn but not connected; they are neither checked nor run */
} tree;

/* The declared ports of a tree that is called as a subtree. */
typedef struct tree_ports {
    const larch_port_def *ports; /* ends with a null name */
    position at;
} tree_ports;

/* A use of a tree besides the main one: the handler of an event, or a row of an answer table. */
typedef struct duty {
    bool answers;
    const char *name;     /* of the event, or of the kind of question */
    const char *topic;    /* null for the kind's default */
    const char *tree;     /* null for a constant answer */
    attribute *constants; /* a constant answer's fields */
    bool constant;        /* the compiler has made `tree` of them */
    position at;
} duty;

typedef struct brain {
    name_table trees;      /* of tree; a later definition replaces an earlier one */
    name_table interfaces; /* of tree_ports, by the tree's name */
    catalog palette;       /* what the files declare, the brain's own keys included */
    const char *main;      /* the tree that the opened file chooses, if any */
    position main_at;      /* where it does so, else the top of that file */
    bool idle;             /* the opened file has no main tree on purpose */
    duty *duties;
    attribute *defaults; /* literals for root keys, in order: a later one wins */

    /* From the opened file alone; each is null or 0 if it is not given. */
    const char *name;
    uint32_t every_frames, every_ms, start_after_ms;
    const char *extends; /* the path of the brain that this is a variant of, as an include's is located */
    position extends_at;
    editor origin;
    attribute *extras;
} brain;

#endif
