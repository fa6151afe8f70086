/* The arena: a small deterministic game whose monsters run the stock brains. This is what a program needs to play it.
 * README.md is the guide to the files; host.c is where the game meets the kit. */
#ifndef ARENA_ARENA_H
#define ARENA_ARENA_H

#include "common/json_lines.h"

#include <larch/larch.h>

#include <stdio.h>

typedef struct arena arena;
typedef int64_t frame_number;

enum { FRAMES_A_SECOND = 60 };

/* ---- Events ---- */

/* It lasts until the listener returns. */
typedef struct event {
    frame_number frame;
    larch_entity unit;
    const char *name;          /* of the unit */
    const char *what;          /* "spawn", "hit" and so on */
    const event_field *fields; /* an actor has both a text and a number: its name and its id */
} event;

/* Whether it is a spawn, state, skill, death, boss or loot event. The others are detail. */
bool is_main_event(const event *e);

/* As one line of JSON. */
void write_event(FILE *file, const event *e);

/* ---- Playing ---- */

typedef struct arena_def {
    const char *scene; /* by default the one beside the sources */
    const char *trees; /* the folder of the stock brains; by default the one beside the sources */
    uint64_t seed;
    larch_resolver files;  /* by default the disk */
    larch_bytes saved;     /* a save to resume, in which case the seed is the save's */
    const char *save_name; /* for messages about it */
    larch_report_fn *report;
    void (*listen)(void *context, const event *e); /* optional */
    void *context;
} arena_def;

/* Null, having reported why, if a file or the save is bad. The texts in `def` must outlast the arena. */
arena *arena_open(const arena_def *def);
void arena_close(arena *a);

/* One frame, which is these four parts in turn. The brains run in the first and the third. */
void arena_step(arena *a);
void arena_think(arena *a);
void arena_act(arena *a);
void arena_notify(arena *a);
void arena_tidy(arena *a);

/* The rest are for between frames. */

/* If a scene, table or tree has changed, reads them all again. After an error the old ones stay in force. True if the
 * new ones were taken. */
bool arena_reload(arena *a);
bool arena_read_again(arena *a); /* whether or not any has changed */

bool arena_save(arena *a, larch_snapshot *snapshot);

/* As when a server comes back up: monsters spawn afresh, except those of points with on_restart="keep". */
void arena_restart(arena *a);

uint64_t arena_fault_count(const arena *a);
void arena_print_summary(const arena *a, FILE *file);

/* Draws over the last drawing, in at most that much of a terminal. */
void arena_draw(const arena *a, FILE *terminal, int columns, int rows);

#endif
