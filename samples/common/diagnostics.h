/* Showing Larch's errors, warnings and faults, and those of data tables. */
#ifndef SAMPLES_DIAGNOSTICS_H
#define SAMPLES_DIAGNOSTICS_H

#include <larch/larch.h>

/* A larch_report_fn that writes FILE:LINE: MESSAGE to stderr. It needs no context. */
void print_diagnostic(void *context, const larch_diagnostic *problem);

/* A larch_write_fn whose context is a FILE, for larch_write_catalog. */
void write_to_file(void *file, const char *text, size_t size);

#endif
