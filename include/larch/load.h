/* Reading trees and catalogs. This needs the library larch, and so libxml2 and cJSON.
 *
 * Each call reports every problem that it finds through the library's callback, in the order of the files. One that
 * fails leaks nothing and changes nothing. The library's thread rules apply; cJSON keeps a global error record, so
 * JSON files must also not be read on two threads at once. */
#ifndef LARCH_LOAD_H
#define LARCH_LOAD_H

#include "larch/program.h"

/* Where files come from, such as a game's archives. Left at zero, it is the file system.
 *
 * `open` gets a path with `/` between its parts, already joined to the folder of the file that names it, and returns
 * false if there is no such file. `close`, which may be null, gets the bytes back before the load returns. */
typedef struct larch_resolver {
    bool (*open)(void *context, const char *path, larch_bytes *bytes);
    void (*close)(void *context, larch_bytes bytes);
    void *context;
} larch_resolver;

/* Stands in for the game, as `larch run` does. Each is called once for every node or function that the trees use and
 * that is declared without callbacks. It fills in the callbacks, `context` and state of `def`, whose strings and ports
 * last as long as the program; a def that is left without them is an error. */
typedef struct larch_stubs {
    void (*node)(void *context, larch_node_def *def);
    void (*function)(void *context, larch_function_def *def);
    void *context;
} larch_stubs;

typedef struct larch_load_def {
    const char *path;  /* UTF-8; the format is recognised by the content */
    larch_bytes bytes; /* if given, the content of `path`, which then only names it and locates its includes */
    larch_resolver resolver;
    const char *tree;          /* the main tree, in place of the file's choice */
    const larch_key_def *keys; /* further keys; those that the catalog or the brain declares are passed over */
    larch_stubs stubs;
    bool untraced; /* leaves out what only recording and observing need: it loads faster, and ticks the same */
} larch_load_def;

/* Compiles any editor's file or a Larch JSON brain. The library owns the program. Returns null if there are errors.
 *
 * Loading files that have not changed gives the same program again, unless `keys` or `stubs` are given.
 * So to reload, load again, and if that gives another program, pass both to larch_replace_program. */
LARCH_API const larch_program *larch_load(larch_library *library, const char *path);
LARCH_API const larch_program *larch_load_from(larch_library *library, const larch_load_def *def);

/* Compiles a brain for larch_load_cooked, as `larch cook` does. The game's nodes need only be declared. The result
 * comes in one piece. Returns false, having written nothing, if there are errors. */
LARCH_API bool larch_cook(larch_library *library, const larch_load_def *def, larch_write_fn *write, void *context);

/* Adds a `larch.json` or any editor's palette to the catalog. The second form uses `path`, `bytes` and `resolver`. */
LARCH_API bool larch_load_catalog(larch_library *library, const char *path);
LARCH_API bool larch_load_catalog_from(larch_library *library, const larch_load_def *def);

/* Writes the catalog as a `larch.json`. Returns false, having written nothing, when out of memory. */
LARCH_API bool larch_write_catalog(const larch_library *library, larch_write_fn *write, void *context);

/* Writes a program's keys, state and operations for a person to read. Returns false when out of memory. */
LARCH_API bool larch_dump_program(const larch_program *program, larch_write_fn *write, void *context);

#endif
