/* Bytes that grow. All zero is empty. */
#ifndef LARCH_TESTS_BUFFER_H
#define LARCH_TESTS_BUFFER_H

#include <stddef.h>

typedef struct buffer {
    char *bytes; /* terminated; the owner frees it */
    size_t size, capacity;
} buffer;

/* It is a larch_write_fn. */
void append_to_buffer(void *target, const char *bytes, size_t size);

__attribute__((format(printf, 2, 3))) void print_to_buffer(buffer *target, const char *format, ...);

/* Aborts if it cannot. */
buffer read_whole_file(const char *path);

#endif
