/* Between the names in a classic file and those of the model. */
#include "formats/classic/conventions.h"

bool larch_classic_needs_prefix(const char *type) {
    /* A name that has the prefix already gets another, so that the reader can always take one off. */
    while (after_prefix(type, GAME_PREFIX)) type += strlen(GAME_PREFIX);
    const builtin *guest = larch_find_guest(type, EDITOR_CLASSIC);
    return larch_find_native(type, EDITOR_CLASSIC) || (guest && strcmp(guest->name, type) != 0);
}

static const struct { const char *property, *port; } renamed[] = {{"name", "name_"}, {"ID", "ID_"}};

const char *larch_classic_port_name(const char *property) {
    for (size_t i = 0; i < COUNT_OF(renamed); i++)
        if (strcmp(property, renamed[i].property) == 0) return renamed[i].port;
    return property;
}

const char *larch_classic_property_name(const char *port) {
    for (size_t i = 0; i < COUNT_OF(renamed); i++)
        if (strcmp(port, renamed[i].port) == 0) return renamed[i].property;
    return port;
}

const char *larch_classic_tree_name(const char *title) {
    char *name = NULL;
    bool gap = false;
    for (const char *at = title; *at; at++) {
        bool allowed = larch_is_type_name((const char[]){*at, 0});
        if (allowed && gap && name) arrput(name, '_');
        if (allowed) arrput(name, *at);
        gap = !allowed;
    }
    const char *text = text_finish(&name);
    return larch_is_type_name(text) ? text : larch_work_format("%sTree", text);
}

const char *larch_classic_plain_title(const char *name, const larch_port_def *ports) {
    return ports && ports->name ? larch_work_format("%s <%s>", name, larch_classic_property_name(ports->name)) : name;
}
