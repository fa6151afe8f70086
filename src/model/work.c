#define STB_DS_IMPLEMENTATION
#include "model/work.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

/* Precedes each allocation that can be resized. Those are kept apart from the arena, so that growing frees. */
typedef struct resizable {
    struct resizable *previous, *next;
    size_t size, padding;
} resizable;

typedef struct deferred {
    struct deferred *next;
    void (*release)(void *resource);
    void *resource;
} deferred;

typedef struct work {
    arena memory;
    resizable ring;
    deferred *releases;
    jmp_buf abandon;
} work;

static _Thread_local work *current;

static bool attempt(work *state, void (*job)(void *argument), void *argument) {
    if (setjmp(state->abandon)) return false;
    job(argument);
    return true;
}

bool larch_work_run(const larch_allocator *allocator, void (*job)(void *argument), void *argument) {
    work state = {.memory = {.allocator = *allocator}};
    state.ring.previous = state.ring.next = &state.ring;
    work *outer = current;
    current = &state;
    bool finished = attempt(&state, job, argument);
    for (deferred *entry = state.releases; entry; entry = entry->next) entry->release(entry->resource);
    while (state.ring.next != &state.ring) larch_work_release(state.ring.next + 1);
    larch_arena_free(&state.memory);
    current = outer;
    return finished;
}

_Noreturn void larch_work_out_of_memory(void) {
    longjmp(current->abandon, 1);
}

void larch_work_defer(void (*release)(void *resource), void *resource) {
    deferred *entry = larch_arena_allocate(&current->memory, sizeof *entry);
    if (!entry) {
        release(resource);
        larch_work_out_of_memory();
    }
    *entry = (deferred){current->releases, release, resource};
    current->releases = entry;
}

void *larch_work_allocate(size_t size) {
    void *memory = larch_arena_allocate(&current->memory, size);
    if (!memory) larch_work_out_of_memory();
    return memory;
}

void *larch_work_resize(void *memory, size_t size) {
    const larch_allocator *allocator = &current->memory.allocator;
    resizable *fresh = size < SIZE_MAX / 2 ? allocator->allocate(allocator->context, sizeof *fresh + size, 16) : NULL;
    if (!fresh) larch_work_out_of_memory();
    *fresh = (resizable){.previous = &current->ring, .next = current->ring.next, .size = size};
    fresh->previous->next = fresh->next->previous = fresh;
    if (memory) {
        size_t old_size = ((resizable *)memory - 1)->size;
        memcpy(fresh + 1, memory, old_size < size ? old_size : size);
        larch_work_release(memory);
    }
    return fresh + 1;
}

void larch_work_release(void *memory) {
    if (!memory) return;
    resizable *old = (resizable *)memory - 1;
    old->previous->next = old->next;
    old->next->previous = old->previous;
    larch_release(&current->memory.allocator, old, sizeof *old + old->size);
}

void *larch_work_trim(void *array, size_t item_size) {
    if (!array) return NULL;
    stbds_array_header *header = stbds_header(array);
    header = larch_work_resize(header, sizeof *header + header->length * item_size);
    header->capacity = header->length;
    return header + 1;
}

char *larch_work_text(const char *text, size_t length) {
    char *copy = larch_work_allocate(length + 1);
    if (length) memcpy(copy, text, length);
    return copy;
}

char *larch_work_vformat(const char *format, va_list arguments) {
    char small[256];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(small, sizeof small, format, again);
    va_end(again);
    if (length < 0) larch_work_out_of_memory();
    if ((size_t)length < sizeof small) return larch_work_text(small, (size_t)length);
    char *text = larch_work_allocate((size_t)length + 1);
    (void)vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

char *larch_work_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = larch_work_vformat(format, arguments);
    va_end(arguments);
    return text;
}

enum { LARGEST_IN_ARENA = 1024 };

static void *allocate_for_job(void *context, size_t size, size_t alignment) {
    (void)context;
    (void)alignment;
    return size <= LARGEST_IN_ARENA ? larch_work_allocate(size) : larch_work_resize(NULL, size);
}

static void release_for_job(void *context, void *memory, size_t size) {
    (void)context;
    if (size > LARGEST_IN_ARENA) larch_work_release(memory);
}

const larch_allocator *larch_work_allocator(void) {
    static const larch_allocator allocator = {allocate_for_job, release_for_job, NULL};
    return &allocator;
}

arena *larch_work_arena(void) {
    arena *memory = WORK_NEW(arena);
    memory->allocator = *larch_work_allocator();
    return memory;
}

const name_entry *larch_work_sorted(const name_table *table, int (*compare)(const void *left, const void *right)) {
    name_entry *sorted = WORK_ARRAY(name_entry, table->count + 1);
    for (uint32_t i = 0; i < table->count; i++) sorted[i] = table->entries[i];
    qsort(sorted, table->count, sizeof *sorted, compare);
    return sorted;
}

int larch_by_entry_name(const void *left, const void *right) {
    return strcmp(((const name_entry *)left)->name, ((const name_entry *)right)->name);
}
