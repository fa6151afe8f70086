/* Types for the keys that a scenario sets and nothing declares. */
#ifndef LARCH_CLI_KEY_TYPES_H
#define LARCH_CLI_KEY_TYPES_H

#include "cli/scenario.h"

typedef struct trial {
    const larch_program *program; /* null if there were errors */
    uint32_t error_count;
} trial;

/* Compiles the tree with these further keys, and reports nothing. */
typedef trial trial_fn(void *context, const larch_key_def *keys);

/* The keys to load the tree with, ending with a null name, for `settings`: an stb_ds array of objects, which may be
 * null. A key's first value gives its type, unless the tree needs another: JSON cannot tell a name from an enum, 7 from
 * an entity, or a vector from a list, but a port can. */
const larch_key_def *choose_key_types(const json **settings, trial_fn *try_load, void *context);

#endif
