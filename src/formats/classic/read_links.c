/* From a flat map of blocks that name their children by id, to a tree. */
#include "base/sort.h"
#include "formats/classic/classic_reader.h"
#include "formats/json/shape.h"

#include <math.h>

typedef struct block {
    const json *value;
    const char *id;
    const json *linked_by; /* the id that made it a child */
    bool read, open;       /* it is open while its branch is being read */
    bool named_as_child;
} block;

typedef struct linker {
    const classic_reader *state;
    findings *found;
    name_table blocks; /* by id */
    name_table call_labels;
} linker;

/* The first of its children's ids, and whether more may follow. */
static const json *first_link(findings *found, const json *value, bool *several) {
    const json *children = larch_json_member(value, "children"), *child = larch_json_member(value, "child");
    if (children && children->kind != JSON_NULL)
        children = larch_json_expect(found, children, JSON_ARRAY, "an array of ids");
    const json *first = json_first(children);
    *several = first != NULL;
    if (first) return first;
    return classic_link(child);
}

/* Null, with an error, unless the id names a block that can go there. */
static block *follow(const linker *links, const json *id, uint32_t depth) {
    if (id->kind != JSON_STRING && id->kind != JSON_NUMBER) {
        larch_json_mismatch(links->found, id, "the id of a node");
        return NULL;
    }
    block *target = larch_names_get(&links->blocks, id->text);
    uint32_t deepest = links->state->load->limits.depth;
    if (!target) {
        larch_error(links->found, json_at(id), "missing-id", "no node has the id '%s'; expected one from this tree",
                    larch_excerpt(id->text));
    } else if (target->open) {
        larch_error(links->found, json_at(id), "node-cycle", "the node '%s' is below itself; expected a tree",
                    larch_excerpt(id->text));
    } else if (target->read) {
        if (target->linked_by)
            larch_error(links->found, json_at(id), "shared-node",
                        "the node '%s' is already a child at line %u; expected one parent for each node",
                        larch_excerpt(id->text), json_at(target->linked_by).line);
    } else if (depth > deepest) {
        larch_error(links->found, json_at(id), "too-deep",
                    "nodes are nested deeper than the limit of %u (limits.depth)", deepest);
        links->found->stopped = true;
    } else {
        target->linked_by = id;
        return target;
    }
    return NULL;
}

/* No runtime reads an early save. The editor would put the children in this order when it exports one. */
static void sort_from_top(tree_node **children) {
    const double farthest = 1e15;
    struct ranked {
        rank order;
        tree_node *node;
    } *sorted = WORK_ARRAY(struct ranked, arrlenu(children));
    for (size_t i = 0; i < arrlenu(children); i++) {
        double y = fmin(fmax(children[i]->drawn_at.y, -farthest), farthest);
        sorted[i] = (struct ranked){{(uint64_t)(y + farthest), i}, children[i]};
    }
    larch_sort(sorted, arrlenu(children), sizeof *sorted);
    for (size_t i = 0; i < arrlenu(children); i++) children[i] = sorted[i].node;
}

/* The calls in a tree cannot share a label, though blocks can share a title. */
static void keep_label_unique(linker *links, const json *value, tree_node *call) {
    if (larch_names_get(&links->call_labels, call->label)) {
        larch_keep_classic_extra(&call->extras, "", larch_json_member(value, "title"));
        call->label = NULL;
    } else {
        work_put(&links->call_labels, call->label, call);
    }
}

static tree_node *read_branch(linker *links, block *top, uint32_t depth) {
    uint32_t errors_before = links->found->error_count;
    tree_node *node = larch_read_classic_block(links->state, links->found, top->value);
    node->id = top->id;
    if (node->callee && node->label) keep_label_unique(links, top->value, node);
    top->read = top->open = true;
    bool several = false;
    const json *id = first_link(links->found, top->value, &several);
    node->broken |= links->found->error_count > errors_before;
    for (; id; id = several ? id->next : NULL) {
        block *target = follow(links, id, depth + 1);
        tree_node *child = target ? read_branch(links, target, depth + 1) : NULL;
        if (child) arrput(node->children, child);
        node->broken |= !child;
    }
    if (links->state->early && node->children) sort_from_top(node->children);
    top->open = false;
    return node;
}

/* Such blocks never run, so what is wrong with them is nobody's concern yet. */
static void read_loose_branches(linker *links, tree *model) {
    findings unheard = {0};
    linker quiet = {links->state, &unheard, links->blocks, links->call_labels};
    const name_entry *first = quiet.blocks.entries;
    for (uint32_t i = 0; i < quiet.blocks.count; i++) {
        const block *each = first[i].value;
        bool several = false;
        for (const json *id = each->read ? NULL : first_link(&unheard, each->value, &several); id;
             id = several ? id->next : NULL) {
            block *child = larch_names_get(&quiet.blocks, id->text);
            if (child) child->named_as_child = true;
        }
    }
    /* The second round takes what hangs in a cycle or too deep. */
    for (int round = 0; round < 2; round++) {
        for (uint32_t i = 0; i < quiet.blocks.count; i++) {
            block *each = first[i].value;
            if (each->read || (each->named_as_child && !round)) continue;
            tree_node *branch = read_branch(&quiet, each, 1);
            arrput(model->loose, branch);
        }
    }
}

static void index_blocks(linker *links, const canvas *drawn) {
    block *next = WORK_ARRAY(block, drawn->blocks ? drawn->blocks->count : 0);
    const char *marker = links->state->early ? larch_classic_text(drawn->value, "rootId") : NULL;
    for (const json *value = json_first(drawn->blocks); value; value = value->next) {
        const char *id = value->name ? value->name : larch_classic_text(value, "id");
        if (!id || larch_names_get(&links->blocks, id)) {
            larch_error(links->found, json_at(value), "missing-id", "expected this node to have an \"id\" of its own");
        } else if (!marker || strcmp(id, marker) != 0) {
            *next = (block){value, id};
            work_put(&links->blocks, id, next++);
        }
    }
}

void larch_link_classic_blocks(const classic_reader *state, const canvas *drawn) {
    linker links = {state, state->found};
    index_blocks(&links, drawn);
    block *top = follow(&links, drawn->top, 1);
    if (top) drawn->model->root = read_branch(&links, top, 1);
    if (!state->found->stopped) read_loose_branches(&links, drawn->model);
}
