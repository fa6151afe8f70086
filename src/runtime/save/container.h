/* The outside of a snapshot: a header, tagged sections and a checksum. */
#ifndef LARCH_RUNTIME_SAVE_CONTAINER_H
#define LARCH_RUNTIME_SAVE_CONTAINER_H

#include "runtime/save/wire.h"

#define SECTION_BRAINS "larch.brains"
#define SECTION_WORLD "larch.world"
#define SECTION_UNIT "larch.unit"

void larch_write_header(wire_writer *out);

/* Returns what larch_end_section needs. */
size_t larch_begin_section(wire_writer *out, const char *tag);
void larch_end_section(wire_writer *out, size_t begun);

/* Null, or what is wrong with the game's sections. */
const char *larch_check_sections(const larch_section *sections, size_t count);

/* Adds the game's sections and the checksum, and ends the writing. */
bool larch_write_trailer(wire_writer *out, const larch_section *sections, size_t count);

/* Null, or why it cannot be read. */
const char *larch_check_snapshot(larch_bytes snapshot);

/* In a snapshot that has been checked. */
bool larch_locate_section(larch_bytes snapshot, const char *tag, larch_bytes *section);

#endif
