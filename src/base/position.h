#ifndef LARCH_BASE_POSITION_H
#define LARCH_BASE_POSITION_H

#include <stdint.h>

/* A place in a file. Lines and columns count from 1, columns in characters. All zero is nowhere. */
typedef struct position {
    const char *file;
    uint32_t line, column;
} position;

#endif
