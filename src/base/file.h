#ifndef LARCH_BASE_FILE_H
#define LARCH_BASE_FILE_H

#include <stdio.h>

typedef enum file_purpose { FOR_READING, FOR_REPLACING } file_purpose;

/* As fopen in binary mode, with a path that is UTF-8 on every platform. Null, with errno set, on a failure. */
FILE *larch_open_file(const char *path, file_purpose purpose);

#endif
