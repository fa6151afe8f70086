/* The wide path. It is written once, in sweep.h, and on x86-64 compiled for each of three kinds of processor. */
#ifndef LARCH_RUNTIME_WIDE_WIDE_H
#define LARCH_RUNTIME_WIDE_WIDE_H

#include "larch/world.h"

struct machine;

typedef struct wide_path {
    void (*run)(struct machine *m, uint32_t start, larch_lanes lanes);

    /* Runs the lanes together only as far as nothing can be changed by it. Returns those that have not come to the end,
     * and says where each of them has stopped. */
    larch_lanes (*settle)(struct machine *m, uint32_t start, larch_lanes lanes, uint32_t stops[LARCH_LANE_COUNT]);
} wide_path;

/* The best that the processor has, up to `widest`. */
wide_path larch_choose_wide_path(larch_simd widest);

#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32) && !defined(LARCH_PLAIN_C)
#define HAS_WIDER_VECTORS /* not on Windows, where GCC does not align the stack for them */
wide_path larch_avx2_path(void), larch_avx512_path(void);
#endif

#endif
