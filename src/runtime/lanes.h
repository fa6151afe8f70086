/* Masks of lanes. */
#ifndef LARCH_RUNTIME_LANES_H
#define LARCH_RUNTIME_LANES_H

#include "base/portable.h"

/* Runs the statement that follows once for each lane in `lanes`, lowest first. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `lane` is a name being declared */
#define LARCH_EACH_LANE(lane, lanes) \
    for (larch_lanes rest_ = (lanes), lane; rest_ && (lane = larch_lowest_lane(rest_), true); rest_ &= rest_ - 1)
/* NOLINTEND(bugprone-macro-parentheses) */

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
