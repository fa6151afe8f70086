/* Finding scenarios, and the brain that each is for. Results live in the current job. */
#ifndef LARCH_CLI_TESTING_DISCOVERY_H
#define LARCH_CLI_TESTING_DISCOVERY_H

#include "cli/scenario.h"

typedef struct test_file {
    const char *path;
    larch_diagnostic refusal; /* its code is null unless the path has no scenario to offer */
} test_file;

/* Each is an stb_ds array. */
typedef struct test_files {
    test_file *scenarios;
    const char **trees; /* the tree files in the same folders */
} test_files;

/* `paths` is an stb_ds array of files and folders. A file that is reached twice is listed once. */
test_files find_tests(const char *const *paths);

/* The scenario's own choice, else `otherwise` if that is not null, else a file nearby. Null after an error. */
const char *find_brain(findings *found, const char *path, const scenario *script, const char *otherwise);

#endif
