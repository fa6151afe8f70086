/* Checks files and folders, and gathers what is wrong with them, each fault once. */
#ifndef LARCH_CLI_SURVEY_H
#define LARCH_CLI_SURVEY_H

#include "larch/tools.h"
#include "model/work.h"

typedef struct survey_def {
    const char **paths;   /* an stb_ds array */
    const char *catalog;  /* null for the one nearest to each file */
    const char *settings; /* null for those in the catalog */
    bool infer_nodes, stats;
} survey_def;

/* It lives in the current job. */
typedef struct survey {
    larch_diagnostic *diagnostics; /* an stb_ds array */
    larch_tree_stats *stats;       /* likewise */
    bool has_stats;                /* they were asked for */
    uint32_t errors, warnings;
    uint32_t files, foreign_files; /* those checked, and those in folders that have nothing to do with trees */
} survey;

survey survey_files(const survey_def *def);

#endif
