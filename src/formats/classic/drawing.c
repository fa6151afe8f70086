#include "formats/classic/drawing.h"

#include "base/hash.h"
#include "formats/classic/conventions.h"

#include <math.h>

enum { ROW = 7 * GRID };

/* ---- Blocks ---- */

typedef struct draftsman {
    const writer *out;
    name_table ids; /* each with the number of blocks that wanted it */
    drawing result;
} draftsman;

/* An id that is made up follows from the types above the node, so most edits elsewhere leave it alone. */
static const char *choose_id(draftsman *state, const tree_node *node, const char *parent_id) {
    const char *id = node->id;
    uint64_t seed = hash_join(hash_join(hash_text(parent_id), hash_text(node->callee ? node->callee : node->type)),
                              hash_text(node->label ? node->label : ""));
    if (!id || !*id) id = larch_work_format("n%016llx", (unsigned long long)seed);
    uint32_t *wanted = larch_names_get(&state->ids, id);
    while (larch_names_get(&state->ids, id))
        id = larch_work_format("n%016llx", (unsigned long long)hash_join(seed, ++*wanted));
    work_put(&state->ids, id, WORK_NEW(uint32_t));
    return id;
}

/* The format has no disabled nodes, but it does have empty composites. */
static node_view view_of(const writer *out, const tree_node *node) {
    node_view running = larch_view_as_run(out, node);
    if (running.children || !node->may_be_empty) return running;
    node_view drawn = larch_view_as_drawn(out, node);
    drawn.children = NULL;
    return drawn.row && may_be_drawn_empty(drawn.row) ? drawn : running;
}

static drawn_block *draw_branch(draftsman *state, const tree_node *node, const char *parent_id) {
    drawn_block *block = WORK_NEW(drawn_block);
    *block = (drawn_block){view_of(state->out, node), choose_id(state, node, parent_id), node->drawn_at};
    arrput(state->result.blocks, block);
    for (size_t i = 0; i < arrlenu(block->view.children); i++) {
        drawn_block *child = draw_branch(state, block->view.children[i], block->id);
        arrput(block->children, child);
    }
    return block;
}

/* ---- Places ---- */

/* The original editor moves each block to the grid when it imports it. */
static bool is_before(double a, double b) {
    return floor(a / GRID) < floor(b / GRID);
}

/* The editors order children from top to bottom, and leave those that are level as they were. */
static bool shows_order(const drawn_block *parent) {
    for (size_t i = 1; i < arrlenu(parent->children); i++) {
        canvas_point a = parent->children[i - 1]->at, b = parent->children[i]->at;
        if (!is_before(a.y, b.y) && !(a.y == b.y && is_before(a.x, b.x))) return false;
    }
    return true;
}

/* Each leaf has a row. Siblings also step to the right, since the original editor's vertical layout orders by x. */
static void lay_out(drawn_block *block, double x, double *next_row) {
    size_t count = arrlenu(block->children);
    for (size_t i = 0; i < count; i++) lay_out(block->children[i], x + COLUMN + (double)i * GRID, next_row);
    double y = count ? (block->children[0]->at.y + block->children[count - 1]->at.y) / 2 : *next_row;
    block->at = (canvas_point){true, x, floor(y / GRID) * GRID};
    if (!count) *next_row += ROW;
}

drawing larch_draw_classic_tree(const writer *out, const tree *model) {
    draftsman state = {out};
    drawn_block **tops = NULL;
    for (size_t i = 0; i <= arrlenu(model->loose); i++) {
        drawn_block *top = draw_branch(&state, i ? model->loose[i - 1] : model->root, model->name);
        arrput(tops, top);
    }
    for (size_t i = 0; i < arrlenu(state.result.blocks); i++)
        state.result.laid_out |= !state.result.blocks[i]->at.given || !shows_order(state.result.blocks[i]);
    double next_row = 0;
    for (size_t i = 0; i < arrlenu(tops) && state.result.laid_out; i++) {
        lay_out(tops[i], COLUMN, &next_row);
        next_row += ROW;
    }
    return state.result;
}
