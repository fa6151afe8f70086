#ifndef LARCH_CLI_PROJECT_H
#define LARCH_CLI_PROJECT_H

/* The path of the nearest `larch.json` in the file's folder or above it, or null. It lives in the current job. */
const char *find_catalog(const char *file);

#endif
