/* JSON that is readable inside a C string: ' stands for ", ` for ', and ^ marks the place of an expected error. */
#ifndef LARCH_TESTS_JSON_SAMPLES_H
#define LARCH_TESTS_JSON_SAMPLES_H

#include "support/rig.h"

#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* The real text. It lasts for the next few calls. */
const char *json_text(const char *sample);

/* These name the file "brain.json" and "larch.json". */
const larch_program *load_brain(rig *r, const char *sample);
bool load_catalog(rig *r, const char *sample);

/* There is one error for each ^ in the sample, at that place, and no other. */
void assert_errors_at_marks(const rig *r, const char *sample);

typedef struct mistake {
    const char *sample;
    const char *message; /* a part of it */
} mistake;

void assert_brain_is_refused(const mistake *expected);
void assert_catalog_is_refused(const mistake *expected);

#endif
