/* What the wide path does to 64 values at once. It is built on sixteen bytes or four floats at a time with SSE2 or
 * NEON, and in plain C elsewhere; the other two headers have the same functions. Rarer operations are plain loops over
 * exactly 64 values, which compilers vectorise. */
#ifndef LARCH_RUNTIME_WIDE_VECTORS_H
#define LARCH_RUNTIME_WIDE_VECTORS_H

#include "runtime/lanes.h"

/* In a `chunk` of flags, each byte is 0 or 0xFF. */

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(LARCH_PLAIN_C)
#include <emmintrin.h>

typedef __m128i chunk;
#define chunk_load(bytes) _mm_loadu_si128((const __m128i *)(const void *)(bytes))
#define chunk_store(bytes, value) _mm_storeu_si128((__m128i *)(void *)(bytes), value)
#define chunk_of(byte) _mm_set1_epi32((int)((uint8_t)(byte)*0x01010101U))
#define chunk_and _mm_and_si128
#define chunk_xor _mm_xor_si128
#define chunk_equal _mm_cmpeq_epi8
#define chunk_subtract _mm_sub_epi8
#define chunk_min _mm_min_epu8
#define chunk_bits(flags) ((uint32_t)_mm_movemask_epi8(flags))
#define chunk_narrow(a, b, c, d) _mm_packs_epi16(_mm_packs_epi32(a, b), _mm_packs_epi32(c, d))
#define four_at_most(floats, bound) _mm_castps_si128(_mm_cmple_ps(_mm_loadu_ps(floats), _mm_set1_ps(bound)))
#define four_at_least(floats, bound) _mm_castps_si128(_mm_cmple_ps(_mm_set1_ps(bound), _mm_loadu_ps(floats)))

static ALWAYS_INLINE chunk chunk_flags(larch_lanes lanes, int part) {
    chunk bits = _mm_set1_epi64x((long long)0x8040201008040201U), spread = _mm_set_epi64x(0, (long long)lanes);
    spread = _mm_unpacklo_epi8(spread, spread);
    spread = part & 2 ? _mm_unpackhi_epi16(spread, spread) : _mm_unpacklo_epi16(spread, spread);
    spread = part & 1 ? _mm_unpackhi_epi32(spread, spread) : _mm_unpacklo_epi32(spread, spread);
    return _mm_cmpeq_epi8(_mm_and_si128(spread, bits), bits);
}

#elif defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN) && !defined(LARCH_PLAIN_C)
#include <arm_neon.h>

typedef uint8x16_t chunk;
#define chunk_load(bytes) vld1q_u8((const uint8_t *)(const void *)(bytes))
#define chunk_store(bytes, value) vst1q_u8((uint8_t *)(void *)(bytes), value)
#define chunk_of(byte) vdupq_n_u8((uint8_t)(byte))
#define chunk_and vandq_u8
#define chunk_xor veorq_u8
#define chunk_equal vceqq_u8
#define chunk_subtract vsubq_u8
#define chunk_min vminq_u8
#define chunk_narrow(a, b, c, d) vuzp1q_u8(vuzp1q_u8(a, b), vuzp1q_u8(c, d))
#define four_at_most(floats, bound) vreinterpretq_u8_u32(vcleq_f32(vld1q_f32(floats), vdupq_n_f32(bound)))
#define four_at_least(floats, bound) vreinterpretq_u8_u32(vcgeq_f32(vld1q_f32(floats), vdupq_n_f32(bound)))
#define BIT_OF_EACH_BYTE vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201U))

static ALWAYS_INLINE uint32_t chunk_bits(chunk flags) {
    chunk bits = vandq_u8(flags, BIT_OF_EACH_BYTE);
    return vaddv_u8(vget_low_u8(bits)) | (uint32_t)vaddv_u8(vget_high_u8(bits)) << 8;
}

