#include "table.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE = 1 << 20, MESSAGE_SIZE = 512 };

/* Marks a member's `type` once the game has asked for it. cJSON keeps its own flags in the low ten bits. */
enum { WAS_READ = 1 << 16 };

/* ---- Problems ---- */

static void report_at_line(table *t, uint32_t line, const char *message) {
    t->failed = true;
    t->report(t->context,
              &(larch_diagnostic){LARCH_ERROR, t->path.text, .line = line, .code = "bad-table", .message = message});
}

/* Appends the way from `from` down to `to`, such as ".units[2].hp". cJSON has no links upwards, so this searches. */
static bool append_place(const cJSON *from, const cJSON *to, char place[MESSAGE_SIZE]) {
    if (from == to) return true;
    size_t used = strlen(place);
    int index = 0;
    for (const cJSON *child = from->child; child; child = child->next, index++) {
        if (child->string)
            (void)snprintf(place + used, MESSAGE_SIZE - used, "%s%s", used ? "." : "", child->string);
        else
            (void)snprintf(place + used, MESSAGE_SIZE - used, "[%d]", index);
        if (append_place(child, to, place)) return true;
    }
    place[used] = 0;
    return false;
}

void table_problem(table *t, const cJSON *at, const char *format, ...) {
    char place[MESSAGE_SIZE] = "", cause[MESSAGE_SIZE], message[2 * MESSAGE_SIZE + 2];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    if (t->root && at) append_place(t->root, at, place);
    (void)snprintf(message, sizeof message, "%s%s%s", place, *place ? ": " : "", cause);
    report_at_line(t, 0, message);
}

/* ---- The file ---- */

static void parse(table *t, const char *text) {
    const char *end = text;
    t->root = cJSON_ParseWithOpts(text, &end, true);
    if (t->root) return;
    uint32_t line = 1;
    for (const char *c = text; c < end; c++) line += *c == '\n';
    report_at_line(t, line, "this is not valid JSON");
}

table table_open(const char *path, larch_report_fn *report, void *context) {
    table t = {.report = report, .context = context};
    (void)snprintf(t.path.text, sizeof t.path.text, "%s", path);
    char *text = malloc(LARGEST_FILE + 1);
    FILE *file = text ? fopen(path, "rb") : NULL;
    size_t size = file ? fread(text, 1, LARGEST_FILE + 1, file) : 0;
    if (!file || ferror(file)) {
        table_problem(&t, NULL, "cannot read the table: %s", strerror(errno));
    } else if (size > LARGEST_FILE) {
        table_problem(&t, NULL, "a table may have at most %d bytes", LARGEST_FILE);
    } else {
        text[size] = 0;
        parse(&t, text);
    }
    if (file) (void)fclose(file);
    free(text);
    return t;
}

/* A misspelt optional key would otherwise fall back to its default in silence. */
static void report_unread_members(table *t, const cJSON *parent) {
    for (const cJSON *child = parent->child; child; child = child->next) {
        if (!child->string || child->type & WAS_READ)
            report_unread_members(t, child);
        else if (cJSON_GetObjectItemCaseSensitive(parent, child->string) != child)
            table_problem(t, child, "this key is given twice");
        else if (strcmp(child->string, "description") != 0)
            table_problem(t, child, "this key has no meaning here");
    }
}

bool table_close(table *t) {
    /* After a problem a reader may have skipped rows that are sound. */
    if (t->root && !t->failed) report_unread_members(t, t->root);
    cJSON_Delete(t->root);
    t->root = NULL;
    return !t->failed;
}

/* ---- Values ---- */

bool table_has(const cJSON *row, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(row, key) != NULL;
}

static const cJSON *member(table *t, const cJSON *row, const char *key) {
    if (!row || !key) return row;
    cJSON *value = cJSON_GetObjectItemCaseSensitive(row, key);
    if (value)
        value->type |= WAS_READ;
    else
        table_problem(t, row, "'%s' is missing", key);
    return value;
}

static const cJSON *member_of_kind(table *t, const cJSON *row, const char *key, cJSON_bool (*is_kind)(const cJSON *),
                                   const char *kind) {
    const cJSON *value = member(t, row, key);
    if (!value || is_kind(value)) return value;
    table_problem(t, value, "expected %s", kind);
    return NULL;
}

static bool is_between(const cJSON *value, double lowest, double highest) {
    return cJSON_IsNumber(value) && value->valuedouble >= lowest && value->valuedouble <= highest;
}

int32_t table_int(table *t, const cJSON *row, const char *key, int32_t lowest, int32_t highest) {
    const cJSON *value = member(t, row, key);
    if (!value) return lowest;
    if (is_between(value, lowest, highest) && value->valuedouble == value->valueint) return value->valueint;
    table_problem(t, value, "expected a whole number from %d to %d", lowest, highest);
    return lowest;
}

float table_float(table *t, const cJSON *row, const char *key, float lowest, float highest) {
    const cJSON *value = member(t, row, key);
    if (!value) return lowest;
    if (is_between(value, lowest, highest)) return (float)value->valuedouble;
    table_problem(t, value, "expected a number from %g to %g", lowest, highest);
    return lowest;
}

bool table_bool(table *t, const cJSON *row, const char *key) {
    return cJSON_IsTrue(member_of_kind(t, row, key, cJSON_IsBool, "true or false"));
}

const char *table_text(table *t, const cJSON *row, const char *key) {
    const cJSON *value = member_of_kind(t, row, key, cJSON_IsString, "a string");
    return value ? value->valuestring : "";
}

void table_copy_text(table *t, const cJSON *row, const char *key, char *buffer, size_t size) {
    if ((size_t)snprintf(buffer, size, "%s", table_text(t, row, key)) >= size)
        table_problem(t, member(t, row, key), "expected at most %zu bytes", size - 1);
}

int table_choice(table *t, const cJSON *row, const char *key, const char *const *names) {
    const cJSON *value = member_of_kind(t, row, key, cJSON_IsString, "a string");
    if (!value) return 0;
    char known[MESSAGE_SIZE] = "";
    for (int i = 0; names[i]; i++) {
        if (strcmp(names[i], value->valuestring) == 0) return i;
        size_t used = strlen(known);
        (void)snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "", names[i]);
    }
    table_problem(t, value, "'%s' is not one of: %s", value->valuestring, known);
    return 0;
}

const cJSON *table_object(table *t, const cJSON *row, const char *key) {
    return member_of_kind(t, row, key, cJSON_IsObject, "an object");
}

const cJSON *table_array(table *t, const cJSON *row, const char *key, int fewest, int most) {
    const cJSON *value = member_of_kind(t, row, key, cJSON_IsArray, "an array");
    int count = cJSON_GetArraySize(value);
    if (!value || (count >= fewest && count <= most)) return value;
    table_problem(t, value, "expected %d to %d items, found %d", fewest, most, count);
    return NULL;
}
