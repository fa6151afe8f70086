/* A world's strings. Each text is stored once and known by a number, which never changes while the text is in use.
 * The owner reclaims the others by marking what it holds and then sweeping. All zero is an empty pool. */
#ifndef LARCH_RUNTIME_STRING_POOL_H
#define LARCH_RUNTIME_STRING_POOL_H

#include "base/memory.h"

typedef struct string_pool {
    struct pool_store *store; /* those that it has outgrown stay behind it until the next sweep */
    uint32_t used, count;     /* bytes, and strings */
    uint32_t next_number;     /* where the search for a free one starts */
    uint32_t crowded_used, crowded_count;
    size_t max_bytes;
    bool crowded; /* it should be swept before the next unit ticks */
    bool starved; /* it has refused a string since the last sweep */
} string_pool;

/* The number of `head` followed by `tail`. With no allocator it cannot grow. Returns false when there is no room. */
bool larch_pool_intern(string_pool *pool, const larch_allocator *allocator, const char *head, const char *tail,
                       larch_string *string);

/* The number of a text that is there already. It changes nothing, so threads may call it together. */
bool larch_pool_find(const string_pool *pool, const char *text, larch_string *string);

/* "" for a number that is not in use. It lasts until the next sweep. */
const char *larch_pool_text(const string_pool *pool, larch_string string);

void larch_pool_mark(string_pool *pool, larch_string string);

/* Drops what was not marked, then grows if need be. `effort` is how many places were searched for strings: the pool
 * keeps enough room that sweeping costs a constant for each string made. */
void larch_pool_sweep(string_pool *pool, const larch_allocator *allocator, size_t effort);

void larch_pool_free(string_pool *pool, const larch_allocator *allocator);

#endif
