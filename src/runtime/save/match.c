/* Which node of a changed tree is which node of the old one. Groot's nodes have no ids, so from the top down the
 * children of two nodes that match are paired by the best evidence there is. */
#include "base/hash.h"
#include "runtime/save/schema.h"

family *larch_find_families(const schema *tree, arena *memory) {
    uint32_t count = tree->node_count;
    family *all = larch_arena_allocate(memory, ((size_t)count + 1) * sizeof *all);
    if (!all) return NULL;
    for (uint32_t i = 0; i <= count; i++) all[i] = (family){NO_NODE, NO_NODE, NO_NODE, 0, i};
    for (uint32_t i = 0; i < count; i++) {
        family *parent = &all[tree->nodes[i].parent == NO_NODE ? count : tree->nodes[i].parent];
        if (parent->last_child != NO_NODE) all[i].rank = all[parent->last_child].rank + 1;
        *(parent->last_child == NO_NODE ? &parent->first_child : &all[parent->last_child].next_sibling) = i;
        parent->last_child = i;
    }
    for (uint32_t i = count; i-- > 0;)
        if (all[i].last_child != NO_NODE) all[i].last = all[all[i].last_child].last;
    return all;
}

/* In the order in which they are tried. A pair must always be of one kind, and have the same id if both have one. */
typedef enum evidence {
    BY_ID,
    BY_LABEL_AND_WHOLE,
    BY_LABEL,
    BY_WHOLE,       /* nothing in it has changed */
    BY_LAST_CHILD,  /* a row keeps its action while its tests are edited */
    BY_FIRST_CHILD, /* or its first test */
    BY_OUTLINE,     /* only ports and scripts in it have changed */
    BY_LAST_LEAF,
    BY_KIND,
    EVIDENCE_COUNT
} evidence;

typedef struct side {
    const schema *tree;
    family *families;
    uint64_t *wholes, *outlines; /* hashes of each node with all that is under it: with its content, and without */
    uint32_t *partners;
} side;

static bool prepare(side *s, arena *memory) {
    size_t count = s->tree->node_count;
    s->families = larch_find_families(s->tree, memory);
    s->wholes = larch_arena_allocate(memory, 2 * count * sizeof(uint64_t));
    s->partners = larch_arena_allocate(memory, count * sizeof(uint32_t));
    if (!s->families || !s->wholes || !s->partners) return false;
    s->outlines = s->wholes + count;
    for (size_t i = count; i-- > 0;) {
        const schema_node *node = &s->tree->nodes[i];
        s->partners[i] = NO_NODE;
        s->wholes[i] = hash_join(s->wholes[i], hash_join(node->kind, node->content));
        s->outlines[i] = hash_join(s->outlines[i], node->kind);
        if (node->parent == NO_NODE) continue;
        s->wholes[node->parent] = hash_join(s->wholes[node->parent], s->wholes[i]);
        s->outlines[node->parent] = hash_join(s->outlines[node->parent], s->outlines[i]);
    }
    return true;
}

/* 0 if the node has no such evidence. */
static uint64_t clue(const side *s, uint32_t index, evidence kind) {
    const schema_node *node = &s->tree->nodes[index];
    const family *own = &s->families[index];
    switch (kind) {
    case BY_ID: return node->id;
    case BY_LABEL_AND_WHOLE: return node->label ? hash_join(node->label, s->wholes[index]) : 0;
    case BY_LABEL: return node->label;
    case BY_WHOLE: return s->wholes[index];
    case BY_LAST_CHILD: return own->last_child == NO_NODE ? 0 : s->wholes[own->last_child];
    case BY_FIRST_CHILD: return own->first_child == NO_NODE ? 0 : s->wholes[own->first_child];
    case BY_OUTLINE: return s->outlines[index];
    case BY_LAST_LEAF: return s->tree->nodes[own->last].kind;
    default: return 1;
    }
}

/* Among candidates, `major` is the clue and `minor` the node, with this bit for the new side. */
#define NEW_SIDE (UINT64_C(1) << 32)

