/* The model to files. Everything here runs inside a job (model/work.h), and nothing here changes the file system. */
#ifndef LARCH_FORMATS_WRITER_H
#define LARCH_FORMATS_WRITER_H

#include "formats/reader.h"

typedef struct output_file {
    const char *path, *text;
} output_file;

/* The caller sets the first four fields. */
typedef struct writer {
    const brain *brain;     /* as it was read, and free of errors */
    const catalog *offered; /* the library's catalog; it comes before `brain->palette` */
    reader *around;         /* for looking at what is already beside `path`; its `found` takes errors and losses */
    const char *path;       /* of the main file */
    output_file *files;     /* what is to be written; the main file is the first */
} writer;

/* Each writes the whole brain with its palette. What the format cannot hold is a warning with the code "lost"; where
 * the result would run differently without it, that is an error. The first two may add a companion brain
 * (output/companion.h). */
void larch_write_groot(writer *out);
void larch_write_classic(writer *out);
void larch_write_workspace(writer *out);
void larch_write_json_brain(writer *out);

/* The catalog's nodes, and the built-in ones that the editor lacks, as the text of that editor's palette file. */
const char *larch_groot_palette(const catalog *offered, findings *found);
const char *larch_classic_palette(const catalog *offered, findings *found);
const char *larch_workspace_palette(const catalog *offered, findings *found);

#endif
