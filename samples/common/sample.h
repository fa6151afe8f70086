/* What a game's main() starts and ends with: the shared options, the events file and the terminal. */
#ifndef SAMPLES_SAMPLE_H
#define SAMPLES_SAMPLE_H

#include "recording.h"

#include <larch/larch.h>
#include <stdio.h>

typedef struct sample_def {
    const char *name;     /* of the program, and of its folder in trees/ */
    const char *about;    /* a paragraph for --help, ending in a newline */
    const char *own_help; /* lines for --help about the game's own options; may be null */
    /* Defines the game's nodes and types, for --catalog. */
    bool (*define_catalog)(larch_library *library);
    /* Takes the current argument if it is one of the game's own options. May be null. */
    bool (*read_own_option)(arguments *args, void *context);
    void *context;
} sample_def;

typedef struct sample {
    const char *name;
    uint64_t seed;
    const char *trees; /* the folder that holds the game's own; see tree_file in paths.h */
    FILE *events;      /* null without --events */
    FILE *screen;      /* for the board and the summary: stdout, or stderr when the events go there */
    bool animates;     /* in a terminal: draw the board as the game goes. Otherwise draw only the last position. */
    const char *events_path;
    recording_options record;
} sample;

/* Reads --seed, --events, --trees, --no-animation and the recording's options, and opens the events file. Exits after
 * --help or --catalog, with status 2 on wrong usage, and with status 1 if the file cannot be written. */
sample sample_start(const sample_def *def, int argc, char **argv);

/* Waits so that a person can follow the game, then clears the screen for the next drawing. */
void sample_next_picture(const sample *s, int pause_ms);

/* Closes the events file and gives the exit status. */
int sample_finish(const sample *s, bool sound);

#endif
