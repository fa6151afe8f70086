/* All of Larch's vector code: moving between a mask of 64 bits and 64 bytes that are each 0 or 0xFF. The loops on
 * either side are plain C over exactly 64 values, which compilers turn into vector instructions. */
#ifndef LARCH_RUNTIME_LANES_H
#define LARCH_RUNTIME_LANES_H

#include "base/portable.h"

typedef struct lane_flags {
    _Alignas(16) uint8_t of[LARCH_LANE_COUNT];
} lane_flags;

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(LARCH_PLAIN_C)
#include <emmintrin.h>

static ALWAYS_INLINE larch_lanes pack_lanes(const lane_flags *flags) {
    const __m128i *parts = (const __m128i *)(const void *)flags->of;
    larch_lanes lanes = 0;
    for (int i = 0; i < 4; i++) lanes |= (larch_lanes)(uint32_t)_mm_movemask_epi8(parts[i]) << 16 * i;
    return lanes;
}

static ALWAYS_INLINE void spread_lanes(larch_lanes lanes, lane_flags *flags) {
    __m128i *parts = (__m128i *)(void *)flags->of;
    __m128i bits = _mm_set1_epi64x((long long)0x8040201008040201U);
    __m128i doubled = _mm_set_epi64x(0, (long long)lanes);
    doubled = _mm_unpacklo_epi8(doubled, doubled);
    __m128i halves[2] = {_mm_unpacklo_epi16(doubled, doubled), _mm_unpackhi_epi16(doubled, doubled)};
    for (size_t i = 0; i < 2; i++) {
        parts[2 * i] = _mm_cmpeq_epi8(_mm_and_si128(_mm_unpacklo_epi32(halves[i], halves[i]), bits), bits);
        parts[2 * i + 1] = _mm_cmpeq_epi8(_mm_and_si128(_mm_unpackhi_epi32(halves[i], halves[i]), bits), bits);
    }
}

#elif defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN) && !defined(LARCH_PLAIN_C)
#include <arm_neon.h>

static ALWAYS_INLINE larch_lanes pack_lanes(const lane_flags *flags) {
    uint8x16_t bits = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201U)), parts[4];
    for (size_t i = 0; i < 4; i++) parts[i] = vandq_u8(vld1q_u8(flags->of + 16 * i), bits);
    uint8x16_t sums = vpaddq_u8(vpaddq_u8(parts[0], parts[1]), vpaddq_u8(parts[2], parts[3]));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
}

static ALWAYS_INLINE void spread_lanes(larch_lanes lanes, lane_flags *flags) {
    uint8x8_t bits = vcreate_u8(0x8040201008040201U);
    for (size_t i = 0; i < 8; i++) vst1_u8(flags->of + 8 * i, vtst_u8(vdup_n_u8((uint8_t)(lanes >> 8 * i)), bits));
}

#else

static ALWAYS_INLINE larch_lanes pack_lanes(const lane_flags *flags) {
    larch_lanes lanes = 0;
    for (int i = 0; i < LARCH_LANE_COUNT; i++) lanes |= (larch_lanes)(flags->of[i] & 1) << i;
    return lanes;
}

static ALWAYS_INLINE void spread_lanes(larch_lanes lanes, lane_flags *flags) {
    for (int i = 0; i < LARCH_LANE_COUNT; i++) flags->of[i] = (uint8_t)(0 - (lanes >> i & 1));
}

#endif

/* Sets `result` to the lanes for which `test`, an expression in `lane`, holds. */
#define LANES_WHERE(result, test)                                                                   \
    do {                                                                                            \
        lane_flags where;                                                                           \
        for (int lane = 0; lane < LARCH_LANE_COUNT; lane++) where.of[lane] = (uint8_t)(0 - (test)); \
        (result) = pack_lanes(&where);                                                              \
    } while (0)

/* Stores `value`, an expression in `lane`, in those lanes of an integer column. */
#define STORE_LANES(type, column, lanes, value)                                 \
    do {                                                                        \
        lane_flags chosen;                                                      \
        spread_lanes(lanes, &chosen);                                           \
        for (int lane = 0; lane < LARCH_LANE_COUNT; lane++) {                   \
            type mask = (type)(int8_t)chosen.of[lane];                          \
            (column)[lane] = (type)(((column)[lane] & ~mask) | ((value)&mask)); \
        }                                                                       \
    } while (0)

/* Runs the statement that follows once for each lane in `lanes`, lowest first. */
#define LARCH_EACH_LANE(lane, lanes) \
    for (larch_lanes rest_ = (lanes), lane; rest_ && (lane = larch_lowest_lane_(rest_), true); rest_ &= rest_ - 1)

static inline larch_lanes lane_bit(uint64_t lane) {
    return (larch_lanes)1 << lane;
}

static inline larch_lanes first_lanes(uint32_t count) {
    return count < LARCH_LANE_COUNT ? lane_bit(count) - 1 : ~(larch_lanes)0;
}

static inline uint32_t count_lanes(larch_lanes lanes) {
    lanes -= lanes >> 1 & 0x5555555555555555U;
    lanes = (lanes & 0x3333333333333333U) + (lanes >> 2 & 0x3333333333333333U);
    return (uint32_t)(((lanes + (lanes >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
}

#endif