static ALWAYS_INLINE chunk chunk_flags(larch_lanes lanes, int part) {
    lanes >>= 16 * part;
    return vtstq_u8(vcombine_u8(vdup_n_u8((uint8_t)lanes), vdup_n_u8((uint8_t)(lanes >> 8))), BIT_OF_EACH_BYTE);
}

#else

typedef struct chunk {
    uint8_t of[16];
} chunk;

#define CHUNK_FUNCTION(name, parameters, formula)                       \
    static inline chunk name parameters {                               \
        chunk result;                                                   \
        for (int i = 0; i < 16; i++) result.of[i] = (uint8_t)(formula); \
        return result;                                                  \
    }

CHUNK_FUNCTION(chunk_load, (const void *bytes), ((const uint8_t *)bytes)[i])
CHUNK_FUNCTION(chunk_of, (uint32_t byte), byte)
CHUNK_FUNCTION(chunk_and, (chunk a, chunk b), a.of[i] & b.of[i])
CHUNK_FUNCTION(chunk_xor, (chunk a, chunk b), a.of[i] ^ b.of[i])
CHUNK_FUNCTION(chunk_equal, (chunk a, chunk b), -(a.of[i] == b.of[i]))
CHUNK_FUNCTION(chunk_subtract, (chunk a, chunk b), a.of[i] - b.of[i])
CHUNK_FUNCTION(chunk_min, (chunk a, chunk b), a.of[i] < b.of[i] ? a.of[i] : b.of[i])
CHUNK_FUNCTION(chunk_narrow, (chunk a, chunk b, chunk c, chunk d),
               (i < 4    ? a
                : i < 8  ? b
                : i < 12 ? c
                         : d)
                   .of[i % 4 * 4])
CHUNK_FUNCTION(four_at_most, (const float *floats, float bound), -(floats[i / 4] <= bound))
CHUNK_FUNCTION(four_at_least, (const float *floats, float bound), -(floats[i / 4] >= bound))
CHUNK_FUNCTION(chunk_flags, (larch_lanes lanes, int part), 0 - (lanes >> (16 * part + i) & 1))

static inline void chunk_store(void *bytes, chunk value) {
    memcpy(bytes, value.of, sizeof value.of);
}

static inline uint32_t chunk_bits(chunk flags) {
    uint32_t bits = 0;
    for (int i = 0; i < 16; i++) bits |= (flags.of[i] & 1U) << i;
    return bits;
}

#endif

/* A block is four chunks. They are written out, since not every compiler unrolls a loop over them. */
#define EACH_PART(STEP) STEP(0), STEP(1), STEP(2), STEP(3)

static ALWAYS_INLINE larch_lanes pack_lanes(chunk a, chunk b, chunk c, chunk d) {
    return (chunk_bits(a) | chunk_bits(b) << 16) | (larch_lanes)(chunk_bits(c) | chunk_bits(d) << 16) << 32;
}

static ALWAYS_INLINE larch_lanes bytes_equal(const uint8_t *bytes, uint32_t wanted) {
#define STEP(part) chunk_equal(chunk_load(bytes + (size_t)16 * (part)), chunk_of(wanted))
    return pack_lanes(EACH_PART(STEP));
#undef STEP
}

static ALWAYS_INLINE chunk chunk_within(chunk values, uint32_t first, uint32_t span) {
    chunk offsets = chunk_subtract(values, chunk_of(first));
    return chunk_equal(chunk_min(offsets, chunk_of(span)), offsets);
}

/* The lanes whose byte is from `first` to `first + span`. */
static ALWAYS_INLINE larch_lanes bytes_within(const uint8_t *bytes, uint32_t first, uint32_t span) {
    if (!span) return bytes_equal(bytes, first);
#define STEP(part) chunk_within(chunk_load(bytes + (size_t)16 * (part)), first, span)
    return pack_lanes(EACH_PART(STEP));
#undef STEP
}

