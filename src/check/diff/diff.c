#include "check/diff/changes.h"
#include "check/diff/pairing.h"

static change about_tree(const char *verb, const outline_node *head) {
    return (change){verb, larch_work_format("tree %s", head->owner->name), head->owner->source->at};
}

static void report_lone_tree(report *out, version *of, outline_node *head, bool is_gone) {
    change found = about_tree(is_gone ? "removed" : "added", head);
    found.is_gone = is_gone;
    found.details = larch_list_facts(larch_tree_facts(of, head->owner));
    larch_draw_branch(&found.details, head);
    larch_report_change(out, false, found);
}

static void report_paired_tree(report *out, version *before, version *after, const outline_node *head) {
    const version_tree *was = head->partner->owner, *is = head->owner;
    if (strcmp(was->name, is->name) != 0 && !was->is_nameless && !is->is_nameless) {
        change renamed = about_tree("renamed", head);
        arrput(renamed.details, larch_work_format("from %s", was->name));
        larch_report_change(out, false, renamed);
    }
    fact_changes facts = larch_compare_facts(out, larch_tree_facts(before, was), larch_tree_facts(after, is));
    larch_report_facts(out, facts, false, about_tree("changed", head));
}

static void compare(report *out, version *before, version *after) {
    outline old_trees = larch_outline(before), new_trees = larch_outline(after);
    larch_find_twins(&old_trees, &new_trees);
    larch_pair_trees(&old_trees, &new_trees);
    larch_pair_nodes(&old_trees, &new_trees);
    larch_trace_places(&old_trees, &new_trees);
    for (size_t i = 0; i < arrlenu(old_trees.heads); i++) {
        const outline_node *head = old_trees.heads[i];
        if (head->partner) work_put(&out->new_names, head->owner->name, (void *)head->partner->owner->name);
    }

    larch_compare_declarations(out, before, after);
    for (size_t i = 0; i < arrlenu(new_trees.heads); i++) {
        outline_node *head = new_trees.heads[i];
        if (head->partner)
            report_paired_tree(out, before, after, head);
        else
            report_lone_tree(out, after, head, false);
        larch_report_new_nodes(out, head);
    }
    for (size_t i = 0; i < arrlenu(old_trees.heads); i++)
        if (!old_trees.heads[i]->partner) report_lone_tree(out, before, old_trees.heads[i], true);
}

/* A copy that was read in the other version's place gets its own name back. */
static void restore_paths(change *list, const diff_def *def, const version *before, const version *after) {
    for (size_t i = 0; i < arrlenu(list); i++) {
        change *each = &list[i];
        if (!each->at.file || strcmp(each->at.file, (each->is_gone ? before : after)->path) == 0)
            each->at.file = (each->is_gone ? def->before : def->after).path;
    }
}

difference larch_diff(const diff_def *def) {
    report out = {0};
    version before, after;
    difference *result = &out.result;
    result->compared = larch_read_versions(def, &before, &after);
    result->lacks_files = before.lacks_files || after.lacks_files;
    result->old_errors = before.errors;
    result->new_errors = after.errors;
    if (result->compared) compare(&out, &before, &after);
    restore_paths(result->changes, def, &before, &after);
    restore_paths(result->notes, def, &before, &after);
    return *result;
}
