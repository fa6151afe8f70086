/* What the game's thread hands to the server's, some thirty times a second. It is all bytes, which are quick to write;
 * the server makes JSON of them. Memory that the two share is the C library's, as the game's allocator may not be safe
 * on other threads. */
#ifndef LARCH_DEBUG_LIVE_PARCEL_H
#define LARCH_DEBUG_LIVE_PARCEL_H

#include "debug/format.h"

/* A note is its kind, the size that `recording` had when it was made, and then: */
typedef enum note_kind {
    NOTE_HIT,    /* a unit, a brain and a node */
    NOTE_NOTICE, /* a text */
    NOTE_ERROR   /* a text */
} note_kind;

typedef struct parcel {
    larch_snapshot recording; /* the blocks since the last parcel */
    larch_snapshot notes;
    /* Empty, or a recording of how things stand after those blocks, for a browser that starts here. */
    larch_snapshot opening;
    /* The frame and the time; whether the game is paused and can reload; the number of units; the listed units, each
     * with its name, its brain's, and whether it is watched and held; the breakpoints, each a brain, a node, a unit and
     * whether it pauses. A list begins with its length. */
    larch_snapshot status;
    bool follows_gap; /* blocks were dropped, so every browser must start here */
} parcel;

static inline larch_allocator shared_allocator(void) {
    return larch_allocator_or_default((larch_allocator){0});
}

static inline void free_parcel(parcel *unused) {
    larch_snapshot_free(&unused->recording);
    larch_snapshot_free(&unused->notes);
    larch_snapshot_free(&unused->opening);
    larch_snapshot_free(&unused->status);
}

/* ---- lines.c: these run inside a job (model/work.h) ---- */

/* The members of a `live` line that follow `fresh`, and the line's end. */
void larch_transcribe_status(char **line, larch_bytes status);

/* What follows a note's kind and place, as a line. */
void larch_transcribe_note(char **line, note_kind kind, wire_reader *in);

#endif
