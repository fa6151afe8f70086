/* One of the two files: read, but not compiled, since it may well not compile. */
#ifndef LARCH_CHECK_DIFF_VERSION_H
#define LARCH_CHECK_DIFF_VERSION_H

#include "check/diff/diff.h"
#include "compile/compiler.h"
#include "formats/reader.h"

typedef struct version_tree {
    const char *name; /* the one that calls and handlers use */
    const tree *source;
    const larch_port_def *ports; /* those that it declares, or null */
    bool is_main;
    bool is_nameless; /* its name is made up by a reader or a writer, so a new one means nothing */
} version_tree;

typedef struct version {
    const char *path;
    bool exists, is_readable, lacks_files;
    const larch_library *library;
    reader *load;
    brain *brain;
    larch_diagnostic *errors;
    bool own_content_only, crosses_formats;
    compiler literals;   /* it only reads literals, and its findings go nowhere */
    version_tree *trees; /* an stb_ds array of those that are compared */
} version;

/* Reads both, and brings them to a form in which they can be compared. Returns false if either is unreadable. */
bool larch_read_versions(const diff_def *def, version *before, version *after);

/* Whether what is at that place takes part in the comparison. */
bool larch_is_compared(const version *of, position at);

#endif
