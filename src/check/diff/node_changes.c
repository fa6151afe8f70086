/* What has happened to each node, given its partner. */
#include "check/diff/changes.h"
#include "formats/json/quote.h"

/* ---- Places ---- */

static void find_anchors(const outline *all) {
    for (outline_node *node = all->nodes; node < all->nodes + all->count; node++)
        if (node->parent) node->anchor = node->parent->partner ? node->parent : node->parent->anchor;
}

static void mark_staying(outline_node *node) {
    node->stays = true;
    for (outline_node *above = node->parent; !above->partner && !above->wraps; above = above->parent)
        above->wraps = true;
}

/* The children that stay, as if no wrapper had come between. */
static void list_staying(outline_node ***list, outline_node *parent) {
    EACH_CHILD (child, parent) {
        if (child->wraps) list_staying(list, child);
        if (child->stays) arrput(*list, child);
    }
}

/* All but the longest run that is still in its old order, which blames the fewest nodes. */
static void mark_reordered(outline_node **row) {
    size_t count = arrlenu(row), longest = 0, *ends = NULL, *previous = NULL;
    arrsetlen(ends, count);
    arrsetlen(previous, count);
    for (size_t i = 0; i < count; i++) {
        if (row[i]->source->disabled && row[i]->partner->source->disabled) continue;
        row[i]->is_reordered = true;
        size_t low = 0, high = longest;
        while (low < high) {
            size_t middle = (low + high) / 2;
            if (row[ends[middle]]->partner < row[i]->partner)
                low = middle + 1;
            else
                high = middle;
        }
        previous[i] = low ? ends[low - 1] : count;
        ends[low] = i;
        longest += low == longest;
    }
    for (size_t i = longest ? ends[longest - 1] : count; i < count; i = previous[i]) row[i]->is_reordered = false;
    arrfree(ends);
    arrfree(previous);
}

void larch_trace_places(const outline *before, const outline *after) {
    find_anchors(before);
    find_anchors(after);
    for (outline_node *node = after->nodes; node < after->nodes + after->count; node++) {
        if (!node->partner || !node->anchor || node->anchor->partner != node->partner->anchor) continue;
        mark_staying(node);
        mark_staying(node->partner);
    }
    for (outline_node *node = after->nodes; node < after->nodes + after->count; node++) {
        outline_node **row = NULL;
        if (node->partner) list_staying(&row, node);
        if (arrlenu(row) > 1) mark_reordered(row);
        arrfree(row);
    }
}

/* ---- Nodes without a partner ---- */

static void draw_children(const char ***lines, outline_node *parent, int indent) {
    EACH_CHILD (child, parent) {
        const char *title = larch_outline_title(child), *state = child->source->disabled ? " (disabled)" : "";
        if (child->partner) {
            arrput(*lines, larch_work_format("%*s%s (moved)", indent, "", title));
            continue;
        }
        char *line = NULL;
        const char **facts = larch_list_facts(child->facts);
        text_append(&line, larch_work_format("%*s%s%s", indent, "", title, state));
        for (size_t i = 0; i < arrlenu(facts); i++) {
            text_append(&line, i ? ", " : "  ");
            text_append(&line, facts[i]);
        }
        arrput(*lines, text_finish(&line));
        draw_children(lines, child, indent + 2);
    }
}

void larch_draw_branch(const char ***lines, outline_node *top) {
    draw_children(lines, top, 0);
}

static const char *name_wrapped(outline_node *wrapper) {
    enum { MOST_NAMED = 4 };
    outline_node **row = NULL;
    list_staying(&row, wrapper);
    const char *names = "";
    for (size_t i = 0; i < arrlenu(row) && i < MOST_NAMED; i++)
        names = larch_work_format("%s%s%s", names, i ? ", " : "", larch_outline_title(row[i]));
    if (arrlenu(row) > MOST_NAMED) names = larch_work_format("%s and %zu more", names, arrlenu(row) - MOST_NAMED);
    arrfree(row);
    return names;
}

/* One that is under another such node is drawn with that one. */
static bool is_reported_alone(const outline_node *node) {
    return !node->partner && (node->parent->partner || node->parent->wraps);
}

static void report_unpaired(report *out, outline_node *node, bool is_gone) {
    const char *verb = node->wraps ? (is_gone ? "unwrapped" : "wrapped") : (is_gone ? "removed" : "added");
    change found = {verb, larch_outline_path(node), node->source->at, is_gone, larch_list_facts(node->facts)};
    if (node->source->disabled) arrput(found.details, "(disabled)");
    if (node->wraps)
        arrput(found.details, larch_work_format("%s around %s", is_gone ? "was" : "put", name_wrapped(node)));
    else
        larch_draw_branch(&found.details, node);
    larch_report_change(out, node->wraps ? node->anchor->is_off : node->is_off, found);
}

static void report_lost_children(report *out, outline_node *parent) {
    EACH_CHILD (child, parent) {
        if (is_reported_alone(child)) report_unpaired(out, child, true);
        if (child->wraps) report_lost_children(out, child);
    }
}

/* ---- Nodes with a partner ---- */

static void report_pair(report *out, outline_node *node) {
    outline_node *old = node->partner;
    fact_changes facts = larch_compare_facts(out, old->facts, node->facts);
    if (strcmp(old->type, node->type) != 0)
        arrput(facts.behaviour, larch_work_format("node type: %s -> %s", old->type, node->type));
    bool is_switched = old->source->disabled != node->source->disabled, is_note = old->is_off && node->is_off;
    if (node->stays && !node->is_reordered && !is_switched && !facts.behaviour && !facts.notes) return;

    change form = {"changed", larch_outline_path(node), node->source->at};
    if (!node->stays || node->is_reordered) {
        change moved = {node->stays ? "reordered" : "moved", form.subject, form.at};
        const char *from = larch_work_format("from %s", larch_outline_path(old));
        if (node->stays && old->parent->partner == node->parent && old->place != node->place)
            from = larch_work_format("from place %u to place %u", old->place, node->place);
        arrput(moved.details, larch_work_format("%s (old line %u)", from, old->source->at.line));
        larch_report_change(out, is_note, moved);
    }
    if (is_switched)
        larch_report_change(out, is_note,
                            (change){node->source->disabled ? "disabled" : "enabled", form.subject, form.at});
    larch_report_facts(out, facts, is_note, form);
}

void larch_report_new_nodes(report *out, outline_node *head) {
    for (outline_node *node = head; node < head + head->size; node++) {
        if (node != head && node->partner) report_pair(out, node);
        if (node != head && is_reported_alone(node)) report_unpaired(out, node, false);
        if (node->partner) report_lost_children(out, node->partner);
    }
}
