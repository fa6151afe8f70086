/* vectors.h for AVX-512, whose masks are larch_lanes as they are. */
#ifndef LARCH_RUNTIME_WIDE_VECTORS_AVX512_H
#define LARCH_RUNTIME_WIDE_VECTORS_AVX512_H

#include "runtime/lanes.h"

#include <immintrin.h>

#define bytes_of(byte) _mm512_set1_epi8((char)(byte))

static ALWAYS_INLINE larch_lanes bytes_equal(const uint8_t *bytes, uint32_t wanted) {
    return _mm512_cmpeq_epi8_mask(_mm512_loadu_si512(bytes), bytes_of(wanted));
}

static ALWAYS_INLINE larch_lanes bytes_within(const uint8_t *bytes, uint32_t first, uint32_t span) {
    return _mm512_cmple_epu8_mask(_mm512_sub_epi8(_mm512_loadu_si512(bytes), bytes_of(first)), bytes_of(span));
}

/* These blend and store whole vectors, because a load that follows a masked store must wait for it. */

static ALWAYS_INLINE void toggle_bytes(uint8_t *bytes, larch_lanes lanes, uint32_t home, uint32_t other) {
    __m512i values = _mm512_loadu_si512(bytes), at_home = bytes_of(home);
    __m512i swapped = _mm512_mask_blend_epi8(_mm512_cmpeq_epi8_mask(values, at_home), at_home, bytes_of(other));
    _mm512_storeu_si512(bytes, _mm512_mask_blend_epi8(lanes, values, swapped));
}

static ALWAYS_INLINE void keep_bytes_marked(uint8_t *bytes, const uint8_t *marks, uint32_t wanted) {
    _mm512_storeu_si512(bytes, _mm512_maskz_mov_epi8(bytes_equal(marks, wanted), _mm512_loadu_si512(bytes)));
}

#define PACK_SIXTEENS(sixteen) \
    _mm512_kunpackd(_mm512_kunpackw(sixteen(48), sixteen(32)), _mm512_kunpackw(sixteen(16), sixteen(0)))

static ALWAYS_INLINE larch_lanes floats_at_most(const float *values, float bound) {
#define SIXTEEN(lane) _mm512_cmp_ps_mask(_mm512_loadu_ps(values + (lane)), _mm512_set1_ps(bound), _CMP_LE_OQ)
    return PACK_SIXTEENS(SIXTEEN);
#undef SIXTEEN
}

static ALWAYS_INLINE larch_lanes floats_at_least(const float *values, float bound) {
#define SIXTEEN(lane) _mm512_cmp_ps_mask(_mm512_loadu_ps(values + (lane)), _mm512_set1_ps(bound), _CMP_GE_OQ)
    return PACK_SIXTEENS(SIXTEEN);
#undef SIXTEEN
}

static ALWAYS_INLINE larch_lanes pack_words(const int32_t words[LARCH_LANE_COUNT]) {
#define SIXTEEN(lane) _mm512_movepi32_mask(_mm512_loadu_si512(words + (lane)))
    return PACK_SIXTEENS(SIXTEEN);
#undef SIXTEEN
}

static ALWAYS_INLINE void store_words(void *column, const void *values, larch_lanes lanes) {
    for (size_t lane = 0; lane < LARCH_LANE_COUNT; lane += 16) {
        char *part = (char *)column + 4 * lane;
        __m512i fresh = _mm512_loadu_si512((const char *)values + 4 * lane);
        _mm512_storeu_si512(part, _mm512_mask_blend_epi32((__mmask16)(lanes >> lane), _mm512_loadu_si512(part), fresh));
    }
}

#define HAS_MASKED_STORES

static ALWAYS_INLINE void fill_words(uint32_t *column, uint32_t value, larch_lanes lanes) {
    for (size_t lane = 0; lane < LARCH_LANE_COUNT; lane += 16)
        _mm512_mask_storeu_epi32(column + lane, (__mmask16)(lanes >> lane), _mm512_set1_epi32((int)value));
}

static ALWAYS_INLINE void fill_longs(void *column, int64_t value, larch_lanes lanes) {
    for (size_t lane = 0; lane < LARCH_LANE_COUNT; lane += 8)
        _mm512_mask_storeu_epi64((char *)column + 8 * lane, (__mmask8)(lanes >> lane), _mm512_set1_epi64(value));
}

static ALWAYS_INLINE larch_lanes longs_at_most(const int64_t *values, int64_t bound) {
#define EIGHT(lane) _mm512_cmple_epi64_mask(_mm512_loadu_si512(values + (lane)), _mm512_set1_epi64(bound))
#define SIXTEEN(lane) _mm512_kunpackb(EIGHT((lane) + 8), EIGHT(lane))
    return PACK_SIXTEENS(SIXTEEN);
#undef SIXTEEN
#undef EIGHT
}

#endif
