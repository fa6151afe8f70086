#define _POSIX_C_SOURCE 200809L
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

double now_ns(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec * 1e9 + (double)t.tv_nsec;
}

larch_simd chosen_simd(void) {
    const char *bits = getenv("BENCH_SIMD");
    if (bits && strcmp(bits, "128") == 0) return LARCH_SIMD_128;
    return bits && strcmp(bits, "256") == 0 ? LARCH_SIMD_256 : LARCH_SIMD_ANY;
}

static void *allocate(void *context, size_t size, size_t alignment) {
    *(size_t *)context += size;
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void release(void *context, void *memory, size_t size) {
    *(size_t *)context -= size;
    free(memory);
}

larch_allocator measured_heap(size_t *live_bytes) {
    return (larch_allocator){allocate, release, live_bytes};
}

static void give_up(void *context, const larch_diagnostic *diagnostic) {
    (void)context;
    (void)fprintf(stderr, "%s:%u: %s\n", diagnostic->file, diagnostic->line, diagnostic->message);
    exit(1);
}

larch_library *strict_library(void) {
    return larch_library_create(&(larch_library_def){.report = give_up});
}

uint32_t number_argument(const char *text, const char *usage) {
    char *end;
    unsigned long number = strtoul(text, &end, 10);
    if (end != text && !*end && number <= UINT32_MAX) return (uint32_t)number;
    (void)fputs(usage, stderr);
    exit(2);
}

int find_access(const char *name) {
    static const char *const names[] = {
        [LARCH_ORDERED] = "ordered", [LARCH_ISOLATED] = "isolated", [LARCH_BATCH] = "batch"};
    for (int access = LARCH_ORDERED; access <= LARCH_BATCH; access++)
        if (strcmp(name, names[access]) == 0) return access;
    return -1;
}
