/* A project's rules for `larch check`: the "check" member of its larch.json. docs/checking.md describes it. */
#ifndef LARCH_CLI_SETTINGS_H
#define LARCH_CLI_SETTINGS_H

#include "larch/tools.h"
#include "model/findings.h"

typedef enum budget { BUDGET_NODES, BUDGET_BYTES, BUDGET_OPERATIONS, BUDGET_COUNT } budget;

/* All zero is the defaults. It lives in the current job. */
typedef struct settings {
    name_table raised, silenced;   /* codes */
    int64_t budgets[BUDGET_COUNT]; /* 0 for none */
    bool must_go_wide;
    bool has_budgets;
} settings;

/* The file may be any catalog or palette; without a "check" member it sets nothing, which is an error if `required`. */
settings read_settings(findings *found, const char *path, bool required);

/* Gives a warning the project's severity. Returns false if that is "off". */
bool apply_severity(const settings *rules, larch_diagnostic *diagnostic);

/* Reports an error for each budget that the tree is over. */
void enforce_budgets(const settings *rules, const larch_tree_stats *stats, findings *found);

#endif
