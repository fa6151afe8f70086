/* Checking tree files and writing them for other editors, for pipelines and a game's own tools. Nothing here needs the
 * game's callbacks, changes the library or writes to the file system.
 *
 * Errors and warnings go to the library's callback. The thread rules of load.h apply. No callback may call the library,
 * and what a callback is given lasts only until it returns. */
#ifndef LARCH_TOOLS_H
#define LARCH_TOOLS_H

#include "larch/load.h"

typedef struct larch_check_def {
    const char *path; /* these three are as in larch_load_def */
    larch_bytes bytes;
    larch_resolver resolver;

    bool infer_nodes; /* declares each unknown node type from its uses; docs/cli.md says what else it forgives */
    bool analyse;     /* also warns of what compiles but looks like a mistake, such as a branch that can never run */
    /* Paths of files in which to look for a subtree that is otherwise missing, ending with null; or null. */
    const char *const *neighbours;

    /* Optional. Gets the path of each other file whose trees are checked as a part of this one. */
    void (*included)(void *context, const char *path);
    void *context;
} larch_check_def;

/* Compiles every tree of a file of any format, and keeps nothing. The file needs no main tree, and may be a project, a
 * palette or a catalog. Returns false if there are errors. */
LARCH_API bool larch_check_file(const larch_library *library, const larch_check_def *def);

typedef enum larch_format {
    LARCH_FORMAT_LARCH,
    LARCH_FORMAT_GROOT,
    LARCH_FORMAT_BEHAVIOR3,
    LARCH_FORMAT_B3_WORKSPACE
} larch_format;

typedef struct larch_text_file {
    const char *path;
    const char *text; /* UTF-8, terminated */
} larch_text_file;

typedef struct larch_convert_def {
    larch_check_def source;
    larch_format format;
    const char *path; /* of the main file to write; a workspace has others near it, which `source.resolver` may read */

    /* Gets all the files at once, the main one first, and only if there were no errors. Returns whether it kept them.
     */
    bool (*save)(void *context, const larch_text_file *files, size_t count);
    void *context;
} larch_convert_def;

/* Checks a brain as larch_check_file does, then writes it whole with its palette. What the format cannot hold is a
 * warning with the code "lost", or an error if the brain would run differently. Returns true if `save` did. */
LARCH_API bool larch_convert_file(const larch_library *library, const larch_convert_def *def);

/* Writes the catalog's nodes, and the built-in ones that the editor lacks, as that editor's palette. For
 * LARCH_FORMAT_LARCH it is larch_write_catalog. It comes in one piece. Returns false, having written nothing, if there
 * are errors. */
LARCH_API bool larch_write_palette(const larch_library *library, larch_format format, larch_write_fn *write,
                                   void *context);

#endif
