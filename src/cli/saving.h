/* Writing files so that a failure leaves what was there. */
#ifndef LARCH_CLI_SAVING_H
#define LARCH_CLI_SAVING_H

#include "larch/tools.h"

/* Writes all of the files or none, making folders as needed. Each is replaced in one step, and keeps its permissions; a
 * symbolic link stays, and its target is replaced. Returns false after printing why. It runs inside a job. */
bool save_files(const larch_text_file *files, size_t count);

bool save_bytes(const char *path, larch_bytes content);

/* One file, or standard output if `path` is null. */
bool save_or_print(const char *path, const char *text);

#endif
