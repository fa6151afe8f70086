#include "runtime/wide/wide.h"

#ifdef HAS_WIDER_VECTORS
#include <immintrin.h>
#include <math.h>
#include <string.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2"))), apply_to = function)
#else
#pragma GCC target("avx2,bmi,bmi2")
#endif

#include "runtime/wide/vectors_avx2.h"

#include "runtime/wide/sweep.h"

wide_path larch_avx2_path(void) {
    return (wide_path){run_wide, settle_wide};
}

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
