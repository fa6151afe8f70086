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

/* "file:line:column", or as much of it as there is. */
const char *format_place(const char *file, uint32_t line, uint32_t column);

/* "file:line:column: error: message [code]", or likewise a warning or a fault. */
const char *format_diagnostic(const larch_diagnostic *diagnostic);

/* A larch_report_fn that prints that on standard error. */
void print_diagnostic(void *context, const larch_diagnostic *diagnostic);

#endif
