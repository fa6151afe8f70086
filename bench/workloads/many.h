/* The brains that many.py generates. */
#ifndef LARCH_BENCH_MANY_H
#define LARCH_BENCH_MANY_H

#include "monster_by_hand.h"

/* In so long a file, the compiler would stop inlining the actions. */
#ifdef __GNUC__
#define INLINE_CALLS __attribute__((flatten))
#else
#define INLINE_CALLS
#endif

enum { SPECIES = 100 };

typedef struct species {
    const char *brain;                           /* in Larch JSON */
    void (*think)(monster *first, monster *end); /* the same in C */
} species;

extern const species all_species[SPECIES];

#endif
