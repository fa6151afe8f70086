/* Tells tree files from the other XML and JSON that lies in a game's folders. */
#ifndef LARCH_CLI_FILE_KIND_H
#define LARCH_CLI_FILE_KIND_H

typedef enum file_kind {
    FILE_OF_TREES, /* or a project, a palette or a catalog; also any file too broken to tell */
    FILE_SCENARIO,
    FILE_FOREIGN
} file_kind;

/* It reports nothing, and runs inside a job. */
file_kind recognise_file(const char *path);

#endif
