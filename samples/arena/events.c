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

void write_event(FILE *file, const event *e) {
    (void)fprintf(file, "{\"frame\":%" PRId64 ",\"unit\":%" PRIu64, e->frame, e->unit);
    write_fields(file, FIELDS(TEXT("event", e->what), TEXT("name", e->name)));
    write_fields(file, e->fields);
    (void)fputs("}\n", file);
}
