#include "check/diff/facts.h"

#include "base/hash.h"

#include <stdlib.h>

void larch_add_fact(fact **facts, const char *name, const char *text) {
    if (text && *text) arrput(*facts, ((fact){name, text, text}));
}

void larch_add_note(fact **facts, const char *name, const char *text) {
    if (text && *text) arrput(*facts, ((fact){name, text, text, .is_note = true}));
}

/* A port may have the name of a note. */
static int compare_names(const fact *a, const fact *b) {
    return a->is_note != b->is_note ? a->is_note - b->is_note : strcmp(a->name, b->name);
}

static int by_name(const void *left, const void *right) {
    const fact *a = left, *b = right;
    int order = compare_names(a, b);
    return order ? order : strcmp(a->text, b->text);
}

void larch_sort_facts(fact *facts) {
    if (facts) qsort(facts, arrlenu(facts), sizeof *facts, by_name);
}

uint64_t larch_hash_facts(const fact *facts) {
    uint64_t hash = 0;
    for (size_t i = 0; i < arrlenu(facts); i++)
        if (!facts[i].is_note && !facts[i].is_default)
            hash = hash_join(hash_join(hash, hash_text(facts[i].name)), hash_text(facts[i].meaning));
    return hash;
}

/* On one line, and quoted where its ends could not be seen. */
static const char *show(const fact *shown) {
    if (!shown) return "(none)";
    char *text = larch_work_text(shown->text, strlen(shown->text));
    for (char *at = strpbrk(text, "\n\t"); at; at = strpbrk(at, "\n\t")) *at = ' ';
    bool is_quoted = shown->is_note || !*text || *text == ' ' || text[strlen(text) - 1] == ' ';
    return larch_work_format(is_quoted ? "\"%s\"%s" : "%s%s", text, shown->is_implied ? " (default)" : "");
}

const char **larch_list_facts(const fact *facts) {
    const char **lines = NULL;
    for (size_t i = 0; i < arrlenu(facts); i++)
        if (!facts[i].is_note && !facts[i].is_implied)
            arrput(lines, larch_work_format("%s: %s", facts[i].name, show(&facts[i])));
    return lines;
}

/* Either may be null. A default that has changed is reported where it is declared, and not at each use. */
static bool agree(const report *out, const fact *before, const fact *after) {
    if ((!before || before->is_implied) && (!after || after->is_implied)) return true;
    if (!before || !after) return (before ? before : after)->is_default;
    const char *renamed = before->names_tree ? larch_names_get(&out->new_names, before->meaning) : NULL;
    if (renamed) return strcmp(renamed, after->meaning) == 0;
    /* The same text can have two meanings if only one version declares its type. */
    return strcmp(before->meaning, after->meaning) == 0 ||
           (!before->names_tree && strcmp(before->text, after->text) == 0);
}

fact_changes larch_compare_facts(const report *out, const fact *before, const fact *after) {
    fact_changes found = {0};
    for (size_t i = 0, k = 0; i < arrlenu(before) || k < arrlenu(after);) {
        int order = i == arrlenu(before) ? 1 : k == arrlenu(after) ? -1 : compare_names(&before[i], &after[k]);
        const fact *either = order <= 0 ? &before[i] : &after[k];
        const fact *was = order <= 0 ? &before[i++] : NULL, *is = order >= 0 ? &after[k++] : NULL;
        if (agree(out, was, is)) continue;
        const char ***lines = either->is_note ? &found.notes : &found.behaviour;
        arrput(*lines, larch_work_format("%s: %s -> %s", either->name, show(was), show(is)));
    }
    return found;
}

void larch_report_change(report *out, bool is_note, change found) {
    change **list = is_note ? &out->result.notes : &out->result.changes;
    arrput(*list, found);
}

void larch_report_facts(report *out, fact_changes found, bool is_note, change form) {
    form.details = found.behaviour;
    if (form.details) larch_report_change(out, is_note, form);
    form.details = found.notes;
    if (form.details) larch_report_change(out, true, form);
}
