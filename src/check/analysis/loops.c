/* Loops with no way out, and actions that a reactive sequence starts over and over. */
#include "check/analysis/analysis.h"

static bool is_loop(const builtin *row) {
    return row->shape == SHAPE_REPEAT || row->shape == SHAPE_REPEATER || row->shape == SHAPE_PACED_RETRY ||
           (row->shape == SHAPE_MAP && (row->traits & TRAIT_WAITS));
}

static bool loops_within_tick(const builtin *row) {
    return row->shape == SHAPE_REPEATER || (row->shape == SHAPE_REPEAT && !(row->traits & TRAIT_YIELDS));
}

/* Whether it is there to get a result from its child, rather than to keep it going. */
static bool retries(const builtin *row) {
    return row->shape == SHAPE_PACED_RETRY || (row->shape != SHAPE_MAP && row->status == LARCH_FAILURE);
}

static bool calls_the_game(const instance *node) {
    bool found = node->node->game != NULL;
    for (uint32_t i = 0; i < node->child_count && !found; i++) found = calls_the_game(&node->children[i]);
    return found;
}

/* Whether the node always waits for that child to finish. */
static bool waits_for(const instance *node, uint32_t child) {
    const builtin *row = node->node->builtin;
    if (!row || node->node->hooks[HOOK_WHILE]) return false;
    if (row->shape == SHAPE_REACTIVE) return child == 0;
    return row->shape == SHAPE_SEQUENCE || row->shape == SHAPE_RESUME || row->shape == SHAPE_MAP ||
           row->shape == SHAPE_SUBTREE || row->shape == SHAPE_IF_THEN_ELSE || row->shape == SHAPE_PRECONDITION ||
           is_loop(row);
}

/* What surrounds a node. */
typedef struct setting {
    bool awaited;  /* nothing above it can halt it */
    bool followed; /* something is to run after it */
} setting;

/* To keep the game's actions going for ever is a way to write a main loop, unless something waits behind it. */
static void check_loop(const analysis *a, const instance *loop, setting around) {
    const builtin *row = loop->node->builtin;
    uint8_t inside = abilities(a, loop->children);
    if (!(inside & (CAN_SUCCEED | CAN_FAIL)) || (abilities(a, loop) & (CAN_SUCCEED | CAN_FAIL | CAN_SKIP))) return;
    bool hangs = loops_within_tick(row) && !(inside & CAN_RUN);
    if (!hangs && !(around.awaited && (around.followed || retries(row) || !calls_the_game(loop)))) return;
    const char *why = row->traits & TRAIT_ANY_END
                          ? "it has no limit"
                          : larch_work_format("it has no limit, and %s never %s", larch_node_title(a, loop->children),
                                              inside & CAN_SUCCEED ? "fails" : "succeeds");
    larch_warn(a->c->found, loop->node->source->at, "endless-loop", "%s never ends: %s%s", larch_node_title(a, loop),
               why, hangs ? ". Nothing in it gives RUNNING, so it uses up the step budget on every tick" : "");
    a->blamed[loop->index] = true;
}

/* The action or wait that the node begins anew each time that it is ticked afresh, or null. An editor's palette calls
 * instant nodes actions too, so only the catalog's count. */
static const instance *restarted_leaf(const analysis *a, const instance *node) {
    const resolved_node *type = node->node;
    if (!(abilities(a, node) & CAN_RUN) || type->source->hooks) return NULL;
    if (type->game)
        return type->game->kind == LARCH_ACTION &&
                       catalog_find(&a->c->library->catalog, CATALOG_NODES, type->game->name)
                   ? node
                   : NULL;
    if (!type->builtin) return NULL;
    shape form = type->builtin->shape;
    if (form == SHAPE_WAIT || form == SHAPE_WAIT_TICKS) return node;
    bool begins_with_first =
        form == SHAPE_SEQUENCE || form == SHAPE_SUBTREE || form == SHAPE_MAP || form == SHAPE_TIMEOUT;
    return begins_with_first && node->child_count ? restarted_leaf(a, node->children) : NULL;
}

static void check_reactive_sequence(const analysis *a, const instance *row) {
    const instance *later = NULL;
    for (uint32_t i = row->child_count; i-- > 0;) {
        const instance *child = &row->children[i], *leaf = later ? restarted_leaf(a, child) : NULL;
        if (leaf)
            larch_warn(a->c->found, child->node->source->at, "restarts-every-tick",
                       "%s starts again on every tick while %s runs, and halts that whenever it takes time; use a "
                       "sequence with memory%s",
                       larch_node_title(a, leaf), larch_node_title(a, later),
                       leaf->node->game ? ", or declare it a condition if it only answers" : "");
        if ((abilities(a, child) & CAN_RUN) && (child->node->builtin || child->node->game)) later = child;
    }
}

static void check_node(const analysis *a, const instance *node, setting around) {
    const builtin *row = node->node->builtin;
    if (row && is_loop(row)) check_loop(a, node, around);
    if (row && row->shape == SHAPE_REACTIVE && row->status == LARCH_SUCCESS) check_reactive_sequence(a, node);
    bool in_turn = row && (row->shape == SHAPE_SEQUENCE || row->shape == SHAPE_RESUME) && row->status == LARCH_SUCCESS;
    for (uint32_t i = 0; i < node->child_count; i++)
        check_node(
            a, &node->children[i],
            (setting){around.awaited && waits_for(node, i), around.followed || (in_turn && i + 1 < node->child_count)});
}

void larch_check_loops(const analysis *a, const instance *root) {
    check_node(a, root, (setting){.awaited = true});
}
