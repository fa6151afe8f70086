/* Trees are paired by name. One that has lost its name is known by what is in it, or by what it is for. */
#include "base/hash.h"
#include "check/diff/pairing.h"

static uint64_t any_name(const outline_node *head) {
    return hash_text(head->owner->name);
}

static uint64_t given_name(const outline_node *head) {
    return head->owner->is_nameless ? 0 : any_name(head);
}

static uint64_t name_and_content(const outline_node *head) {
    return hash_join(any_name(head), head->whole);
}

static uint64_t content(const outline_node *head) {
    return head->whole;
}

static uint64_t being_main(const outline_node *head) {
    return head->owner->is_main;
}

/* A classic editor's trees have lasting ids, and names that follow their titles. */
static uint64_t tree_id(const outline_node *head) {
    return head->owner->source->id ? hash_text(head->owner->source->id) : 0;
}

void larch_pair_trees(const outline *before, const outline *after) {
    static pairing_key *const evidence[] = {given_name, name_and_content, being_main, content, any_name, tree_id};
    candidates heads = {before->heads, after->heads};
    for (size_t i = 0; i < COUNT_OF(evidence); i++) larch_pair_by_key(&heads, evidence[i]);
    larch_pair_by_content(after, &heads, 0.5, NULL);
}
