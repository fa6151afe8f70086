/* Ports listed at the end of a description, for designers and for the reader alike:
 *
 *   Walks to a place.
 *
 *   [Larch: game node]
 *   - goal (in vector): Where to.
 *   - path (out list<vector>, optional, capacity 64) */
#include "formats/classic/conventions.h"
#include "formats/json/declarations.h"
#include "formats/json/shape.h"
#include "formats/output/palette.h"

#include <stdlib.h>

#define OPTIONAL_MARK ", optional"
#define CAPACITY_MARK ", capacity "

static const char *const headings[NOTE_KIND_COUNT] = {[NOTE_BUILT_IN] = "[Larch: built-in node]",
                                                      [NOTE_GAME_NODE] = "[Larch: game node]",
                                                      [NOTE_TREE] = "[Larch: ports]"};

static void append_port(char **text, const larch_port_def *port) {
    text_append(text, larch_work_format("\n- %s (%s %s", larch_classic_property_name(port->name),
                                        larch_json_directions[port->direction], larch_spell_type(port)));
    if (port->optional) text_append(text, OPTIONAL_MARK);
    if (port->capacity) text_append(text, larch_work_format(CAPACITY_MARK "%u", port->capacity));
    text_append(text, port->description && *port->description ? "): " : ")");
    for (const char *at = port->description; at && *at; at++) arrput(*text, *at == '\n' ? ' ' : *at);
}

const char *larch_write_classic_note(note_kind kind, const char *description, const larch_port_def *ports) {
    char *text = NULL;
    if (description && *description) text_append(&text, larch_work_format("%s\n\n", description));
    text_append(&text, headings[kind]);
    for (; ports && ports->name; ports++) append_port(&text, ports);
    return text_finish(&text);
}

/* Takes the text up to one of `ends`. */
static const char *take_word(const char **at, const char *ends) {
    size_t length = strcspn(*at, ends);
    *at += length;
    return larch_work_text(*at - length, length);
}

static bool take(const char **at, const char *expected) {
    const char *rest = after_prefix(*at, expected);
    if (rest) *at = rest;
    return rest != NULL;
}

static bool is_declared(const reader *load, catalog_section section, const char *name) {
    return catalog_find(&load->brain->palette, section, name) ||
           (load->offered && catalog_find(load->offered, section, name));
}

/* The reverse of larch_spell_type. */
static void read_type(const reader *load, const char *name, larch_port_def *port) {
    if (is_declared(load, CATALOG_ENUMS, name)) port->type = LARCH_ENUM;
    if (is_declared(load, CATALOG_RECORDS, name)) port->type = LARCH_RECORD;
    if (port->type != LARCH_NONE) port->type_name = name;
    for (int type = LARCH_BOOL; type <= LARCH_OPAQUE; type++)
        if (type != LARCH_ENUM && strcmp(name, larch_type_name((larch_type)type)) == 0) port->type = (larch_type)type;
}

static bool read_port(const reader *load, const char *at, larch_port_def *port) {
    if (!take(&at, "- ")) return false;
    port->name = larch_classic_port_name(take_word(&at, " "));
    if (!take(&at, " (")) return false;
    int direction = larch_word_index(larch_json_directions, take_word(&at, " "));
    if (direction < 0 || !take(&at, " ")) return false;
    port->direction = (larch_direction)direction;
    bool list = take(&at, "list<");
    read_type(load, take_word(&at, ">,)"), port);
    port->list = list && port->type != LARCH_NONE;
    take(&at, ">");
    port->optional = take(&at, OPTIONAL_MARK);
    if (take(&at, CAPACITY_MARK)) port->capacity = (uint32_t)strtoul(take_word(&at, ")"), NULL, 10);
    if (take(&at, "): ")) port->description = at;
    return port->description || take(&at, ")");
}

static note_kind find_heading(const char *line) {
    for (int kind = NOTE_NONE + 1; kind < NOTE_KIND_COUNT; kind++)
        if (after_prefix(line, headings[kind])) return (note_kind)kind;
    return NOTE_NONE;
}

note larch_read_classic_note(const reader *load, const char *text) {
    note result = {.description = text && *text ? text : NULL};
    const char *at = result.description;
    while (at && !(result.kind = find_heading(at))) at = strchr(at + 1, '[');
    if (!at) return result;

    /* What a designer has added below the heading is part of the description. */
    char *prose = NULL;
    text_append_bytes(&prose, text, (size_t)(at - text));
    while (arrlen(prose) && arrlast(prose) == '\n') (void)arrpop(prose);
    for (at += strlen(headings[result.kind]); *at; at += strspn(at, "\r\n")) {
        const char *line = take_word(&at, "\r\n");
        larch_port_def port = {0};
        if (read_port(load, line, &port))
            arrput(result.ports, port);
        else if (*line)
            text_append(&prose, larch_work_format("%s%s", arrlen(prose) ? "\n" : "", line));
    }
    result.description = arrlen(prose) ? text_finish(&prose) : NULL;
    return result;
}
