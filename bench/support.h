/* What the benchmarks share: a clock, a heap that counts, and a library that says what went wrong. */
#ifndef LARCH_BENCH_SUPPORT_H
#define LARCH_BENCH_SUPPORT_H

#include <larch/larch.h>

double now_ns(void);

/* Keeps `*live_bytes` up to date. */
larch_allocator measured_heap(size_t *live_bytes);

/* As the environment's BENCH_SIMD says: 128, 256, or by default the widest. */
larch_simd chosen_simd(void);

/* Any diagnostic ends the benchmark, since its figure would mean nothing. */
larch_library *strict_library(void);

/* Exits with the usage if the argument is no whole number. */
uint32_t number_argument(const char *text, const char *usage);

/* The larch_access called "ordered", "isolated" or "batch", else -1. */
int find_access(const char *name);

#endif
