#include "json_lines.h"

#include <inttypes.h>

static void write_text(FILE *file, const char *text) {
    (void)fputc('"', file);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        if (*c < ' ' || *c == '"' || *c == '\\')
            (void)fprintf(file, "\\u%04x", *c);
        else
            (void)fputc(*c, file);
    (void)fputc('"', file);
}

void write_fields(FILE *file, const event_field *fields) {
    for (const event_field *field = fields; field->key; field++) {
        (void)fprintf(file, ",\"%s\":", field->key);
        if (field->has_number)
            (void)fprintf(file, "%" PRId64, field->number);
        else
            write_text(file, field->text);
    }
}

void write_event_line(FILE *file, const char *what, const event_field *fields) {
    if (!file) return;
    (void)fputs("{\"event\":", file);
    write_text(file, what);
    write_fields(file, fields);
    (void)fputs("}\n", file);
}
