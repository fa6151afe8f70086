/* What has changed between two versions of a tree file, by meaning. Everything here runs inside a job (model/work.h).
 *
 * Each version is read but not compiled (version.h) and laid out flat (outline.h), with all that is said about a node
 * or a declaration as facts (facts.h). Trees and nodes are paired (pairing.h), and the changes follow from the pairs.
 */
#ifndef LARCH_CHECK_DIFF_DIFF_H
#define LARCH_CHECK_DIFF_DIFF_H

#include "larch/library.h"
#include "model/findings.h"

typedef struct diff_input {
    const larch_library *library; /* with the catalog, if there is one */
    const char *path;             /* names the file, and locates what it includes */
    larch_bytes bytes;            /* its content; with no data, the file does not exist in this version */
} diff_input;

typedef struct diff_def {
    diff_input before, after;
    bool own_content_only; /* what they include gives types and defaults, but is not compared */
} diff_def;

typedef struct change {
    const char *verb;    /* "added", "moved" and so on */
    const char *subject; /* the path of a node, or such as "key hp" */
    position at;
    bool is_gone;         /* `at` is in the old version */
    const char **details; /* an stb_ds array of lines */
} change;

/* The arrays are stb_ds arrays. */
typedef struct difference {
    bool compared;    /* false if a version could not be read as a tree file */
    bool lacks_files; /* an included file could not be had, so only the files' own content was compared */
    change *changes;  /* of behaviour */
    change *notes;    /* titles, descriptions, and what does not run */
    larch_diagnostic *old_errors, *new_errors; /* from reading: what they are about may not have been compared */
} difference;

difference larch_diff(const diff_def *def);

#endif
