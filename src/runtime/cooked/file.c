/* The outside of a cooked file. */
#include "base/hash.h"
#include "runtime/cooked/cooked.h"
#include "runtime/world.h"

static const char magic[8] = {'L', 'A', 'R', 'C', 'H', 'C', 'K', 'D'};

/* Raise it with any change to image.c or to what an operation means. */
enum { FORMAT = 1 };
enum { CHECKSUM_SIZE = 8 };

/* Of all that a cooked program takes for granted. Its constants are in the cook's byte order. */
static uint64_t fingerprint(void) {
    const uint32_t byte_order = 0x01020304;
    uint64_t hash =
        hash_more(hash_join(hash_text(LARCH_VERSION), (uint64_t)FORMAT << 32 | FIRST_COLUMN), &byte_order, 4);
    for (const op_info *each = larch_op_info; each < larch_op_info + OP_CODE_COUNT; each++)
        hash = hash_join(hash_join(hash, hash_text(each->name)), hash_text(each->signature));
    return hash;
}

static void code_as_brain(coder *k, larch_program *program) {
    root_key *keys = larch_arena_allocate(&k->scratch, program->info.key_count * sizeof *keys);
    if (!keys) return;
    for (uint32_t i = 0; i < program->info.key_count; i++) {
        const larch_slot_ *slot = larch_probe_(program->slots, program->slot_mask, program->info.keys[i].key);
        const slot_note *note = &program->slot_notes[slot - program->slots];
        keys[i] = (root_key){note->name, slot->info, slot->value, slot->present, slot->written, note->own_default};
    }
    larch_code_brain(k, &(image){program, keys, program->info.key_count});
}

static void put_sections(wire_writer *out, const larch_program *program) {
    if (program->parent) put_sections(out, program->parent);
    put_32(out, 0);
    size_t begun = written_size(out);
    coder k = {out, .scratch.allocator = program->memory.allocator};
    (program->parent ? larch_code_variant : code_as_brain)(&k, (larch_program *)program);
    out->failed |= k.scratch.failed;
    larch_free_coder(&k);
    if (!out->failed)
        store_32((unsigned char *)out->target->bytes.data + begun - 4, (uint32_t)(written_size(out) - begun));
}

bool larch_write_cooked(const larch_program *program, larch_snapshot *result) {
    wire_writer out;
    larch_begin_writing(&out, result, &program->memory.allocator, (size_t)program->base->traced.op_count * 32);
    larch_put_bytes(&out, magic, sizeof magic);
    put_64(&out, fingerprint());
    put_sections(&out, program);
    if (!out.failed) put_64(&out, larch_checksum(0, result->bytes.data, written_size(&out)));
    return larch_end_writing(&out);
}

const char *larch_open_cooked(larch_bytes bytes, wire_reader *sections) {
    const unsigned char *data = bytes.data;
    if (bytes.size < sizeof magic || memcmp(data, magic, sizeof magic) != 0)
        return "this is not a cooked program; make one with `larch cook`";
    wire_reader in = read_from(bytes);
    in.at += sizeof magic;
    if (get_64(&in) != fingerprint() && !in.failed)
        return "it was cooked by another version of Larch than this one, " LARCH_VERSION "; cook it again";
    if (in.end - in.at <= CHECKSUM_SIZE ||
        larch_checksum(0, data, bytes.size - CHECKSUM_SIZE) != load_64(in.end - CHECKSUM_SIZE))
        return "the cooked program is damaged or cut short; cook it again, and copy it as a binary file";
    *sections = (wire_reader){in.at, in.end - CHECKSUM_SIZE};
    return NULL;
}

larch_bytes larch_next_cooked_section(wire_reader *sections) {
    size_t size = get_count(sections, 1);
    sections->at += size;
    return (larch_bytes){sections->at - size, size};
}
