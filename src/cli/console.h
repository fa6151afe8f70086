/* Output that may hold users' text. Control characters are shown as escapes, so they cannot steer the terminal. */
#ifndef LARCH_CLI_CONSOLE_H
#define LARCH_CLI_CONSOLE_H

#include "model/work.h"

#include <stdio.h>

/* A copy with those escapes, which also stand for bytes that are not UTF-8. */
char *make_printable(const char *text, bool keep_line_ends);

/* As fprintf, then a line end. */
void print_line(FILE *stream, const char *format, ...) PRINTF_LIKE(2, 3);

/* Text whose line ends are its own. */
void print_lines(FILE *stream, const char *text);

/* A larch_write_fn for a FILE. */
void write_to_stream(void *stream, const char *text, size_t size);

/* Gathers what a library call writes. That comes from inside the library's own job, so not into a job's memory. */
typedef struct memory_stream {
    FILE *stream;
    char *text;
    size_t size;
} memory_stream;

memory_stream *open_memory_stream(void);

/* The bytes are terminated, and last as long as the current job. */
larch_bytes finish_memory_stream(memory_stream *gathered);

/* "file:line:column", or as much of it as there is. */
const char *format_place(const char *file, uint32_t line, uint32_t column);

/* "file:line:column: error: message [code]", or likewise a warning or a fault. */
const char *format_diagnostic(const larch_diagnostic *diagnostic);

/* A larch_report_fn that prints that on standard error. */
void print_diagnostic(void *context, const larch_diagnostic *diagnostic);

#endif
