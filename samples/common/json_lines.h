/* Events as JSON Lines:
 *
 *     LOG_EVENT(file, "action", NUMBER("player", 1), TEXT("action", "dig"));
 *
 * writes {"event":"action","player":1,"action":"dig"}. */
#ifndef SAMPLES_JSON_LINES_H
#define SAMPLES_JSON_LINES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* A list of fields ends with one that has no key. */
typedef struct event_field {
    const char *key, *text;
    int64_t number;
    bool has_number;
} event_field;

#define TEXT(name, value) ((event_field){.key = (name), .text = (value)})
#define NUMBER(name, value) ((event_field){.key = (name), .number = (int64_t)(value), .has_number = true})
#define FIELDS(...) ((const event_field[]){__VA_ARGS__, {0}})
#define LOG_EVENT(file, what, ...) write_event_line(file, what, FIELDS(__VA_ARGS__))

/* Does nothing if `file` is null. */
void write_event_line(FILE *file, const char *what, const event_field *fields);

/* For a line in another shape: writes each field with a comma before it. */
void write_fields(FILE *file, const event_field *fields);

#endif
