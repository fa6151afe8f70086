/* Finding a project's files. What is returned lives in the current job. */
#ifndef LARCH_CLI_PROJECT_H
#define LARCH_CLI_PROJECT_H

#include "formats/reader.h"

/* Runs a job inside the current one, so that its memory is freed sooner. If it runs out, so does the current one. */
void run_as_job(void (*job)(void *argument), void *argument);

enum { LARGEST_FILE = 64 << 20 };

/* With its last slash; "" if the path has none. */
const char *folder_of(const char *file);

/* The path of the nearest `larch.json` in the file's folder or above it, or null. */
const char *find_catalog(const char *file);

/* A library with that catalog, which may be null. Null if the catalog has errors. */
larch_library *open_library(const char *catalog_path, larch_report_fn *report, void *context);

/* The text of a file that no library reads. Null after an error. */
const source *open_file(findings *found, const char *path);

/* The path without links or `..`, so that two spellings of one file compare equal; as it is if there is no such file.
 */
const char *true_path(const char *path);

/* The path from the current folder if the file is in or below it, else its true path. */
const char *path_from_here(const char *path);

bool is_folder(const char *path);

/* Appends to an stb_ds array, by name, the files in a folder that end as tree files do. Hidden ones are passed over, as
 * are links to folders. Returns the path of a folder that cannot be read, with `errno` set, or null. */
const char *list_tree_files(const char *folder, bool with_subfolders, const char ***files);

/* All such files in the file's folder, ending with null. */
const char **list_neighbours(const char *file);

#endif
