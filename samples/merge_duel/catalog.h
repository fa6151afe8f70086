/* What the game offers to its trees. trees/merge_duel/larch.json is written from these definitions. */
#ifndef MERGE_DUEL_CATALOG_H
#define MERGE_DUEL_CATALOG_H

#include "camp.h"

typedef enum dig_style { ANYWHERE, OUTWARDS, INLAND } dig_style;
typedef enum policy { HIGHEST_LEVEL, ONE_KIND } policy;

/* Returns false if that fails, having reported why. */
bool define_merge_duel(larch_library *library);

/* For define_merge_duel: the leaves and functions that look, and the leaves that act. */
bool define_senses(larch_library *library);
bool define_actions(larch_library *library);

/* Each unit's `user` is its camp. */
static inline camp *camp_of(const larch_call *call) {
    return (camp *)(uintptr_t)larch_user(call); /* NOLINT(performance-no-int-to-ptr) */
}

static inline larch_status succeed_if(bool done) {
    return done ? LARCH_SUCCESS : LARCH_FAILURE;
}

#define PORTS(...) ((const larch_port_def[]){__VA_ARGS__, {0}})
#define COUNT(array) (sizeof(array) / sizeof *(array))

#endif
