/* The node types that go into an editor's palette. */
#ifndef LARCH_FORMATS_OUTPUT_PALETTE_H
#define LARCH_FORMATS_OUTPUT_PALETTE_H

#include "formats/output/node_view.h"

typedef struct palette_entry {
    larch_node_def def; /* `ports` is never null. A built-in has its guest name here (larch_guest_name). */
    const builtin *row; /* null for a game's node */
} palette_entry;

/* A row under its own name, with the kind that its children and traits imply. */
larch_node_def larch_builtin_as_def(const builtin *row);

/* The catalog's nodes in their order, then the built-in ones that the editor lacks and the game has not replaced. */
palette_entry *larch_whole_palette(const catalog *offered, editor where);

/* The types that one file's nodes use. All zero is empty. */
typedef struct used_types {
    name_table types; /* of palette_entry, by the type's name in the model */
} used_types;

/* Notes the type of a node that is being written, unless that is unknown or the editor has it itself. */
void larch_use_type(used_types *used, const node_view *node, editor where);

/* Notes the game's nodes that the brain's own files declare, used or not, so that a conversion keeps them. */
void larch_use_declared_types(used_types *used, const writer *out);

/* What was noted, by name. */
palette_entry *larch_used_palette(const used_types *used);

/* A type as a catalog spells it: "float", "list<Mood>", "any". */
const char *larch_spell_type(const larch_port_def *port);

#endif
