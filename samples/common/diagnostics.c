#include "diagnostics.h"

#include <stdio.h>

void print_diagnostic(void *context, const larch_diagnostic *problem) {
    (void)context;
    if (problem->line)
        (void)fprintf(stderr, "%s:%u: ", problem->file, problem->line);
    else if (*problem->file)
        (void)fprintf(stderr, "%s: ", problem->file);
    (void)fprintf(stderr, "%s\n", problem->message);
}

void write_to_file(void *file, const char *text, size_t size) {
    (void)fwrite(text, 1, size, file);
}
