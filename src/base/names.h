/* A map from names to pointers that keeps the order of insertion. All zero is an empty one. It borrows the names. */
#ifndef LARCH_BASE_NAMES_H
#define LARCH_BASE_NAMES_H

#include "larch/base.h"

typedef struct name_entry {
    const char *name;
    void *value;
    uint32_t hash;
} name_entry;

typedef struct name_table {
    name_entry *entries;
    uint32_t count, capacity;
    uint32_t *buckets; /* entry + 1, or 0 */
    uint32_t bucket_count;
} name_table;

/* Null if the name is not there. */
void *larch_names_get(const name_table *table, const char *name);

/* Adds the name or replaces its value. Returns false, having changed nothing, when out of memory. */
bool larch_names_put(name_table *table, const larch_allocator *allocator, const char *name, void *value);

/* Forgets all but the first `count` entries. */
void larch_names_truncate(name_table *table, uint32_t count);

void larch_names_free(name_table *table, const larch_allocator *allocator);

#endif
