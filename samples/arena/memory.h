/* Zeroed memory. The arena ends when there is none left, so these never return null. */
#ifndef ARENA_MEMORY_H
#define ARENA_MEMORY_H

#include <stddef.h>

void *allocate(size_t count, size_t size);

/* Gives an array that has room for `needed` items. It may have moved. */
void *make_room(void *items, size_t *capacity, size_t needed, size_t size);

/* Memory that is freed all at once. Start with null. */
typedef struct pool pool;

void *pool_allocate(pool **owner, size_t count, size_t size);
char *pool_text(pool **owner, const char *text);
void pool_free(pool *owner);

#endif
