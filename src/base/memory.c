#include "base/memory.h"

#include "base/portable.h"

#include <stdlib.h>
#include <string.h>

/* Under AddressSanitizer an arena leaves a gap after each allocation, so that an overrun of one is caught too. */
#if defined(ADDRESS_SANITIZER)
#include <sanitizer/asan_interface.h>
enum { GAP = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { GAP = 0 };
#endif

enum { ALIGNMENT = 16, SMALLEST_CHUNK = 2048, LARGEST_CHUNK = 1 << 20 };

/* aligned_alloc is missing on Windows, so the distance back to malloc's pointer is kept in the byte before. */
static void *libc_allocate(void *context, size_t size, size_t alignment) {
    (void)context;
    unsigned char *raw = size <= SIZE_MAX - alignment ? malloc(size + alignment) : NULL;
    if (!raw) return NULL;
    size_t skip = alignment - (uintptr_t)raw % alignment;
    raw[skip - 1] = (unsigned char)skip;
    return raw + skip;
}

static void libc_release(void *context, void *memory, size_t size) {
    (void)context;
    (void)size;
    unsigned char *aligned = memory;
    free(aligned - aligned[-1]);
}

larch_allocator larch_allocator_or_default(larch_allocator given) {
    return given.allocate ? given : (larch_allocator){.allocate = libc_allocate, .release = libc_release};
}

void *larch_allocate(const larch_allocator *allocator, size_t size) {
    void *memory = allocator->allocate(allocator->context, size, ALIGNMENT);
    return memory ? memset(memory, 0, size) : NULL;
}

void larch_release(const larch_allocator *allocator, void *memory, size_t size) {
    if (memory && allocator->release) allocator->release(allocator->context, memory, size);
}

bool larch_reserve(const larch_allocator *allocator, void *items, uint32_t *capacity, size_t needed, size_t item_size) {
    if (needed <= *capacity) return true;
    uint64_t grown = (uint64_t)*capacity + *capacity / 2 + 4;
    if (grown < needed) grown = needed;
    if (grown > UINT32_MAX || grown > SIZE_MAX / item_size) return false;
    unsigned char *fresh = allocator->allocate(allocator->context, (size_t)grown * item_size, ALIGNMENT);
    if (!fresh) return false;
    void *old;
    memcpy(&old, items, sizeof old);
    size_t old_size = *capacity * item_size;
    if (old) memcpy(fresh, old, old_size);
    memset(fresh + old_size, 0, (size_t)grown * item_size - old_size);
    larch_release(allocator, old, old_size);
    memcpy(items, &fresh, sizeof fresh);
    *capacity = (uint32_t)grown;
    return true;
}

typedef struct arena_chunk {
    struct arena_chunk *next;
    size_t size;
} arena_chunk;

static unsigned char *add_chunk(arena *memory, size_t room) {
    size_t size = room + ALIGNMENT;
    arena_chunk *chunk = memory->allocator.allocate(memory->allocator.context, size, ALIGNMENT);
    if (!chunk) return NULL;
    *chunk = (arena_chunk){memory->chunks, size};
    memory->chunks = chunk;
    memory->total += size;
    ASAN_POISON_MEMORY_REGION((unsigned char *)chunk + ALIGNMENT, room);
    return (unsigned char *)chunk + ALIGNMENT;
}

static void *take_room(arena *memory, size_t size) {
    if (size > memory->room) {
        size_t room = memory->total < SMALLEST_CHUNK ? SMALLEST_CHUNK : memory->total;
        if (room > LARGEST_CHUNK) room = LARGEST_CHUNK;
        if (size > room / 4) return add_chunk(memory, size); /* alone, so the open chunk keeps its room */
        unsigned char *fresh = add_chunk(memory, room);
        if (!fresh) return NULL;
        memory->next = fresh;
        memory->room = room;
    }
    memory->next += size;
    memory->room -= size;
    return memory->next - size;
}

static void *take(arena *memory, size_t size) {
    void *taken = size > SIZE_MAX / 2 ? NULL : take_room(memory, align_up(size ? size : 1, 8) + GAP);
    if (taken) ASAN_UNPOISON_MEMORY_REGION(taken, size);
    memory->failed |= !taken;
    return taken;
}

void *larch_arena_allocate(arena *memory, size_t size) {
    void *taken = take(memory, size);
    return taken ? memset(taken, 0, size) : NULL;
}

void *larch_arena_copy(arena *memory, const void *data, size_t size) {
    void *taken = take(memory, size);
    return taken && size ? memcpy(taken, data, size) : taken;
}

char *larch_arena_text(arena *memory, const char *text) {
    return text ? larch_arena_copy(memory, text, strlen(text) + 1) : NULL;
}

void larch_arena_free(arena *memory) {
    arena old = *memory; /* the arena may live in one of its own chunks */
    *memory = (arena){.allocator = old.allocator};
    for (arena_chunk *chunk = old.chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        ASAN_UNPOISON_MEMORY_REGION(chunk, chunk->size);
        larch_release(&old.allocator, chunk, chunk->size);
    }
}