static ALWAYS_INLINE chunk chunk_toggle(chunk values, chunk chosen, uint32_t home, uint32_t other) {
    chunk swapped = chunk_xor(chunk_of(home), chunk_and(chunk_equal(values, chunk_of(home)), chunk_of(home ^ other)));
    return chunk_xor(values, chunk_and(chunk_xor(values, swapped), chosen));
}

/* In those lanes, a byte that is `home` becomes `other`, and any other becomes `home`. */
static ALWAYS_INLINE void toggle_bytes(uint8_t *bytes, larch_lanes lanes, uint32_t home, uint32_t other) {
#define STEP(part)                           \
    chunk_store(bytes + (size_t)16 * (part), \
                chunk_toggle(chunk_load(bytes + (size_t)16 * (part)), chunk_flags(lanes, part), home, other))
    EACH_PART(STEP);
#undef STEP
}

/* Zeroes each byte whose lane's mark is not `wanted`. */
static ALWAYS_INLINE void keep_bytes_marked(uint8_t *bytes, const uint8_t *marks, uint32_t wanted) {
#define STEP(part)                                                 \
    chunk_store(bytes + (size_t)16 * (part),                       \
                chunk_and(chunk_load(bytes + (size_t)16 * (part)), \
                          chunk_equal(chunk_load(marks + (size_t)16 * (part)), chunk_of(wanted))))
    EACH_PART(STEP);
#undef STEP
}

#define NARROW_PART(four, part)                                                                           \
    chunk_narrow(four((size_t)16 * (part)), four((size_t)16 * (part) + 4), four((size_t)16 * (part) + 8), \
                 four((size_t)16 * (part) + 12))
#define PACK_FOURS(four) \
    pack_lanes(NARROW_PART(four, 0), NARROW_PART(four, 1), NARROW_PART(four, 2), NARROW_PART(four, 3))

static ALWAYS_INLINE larch_lanes floats_at_most(const float *values, float bound) {
#define FOUR(lane) four_at_most(values + (lane), bound)
    return PACK_FOURS(FOUR);
#undef FOUR
}

static ALWAYS_INLINE larch_lanes floats_at_least(const float *values, float bound) {
#define FOUR(lane) four_at_least(values + (lane), bound)
    return PACK_FOURS(FOUR);
#undef FOUR
}

/* Each word is 0 or -1. */
static ALWAYS_INLINE larch_lanes pack_words(const int32_t words[LARCH_LANE_COUNT]) {
#define FOUR(lane) chunk_load(words + (lane))
    return PACK_FOURS(FOUR);
#undef FOUR
}

/* Stores those lanes of a column of 32 bits each. */
static ALWAYS_INLINE void store_words(void *column, const void *values, larch_lanes lanes) {
    int8_t chosen[LARCH_LANE_COUNT];
#define STEP(part) chunk_store(chosen + (size_t)16 * (part), chunk_flags(lanes, part))
    EACH_PART(STEP);
#undef STEP
    for (size_t lane = 0; lane < LARCH_LANE_COUNT; lane++) {
        uint32_t word, fresh; /* copies, because these may be floats */
        memcpy(&word, (char *)column + 4 * lane, 4);
        memcpy(&fresh, (const char *)values + 4 * lane, 4);
        word ^= (word ^ fresh) & (uint32_t)(int32_t)chosen[lane];
        memcpy((char *)column + 4 * lane, &word, 4);
    }
}

/* `bound` is not negative. */
static ALWAYS_INLINE larch_lanes longs_at_most(const int64_t *values, int64_t bound) {
    int32_t words[LARCH_LANE_COUNT];
    /* By the sign of a difference, as SSE2 cannot compare 64 bits. Only a negative value could make it overflow. */
    for (int lane = 0; lane < LARCH_LANE_COUNT; lane++)
        words[lane] = -(int)((~((uint64_t)bound - (uint64_t)values[lane]) | (uint64_t)values[lane]) >> 63);
    return pack_words(words);
}

#endif
