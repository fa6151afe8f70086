#include "runtime/save/container.h"

static const char magic[8] = {'L', 'A', 'R', 'C', 'H', 'S', 'N', 'P'};
enum { VERSION = 1, HEADER_SIZE = sizeof magic + 4, CHECKSUM_SIZE = 8 };

void larch_write_header(wire_writer *out) {
    larch_put_bytes(out, magic, sizeof magic);
    put_32(out, VERSION);
}

size_t larch_begin_section(wire_writer *out, const char *tag) {
    larch_put_text(out, tag);
    put_64(out, 0);
    return written_size(out);
}

void larch_end_section(wire_writer *out, size_t begun) {
    if (written_size(out)) store_64((unsigned char *)out->target->bytes.data + begun - 8, written_size(out) - begun);
}

const char *larch_check_sections(const larch_section *sections, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!sections[i].tag || strncmp(sections[i].tag, "larch.", 6) == 0)
            return "a section needs a tag that does not start with \"larch.\"";
        for (size_t k = 0; k < i; k++)
            if (strcmp(sections[k].tag, sections[i].tag) == 0) return "two sections have the same tag";
    }
    return NULL;
}

bool larch_write_trailer(wire_writer *out, const larch_section *sections, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t begun = larch_begin_section(out, sections[i].tag);
        larch_put_bytes(out, sections[i].bytes.data, sections[i].bytes.size);
        larch_end_section(out, begun);
    }
    if (!out->failed) put_64(out, larch_checksum(0, out->target->bytes.data, written_size(out)));
    return larch_end_writing(out);
}

const char *larch_check_snapshot(larch_bytes snapshot) {
    const unsigned char *bytes = snapshot.data;
    if (snapshot.size < HEADER_SIZE + CHECKSUM_SIZE || memcmp(bytes, magic, sizeof magic) != 0)
        return "this is not a Larch snapshot";
    size_t size = snapshot.size - CHECKSUM_SIZE;
    if (larch_checksum(0, bytes, size) != load_64(bytes + size))
        return "the snapshot is damaged or cut short: its checksum does not match";
    return load_32(bytes + sizeof magic) > VERSION ? "the snapshot was written by a later version of Larch" : NULL;
}

bool larch_locate_section(larch_bytes snapshot, const char *tag, larch_bytes *section) {
    wire_reader in = read_from(snapshot);
    in.at += HEADER_SIZE;
    in.end -= CHECKSUM_SIZE;
    while (in.at < in.end) {
        const char *found = larch_get_text(&in);
        uint64_t size = get_64(&in);
        if (!expect(&in, size <= (uint64_t)(in.end - in.at))) break;
        if (strcmp(found, tag) == 0) {
            *section = (larch_bytes){in.at, (size_t)size};
            return true;
        }
        in.at += size;
    }
    return false;
}

bool larch_find_section(larch_bytes snapshot, const char *tag, larch_bytes *section) {
    return !larch_check_snapshot(snapshot) && larch_locate_section(snapshot, tag, section);
}
