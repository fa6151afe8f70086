#include "runtime/save/wire.h"

#include "base/hash.h"

/* Each step is one to one, so a change to any one word always shows. */
uint64_t larch_checksum(uint64_t hash, const unsigned char *bytes, size_t size) {
    size_t at = 0;
    for (; at + 8 <= size; at += 8) hash = ((hash << 27 | hash >> 37) ^ load_64(bytes + at)) * HASH_GOLDEN;
    return hash_join(hash_more(hash, bytes + at, size - at), size);
}

static void use_local(wire_writer *out) {
    out->at = out->local;
    out->end = out->local + sizeof out->local;
}

void larch_snapshot_free(larch_snapshot *snapshot) {
    if (!snapshot) return;
    larch_release(&snapshot->allocator_, (void *)snapshot->bytes.data, snapshot->capacity_);
    *snapshot = (larch_snapshot){0};
}

static void grow(wire_writer *out, size_t used, size_t capacity, larch_allocator allocator) {
    unsigned char *fresh = allocator.allocate(allocator.context, capacity, 16);
    if (!fresh) {
        out->failed = true;
        use_local(out);
        return;
    }
    if (used) memcpy(fresh, out->target->bytes.data, used);
    larch_snapshot_free(out->target);
    *out->target = (larch_snapshot){{fresh, 0}, capacity, allocator};
    out->at = fresh + used;
    out->end = fresh + capacity;
}

void larch_begin_writing(wire_writer *out, larch_snapshot *target, const larch_allocator *allocator, size_t expected) {
    out->target = target;
    out->hash = 0;
    out->failed = false;
    use_local(out);
    if (!target) return;
    if (!target->capacity_) {
        grow(out, 0, expected + LARGEST_PIECE, *allocator);
        return;
    }
    target->bytes.size = 0;
    out->at = (unsigned char *)target->bytes.data;
    out->end = out->at + target->capacity_;
}

void larch_make_room(wire_writer *out, size_t size) {
    if (out->target && !out->failed) {
        size_t used = written_size(out);
        grow(out, used, used + used / 2 + size + LARGEST_PIECE, out->target->allocator_);
        return;
    }
    out->hash = larch_checksum(out->hash, out->local, (size_t)(out->at - out->local));
    use_local(out);
}

bool larch_end_writing(wire_writer *out) {
    if (out->target)
        out->target->bytes.size = written_size(out);
    else
        larch_make_room(out, 0);
    return !out->failed;
}

void larch_put_bytes(wire_writer *out, const void *data, size_t size) {
    for (size_t done = 0, piece; done < size; done += piece) {
        piece = size - done < LARGEST_PIECE ? size - done : LARGEST_PIECE;
        memcpy(take_room(out, piece), (const unsigned char *)data + done, piece);
    }
}

void larch_put_text(wire_writer *out, const char *text) {
    size_t length = strlen(text);
    put_32(out, (uint32_t)length);
    larch_put_bytes(out, text, length + 1);
}

const unsigned char *larch_no_bytes(wire_reader *in) {
    static const unsigned char zeroes[LARGEST_PIECE] = {0};
    expect(in, false);
    return zeroes;
}

const char *larch_get_text(wire_reader *in) {
    size_t length = get_32(in);
    if (!expect(in, length < (size_t)(in->end - in->at) && !in->at[length])) return "";
    in->at += length + 1;
    return (const char *)in->at - length - 1;
}
