/* Functions whose results a platform's library is free to round as it likes. These are made of the operations that
 * IEEE 754 fixes, so they give the same bits everywhere. They are far more precise than the floats that keys hold. */
#ifndef LARCH_BASE_MATHS_H
#define LARCH_BASE_MATHS_H

#define MATH_FUNCTIONS(X) \
    X(sign) X(sin) X(cos) X(tan) X(atan2) X(log) X(pow) X(int32) X(shift_left) X(shift_right) X(shift_right_unsigned)

#define MATH_CODE_(name) MATH_##name,
typedef enum math_function { MATH_FUNCTIONS(MATH_CODE_) MATH_COUNT } math_function;

/* A function of one number ignores `y`. */
double larch_calculate(math_function function, double x, double y);

#endif
