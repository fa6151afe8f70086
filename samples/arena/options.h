/* The command line. */
#ifndef ARENA_OPTIONS_H
#define ARENA_OPTIONS_H

#include "common/recording.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct options {
    const char *scene, *trees, *events, *save, *resume;
    uint64_t seed, frames;
    uint64_t speed; /* as a multiple of real time; 0 for no limit */
    recording_options record;
    uint16_t port; /* of the live debugger; 0 for any */
    bool all_events, restart, draws, live;
} options;

/* Exits after --help, and with status 2 on wrong usage. */
options read_options(int argc, char **argv, bool in_terminal);

#endif
