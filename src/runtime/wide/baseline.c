#include "runtime/wide/vectors.h"

#include "runtime/wide/sweep.h"

wide_path larch_choose_wide_path(larch_simd widest) {
#ifdef HAS_WIDER_VECTORS
    __builtin_cpu_init();
    bool avx2 = widest != LARCH_SIMD_128 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("bmi2");
    /* The processors from before VBMI2 slow their clocks for AVX-512. */
    bool avx512 = widest != LARCH_SIMD_256 && __builtin_cpu_supports("avx512bw") &&
                  __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
                  __builtin_cpu_supports("avx512vbmi2");
    if (avx2) return avx512 ? larch_avx512_path() : larch_avx2_path();
#endif
    (void)widest;
    return (wide_path){run_wide, settle_wide};
}
