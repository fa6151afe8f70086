/* --record and --record-last: where a game's recording goes. */
#ifndef SAMPLES_RECORDING_H
#define SAMPLES_RECORDING_H

#include "arguments.h"

#include <larch/record.h>

#define RECORDING_HELP                                        \
    "  --record FILE   write a recording, for `larch view`\n" \
    "  --record-last N with --record: keep only about the last N MiB, and write them at the end\n"

typedef struct recording_options {
    const char *path;  /* null for no recording */
    uint64_t last_mib; /* 0 for all of it */
} recording_options;

/* Takes the current argument if it is one of these options. */
bool read_recording_option(arguments *args, recording_options *chosen);
void check_recording_options(const arguments *args, const recording_options *chosen);

/* For a def's `clock_ns`. */
uint64_t read_clock_ns(void *context);

typedef struct recording {
    recording_options options;
    larch_recorder *recorder; /* null if there is no recording */
} recording;

/* `def` has the game's side: units, names and title. This adds the destination and the clock. Both return false,
 * having said why, if the file cannot be written. Finish while `def`'s context lasts, whether or not it started. */
bool start_recording(recording *r, recording_options options, larch_world *world, larch_recorder_def def);
bool finish_recording(recording *r);

#endif
