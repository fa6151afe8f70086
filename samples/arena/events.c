/* Telling the listener what happens, and writing that as JSON Lines. */
#include "game.h"

#include <inttypes.h>
#include <string.h>

void announce(const arena *a, const actor *who, const char *what, const event_field *fields) {
    static const event_field none = {0};
    if (a->def.listen)
        a->def.listen(a->def.context, &(event){a->frame, who->id, name_of(a, who), what, fields ? fields : &none});
}

bool is_main_event(const event *e) {
    static const char *const main_events[] = {"spawn", "state", "skill", "death", "boss", "loot"};
    for (size_t i = 0; i < sizeof main_events / sizeof *main_events; i++)
        if (strcmp(e->what, main_events[i]) == 0) return true;
    return false;
}

static void write_text(FILE *file, const char *key, const char *text) {
    (void)fprintf(file, ",\"%s\":\"", key);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        if (*c < ' ' || *c == '"' || *c == '\\')
            (void)fprintf(file, "\\u%04x", *c);
        else
            (void)fputc(*c, file);
    (void)fputc('"', file);
}

void write_event(FILE *file, const event *e) {
    (void)fprintf(file, "{\"frame\":%" PRId64 ",\"unit\":%" PRIu64, e->frame, e->unit);
    write_text(file, "event", e->what);
    write_text(file, "name", e->name);
    for (const event_field *field = e->fields; field->key; field++)
        if (field->has_number)
            (void)fprintf(file, ",\"%s\":%" PRId64, field->key, field->number);
        else
            write_text(file, field->key, field->text);
    (void)fputs("}\n", file);
}
