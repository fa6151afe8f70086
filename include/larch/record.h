/* Recording what chosen units did and why, for `larch view`. This needs only libc, and changes no result.
 *
 * A recorder belongs to one world, whose thread rules apply. It allocates from that world's allocator. Its callbacks
 * run on the thread that steps the world, and may ask the world about a unit but not change it. */
#ifndef LARCH_RECORD_H
#define LARCH_RECORD_H

#include "larch/observe.h"

typedef struct larch_recorder larch_recorder;

typedef struct larch_recorder_def {
    /* Where the recording goes. Give exactly one. */
    const char *path;      /* a file, replaced if it is there, and flushed at the end of each step */
    larch_write_fn *write; /* gets the same bytes */
    size_t ring_bytes;     /* memory, which keeps about this much of the latest: see larch_dump_recording */

    /* Which units to record. It is asked about those that exist and each that is spawned or restored. If it is null,
     * none is recorded before larch_record_unit. larch_every_unit takes them all. */
    bool (*choose)(void *context, larch_unit unit);
    const char *(*name)(void *context, larch_unit unit); /* optional: what to call a unit; the text is copied */
    uint64_t (*clock_ns)(void *context);                 /* optional: a real-time clock, to time each node with */
    void *context;                                       /* for the callbacks */
    const char *title;                                   /* optional: of the page */
} larch_recorder_def;

/* Not from a callback. On a problem, such as a file that cannot be made, it reports an error and returns null. */
LARCH_API larch_recorder *larch_recorder_create(larch_world *world, const larch_recorder_def *def);

/* Before or after the world is destroyed, but not from a callback. Returns false if some of the recording was lost,
 * which was reported when it happened. Takes null. */
LARCH_API bool larch_recorder_destroy(larch_recorder *recorder);

/* Starts or stops recording one unit. Returns false for a null recorder and, with a fault, for a stale handle or from
 * an isolated callback. */
LARCH_API bool larch_record_unit(larch_recorder *recorder, larch_unit unit, bool recorded);

/* Writes out what a ring holds as a whole recording, and keeps it. It may be called from an ordered callback, such as
 * the one that reports a fault. Returns false if the recorder is null or has no ring, or the file fails. */
LARCH_API bool larch_dump_recording(larch_recorder *recorder, const char *path);
LARCH_API bool larch_write_recording(larch_recorder *recorder, larch_write_fn *write, void *context);

/* ---- The map ----
 *
 * Optional. Distances are in the game's own unit; x runs to the right and y down. These take a null recorder, and do
 * nothing then. Not from an isolated callback. */

typedef enum larch_shape_kind { LARCH_WALL, LARCH_AREA, LARCH_SPOT } larch_shape_kind;

/* A solid box, a marked box, or a marked ellipse. */
typedef struct larch_shape {
    larch_shape_kind kind;
    float x, y, width, height; /* x and y are its least corner */
    const char *label;         /* may be null */
} larch_shape;

typedef struct larch_map {
    float x, y, width, height;
    const larch_shape *shapes;
    size_t shape_count;
} larch_map;

/* It is copied, and holds until the next one. */
LARCH_API void larch_record_map(larch_recorder *recorder, const larch_map *map);

/* Something on the map. */
typedef struct larch_figure {
    uint64_t id;      /* the game's own, such as its entity */
    larch_unit unit;  /* its brain, if it has one */
    const char *name; /* may be null; it is copied */
    uint32_t team;    /* chooses the colour */
    float x, y;
} larch_figure;

/* Gives all that is on the map now, as often as the game likes. Only what has changed takes room. */
LARCH_API void larch_record_figures(larch_recorder *recorder, const larch_figure *figures, size_t count);

#endif
