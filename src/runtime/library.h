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

/* Reports an error that no file is involved in. */
void larch_library_complain(const larch_library *library, const char *code, const char *message);

#endif
