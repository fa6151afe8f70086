/* Each target takes any bytes, and aborts if Larch breaks a promise. docs/hardening.md says what the bytes stand for.
 */
#ifndef LARCH_TESTS_FUZZ_TARGETS_H
#define LARCH_TESTS_FUZZ_TARGETS_H

#include "fuzz/game.h"

/* Returns whether the input loaded. */
typedef bool target_fn(larch_bytes input);

/* Null if there is none of that name. */
target_fn *find_target(const char *name);

/* ---- texts.c ---- */

target_fn fuzz_brain, fuzz_catalog, fuzz_script, fuzz_formula;

/* The input of fuzz_brain, for larch_load_from or larch_cook. The definition borrows `input`. */
larch_load_def files_of(const larch_bytes *input);

/* ---- scenarios.c ---- */

target_fn fuzz_scenario;

/* ---- binaries.c ---- */

target_fn fuzz_cooked, fuzz_snapshot, fuzz_recording;

/* The brains that snapshots are restored to, or with an `edit` other versions of them. */
enum { SAVED_BRAIN_COUNT = 5 };
void load_saved_brains(game *g, uint32_t edit, const larch_program *programs[SAVED_BRAIN_COUNT]);

/* Makes it into JSON lines and a picture, which must be well-formed. Returns whether all of it could be read. */
bool read_recording(game *g, larch_bytes recording);

#endif
