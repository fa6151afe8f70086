/* Runs the built `larch` in a folder of the test's own. */
#ifndef LARCH_TESTS_CLI_SHELL_H
#define LARCH_TESTS_CLI_SHELL_H

#include "json/samples.h"

typedef struct outcome {
    char out[RIG_TEXT], err[RIG_TEXT];
} outcome;

/* A checked fixture: makes a temporary folder the current one, and removes it. */
void enter_folder(void);
void leave_folder(void);

/* The content is spelt as in json/samples.h. */
void put_file(const char *path, const char *sample);

/* `words` are split at spaces, and the run must end with that exit status. The result lasts until the next call. */
const outcome *larch_exits(int status, const char *words);

#endif
