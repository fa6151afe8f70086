/* Loading a program that `larch cook` or larch_cook compiled beforehand. This needs only libc, so a shipped game can
 * link the library larch-runtime alone. The library's thread rules apply. */
#ifndef LARCH_COOKED_H
#define LARCH_COOKED_H

#include "larch/program.h"

/* Verifies the program, and binds it to the library's nodes and functions by name. It then behaves as the brain's own
 * files would, down to the world's hash and snapshots. The library owns it, and the same bytes give the same program.
 *
 * Returns null, having reported why, if it is damaged, if another version of Larch cooked it, or if one of the game's
 * definitions is not as in the catalog that it was cooked with. */
LARCH_API const larch_program *larch_load_cooked(larch_library *library, const char *path);

/* The same from memory, which is not kept. `name` stands for the file in messages. */
LARCH_API const larch_program *larch_load_cooked_bytes(larch_library *library, const char *name, larch_bytes bytes);

#endif
