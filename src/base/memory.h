/* The game's allocator, and an arena on top of it. Everything here returns null or false when memory runs out. */
#ifndef LARCH_BASE_MEMORY_H
#define LARCH_BASE_MEMORY_H

#include "larch/base.h"

/* The C library's allocator if `given` is all zero. */
larch_allocator larch_allocator_or_default(larch_allocator given);

/* Zeroed, and aligned for any type. */
void *larch_allocate(const larch_allocator *allocator, size_t size);

/* Takes null. */
void larch_release(const larch_allocator *allocator, void *memory, size_t size);

/* Makes room for `needed` items in the array that `items` points to, growing it by half at least. New room is zeroed.
 */
bool larch_reserve(const larch_allocator *allocator, void *items, uint32_t *capacity, size_t needed, size_t item_size);

/* Many allocations that are freed together. All zero but for `allocator` is an empty arena. */
typedef struct arena {
    larch_allocator allocator;
    struct arena_chunk *chunks;
    unsigned char *next;
    size_t room, total;
    bool failed; /* some allocation has failed, so a long copy need check only once */
} arena;

void *larch_arena_allocate(arena *memory, size_t size); /* zeroed */
void *larch_arena_copy(arena *memory, const void *data, size_t size);
char *larch_arena_text(arena *memory, const char *text); /* null stays null */
void larch_arena_free(arena *memory);

static inline size_t align_up(size_t size, size_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

#endif
