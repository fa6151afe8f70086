/* A game that takes any program: its nodes use whatever ports they have, and its heap is capped. */
#ifndef LARCH_TESTS_FUZZ_GAME_H
#define LARCH_TESTS_FUZZ_GAME_H

#include "support/buffer.h"
#include "support/rig.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct game {
    counting_heap heap;
    larch_library *library;
    larch_access access; /* of all its nodes */
    int errors;
    char error[400]; /* the last one, as "code: message" */
} game;

/* Its catalog is empty. Closing checks that nothing has leaked. */
game *open_game(larch_access access);
void close_game(game *g);

/* What random_brain and the seeds use. */
void define_usual_catalog(game *g);

/* For some inputs, one of the allocations to come is refused. */
void plan_shortage(game *g, larch_bytes input);

larch_stubs stubs_of(game *g);
larch_world *open_world(game *g, larch_path path);

/* Aborts, which is how a fuzzer learns of a finding. */
void require(const game *g, bool holds, const char *promise);

/* The same, unless the game has run out of memory, which excuses any refusal. */
void require_given_memory(const game *g, bool holds, const char *promise);

/* ---- values.c ---- */

/* Reads all that the value points to. */
void inspect_value(const larch_world *world, larch_value value, const larch_type_info *type);

/* One of a few awkward values. What it points to lasts until the next call. `world` may be null, for no strings in
 * lists and records. */
larch_value make_value(larch_world *world, const larch_type_info *type, uint32_t luck);

/* ---- play.c ---- */

/* Spawns a few units, on several schedules and in a group, and writes their handles. */
enum { CAST_SIZE = 5 };
void spawn_cast(larch_world *world, const larch_program *program, larch_unit cast[CAST_SIZE]);

/* Writes keys, steps, sends each event and asks each question. A handle may be stale. */
void play_frames(larch_world *world, const larch_unit *units, size_t count, uint32_t frames);

/* Saves the world and restores it; returns whether that worked. */
bool save_and_restore(larch_world *world, const larch_program *const *programs, size_t count);

/* All of that in a new world, with one unit recorded, and then a reload if there is a `fresh` program. Returns the hash
 * at the end. */
uint64_t play_program(game *g, const larch_program *program, const larch_program *fresh, larch_path path,
                      buffer *recording);

#endif
