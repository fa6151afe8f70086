/* What the parts of the workspace reader share. */
#ifndef LARCH_FORMATS_WORKSPACE_TREE_READER_H
#define LARCH_FORMATS_WORKSPACE_TREE_READER_H

#include "formats/workspace/folder.h"
#include "formats/workspace/forms.h"

/* The changes that a file and its callers make to the nodes of their subtrees. */
typedef struct override_scope {
    name_table patches; /* of json, by a node's stable id */
    const struct override_scope *outer;
    uint32_t number; /* unique in the load */
} override_scope;

/* One for all the trees of a workspace that a load reads. */
typedef struct tree_reader {
    reader *load;
    workspace_folder folder;
    vocabulary words;
    name_table files;     /* of json, by path */
    name_table trees;     /* of tree, by path and override scope */
    name_table open;      /* the paths of the trees that are being read, else null */
    name_table variables; /* those that are declared */
    name_table slot_uses; /* of json: the first slot that names each variable */
    name_table undefined; /* of undefined_type, when nodes are inferred */
    bool lacks_import;
    uint32_t node_count, scope_count;
} tree_reader;

/* Where in the trees a node is. */
typedef struct reading_place {
    tree_reader *all;
    findings *found;               /* quiet in a disabled branch */
    const override_scope *applied; /* to this file's nodes; may be null */
    const override_scope *passed;  /* to those of its subtrees; may be null */
    const name_table *labels;      /* by a node's stable id */
    const json *copy;              /* the root of the copied tree that is being read, whose `path` has been seen to */
    uint32_t depth;
    bool is_top, is_disabled;
} reading_place;

/* A node's JSON with the patches to it, which come first: the outermost file's before all. */
typedef struct patched_node {
    const json *own;
    const json **layers; /* null if there are no patches */
} patched_node;

/* Null where a member is missing or is JSON's null. */
const json *larch_patched_member(const patched_node *node, const char *name);

/* Never null; a node that has been reported is `broken`. */
tree_node *larch_read_workspace_node(reading_place place, const json *value);

/* Fills in `node->ports` from the args and slots. */
void larch_read_workspace_ports(const reading_place *place, const node_form *form, const patched_node *value,
                                tree_node *node);

/* Declares the types that were met without a definition, when nodes are inferred. */
void larch_declare_undefined_types(tree_reader *all);

/* The tree in that file, read once for each scope of overrides. Null if it has reported why there is none. */
tree *larch_read_subtree(const reading_place *place, const char *path, position at);

/* A tree for a branch that a build has copied in. `path` may be null. */
const tree *larch_read_copied_tree(const reading_place *place, const char *path, const json *root);

/* The variables that a tree and its imports declare, as JSON text; null if there are none. */
const char *larch_read_variables(tree_reader *all, const json *root);

/* The "import" array of a tree in any version, or null. */
const json *larch_tree_imports(const json *root);

/* A file that a tree imports; null, with a warning, if it cannot be read. */
const json *larch_read_import(tree_reader *all, const json *written);

/* Once any variable is declared, the editor wants them all to be. */
void larch_check_variables(const tree_reader *all);

#endif
