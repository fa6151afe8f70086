/* What a compiled brain holds. A program never changes, so any thread may ask. What these functions return lasts as
 * long as the program. */
#ifndef LARCH_PROGRAM_H
#define LARCH_PROGRAM_H

#include "larch/library.h"

/* The key of that name, or no key (id 0) if the program has none. Resolve a name once and keep the key. */
LARCH_API larch_key larch_find_key(const larch_program *program, const char *name);

/* The key of that name, for whichever programs have it. */
LARCH_API larch_key larch_key_named(const char *name);

typedef struct larch_key_info {
    const char *name;
    larch_key key;
    const larch_type_info *type;
} larch_key_info;

typedef struct larch_program_info {
    const char *name;  /* of the main tree */
    const char *brain; /* what snapshots call it: its "name", else its file's without the extension */
    const char *file;
    const larch_key_info *keys; /* the root blackboard: declared keys first, then the others as the tree names them */
    uint32_t key_count;
    uint32_t node_count;     /* after inlining subtrees */
    uint32_t bytes_per_unit; /* of a full block, rounded up */
    const char *ordered_by;  /* what makes its units tick in turn, such as "the leaf TakeCover"; null if nothing does */
} larch_program_info;

LARCH_API const larch_program_info *larch_describe(const larch_program *program);

enum { LARCH_NO_NODE = INT32_MAX };

/* A node after inlining: a subtree's nodes are there once for each call. Above each tree stands an entry with no parent
 * and no outcomes, whose type says what the tree is for: "main", or a handler's or an answer's name. */
typedef struct larch_node_info {
    const char *type;
    const char *id, *label; /* "" if it has none */
    const char *file;
    uint32_t line, column;
    uint32_t parent;   /* an earlier node, or LARCH_NO_NODE */
    uint32_t outcomes; /* the bit `1 << status` for each result that has a way to it; 0 if it was loaded `untraced` */
} larch_node_info;

/* Past the last node, the result is all zero. */
LARCH_API larch_node_info larch_describe_node(const larch_program *program, uint32_t index);

typedef struct larch_message_info {
    bool declared; /* so it may be sent or asked */
    bool handled;  /* the brain has a handler, a node that waits for it, or an answer */
} larch_message_info;

LARCH_API larch_message_info larch_describe_event(const larch_program *program, const char *event);
LARCH_API larch_message_info larch_describe_question(const larch_program *program, const char *kind);

typedef struct larch_field_info {
    const char *name;
    larch_key key;
    const larch_type_info *type;
    larch_direction direction;
} larch_field_info;

/* The fields of an event or of a question in their order. Past the last, the result is all zero. */
LARCH_API larch_field_info larch_event_field(const larch_program *program, const char *event, uint32_t index);
LARCH_API larch_field_info larch_question_field(const larch_program *program, const char *kind, uint32_t index);

/* The type of a key, or null if the program does not have it. */
LARCH_API const larch_type_info *larch_key_type(const larch_program *program, larch_key key);

/* The type that the program expects of a key of its group, or null if it neither reads nor writes that key. */
LARCH_API const larch_type_info *larch_group_key_type(const larch_program *program, larch_key key);

#endif
