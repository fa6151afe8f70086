/* What happened in a tick, as text or JSON. */
#ifndef LARCH_CLI_TRACE_H
#define LARCH_CLI_TRACE_H

#include "cli/record.h"

#include <stdio.h>

/* A paragraph for a designer. */
void write_tick(FILE *stream, const tick_record *tick);

/* Each node that a watched run ticked, indented under its parent, with its result. */
void write_paths(FILE *stream, const tick_record *tick);

/* Each is a tick_observer_fn that takes no context and prints on standard output: that paragraph, or a line of JSON. */
void print_tick_as_text(void *context, const tick_record *tick);
void print_tick_as_json(void *context, const tick_record *tick);

/* A leaf's call as scenarios write it, such as "Patrol:R". */
const char *spell_call(const call_record *call);

/* The name, then the label in quotes if there is one. */
const char *labelled(const char *name, const char *label);

#endif
