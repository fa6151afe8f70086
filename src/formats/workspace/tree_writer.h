/* What the parts of the workspace writer share. Nodes are drafted first and printed later, because a file begins with
 * things that only its nodes can tell. */
#ifndef LARCH_FORMATS_WORKSPACE_TREE_WRITER_H
#define LARCH_FORMATS_WORKSPACE_TREE_WRITER_H

#include "formats/output/tree_list.h"
#include "formats/workspace/folder.h"
#include "formats/workspace/setting_writer.h"

typedef struct draft_node {
    const char *name, *id, *note;
    name_table args; /* of json */
    const char **slots[SIDE_COUNT];
    const attribute *extras;
    const char *path;                /* of a call */
    const struct draft_tree *called; /* may be null even then */
    struct draft_node **children;
    bool disabled;
} draft_node;

typedef struct draft_tree {
    listed_tree listed;
    const char *path; /* from the workspace's root */
    draft_node *root;
    name_table ids;       /* of how often each has been asked for */
    name_table labels;    /* by id */
    name_table variables; /* that the editor will find in its nodes */
} draft_tree;

typedef struct tree_writer {
    writer *out;
    workspace_folder folder;
    vocabulary words;       /* with the new entries */
    setting_writer setting; /* the new entries */
    name_table trees;       /* of draft_tree, by name */
    name_table groups;      /* that must be enabled */
    name_table game_nodes;  /* the types in use */
    bool has_layout;
} tree_writer;

/* Fills in the rest of a tree whose `listed` and `path` are set, as those of the others must be. */
void larch_draft_tree(tree_writer *all, draft_tree *draft);

/* A node that only succeeds, for a file that has no tree of its own. */
void larch_draft_placeholder(tree_writer *all, draft_tree *draft);

/* Puts the ports into `draft`'s args and slots, and gives those that have no place there. */
attribute *larch_place_ports(const node_form *form, const attribute *ports, draft_node *draft);

/* Whether the editor's build accepts the node, and adds nothing that changes it. */
bool larch_fits_definition(const node_form *form, const draft_node *draft, size_t enabled_children);

/* Adds the names that the editor takes for variables in the node to `variables`. */
void larch_gather_variables(const node_form *form, const draft_node *draft, name_table *variables);

#endif
