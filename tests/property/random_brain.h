/* Random Groot files that use every built-in node, the leaves of sandbox.h, and handlers. */
#ifndef LARCH_TESTS_RANDOM_BRAIN_H
#define LARCH_TESTS_RANDOM_BRAIN_H

#include <larch/library.h>

uint32_t scramble(uint32_t a, uint32_t b);

/* Each `edit` above 0 is a version of the same brain in which some branches are different, added or gone. The text
 * lasts until the next call. */
const char *random_brain(uint32_t seed, uint32_t edit);

/* The keys that those brains use. */
bool define_random_brain_keys(larch_library *library);

#endif
