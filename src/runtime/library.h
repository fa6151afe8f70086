#ifndef LARCH_RUNTIME_LIBRARY_H
#define LARCH_RUNTIME_LIBRARY_H

#include "runtime/catalog.h"

struct larch_library {
    larch_library_def def; /* with its defaults filled in */
    catalog catalog;
    uint64_t revision;       /* of the catalog: a program is reused only while this stays the same */
    uint64_t compiled;       /* how many programs it has made */
    larch_program *programs; /* a list, newest first */
};

enum { DEEPEST_VARIANT = 16 };

/* Reports an error that concerns a whole file, or with "" none. */
void larch_library_report(const larch_library *library, const char *file, const char *code, const char *message);

/* An empty program, in an arena of its own. Null when out of memory. */
larch_program *larch_new_program(const larch_library *library, larch_allocator allocator);

/* Makes it the library's, loaded once. `source` is as in larch_program. */
larch_program *larch_adopt_program(larch_library *library, larch_program *program, uint64_t source);

/* The program that was made from the same, loaded once more; or null. */
larch_program *larch_reuse_program(larch_library *library, uint64_t source);

#endif
