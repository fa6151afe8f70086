/* What the arena shows to a recorder: its units' names, its map and who is on it. Call these between frames. */
#ifndef ARENA_RECORDING_H
#define ARENA_RECORDING_H

#include "arena.h"

#include <larch/record.h>

larch_world *arena_world(const arena *a);

/* With `choose`, `name`, `context` and `title` filled in. In a crowded scene it chooses only the first monsters. */
larch_recorder_def arena_recorder_def(arena *a);

/* These take any recorder of the arena's world, and do nothing with null. */

/* The map and the figures: at the start, and after a reload, which can move spawn points. */
void arena_record_scene(const arena *a, larch_recorder *recorder);

/* After each step. It gives the figures on every few frames. */
void arena_record_frame(const arena *a, larch_recorder *recorder);

/* The figures now. The recorder must not be null. */
void arena_record_figures(const arena *a, larch_recorder *recorder);

#endif
