/* What a game offers to trees. A library has one catalog, and a file's own palette is another. */
#ifndef LARCH_RUNTIME_CATALOG_H
#define LARCH_RUNTIME_CATALOG_H

#include "base/memory.h"
#include "base/names.h"
#include "base/position.h"
#include "larch/library.h"

typedef enum catalog_section {
    CATALOG_ENUMS,
    CATALOG_RECORDS,
    CATALOG_KEYS,
    CATALOG_FUNCTIONS,
    CATALOG_NODES,
    CATALOG_EVENTS,
    CATALOG_QUESTIONS,
    CATALOG_SECTION_COUNT
} catalog_section;

/* "enum", "record" and so on. */
const char *larch_catalog_noun(catalog_section section);

enum { DEFAULT_CAPACITY = 32 }; /* of a list */

static inline uint32_t capacity_of(const larch_port_def *list) {
    return list->capacity ? list->capacity : DEFAULT_CAPACITY;
}

/* In a stored entry, no array is null. Type names and default values are checked when a program uses them. */
typedef struct catalog_entry {
    union {
        larch_enum_def enumeration;
        larch_record_def record; /* also an event or a question */
        larch_key_def key;
        larch_function_def function;
        larch_node_def node;
    } as;
    position at;   /* nowhere if it comes from C */
    bool inferred; /* a guess from its uses */
} catalog_entry;

/* All zero but for `memory.allocator` is an empty catalog. */
typedef struct catalog {
    arena memory;
    name_table sections[CATALOG_SECTION_COUNT]; /* of catalog_entry, in the order of definition */
} catalog;

typedef struct catalog_problem {
    const char *code; /* "bad-definition", "conflicting-definition" or "out-of-memory" */
    char message[320];
} catalog_problem;

/* Checks the entry and stores a deep copy. Declaring again what is already there changes nothing, except that it may
 * add callbacks. On false, `problem` says why and the catalog is as it was. */
bool larch_catalog_add(catalog *target, catalog_section section, const catalog_entry *entry, catalog_problem *problem);

/* Adds all of `declarations` or nothing. On false, `culprit` is the entry that was refused. */
bool larch_catalog_merge(catalog *target, const catalog *declarations, catalog_problem *problem,
                         const catalog_entry **culprit);

static inline const catalog_entry *catalog_find(const catalog *source, catalog_section section, const char *name) {
    return larch_names_get(&source->sections[section], name);
}

void larch_catalog_free(catalog *target);

/* The length of an array that ends with a null name. Takes null. */
static inline uint32_t count_ports(const larch_port_def *ports) {
    uint32_t count = 0;
    while (ports && ports[count].name) count++;
    return count;
}

/* Deep copies. Look at `memory->failed` afterwards. */
larch_node_def larch_copy_node_def(arena *memory, const larch_node_def *def);
larch_function_def larch_copy_function_def(arena *memory, const larch_function_def *def);

static inline bool node_has_callbacks(const larch_node_def *def) {
    return def->tick || def->tick_batch || def->steer;
}

/* Whether an expression can spell it: letters, digits, `_` and anything beyond ASCII, with no digit first. */
bool larch_is_identifier(const char *name);

/* Whether it can name a node type or a tree: no white space, no control character and none of < > & " ' / \ : * ? | .
 * and not "Root" or "root". */
bool larch_is_type_name(const char *name);

/* Whether it can name a port: such a name with no digit or `_` first, and not "name" or "ID". */
bool larch_is_port_name(const char *name);

#endif
