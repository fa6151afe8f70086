/* What a schema knows: the built-in nodes, and perhaps a game's catalog. */
#ifndef LARCH_CLI_SCHEMAS_SUBJECT_H
#define LARCH_CLI_SCHEMAS_SUBJECT_H

#include "model/brain.h"

typedef struct known_node {
    larch_node_def def; /* `ports` is never null */
    const builtin *row; /* null for a game's node */
    uint32_t fewest_children, most_children;
    const struct known_node *only_child_type; /* if its children must all be of one type */
} known_node;

typedef struct subject {
    bool knows_game;              /* otherwise a node that is not built in is taken on trust */
    const catalog *offered;       /* empty if it does not */
    known_node *nodes;            /* ends with a null name */
    const larch_enum_def **enums; /* the catalog's and Larch's own; an stb_ds array */
    name_table constants;         /* of all those enums */
} subject;

/* `offered` is null for a generic schema. */
subject make_subject(const catalog *offered);

/* A node that is not built in. */
known_node declared_node(const larch_node_def *def);

/* The entries of one of the catalog's sections, in order and ending with null. */
const catalog_entry *const *list_entries(const subject *about, catalog_section section);

static inline bool is_call(const known_node *node) {
    return node->row && node->row->shape == SHAPE_SUBTREE;
}

static inline bool belongs_on_top(const known_node *node) {
    return node->row && (node->row->traits & TRAIT_TOP);
}

static inline bool needs_its_parent(const known_node *node) {
    return node->row && node->row->parent;
}

static inline bool is_required(const larch_port_def *port) {
    return !port->default_value && port->direction != LARCH_OUT && !port->optional;
}

/* A status is written only by its name. */
static inline bool takes_numbers(const larch_enum_def *enumeration) {
    return enumeration != &larch_status_enum;
}

/* A catalog may declare these too, but only Larch sends them. */
static inline bool is_larchs_event(const char *name) {
    return strcmp(name, "add") == 0 || strcmp(name, "remove") == 0;
}

/* Its description, then its type and direction. */
const char *describe_port(const larch_port_def *port);

extern const char *const hook_descriptions[HOOK_COUNT];

#endif
