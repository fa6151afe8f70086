/* Runs one benchmark program and reads the line of JSON that it prints. */
#ifndef LARCH_BENCH_CHILD_H
#define LARCH_BENCH_CHILD_H

#include <stdbool.h>

typedef struct json_line {
    char text[1024];
} json_line;

/* `command` is a program in the folder of `neighbour` and its arguments, split at spaces. Returns false unless it
 * exits with 0. */
bool run_child(const char *neighbour, const char *command, json_line *output);

/* NaN if the line has no such number. */
double number_in(const json_line *line, const char *member);

#endif
