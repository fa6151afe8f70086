/* Files to the model. Everything here runs inside a job (model/work.h). */
#ifndef LARCH_FORMATS_READER_H
#define LARCH_FORMATS_READER_H

#include "larch/load.h"
#include "model/brain.h"
#include "model/findings.h"

/* The state of one load. The caller sets the first six fields and zeroes the rest. */
typedef struct reader {
    larch_limits limits;
    larch_resolver resolver; /* all zero for the file system */
    const catalog *offered;  /* the library's catalog, whose enums and records the files may name */
    findings *found;
    brain *brain;      /* its palette already has an allocator */
    bool infers_nodes; /* a node type that nothing declares is no error: it will be declared from its uses */
    name_table files;
    name_table workspaces;  /* what the Behavior3 workspace reader keeps between includes */
    uint64_t content_hash;  /* of the paths and texts of the files read so far */
    uint32_t include_depth; /* 0 while the opened file itself is being read */
    editor format;          /* of the opened file, whichever editor it says that it came from */
    attribute *includes;    /* the paths that the opened file includes, as it writes them */
    /* The caller may set it for a brain that will not be compiled: reading goes on past an include or a subtree that
     * cannot be had, and takes the types that these might declare on trust. */
    bool reads_on;
} reader;

/* A file's text in UTF-8, terminated, with no byte order mark and with every line end as `\n`. */
typedef struct source {
    const char *path;
    const char *text;
    size_t size;
    struct source_index *index;
} source;

/* Reads and decodes a file; `bytes` is its content if `bytes.data` is not null. If that fails it reports why, at
 * `wanted_at` when the file cannot be had, sets `found->stopped` and returns null. */
source *larch_open_source(reader *load, const char *path, larch_bytes bytes, position wanted_at);

/* The place of that byte. It takes about constant time, also on a file that is one long line. */
position larch_source_position(const source *file, size_t offset);

/* Reads the file that the game named, of any format, and all that it includes, into `load->brain`. */
void larch_read_main_file(reader *load, const char *path, larch_bytes bytes);

/* The same for a file that `includer` names at `at`. A file that was read already is passed over; a cycle is an error.
 */
void larch_read_include(reader *load, const source *includer, const char *path, position at);

/* The path of a file that `includer` names. */
const char *larch_locate_file(const char *includer, const char *written);

/* The same for a `larch.json`, or any editor's file, of which `load->brain->palette` is wanted. */
void larch_read_catalog_file(reader *load, const char *path, larch_bytes bytes);

/* One for each format. An editor's reader takes its palettes too, as files without trees. */
struct json;
bool larch_is_classic(const struct json *root);
bool larch_is_workspace(const struct json *root);
void larch_read_groot(reader *load, const source *file);
void larch_read_classic(reader *load, const struct json *root);
void larch_read_workspace(reader *load, const struct json *root);
void larch_read_json_brain(reader *load, const struct json *root);
void larch_read_json_catalog(reader *load, const struct json *root);

/* A catalog as the text of a `larch.json`. */
const char *larch_catalog_to_json(const catalog *offered);

#endif
