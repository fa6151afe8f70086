/* The two ways to find partners among candidates, each in time that is nearly in step with their number. */
#include "base/sort.h"
#include "check/diff/pairing.h"

typedef struct keyed {
    rank rank; /* the key, then the place in the outline */
    outline_node *node;
} keyed;

static keyed *sort_by_key(outline_node **nodes, pairing_key *key) {
    keyed *list = NULL;
    for (size_t i = 0; i < arrlenu(nodes); i++) {
        uint64_t value = nodes[i]->partner ? 0 : key(nodes[i]);
        if (value) arrput(list, ((keyed){{value, i}, nodes[i]}));
    }
    if (list) larch_sort(list, arrlenu(list), sizeof *list);
    return list;
}

static bool is_alone(const keyed *list, size_t index) {
    uint64_t key = list[index].rank.major;
    return (!index || list[index - 1].rank.major != key) &&
           (index + 1 == arrlenu(list) || list[index + 1].rank.major != key);
}

static void match_keys(const candidates *among, pairing_key *key, bool as_twins) {
    keyed *before = sort_by_key(among->before, key), *after = before ? sort_by_key(among->after, key) : NULL;
    for (size_t i = 0, k = 0; i < arrlenu(before) && k < arrlenu(after);) {
        uint64_t old_key = before[i].rank.major, new_key = after[k].rank.major;
        if (old_key == new_key && !as_twins) {
            make_partners(before[i].node, after[k].node);
        } else if (old_key == new_key && is_alone(before, i) && is_alone(after, k)) {
            before[i].node->twin = after[k].node;
            after[k].node->twin = before[i].node;
        }
        i += old_key <= new_key;
        k += new_key <= old_key;
    }
    arrfree(before);
    arrfree(after);
}

void larch_pair_by_key(const candidates *among, pairing_key *key) {
    match_keys(among, key, false);
}

/* ---- Twins ---- */

static uint64_t whole_branch(const outline_node *node) {
    return node->source ? node->whole : 0;
}

static outline_node **list_nodes(const outline *all) {
    outline_node **list = NULL;
    for (uint32_t i = 0; i < all->count; i++) arrput(list, &all->nodes[i]);
    return list;
}

void larch_find_twins(outline *before, outline *after) {
    match_keys(&(candidates){list_nodes(before), list_nodes(after)}, whole_branch, true);
    for (uint32_t i = 0; i <= after->count; i++) {
        after->nodes[i].twins_before = (uint32_t)arrlenu(after->twinned);
        outline_node *node = &after->nodes[i];
        if (node->twin && !node->parent->twin) arrput(after->twinned, node);
    }
}

/* ---- Common content ---- */

/* A large branch is judged by this many of its twins, so that the work does not grow with the depth of the tree. */
enum { MOST_SAMPLES = 32 };

typedef struct proposal {
    rank rank; /* the best first */
    outline_node *before, *after;
} proposal;

/* The branch that has the node under its top, or null. */
static outline_node *find_holder(outline_node **branches, const outline_node *node) {
    size_t low = 0, high = arrlenu(branches);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (branches[middle] < node)
            low = middle + 1;
        else
            high = middle;
    }
    return low && node < branches[low - 1] + branches[low - 1]->size ? branches[low - 1] : NULL;
}

static void propose(proposal **list, const outline *after, outline_node **branches, outline_node *node, double share) {
    size_t first = node[1].twins_before, twins = node[node->size].twins_before - first;
    size_t samples = twins < MOST_SAMPLES ? twins : MOST_SAMPLES;
    outline_node *sampled[MOST_SAMPLES], *holders[MOST_SAMPLES];
    for (size_t i = 0; i < samples; i++) {
        sampled[i] = after->twinned[first + i * twins / samples]->twin;
        holders[i] = find_holder(branches, sampled[i]);
    }
    for (size_t i = 0; i < samples; i++) {
        outline_node *holder = holders[i];
        if (!holder || holder->partner) continue;
        size_t votes = 0, nodes = 0;
        for (size_t k = i; k < samples; k++) {
            if (holders[k] != holder) continue;
            holders[k] = NULL;
            votes++;
            nodes += sampled[k]->size;
        }
        /* A twin has one vote whatever its size, or a large branch that moves would take its parent along. The place
         * breaks a tie. */
        uint64_t weight = 2 * (votes * twins / samples) + (holder->place == node->place);
        size_t common = nodes * twins / samples;
        bool is_majority = votes > 1 && 2 * votes > samples;
        proposal made = {{UINT64_MAX - weight, arrlenu(*list)}, holder, node};
        if (is_majority || 2.0 * (double)common >= share * (node->size + holder->size - 2)) arrput(*list, made);
    }
}

void larch_pair_by_content(const outline *after, const candidates *among, double share, pairing_test *allows) {
    proposal *list = NULL;
    for (size_t i = 0; i < arrlenu(among->after); i++)
        if (!among->after[i]->partner) propose(&list, after, among->before, among->after[i], share);
    if (list) larch_sort(list, arrlenu(list), sizeof *list);
    for (size_t i = 0; i < arrlenu(list); i++)
        if (!list[i].before->partner && !list[i].after->partner && (!allows || allows(list[i].before, list[i].after)))
            make_partners(list[i].before, list[i].after);
    arrfree(list);
}
