/* The parts of a classic file that declare node types and ports. */
#ifndef LARCH_FORMATS_CLASSIC_WRITE_PALETTE_H
#define LARCH_FORMATS_CLASSIC_WRITE_PALETTE_H

#include "formats/classic/conventions.h"
#include "formats/output/palette.h"

/* The `name` of the blocks of a game's node. */
const char *larch_classic_game_name(const char *type);

/* Writes the `version` and `scope` that each kind of object starts with. */
void larch_put_classic_scope(json_text *out, const char *scope);

/* Writes the ports' defaults as properties. With `blanks`, the other ports are there too, for a designer to fill in. */
void larch_put_classic_defaults(json_text *out, const larch_port_def *ports, bool blanks);

/* `extras` are those of a brain that was read from this format, or null. */
void larch_put_classic_palette(json_text *out, const char *name, const palette_entry *entries, const attribute *extras);

#endif
