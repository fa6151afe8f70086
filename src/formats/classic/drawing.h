/* A tree as the blocks that are written for it, each with an id and a place. */
#ifndef LARCH_FORMATS_CLASSIC_DRAWING_H
#define LARCH_FORMATS_CLASSIC_DRAWING_H

#include "formats/output/node_view.h"

typedef struct drawn_block {
    node_view view;
    const char *id;
    canvas_point at;
    struct drawn_block **children;
} drawn_block;

typedef struct drawing {
    drawn_block **blocks; /* parents before their children; the top node is the first */
    bool laid_out;        /* the tree's own coordinates would not do */
} drawing;

drawing larch_draw_classic_tree(const writer *out, const tree *model);

#endif
