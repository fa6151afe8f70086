/* What a snapshot says of a program: enough to tell what each saved value was, and to find it in a later version. */
#ifndef LARCH_RUNTIME_SAVE_SCHEMA_H
#define LARCH_RUNTIME_SAVE_SCHEMA_H

#include "runtime/save/values.h"

typedef struct schema_node {
    const char *type;
    uint32_t parent;
    uint64_t kind, content; /* as in node_info */
    uint64_t id, label;     /* hashes, or 0 */
} schema_node;

typedef struct schema_track {
    uint32_t column;
    uint32_t point_count;
    point *points; /* with no `target` */
} schema_track;

/* Everything is in the program's own order. */
typedef struct schema {
    const char *brain;
    uint64_t fingerprint; /* of all but the name */
    schema_node *nodes;
    column *columns; /* with no `offset` or `initial`; `size` only says whether it is a plane, or a cursor's bytes */
    schema_track *tracks;
    uint32_t node_count, column_count, track_count;
} schema;

void larch_put_schema(wire_writer *out, const larch_program *program);

/* These return false if the reader fails or memory runs out. The schema points into the reader's bytes. */
bool larch_get_schema(wire_reader *in, arena *memory, schema *result);
bool larch_schema_of(const larch_program *program, arena *memory, schema *result);

/* ---- match.c ---- */

/* For each old node the new one that it is, or NO_NODE. Null when out of memory. */
uint32_t *larch_match_nodes(const schema *old, const schema *fresh, arena *memory);

/* Each node's relatives, by index. Past the last node stands one whose children are the top nodes. */
typedef struct family {
    uint32_t first_child, last_child, next_sibling; /* or NO_NODE */
    uint32_t rank;                                  /* among its siblings */
    uint32_t last;                                  /* of its descendants, or itself */
} family;

family *larch_find_families(const schema *tree, arena *memory);

#endif
