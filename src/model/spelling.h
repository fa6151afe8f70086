/* The name that a mistyped one probably stands for. */
#ifndef LARCH_MODEL_SPELLING_H
#define LARCH_MODEL_SPELLING_H

#include "model/findings.h"

/* Set `typed` and zero the rest, then offer each name that would have been right. */
typedef struct speller {
    const char *typed;
    const char *best; /* null while none is near */
    size_t distance;
} speller;

void larch_offer_name(speller *guess, const char *name);
void larch_offer_names(speller *guess, const name_table *names);

/* "; did you mean `MoveTo`?" for the end of a message, or "". */
const char *larch_suggest(const speller *guess);

/* A search for each of very many errors would take quadratic time, so later ones go without. */
static inline speller larch_speller(const findings *found, const char *typed) {
    return (speller){found->error_count < 200 ? typed : NULL};
}

#endif
