/* The state that the parts of the classic Behavior3 reader share. */
#ifndef LARCH_FORMATS_CLASSIC_CLASSIC_READER_H
#define LARCH_FORMATS_CLASSIC_CLASSIC_READER_H

#include "formats/classic/conventions.h"
#include "formats/json/json.h"

/* One tree of the file. */
typedef struct canvas {
    const json *value;
    const json *blocks; /* may be null */
    const json *top;    /* the id of its top block; null if nothing is connected to the root marker */
    const char *title;
    tree *model;
} canvas;

/* What the blocks of one `name` are. */
typedef struct block_type {
    const char *name, *model_name;
    const json *entry;    /* in the file's palette, or null */
    const json **uses;    /* its blocks */
    const canvas *callee; /* of a call */
    const builtin *row;
    bool native;                    /* the editor has it, and its runtimes pass over other properties */
    bool declared;                  /* `ports` has all that it takes */
    bool composite;                 /* it may have no children */
    const larch_port_def *in_order; /* its ports, or null */
    name_table ports;               /* of larch_port_def, by property */
} block_type;

typedef struct classic_reader {
    reader *load;
    findings *found;
    bool early; /* a "1.0.0" save of the maintained editor */
    canvas *canvases;
    name_table by_id, by_title; /* of canvas; a title that several have is there with no `model` */
    name_table tree_names;      /* those that are given so far */
    name_table stems;           /* of tree names, each with how often it was taken */
    name_table types;           /* of block_type */
} classic_reader;

/* `id`, or null if it says that nothing is connected. */
static inline const json *classic_link(const json *id) {
    return !id || id->kind == JSON_NULL || (id->kind == JSON_STRING && !*id->text) ? NULL : id;
}

/* ---- members.c ---- */

/* The text of a member that is a scalar and not empty, else null. The editors leave such members out or null. */
const char *larch_classic_text(const json *object, const char *name);

/* A block's or a palette entry's `properties`, and the `parameters` of 0.1, which come first. */
const json **larch_classic_properties(const json *owner);

/* A property as a port's text. Its `value` is null if no port can hold it. */
attribute larch_classic_attribute(const json *property);

bool larch_classic_flag(const json *property);

void larch_keep_classic_extra(attribute **extras, const char *prefix, const json *member);

/* Keeps the members that are not in `known`, which ends with null. */
void larch_keep_classic_members(attribute **extras, const char *prefix, const json *object, const char *const *known);

/* ---- read_types.c ---- */

/* Fills `types` from the palette and the blocks of all canvases, and declares the game's nodes. */
void larch_read_classic_types(classic_reader *state, const json *const *entries);

/* Null if the block has no name. */
block_type *larch_classic_type_of(const classic_reader *state, const json *block);

/* ---- read_block.c ---- */

/* A node without its children. Problems go to `found`. */
tree_node *larch_read_classic_block(const classic_reader *state, findings *found, const json *block);

/* ---- read_links.c ---- */

/* Sets the `root` and the `loose` branches of the canvas's tree. */
void larch_link_classic_blocks(const classic_reader *state, const canvas *drawn);

#endif
