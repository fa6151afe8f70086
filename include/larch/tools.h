/* Checking tree files and writing them for other editors, for pipelines and a game's own tools. Nothing here needs the
 * game's callbacks, changes the library or writes to the file system.
 *
 * Errors and warnings go to the library's callback. The thread rules of load.h apply. No callback may call the library,
 * and what a callback is given lasts only until it returns. */
#ifndef LARCH_TOOLS_H
#define LARCH_TOOLS_H

#include "larch/load.h"

/* What decides how often the loops of one tick go round. */
typedef enum larch_repeats {
    LARCH_REPEATS_NEVER,    /* there are none */
    LARCH_REPEATS_BY_DATA,  /* a list's length, or a count such as that of a node's children */
    LARCH_REPEATS_TO_BUDGET /* at worst, only `limits.loop_steps` */
} larch_repeats;

/* What a program costs. */
typedef struct larch_tree_stats {
    const char *tree; /* the main one */
    const char *file;
    uint32_t line, column;
    uint32_t nodes, bytes_per_unit; /* as in larch_program_info */
    uint32_t operations;            /* no tick takes more, if each loop goes round once */
    larch_repeats repeats;
    const char *ordered_by; /* as in larch_program_info */
} larch_tree_stats;

typedef struct larch_check_def {
    const char *path; /* these three are as in larch_load_def */
    larch_bytes bytes;
    larch_resolver resolver;

    bool infer_nodes; /* declares each unknown node type from its uses; docs/checking.md has what else it forgives */
    bool analyse;     /* also warns of what compiles but looks like a mistake, such as a branch that can never run */
    /* Paths of files in which to look for a subtree that is otherwise missing, ending with null; or null. */
    const char *const *neighbours;

    /* Optional. Gets the path of each other file whose trees are checked as a part of this one. */
    void (*included)(void *context, const char *path);
    /* Optional. Gets the figures of the brain, and of each tree that nothing uses, while there are no errors. */
    void (*measured)(void *context, const larch_tree_stats *stats);
    /* Optional. Gets the programs of the same, to describe and not to run. For a variant it gets the base's. */
    void (*compiled)(void *context, const larch_program *program);
    void *context;
} larch_check_def;

/* Compiles every tree of a file of any format, and keeps nothing. The file needs no main tree, and may be a project, a
 * palette or a catalog. A warning is left out if the description of its node, tree or key has `larch-ignore: CODE`. A
 * file with errors or warnings is opened a second time. Returns false if there are errors. */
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
