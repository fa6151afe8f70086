#include "cli/schemas/json_outline.h"

#include <assert.h>

/* What is at most this long stays on one line. */
enum { SHORT_TEXT = 100 };

/* ---- Writing ---- */

void open_line(draft *schema, const char *name) {
    larch_open_object(&schema->out, name);
    larch_keep_on_line(&schema->out);
}

void open_list(draft *schema, const char *name) {
    larch_open_array(&schema->out, name);
    larch_keep_on_line(&schema->out);
}

void close_levels(draft *schema, int count) {
    while (count--) larch_close_json(&schema->out);
}

/* A reference is a JSON pointer inside a URI, and a game's names may need the escapes of both. */
void put_ref_member(draft *schema, const char *definition) {
    char *uri = NULL;
    text_append(&uri, "#/definitions/");
    for (const unsigned char *at = (const unsigned char *)definition; *at; at++) {
        bool letter = (*at | 0x20) >= 'a' && (*at | 0x20) <= 'z';
        if (letter || strchr("0123456789_-", *at))
            arrput(uri, (char)*at);
        else
            text_append(&uri, *at == '~' ? "~0" : *at == '/' ? "~1" : larch_work_format("%%%02X", *at));
    }
    larch_put_string(&schema->out, "$ref", text_finish(&uri));
}

void put_described_ref(draft *schema, const char *name, const char *description, const char *definition) {
    open_line(schema, name);
    larch_put_string(&schema->out, "description", description);
    put_ref_member(schema, definition);
    close_levels(schema, 1);
}

void put_ref(draft *schema, const char *name, const char *definition) {
    put_described_ref(schema, name, NULL, definition);
}

void put_words(draft *schema, const char *const *words) {
    for (; *words; words++) larch_put_string(&schema->out, NULL, *words);
}

void put_one_of_pattern(draft *schema, const name_table *words) {
    char *pattern = NULL;
    for (uint32_t i = 0; i < words->count; i++) {
        text_append(&pattern, i ? "|" : "");
        text_append(&pattern, words->entries[i].name);
    }
    larch_put_string(&schema->out, "pattern", larch_work_format("^(%s)$", text_finish(&pattern)));
}

void put_choice(draft *schema, const char *value, const char *description) {
    open_line(schema, NULL);
    larch_put_string(&schema->out, "const", value);
    larch_put_string(&schema->out, "description", description);
    close_levels(schema, 1);
}

/* ---- Outlines ---- */

const json *parse_outline(const char *const *lines) {
    char *text = NULL;
    for (; *lines; lines++) text_append(&text, *lines);
    const json *root = larch_parse_own_json(text_finish(&text));
    assert(root);
    return root;
}

/* Null if the part is no hole. */
static const char *hole_name(const json *part) {
    const char *text = part->name ? part->name : part->text;
    return *text == '@' ? text + 1 : NULL;
}

static size_t measure(const json *value) {
    size_t length = strlen(value->text) + (value->name ? strlen(value->name) + 4 : 0) + 2;
    for (const json *part = value->first; part; part = part->next)
        length += hole_name(part) ? SHORT_TEXT : measure(part) + 2;
    return length;
}

static void allow_notes(draft *schema, const json *properties) {
    static const char *const notes[][2] = {{"description", "A note for whoever reads this."},
                                           {"$schema", "The schema that a text editor checks this file with."}};
    for (size_t i = 0; i < COUNT_OF(notes); i++) {
        if (larch_json_member(properties, notes[i][0])) continue;
        open_line(schema, notes[i][0]);
        larch_put_string(&schema->out, "description", notes[i][1]);
        larch_put_string(&schema->out, "type", "string");
        close_levels(schema, 1);
    }
}

static void copy_value(draft *schema, const char *name, const json *value, bool with_notes) {
    if (value->kind == JSON_STRING) {
        larch_put_string(&schema->out, name, value->text);
    } else if (value->kind != JSON_ARRAY && value->kind != JSON_OBJECT) {
        larch_put_json(&schema->out, name, value->text);
    } else {
        (value->kind == JSON_ARRAY ? larch_open_array : larch_open_object)(&schema->out, name);
        if (measure(value) <= SHORT_TEXT) larch_keep_on_line(&schema->out);
        copy_members(schema, value);
        if (with_notes) allow_notes(schema, value);
        close_levels(schema, 1);
    }
}

static void offer_values(draft *schema, const char *definition) {
    open_list(schema, "anyOf");
    larch_put_json(&schema->out, NULL, "{}");
    put_ref(schema, NULL, definition);
    close_levels(schema, 1);
}

static void fill_hole(draft *schema, const char *name, const json *part) {
    bool for_game = strcmp(name, "game") == 0;
    if (for_game || strcmp(name, "generic") == 0) {
        if (for_game == schema->about->knows_game) copy_members(schema, part);
        return;
    }
    if (strcmp(name, "offer") == 0) {
        offer_values(schema, part->text);
        return;
    }
    const hole *known = schema->holes;
    while (strcmp(known->name, name) != 0) known++;
    if (known->fill)
        known->fill(schema);
    else
        copy_value(schema, known->member_name(schema), part, false);
}

void copy_members(draft *schema, const json *object) {
    const json *others = larch_json_member(object, "additionalProperties");
    const json *fixed = json_is(others, JSON_BOOL) ? larch_json_member(object, "properties") : NULL;
    for (const json *part = object->first; part; part = part->next) {
        const char *name = hole_name(part);
        if (name)
            fill_hole(schema, name, part);
        else
            copy_value(schema, part->name, part, part == fixed);
    }
}

const char *fill_outline(const char *const *lines, const hole *holes, const subject *about) {
    draft schema = {.about = about, .outline = parse_outline(lines), .holes = holes};
    copy_value(&schema, NULL, schema.outline, false);
    return larch_finish_json(&schema.out);
}
