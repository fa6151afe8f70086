#include "memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct pool {
    pool *earlier;
    void *memory;
};

static void *or_exit(void *memory) {
    if (memory) return memory;
    (void)fputs("arena: out of memory\n", stderr);
    exit(1);
}

void *allocate(size_t count, size_t size) {
    return or_exit(calloc(count ? count : 1, size));
}

void *make_room(void *items, size_t *capacity, size_t needed, size_t size) {
    if (items && needed <= *capacity) return items;
    size_t larger = needed + needed / 2 + 16;
    char *moved = or_exit(realloc(items, larger * size));
    memset(moved + *capacity * size, 0, (larger - *capacity) * size);
    *capacity = larger;
    return moved;
}

void *pool_allocate(pool **owner, size_t count, size_t size) {
    pool *latest = allocate(1, sizeof *latest);
    *latest = (pool){*owner, allocate(count, size)};
    *owner = latest;
    return latest->memory;
}

char *pool_text(pool **owner, const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(pool_allocate(owner, size, 1), text, size);
}

void pool_free(pool *owner) {
    while (owner) {
        pool *earlier = owner->earlier;
        free(owner->memory);
        free(owner);
        owner = earlier;
    }
}