/* Returns whether the node has become a candidate. */
static bool offer(const side *s, uint32_t index, evidence kind, uint64_t mark, rank *candidate) {
    uint64_t found = s->partners[index] == NO_NODE ? clue(s, index, kind) : 0;
    if (found) *candidate = (rank){hash_join(s->tree->nodes[index].kind, found), mark | index};
    return found != 0;
}

static size_t gather(const side *s, uint32_t parent, evidence kind, uint64_t mark, rank *candidates) {
    size_t count = 0;
    for (uint32_t child = s->families[parent].first_child; child != NO_NODE; child = s->families[child].next_sibling)
        count += offer(s, child, kind, mark, candidates + count);
    return count;
}

/* Those with the same clue are paired in order. Returns how many pairs that made. */
static uint32_t pair_up(side *old, side *fresh, rank *candidates, size_t count) {
    uint32_t pairs = 0;
    larch_sort(candidates, count, sizeof *candidates);
    for (size_t first = 0, middle, end; first < count; first = end) {
        for (middle = first; middle < count && candidates[middle].major == candidates[first].major &&
                             candidates[middle].minor < NEW_SIDE;)
            middle++;
        for (end = middle; end < count && candidates[end].major == candidates[first].major;) end++;
        for (size_t a = first, b = middle; a < middle && b < end; a++, b++) {
            uint32_t was = (uint32_t)candidates[a].minor, is = (uint32_t)candidates[b].minor;
            uint64_t old_id = old->tree->nodes[was].id, new_id = fresh->tree->nodes[is].id;
            if (old_id && new_id && old_id != new_id) continue;
            old->partners[was] = is;
            fresh->partners[is] = was;
            pairs++;
        }
    }
    return pairs;
}

static void match_children(side *old, uint32_t was, side *fresh, uint32_t is, rank *candidates) {
    uint32_t last = old->families[was].last_child, left = last == NO_NODE ? 0 : old->families[last].rank + 1;
    for (int kind = 0; kind < EVIDENCE_COUNT && left; kind++) {
        size_t count = gather(old, was, (evidence)kind, 0, candidates);
        if (count)
            left -= pair_up(old, fresh, candidates,
                            count + gather(fresh, is, (evidence)kind, NEW_SIDE, candidates + count));
    }
}

static void match_descendants(side *old, side *fresh, rank *candidates) {
    for (uint32_t i = 0; i < old->tree->node_count; i++)
        if (old->partners[i] != NO_NODE) match_children(old, i, fresh, old->partners[i], candidates);
}

static size_t gather_strays(const side *s, evidence kind, uint64_t mark, rank *candidates) {
    size_t count = 0;
    for (uint32_t i = 0; i < s->tree->node_count; i++) count += offer(s, i, kind, mark, candidates + count);
    return count;
}

/* What is left over on both sides may have moved, or have had its parent replaced. */
static void match_strays(side *old, side *fresh, rank *candidates) {
    for (int kind = 0; kind <= BY_WHOLE; kind++) {
        size_t count = gather_strays(old, (evidence)kind, 0, candidates);
        if (count &&
            pair_up(old, fresh, candidates, count + gather_strays(fresh, (evidence)kind, NEW_SIDE, candidates + count)))
            match_descendants(old, fresh, candidates);
    }
}

uint32_t *larch_match_nodes(const schema *old_tree, const schema *new_tree, arena *memory) {
    side old = {old_tree}, fresh = {new_tree};
    rank *candidates =
        larch_arena_allocate(memory, ((size_t)old_tree->node_count + new_tree->node_count) * sizeof *candidates);
    if (!candidates || !prepare(&old, memory) || !prepare(&fresh, memory)) return NULL;
    match_children(&old, old_tree->node_count, &fresh, new_tree->node_count, candidates);
    match_descendants(&old, &fresh, candidates);
    match_strays(&old, &fresh, candidates);
    return old.partners;
}
