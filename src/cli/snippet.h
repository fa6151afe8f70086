/* The line of a file that a diagnostic is about, made fit for a terminal. */
#ifndef LARCH_CLI_SNIPPET_H
#define LARCH_CLI_SNIPPET_H

#include "model/work.h"

typedef struct snippet {
    const char *text; /* null if the line cannot be had */
    size_t caret;     /* how many cells of the terminal come before the place */
} snippet;

/* `files` starts empty and keeps what was read. Indentation is left out, and a long line is cut around the place. */
snippet cut_snippet(name_table *files, const larch_diagnostic *diagnostic);

#endif
