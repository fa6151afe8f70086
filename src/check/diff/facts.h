/* What is said about a node or a declaration, as named facts, and how two sets of those differ. */
#ifndef LARCH_CHECK_DIFF_FACTS_H
#define LARCH_CHECK_DIFF_FACTS_H

#include "check/diff/diff.h"

typedef struct fact {
    const char *name;
    const char *text;    /* as it is shown */
    const char *meaning; /* as it is compared */
    bool is_note;        /* it has no part in behaviour */
    bool is_implied;     /* it is a default that the file does not spell out */
    bool is_default;     /* spelled out or not */
    bool names_tree;
} fact;

/* The changes found so far. */
typedef struct report {
    difference result;
    name_table new_names; /* of each tree that is paired, by its old name */
} report;

/* Adds a fact that means what it says to an stb_ds array, unless the text is null or empty. */
void larch_add_fact(fact **facts, const char *name, const char *text);
void larch_add_note(fact **facts, const char *name, const char *text);

/* By name, which the functions below rely on. */
void larch_sort_facts(fact *facts);

/* Of those that tell two nodes apart. */
uint64_t larch_hash_facts(const fact *facts);

/* "name: text" for each fact that is spelled out and is no note, as an stb_ds array. */
const char **larch_list_facts(const fact *facts);

void larch_report_change(report *out, bool is_note, change found);

/* How the facts differ, as lines such as "speed: 1 -> 2". */
typedef struct fact_changes {
    const char **behaviour, **notes;
} fact_changes;

fact_changes larch_compare_facts(const report *out, const fact *before, const fact *after);

/* Reports each kind that there is as a change like `form`. With `is_note`, none is one of behaviour. */
void larch_report_facts(report *out, fact_changes found, bool is_note, change form);

#endif
