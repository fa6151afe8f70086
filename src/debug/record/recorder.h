/* A recorder's parts: recorder.c follows the world, units.c and map.c write what has changed, brains.c describes
 * programs, and output.c takes the bytes to a file or keeps them in a ring. */
#ifndef LARCH_DEBUG_RECORD_RECORDER_H
#define LARCH_DEBUG_RECORD_RECORDER_H

#include "debug/format.h"
#include "larch/record.h"
#include "runtime/trace.h"

#include <stdio.h>

typedef struct recorded_key {
    const column *value;
    bool is_word; /* its bits say all about it, and fit in 64 */
} recorded_key;

/* It can outlive its program, and then only `description` may be used. */
typedef struct recorded_brain {
    struct recorded_brain *next;
    const larch_program *program;
    uint64_t serial;
    uint32_t number;
    uint64_t last_segment; /* that names it */
    larch_snapshot description;
    bool written;
    uint32_t key_count;
    recorded_key keys[];
} recorded_brain;

/* What a key was when it was last written down: its bits, or a hash of them. */
typedef struct key_memory {
    uint64_t bits;
    bool none;
} key_memory;

typedef struct recorded_unit {
    larch_unit unit;
    uint32_t place_in_list;
    recorded_brain *brain; /* null until it has been described */
    uint64_t described_as; /* its pace and state */
    uint64_t looked_at;    /* the frame */
    key_memory *keys;
    uint32_t key_capacity;
} recorded_unit;

typedef struct figure_memory {
    rank id;
    uint64_t looks; /* a hash of all but its position; 0 if it must be described again */
    float x, y;
} figure_memory;

/* A ring is so many segments. Each begins with all that there is to know, so the oldest can be dropped. */
enum { SEGMENT_COUNT = 8 };

struct larch_recorder {
    tracer tracer; /* first, so that its callbacks lead back here */
    larch_recorder_def def;
    larch_allocator allocator;
    bool failed;
    bool skips_figures; /* while a live debugger has no browser */

    FILE *file;
    void *write_context;
    larch_snapshot title;
    larch_snapshot segments[SEGMENT_COUNT]; /* without a ring, the first holds what has yet to be flushed */
    uint64_t segment;                       /* the current one, counted from the first ever */
    size_t opening_size;                    /* of what it began with */
    bool frame_is_written;
    uint64_t frame;
    larch_time time;

    recorded_brain *brains;
    uint32_t brain_count; /* ever */
    recorded_unit **by_index, **units;
    uint32_t index_capacity, unit_count, unit_capacity;

    larch_snapshot map;
    figure_memory *figures, *fresh_figures; /* by id */
    uint32_t figure_count, figure_capacity, fresh_capacity;

    wire_writer out;
};

/* ---- recorder.c ---- */

/* Reports why, once, and records no more. */
void larch_fail_recording(larch_recorder *r, const char *code, const char *message);
void larch_recorder_out_of_memory(larch_recorder *r);

/* Writes the frame, if that has changed. */
void larch_note_frame(larch_recorder *r);

/* Writes a record's tag, after the frame if that has changed. */
void larch_begin_record(larch_recorder *r, record_tag tag);

/* Between records: flushes what is written, or moves a full ring on. */
void larch_settle_recording(larch_recorder *r);

/* Writes down the units as they are now, and flushes. For a live view of a game that is not stepping. */
void larch_refresh_recording(larch_recorder *r);

/* Begins the output again with a header, for a reader that has lost its place. Brains keep their numbers. */
void larch_restart_recording(larch_recorder *r);

/* ---- output.c ---- */

void larch_write_recording_header(larch_bytes title, larch_write_fn *write, void *context);
void larch_write_block(larch_bytes records, larch_write_fn *write, void *context);

/* False when out of memory. */
bool larch_make_title(const char *title, const larch_allocator *allocator, larch_snapshot *records);

bool larch_open_output(larch_recorder *r);
void larch_close_output(larch_recorder *r);
void larch_flush_output(larch_recorder *r);
bool larch_segment_is_full(const larch_recorder *r);
void larch_next_segment(larch_recorder *r);

/* ---- brains.c ---- */

/* The program's entry, described if it is new. Null when out of memory. */
recorded_brain *larch_recorded_brain(larch_recorder *r, const larch_program *program);
void larch_free_brains(larch_recorder *r);

/* Of an absolute path, only the file and its folder: recordings are passed around, and the rest may name a person. */
void larch_put_path(wire_writer *out, const char *path);

/* A program's description, as a record. False when out of memory. */
bool larch_describe_brain(const larch_program *program, uint32_t number, const larch_allocator *allocator,
                          larch_snapshot *record);

/* ---- units.c ---- */

bool larch_add_recorded_unit(larch_recorder *r, larch_unit unit);
void larch_drop_recorded_unit(larch_recorder *r, larch_unit unit, bool despawned);
void larch_free_recorded_units(larch_recorder *r);

/* Writes down what has changed about it from outside: all of it, or without `keys` only its brain and schedule. */
void larch_look_at_unit(larch_recorder *r, recorded_unit *own, bool keys);
void larch_record_run(larch_recorder *r, const run_trace *run);

/* ---- map.c ---- */

/* For a new segment or a new reader. */
void larch_repeat_map(larch_recorder *r);
void larch_free_map(larch_recorder *r);

#endif
