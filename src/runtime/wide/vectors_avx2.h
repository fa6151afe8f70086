/* vectors.h for AVX2: a block is two halves of 32 bytes, or eight groups of 8 words. */
#ifndef LARCH_RUNTIME_WIDE_VECTORS_AVX2_H
#define LARCH_RUNTIME_WIDE_VECTORS_AVX2_H

#include "runtime/lanes.h"

#include <immintrin.h>

#define load_32_bytes(bytes) _mm256_loadu_si256((const __m256i *)(const void *)(bytes))
#define store_32_bytes(bytes, value) _mm256_storeu_si256((__m256i *)(void *)(bytes), value)
#define bytes_of(byte) _mm256_set1_epi8((char)(byte))
#define PACK_HALVES(half) \
    ((uint32_t)_mm256_movemask_epi8(half(0)) | (larch_lanes)(uint32_t)_mm256_movemask_epi8(half(32)) << 32)

static ALWAYS_INLINE __m256i half_within(__m256i values, uint32_t first, uint32_t span) {
    __m256i offsets = _mm256_sub_epi8(values, bytes_of(first));
    return _mm256_cmpeq_epi8(_mm256_min_epu8(offsets, bytes_of(span)), offsets);
}

static ALWAYS_INLINE larch_lanes bytes_within(const uint8_t *bytes, uint32_t first, uint32_t span) {
#define HALF(lane) half_within(load_32_bytes(bytes + (lane)), first, span)
    return PACK_HALVES(HALF);
#undef HALF
}

/* A byte of 0 or 0xFF for each of 32 lanes. */
static ALWAYS_INLINE __m256i half_flags(larch_lanes lanes) {
    const long long each = 0x0101010101010101;
    __m256i spread =
        _mm256_shuffle_epi8(_mm256_set1_epi32((int)lanes), _mm256_setr_epi64x(0, each, 2 * each, 3 * each));
    __m256i bits = _mm256_set1_epi64x((long long)0x8040201008040201U);
    return _mm256_cmpeq_epi8(_mm256_and_si256(spread, bits), bits);
}

static ALWAYS_INLINE void toggle_bytes(uint8_t *bytes, larch_lanes lanes, uint32_t home, uint32_t other) {
    for (int lane = 0; lane < LARCH_LANE_COUNT; lane += 32) {
        __m256i values = load_32_bytes(bytes + lane), at_home = bytes_of(home);
        __m256i swapped = _mm256_blendv_epi8(at_home, bytes_of(other), _mm256_cmpeq_epi8(values, at_home));
        store_32_bytes(bytes + lane, _mm256_blendv_epi8(values, swapped, half_flags(lanes >> lane)));
    }
}

static ALWAYS_INLINE void keep_bytes_marked(uint8_t *bytes, const uint8_t *marks, uint32_t wanted) {
    for (int lane = 0; lane < LARCH_LANE_COUNT; lane += 32)
        store_32_bytes(bytes + lane,
                       _mm256_and_si256(load_32_bytes(bytes + lane),
                                        _mm256_cmpeq_epi8(load_32_bytes(marks + lane), bytes_of(wanted))));
}

/* Packing works within each 128 bits, so the groups of four come out interleaved. */
static ALWAYS_INLINE __m256i narrow(__m256i a, __m256i b, __m256i c, __m256i d) {
    return _mm256_permutevar8x32_epi32(_mm256_packs_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d)),
                                       _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

#define NARROW_EIGHTS(lane) narrow(EIGHT(lane), EIGHT((lane) + 8), EIGHT((lane) + 16), EIGHT((lane) + 24))

static ALWAYS_INLINE larch_lanes floats_at_most(const float *values, float bound) {
#define EIGHT(lane) \
    _mm256_castps_si256(_mm256_cmp_ps(_mm256_set1_ps(bound), _mm256_loadu_ps(values + (lane)), _CMP_GE_OQ))
    return PACK_HALVES(NARROW_EIGHTS);
#undef EIGHT
}

static ALWAYS_INLINE larch_lanes floats_at_least(const float *values, float bound) {
#define EIGHT(lane) \
    _mm256_castps_si256(_mm256_cmp_ps(_mm256_set1_ps(bound), _mm256_loadu_ps(values + (lane)), _CMP_LE_OQ))
    return PACK_HALVES(NARROW_EIGHTS);
#undef EIGHT
}

static ALWAYS_INLINE larch_lanes pack_words(const int32_t words[LARCH_LANE_COUNT]) {
#define EIGHT(lane) load_32_bytes(words + (lane))
    return PACK_HALVES(NARROW_EIGHTS);
#undef EIGHT
}

/* A blend goes by each word's top bit, so each lane's bit is shifted there. */
static ALWAYS_INLINE void store_words(void *column, const void *values, larch_lanes lanes) {
    for (size_t lane = 0; lane < LARCH_LANE_COUNT; lane += 8) {
        float *part = (float *)column + lane;
        __m256i chosen = _mm256_sllv_epi32(_mm256_set1_epi32((int)(lanes >> lane)),
                                           _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24));
        _mm256_storeu_ps(part, _mm256_blendv_ps(_mm256_loadu_ps(part), _mm256_loadu_ps((const float *)values + lane),
                                                _mm256_castsi256_ps(chosen)));
    }
}

static ALWAYS_INLINE larch_lanes longs_at_most(const int64_t *values, int64_t bound) {
    larch_lanes later = 0;
    for (int lane = 0; lane < LARCH_LANE_COUNT; lane += 4) {
        __m256i flags = _mm256_cmpgt_epi64(load_32_bytes(values + lane), _mm256_set1_epi64x(bound));
        later |= (larch_lanes)_mm256_movemask_pd(_mm256_castsi256_pd(flags)) << lane;
    }
    return ~later;
}

#endif
