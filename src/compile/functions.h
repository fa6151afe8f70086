/* The functions that every expression has. A game's function of the same name comes first. */
#ifndef LARCH_COMPILE_FUNCTIONS_H
#define LARCH_COMPILE_FUNCTIONS_H

/* X(name, parameters, result), with a letter for each type:
 *
 *   n number   i int   b bool   v vector   t timer   l list   L list key that it changes   e an item of that list
 *
 * A number that is a result is w if it is whole, a if it is whole when the arguments are, and otherwise n.
 * Parameters after a `|` may be left out. */
#define FUNCTIONS(X)                   \
    X(abs, "n", 'a')                   \
    X(min, "nn", 'a')                  \
    X(max, "nn", 'a')                  \
    X(clamp, "nnn", 'a')               \
    X(floor, "n", 'w')                 \
    X(ceil, "n", 'w')                  \
    X(round, "n", 'w')                 \
    X(sqrt, "n", 'n')                  \
    X(sign, "n", 'w')                  \
    X(sin, "n", 'n')                   \
    X(cos, "n", 'n')                   \
    X(tan, "n", 'n')                   \
    X(atan2, "nn", 'n')                \
    X(log, "n", 'n')                   \
    X(pow, "nn", 'n')                  \
    X(int32, "n", 'w')                 \
    X(shift_left, "nn", 'w')           \
    X(shift_right, "nn", 'w')          \
    X(shift_right_unsigned, "nn", 'w') \
    X(random, "", 'n')                 \
    X(random_int, "ii", 'i')           \
    X(vec, "nn|n", 'v')                \
    X(length, "v", 'n')                \
    X(distance, "vv", 'n')             \
    X(dot, "vv", 'n')                  \
    X(normalize, "v", 'v')             \
    X(now, "", 'n')                    \
    X(after, "n", 't')                 \
    X(active, "t", 'b')                \
    X(expired, "t", 'b')               \
    X(remaining, "t", 'n')             \
    X(count, "l", 'i')                 \
    X(contains, "le", 'b')             \
    X(push, "Le", 'i')                 \
    X(remove_at, "Li", 'i')            \
    X(clear, "L", 'i')

#define FUNCTION_CODE_(name, ...) FUNCTION_##name,
typedef enum function_code { FUNCTIONS(FUNCTION_CODE_) FUNCTION_COUNT } function_code;

typedef struct function_info {
    const char *name, *parameters;
    char result;
    function_code code;
} function_info;

/* Null if there is none. */
const function_info *larch_find_function(const char *name);

#endif
