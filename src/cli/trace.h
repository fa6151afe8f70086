/* Two ways to print a tick on standard output. Each is a tick_observer_fn that takes no context. */
#ifndef LARCH_CLI_TRACE_H
#define LARCH_CLI_TRACE_H

#include "cli/record.h"

/* A paragraph for a designer. */
void print_tick_as_text(void *context, const tick_record *tick);

/* One line of JSON. */
void print_tick_as_json(void *context, const tick_record *tick);

#endif
