/* Tells tree files from the other XML and JSON that lies in a game's folders. */
#ifndef LARCH_CLI_FILE_KIND_H
#define LARCH_CLI_FILE_KIND_H

typedef enum file_kind {
    FILE_OF_TREES, /* or a project, a palette or a catalog */
    FILE_SCENARIO,
    FILE_FOREIGN,
    FILE_BROKEN /* it cannot be read, or is not JSON enough to tell */
} file_kind;

/* It reports nothing, and runs inside a job. */
file_kind recognise_file(const char *path);

/* The same for a file that is open. */
struct source;
file_kind recognise_source(const struct source *file);

#endif
