/* Reading a JSON data table. Each problem is reported with the file, the place and the cause:
 *
 *     units.json: units[2].hp: expected a whole number from 1 to 999
 *
 * After a problem the getters give a harmless value, so a reader can go on and ask table_close once at the end. They
 * take a null `row`, which stands for one that was already reported. */
#ifndef SAMPLES_TABLE_H
#define SAMPLES_TABLE_H

#include "paths.h"

#include <cJSON.h>
#include <larch/larch.h>

typedef struct table {
    cJSON *root; /* null if the file is missing or is not JSON */
    file_path path;
    larch_report_fn *report;
    void *context;
    bool failed;
} table;

table table_open(const char *path, larch_report_fn *report, void *context);

/* Reports each key that no getter asked for, other than "description". Then frees the rows and their texts, and returns
 * whether the table had no problem. */
bool table_close(table *t);

/* Reports a problem that the game finds, such as weights that are all 0. `at` may be null for the whole file. */
void table_problem(table *t, const cJSON *at, const char *format, ...)
#ifdef __GNUC__
    __attribute__((format(printf, 3, 4)))
#endif
    ;

bool table_has(const cJSON *row, const char *key);

/* These read the member `key` of `row`, which must be there. With a null `key` they read `row` itself, as for the
 * items of an array. */
int32_t table_int(table *t, const cJSON *row, const char *key, int32_t lowest, int32_t highest);
float table_float(table *t, const cJSON *row, const char *key, float lowest, float highest);
bool table_bool(table *t, const cJSON *row, const char *key);
const char *table_text(table *t, const cJSON *row, const char *key);
void table_copy_text(table *t, const cJSON *row, const char *key, char *buffer, size_t size);
/* The index of the text in `names`, which ends with null. */
int table_choice(table *t, const cJSON *row, const char *key, const char *const *names);
/* These give null after a problem, which cJSON_ArrayForEach takes as empty. */
const cJSON *table_object(table *t, const cJSON *row, const char *key);
const cJSON *table_array(table *t, const cJSON *row, const char *key, int fewest, int most);

#endif
