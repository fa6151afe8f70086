#include "base/maths.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

static const double pi = 3.14159265358979323846, ln2 = 0.69314718055994530942;

/* ---- Angles ---- */

/* The series of sin(x) / x if `first` is 2, and of cos(x) if it is 1, for |x| up to pi / 4. */
static double circular_series(double x, int first) {
    double sum = 1;
    for (int n = first + 18; n >= first; n -= 2) sum = 1 - sum * x * x / (n * (n + 1));
    return sum;
}

/* The sine of `x` plus so many quarter turns. */
static double sine(double x, int quarters) {
    /* pi / 2 in two parts, the first so short that its multiples are exact. */
    static const double quarter_high = 0x1.921fb544p0, quarter_low = 0x1.0b4611a626331p-34;
    if (!isfinite(x)) return NAN;
    if (fabs(x) > 0x1p20) x = fmod(x, 2 * pi);
    double turns = round(x / (pi / 2)), rest = x - turns * quarter_high - turns * quarter_low;
    unsigned quadrant = (unsigned)((int)turns + quarters);
    double size = quadrant & 1 ? circular_series(rest, 1) : rest * circular_series(rest, 2);
    return quadrant & 2 ? -size : size;
}

/* x + sign x^3 / 3 + x^5 / 5 + sign x^7 / 7..., for |x| up to 0.2. */
static double odd_series(double x, double sign) {
    double sum = 0;
    for (int n = 25; n >= 1; n -= 2) sum = 1.0 / n + sign * x * x * sum;
    return x * sum;
}

/* For x from 0 to 1. Halving the angle twice makes the series short. */
static double arc_tangent(double x) {
    for (int i = 0; i < 2; i++) x /= 1 + sqrt(1 + x * x);
    return 4 * odd_series(x, -1);
}

static double direction(double y, double x) {
    double across = fabs(x), up = fabs(y), angle;
    if (isnan(x) || isnan(y)) return NAN;
    if (up == across)
        angle = up == 0 ? 0 : pi / 4;
    else
        angle = up < across ? arc_tangent(up / across) : pi / 2 - arc_tangent(across / up);
    return copysign(signbit(x) ? pi - angle : angle, y);
}

/* ---- Powers ---- */

static double logarithm(double x) {
    if (!(x > 0) || isinf(x)) return x == 0 ? -INFINITY : x > 0 ? x : NAN;
    int exponent;
    double fraction = frexp(x, &exponent);
    if (fraction < sqrt(0.5)) {
        fraction *= 2;
        exponent--;
    }
    return exponent * ln2 + 2 * odd_series((fraction - 1) / (fraction + 1), 1);
}

static double exponential(double x) {
    if (!(fabs(x) < 800)) return isnan(x) ? NAN : x > 0 ? INFINITY : 0;
    double doublings = round(x / ln2), rest = x - doublings * ln2, sum = 1;
    for (int n = 16; n >= 1; n--) sum = 1 + sum * rest / n;
    return ldexp(sum, (int)doublings);
}

/* A whole power is multiplied out, so that 10 to the 3 is 1000 exactly. */
static double power(double base, double exponent) {
    bool whole = exponent == floor(exponent);
    if (exponent == 0.5) return sqrt(base);
    if (!whole || fabs(exponent) > 1024) {
        double size = exponential(exponent * logarithm(whole ? fabs(base) : base));
        return base < 0 && fabs(fmod(exponent, 2)) == 1 ? -size : size;
    }
    double result = 1;
    for (int bits = (int)fabs(exponent); bits; bits >>= 1) {
        if (bits & 1) result *= base;
        base *= base;
    }
    return exponent < 0 ? 1 / result : result;
}

/* ---- Bits, as JavaScript has them ---- */

static uint32_t low_bits(double x) {
    return isfinite(x) ? (uint32_t)(int64_t)fmod(x, 0x1p32) : 0;
}

static double as_signed(uint32_t bits) {
    return bits > INT32_MAX ? bits - 0x1p32 : bits;
}

double larch_calculate(math_function function, double x, double y) {
    switch (function) {
    case MATH_sign: return x > 0 ? 1 : x < 0 ? -1 : x;
    case MATH_sin: return sine(x, 0);
    case MATH_cos: return sine(x, 1);
    case MATH_tan: return sine(x, 0) / sine(x, 1);
    case MATH_atan2: return direction(x, y);
    case MATH_log: return logarithm(x);
    case MATH_pow: return power(x, y);
    case MATH_shift_left: return as_signed(low_bits(x) << low_bits(y) % 32);
    case MATH_shift_right: return floor(ldexp(as_signed(low_bits(x)), -(int)(low_bits(y) % 32)));
    case MATH_shift_right_unsigned: return low_bits(x) >> low_bits(y) % 32;
    default: return as_signed(low_bits(x));
    }
}
