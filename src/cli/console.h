/* Output that may hold users' text. Control characters are shown as escapes, so they cannot steer the terminal. */
#ifndef LARCH_CLI_CONSOLE_H
#define LARCH_CLI_CONSOLE_H

#include "model/work.h"

#include <stdio.h>

/* As fprintf, then a line end. */
void print_line(FILE *stream, const char *format, ...) PRINTF_LIKE(2, 3);

/* Text whose line ends are its own. */
void print_lines(FILE *stream, const char *text);

/* "file:line:column", or as much of it as there is. */
const char *format_place(const char *file, uint32_t line, uint32_t column);

/* A larch_report_fn that prints "file:line:column: error: message [code]" on standard error, or likewise a warning or a
 * fault. */
void print_diagnostic(void *context, const larch_diagnostic *diagnostic);

#endif
