/* Bytes in and out: little-endian numbers and counted text. After a failure both sides carry on harmlessly, so their
 * users look at `failed` once, at the end. */
#ifndef LARCH_RUNTIME_SAVE_WIRE_H
#define LARCH_RUNTIME_SAVE_WIRE_H

#include "base/memory.h"
#include "base/portable.h"
#include "larch/snapshot.h"

enum { LARGEST_PIECE = 1024 };

typedef struct wire_writer {
    unsigned char *at, *end;
    larch_snapshot *target; /* null if the bytes are only hashed */
    uint64_t hash;
    bool failed;
    unsigned char local[4 * LARGEST_PIECE];
} wire_writer;

/* `target` may be null. `expected` is a guess at the size. */
void larch_begin_writing(wire_writer *out, larch_snapshot *target, const larch_allocator *allocator, size_t expected);

/* Sets the target's size or the hash. Returns false if memory ran out. */
bool larch_end_writing(wire_writer *out);

void larch_make_room(wire_writer *out, size_t size);

static inline unsigned char *take_room(wire_writer *out, size_t size) { /* at most LARGEST_PIECE */
    if (UNLIKELY((size_t)(out->end - out->at) < size)) larch_make_room(out, size);
    out->at += size;
    return out->at - size;
}

static inline void store_32(unsigned char *at, uint32_t number) {
    unsigned char bytes[4] = {(unsigned char)number, (unsigned char)(number >> 8), (unsigned char)(number >> 16),
                              (unsigned char)(number >> 24)};
    memcpy(at, bytes, sizeof bytes);
}

static inline void store_64(unsigned char *at, uint64_t number) {
    store_32(at, (uint32_t)number);
    store_32(at + 4, (uint32_t)(number >> 32));
}

static inline uint32_t load_32(const unsigned char *at) {
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline uint64_t load_64(const unsigned char *at) {
    return load_32(at) | (uint64_t)load_32(at + 4) << 32;
}

static inline void put_8(wire_writer *out, uint32_t number) {
    *take_room(out, 1) = (unsigned char)number;
}

static inline void put_32(wire_writer *out, uint32_t number) {
    store_32(take_room(out, 4), number);
}

static inline void put_64(wire_writer *out, uint64_t number) {
    store_64(take_room(out, 8), number);
}

void larch_put_bytes(wire_writer *out, const void *data, size_t size);
void larch_put_text(wire_writer *out, const char *text); /* its length, its bytes and a zero */

static inline size_t written_size(const wire_writer *out) {
    return out->target && !out->failed ? (size_t)(out->at - (const unsigned char *)out->target->bytes.data) : 0;
}

uint64_t larch_checksum(uint64_t hash, const unsigned char *bytes, size_t size);

typedef struct wire_reader {
    const unsigned char *at, *end;
    bool failed;
} wire_reader;

static inline wire_reader read_from(larch_bytes bytes) {
    return (wire_reader){bytes.data, bytes.size ? (const unsigned char *)bytes.data + bytes.size : bytes.data};
}

/* Fails the reader unless `holds`, and returns whether it is still good. */
static inline bool expect(wire_reader *in, bool holds) {
    if (UNLIKELY(!holds)) *in = (wire_reader){in->end, in->end, true};
    return !in->failed;
}

/* Zeroes once it has failed. */
const unsigned char *larch_no_bytes(wire_reader *in);

static inline const unsigned char *take_bytes(wire_reader *in, size_t size) { /* at most LARGEST_PIECE */
    if (UNLIKELY((size_t)(in->end - in->at) < size)) return larch_no_bytes(in);
    in->at += size;
    return in->at - size;
}

static inline uint32_t get_8(wire_reader *in) {
    return *take_bytes(in, 1);
}

static inline uint32_t get_32(wire_reader *in) {
    return load_32(take_bytes(in, 4));
}

static inline uint64_t get_64(wire_reader *in) {
    return load_64(take_bytes(in, 8));
}

/* How many things follow, each of at least `least_size` bytes. So damage cannot ask for more memory than its size. */
static inline uint32_t get_count(wire_reader *in, size_t least_size) {
    uint32_t count = get_32(in);
    return expect(in, count <= (size_t)(in->end - in->at) / least_size) ? count : 0;
}

/* A number that must be below `limit`. */
static inline uint32_t get_below(wire_reader *in, uint32_t limit) {
    uint32_t number = get_32(in);
    return expect(in, number < limit) ? number : 0;
}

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

/* It points into the bytes. */
const char *larch_get_text(wire_reader *in);

#endif
