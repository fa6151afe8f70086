/* Hashes that are the same on every platform. */
#ifndef LARCH_BASE_HASH_H
#define LARCH_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* The finaliser of SplitMix64: one to one, and every input bit reaches every output bit. */
static inline uint64_t hash_mix(uint64_t x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9U;
    x = (x ^ x >> 27) * 0x94d049bb133111ebU;
    return x ^ x >> 31;
}

#define HASH_GOLDEN UINT64_C(0x9e3779b97f4a7c15)

static inline uint64_t hash_join(uint64_t hash, uint64_t more) {
    return hash_mix(hash * HASH_GOLDEN + more + 1);
}

#define HASH_START UINT64_C(0xcbf29ce484222325)

/* FNV-1a. Its low bits are weak, so mix the result before indexing a table with it. */
static inline uint64_t hash_more(uint64_t hash, const void *data, size_t size) {
    const unsigned char *bytes = data;
    for (size_t i = 0; i < size; i++) hash = (hash ^ bytes[i]) * 0x100000001b3U;
    return hash;
}

static inline uint64_t hash_text(const char *text) {
    uint64_t hash = HASH_START;
    for (; *text; text++) hash = hash_more(hash, text, 1);
    return hash_mix(hash);
}

#endif
