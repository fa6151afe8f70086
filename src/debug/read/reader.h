/* Reading a recording, which may be cut short or damaged. These run inside a job (model/work.h). */
#ifndef LARCH_DEBUG_READ_READER_H
#define LARCH_DEBUG_READ_READER_H

#include "debug/format.h"
#include "formats/json/quote.h"
#include "runtime/program.h"

typedef struct saved_node {
    uint32_t parent, line;
    const char *file, *label, *id;
    node_caption caption;
    uint64_t listed_in; /* the last list of running nodes that had it */
} saved_node;

typedef struct saved_key {
    const char *name;
    uint32_t node;
    const larch_type_info *type;
} saved_key;

/* Its nodes are in pre-order. */
typedef struct saved_brain {
    uint32_t number;
    const char *name, *file;
    saved_node *nodes;
    saved_key *keys;
    probe *probes;
    uint32_t node_count, key_count, probe_count;
} saved_brain;

/* All zero but for `memory.allocator` is a new one. It can outlast a job, and borrows nothing. */
typedef struct recording_reader {
    arena memory;
    name_table brains;         /* of saved_brain, in the order in which they came */
    const saved_brain *latest; /* to be looked up */
    uint64_t lists;
    bool titled; /* it has read the first line */
} recording_reader;

/* ---- blocks.c ---- */

bool larch_is_recording(larch_bytes bytes);

/* Writes whole blocks as lines of JSON; a header among them starts the reader afresh. Returns null, or why it stopped
 * early, which the last line then says too. */
const char *larch_transcribe(recording_reader *reader, larch_bytes blocks, larch_write_fn *write, void *context);

void larch_free_recording_reader(recording_reader *reader);

/* Null if the reader has no brain of that number. */
const saved_brain *larch_saved_brain(recording_reader *reader, uint32_t number);

/* ---- saved_brain.c ---- */

/* Null, with the reader failed, if it is damaged. What it returns points into the reader's bytes. */
saved_brain *larch_get_brain(wire_reader *in, arena *memory);
void larch_transcribe_brain(char **line, const saved_brain *brain);

/* ---- transcript.c ---- */

/* Any record but a brain. */
void larch_transcribe_record(recording_reader *reader, record_tag tag, wire_reader *in, char **line);

/* Adds the member `unit`. */
void larch_transcribe_handle(char **line, wire_reader *in);

/* ---- values.c ---- */

void larch_append_count(char **line, uint64_t number);
void larch_append_float(char **line, float number);
void larch_append_type(char **line, const larch_type_info *type);
void larch_transcribe_value(char **line, wire_reader *in, const larch_type_info *type);

/* Each adds `,"name":` and a value. */
void larch_append_name(char **line, const char *name);
void larch_append_text_member(char **line, const char *name, const char *text);
void larch_append_count_member(char **line, const char *name, uint64_t number);

/* A comma, unless a list has just been opened. */
static inline void append_separator(char **line) {
    if (arrlast(*line) != '[') arrput(*line, ',');
}

/* ---- picture.c ---- */

/* The trees of those brains as SVG. */
const char *larch_draw_brains(const saved_brain *const *brains, size_t count);

#endif
