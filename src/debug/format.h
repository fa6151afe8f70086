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

/* Seven bits a byte, the lowest first. */
static inline void put_number(wire_writer *out, uint64_t number) {
    if (UNLIKELY(out->end - out->at < 12)) larch_make_room(out, 12);
    unsigned char *at = out->at;
    for (; UNLIKELY(number >= 1 << 14); number >>= 7) *at++ = (unsigned char)(number | 0x80);
    bool longer = number >= 0x80; /* either is as likely, so there is no branch */
    at[0] = (unsigned char)(number | (unsigned)longer << 7);
    at[1] = (unsigned char)(number >> 7);
    out->at = at + 1 + longer;
}

static inline uint64_t get_number(wire_reader *in) {
    uint64_t number = 0;
    for (int shift = 0; expect(in, shift < 64); shift += 7) {
        uint64_t byte = get_8(in);
        number |= (byte & 0x7F) << shift;
        if (byte < 0x80) break;
    }
    return number;
}

static inline uint32_t get_number_below(wire_reader *in, uint64_t limit) {
    uint64_t number = get_number(in);
    return expect(in, number < limit) ? (uint32_t)number : 0;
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
