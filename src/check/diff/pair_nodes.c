/* From the top down, the children of two partners are paired by the best evidence there is. What is left over may have
 * moved, and is looked for in all the trees. Any pairing gives a true report; a good one gives a short one. */
#include "base/hash.h"
#include "check/diff/pairing.h"

/* Smaller branches turn up elsewhere by chance, so their own parent has the first claim on them. */
enum { SMALLEST_CERTAIN_BRANCH = 3 };

/* Shares of their nodes that two branches have in common. */
static const double PARTLY = 0.25, MOSTLY = 0.5;

/* ---- Evidence ---- */

static uint64_t whole(const outline_node *node) {
    return node->whole;
}

static uint64_t title(const outline_node *node) {
    const char *label = node->source->label;
    return label && *label ? hash_join(node->kind, hash_text(label)) : 0;
}

static uint64_t whole_and_title(const outline_node *node) {
    return title(node) ? hash_join(node->whole, title(node)) : 0;
}

/* Neighbours tell equal siblings apart. */
static uint64_t whole_and_next(const outline_node *node) {
    const outline_node *next = node + node->size;
    return hash_join(node->whole, next->parent == node->parent ? next->whole : 0);
}

static uint64_t whole_and_previous(const outline_node *node) {
    const outline_node *previous = node - 1;
    while (previous != node->parent && previous->parent != node->parent) previous = previous->parent;
    return hash_join(node->whole, previous == node->parent ? 0 : previous->whole);
}

static uint64_t all_but_enabled(const outline_node *node) {
    return hash_join(node->own, node->below);
}

static uint64_t children(const outline_node *node) {
    return node->below;
}

static uint64_t shape_of_branch(const outline_node *node) {
    return node->size > 1 ? node->shape : 0;
}

static uint64_t facts_and_shape(const outline_node *node) {
    return hash_join(node->own, node->shape);
}

static uint64_t facts(const outline_node *node) {
    return node->own;
}

static uint64_t kind_and_place(const outline_node *node) {
    return hash_join(node->kind, node->place);
}

static uint64_t kind(const outline_node *node) {
    return node->kind;
}

static uint64_t type(const outline_node *node) {
    return hash_text(node->type);
}

static uint64_t whole_of_branch(const outline_node *node) {
    return node->size > 1 ? node->whole : 0;
}

static bool same_kind(const outline_node *before, const outline_node *after) {
    return before->kind == after->kind;
}

/* ---- Candidates ---- */

static void add_unpaired_children(outline_node ***list, outline_node *parent) {
    EACH_CHILD (child, parent) {
        if (!child->partner) arrput(*list, child);
    }
}

/* The children of those that may turn out to be wrappers. */
static outline_node **one_level_down(outline_node **nodes) {
    outline_node **list = NULL;
    for (size_t i = 0; i < arrlenu(nodes); i++)
        if (!nodes[i]->partner) add_unpaired_children(&list, nodes[i]);
    return list;
}

typedef void pairing_step(const outline *after, const candidates *among);

static void look_through_wrappers(const outline *after, const candidates *among, pairing_step *step) {
    outline_node **inner = one_level_down(among->after);
    if (inner) step(after, &(candidates){among->before, inner});
    arrfree(inner);
    inner = one_level_down(among->before);
    if (inner) step(after, &(candidates){inner, among->after});
    arrfree(inner);
}

/* ---- Steps ---- */

static void pair_equals(const outline *after, const candidates *among) {
    (void)after;
    larch_pair_by_key(among, whole);
}

static void pair_equal_branches(const outline *after, const candidates *among) {
    (void)after;
    larch_pair_by_key(among, whole_of_branch);
}

static void pair_titled(const outline *after, const candidates *among) {
    (void)after;
    larch_pair_by_key(among, title);
}

static void pair_similar(const outline *after, const candidates *among) {
    larch_pair_by_content(after, among, PARTLY, same_kind);
    larch_pair_by_key(among, shape_of_branch);
    larch_pair_by_content(after, among, 0, same_kind);
}

static void pair_kinds(const outline *after, const candidates *among) {
    (void)after;
    larch_pair_by_key(among, facts);
    larch_pair_by_key(among, kind);
}

static void pair_children(const outline *after, const candidates *among) {
    static pairing_key *const strong[] = {whole_and_title, whole_and_previous, whole_and_next,
                                          whole,           all_but_enabled,    title};
    static pairing_key *const weak[] = {facts_and_shape, facts, kind_and_place, kind, type};
    for (size_t i = 0; i < COUNT_OF(strong); i++) larch_pair_by_key(among, strong[i]);
    larch_pair_by_key(among, children);
    look_through_wrappers(after, among, pair_titled);
    look_through_wrappers(after, among, pair_equal_branches);
    pair_similar(after, among);
    look_through_wrappers(after, among, pair_similar);
    larch_pair_by_content(after, among, MOSTLY, NULL);
    look_through_wrappers(after, among, pair_equals);
    for (size_t i = 0; i < COUNT_OF(weak); i++) larch_pair_by_key(among, weak[i]);
    look_through_wrappers(after, among, pair_kinds);
}

static bool any_unpaired(outline_node **nodes) {
    for (size_t i = 0; i < arrlenu(nodes); i++)
        if (!nodes[i]->partner) return true;
    return false;
}

/* A parent comes before its children, so one pass goes all the way down from each pair that is new. */
static void descend(const outline *after) {
    for (outline_node *node = after->nodes; node < after->nodes + after->count; node++) {
        if (!node->partner || node->is_searched) continue;
        node->is_searched = true;
        candidates among = {0};
        add_unpaired_children(&among.before, node->partner);
        add_unpaired_children(&among.after, node);
        if (among.before && among.after) larch_pair_in_order(&among);
        if (any_unpaired(among.before) && any_unpaired(among.after)) pair_children(after, &among);
        arrfree(among.before);
        arrfree(among.after);
    }
}

/* ---- Moves ---- */

static void pair_twins(const outline *after, uint32_t smallest) {
    for (size_t i = 0; i < arrlenu(after->twinned); i++) {
        outline_node *node = after->twinned[i];
        if (node->size >= smallest && !node->partner && !node->twin->partner) make_partners(node->twin, node);
    }
}

/* The highest nodes without a partner. */
static outline_node **list_leftovers(const outline *all) {
    outline_node **list = NULL;
    for (outline_node *node = all->nodes; node < all->nodes + all->count;) {
        bool is_left = node->source && !node->partner;
        if (is_left) arrput(list, node);
        node += is_left ? node->size : 1;
    }
    return list;
}

static void pair_moved(const outline *after, const candidates *among) {
    larch_pair_by_key(among, whole);
    larch_pair_by_key(among, title);
    larch_pair_by_content(after, among, MOSTLY, same_kind);
}

void larch_pair_nodes(const outline *before, const outline *after) {
    pair_twins(after, SMALLEST_CERTAIN_BRANCH);
    descend(after);
    candidates left = {list_leftovers(before), list_leftovers(after)};
    pair_moved(after, &left);
    look_through_wrappers(after, &left, pair_moved);
    descend(after);
    pair_twins(after, 1);
    descend(after);
}
