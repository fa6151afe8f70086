#include "runtime/wide/wide.h"

#ifdef HAS_WIDER_VECTORS
#include <immintrin.h>
#include <math.h>
#include <string.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2"))), \
                             apply_to = function)
#else
#pragma GCC target("avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2")
#endif

#include "runtime/wide/vectors_avx512.h"

#include "runtime/wide/sweep.h"

wide_path larch_avx512_path(void) {
    return (wide_path){run_wide, settle_wide};
}

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
