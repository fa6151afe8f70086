/* The bytes of a recording: docs/recording-format.md. */
#ifndef LARCH_DEBUG_FORMAT_H
#define LARCH_DEBUG_FORMAT_H

#include "runtime/save/wire.h"

#define RECORDING_MAGIC "LARCHREC"
enum { RECORDING_VERSION = 1, MAGIC_SIZE = 8, RECORDING_HEADER = MAGIC_SIZE + 4, BLOCK_HEADER = 4 + 8 };

typedef enum record_tag {
    RECORD_TITLE,
    RECORD_BRAIN,
    RECORD_FRAME,
    RECORD_UNIT,
    RECORD_KEYS,
    RECORD_RUN,
    RECORD_GONE,
    RECORD_MAP,
    RECORD_FIGURE,
    RECORD_MOVES,
    RECORD_TAG_COUNT
} record_tag;

/* A mark is its index above four bits of its kind. These two kinds exist only here. */
enum { MARK_KIND_BITS = 4, MARK_NO_VALUE = 14, MARK_END = 15 };

typedef enum move_kind { MOVE_END, MOVE_TO, MOVE_AWAY } move_kind;

/* After the states of a pace. */
enum { STATE_HELD = 3, STATE_COUNT };

static inline void put_handle(wire_writer *out, larch_unit unit) {
    put_number(out, unit.index);
    put_number(out, unit.generation);
}

static inline void put_float(wire_writer *out, float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    put_32(out, bits);
}

static inline float get_float(wire_reader *in) {
    uint32_t bits = get_32(in);
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

#endif
