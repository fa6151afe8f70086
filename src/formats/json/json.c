/* A game's own cJSON, of any version, takes the place of the system's at link time. So this uses only what every
 * version has alike: cJSON_Parse, cJSON_Delete, and an item's links and strings. The numbers of its types have changed.
 */
#include "formats/json/json.h"

#include "base/number.h"
#include "formats/json/syntax.h"

#include <cJSON.h>

/* Up to this many members, searching an object is quicker than indexing it. */
enum { FEW_MEMBERS = 8 };

/* The k-th name or value of the text is the k-th that a walk of cJSON's items meets. */
typedef struct builder {
    findings *found;
    const source *file;
    arena *memory;
    const size_t *next_offset;
} builder;

static json *build(builder *state, cJSON *item);

static bool is_duplicate(const builder *state, const json *object, name_table *index, json *member) {
    const json *earlier = index->count ? larch_names_get(index, member->name) : larch_json_member(object, member->name);
    if (earlier) {
        position first = json_name_at(earlier);
        larch_error(state->found, json_name_at(member), "duplicate-member",
                    "\"%s\" is already given at line %u, column %u; expected each member once",
                    larch_excerpt(member->name), first.line, first.column);
    }
    return earlier != NULL;
}

static bool has_many_children(const cJSON *item) {
    int count = 0;
    for (const cJSON *child = item->child; child && count <= FEW_MEMBERS; child = child->next) count++;
    return count > FEW_MEMBERS;
}

/* Each item is freed as soon as it has been copied, so a large file is never held twice. */
static void drop_first_child(cJSON *item) {
    cJSON *first = item->child;
    item->child = first->next;
    first->next = NULL;
    cJSON_Delete(first);
}

static const char *copy_text(const char *text) {
    return text ? larch_work_text(text, strlen(text)) : NULL;
}

static void build_children(builder *state, json *parent, cJSON *item) {
    name_table index = {0};
    bool indexed = parent->kind == JSON_OBJECT && has_many_children(item);
    const json **link = &parent->first;
    for (; item->child; drop_first_child(item)) {
        json *value = build(state, item->child);
        if (value->name && is_duplicate(state, parent, &index, value)) continue;
        if (indexed) work_put(&index, value->name, value);
        *link = value;
        link = &value->next;
        parent->count++;
    }
    larch_names_free(&index, larch_work_allocator());
}

static json *build(builder *state, cJSON *item) {
    json *value = SCRATCH_ARRAY(state->memory, json, 1);
    value->file = state->file;
    value->name = copy_text(item->string);
    value->name_offset = *state->next_offset;
    if (value->name) state->next_offset++;
    value->offset = *state->next_offset++;
    const char *spelling = state->file->text + value->offset;
    if (*spelling == '"') {
        value->kind = JSON_STRING;
        value->text = copy_text(item->valuestring);
    } else if (*spelling == 't' || *spelling == 'f') {
        value->kind = JSON_BOOL;
        value->text = *spelling == 't' ? "true" : "false";
    } else if (*spelling == 'n') {
        value->kind = JSON_NULL;
        value->text = "null";
    } else if (*spelling == '[' || *spelling == '{') {
        value->kind = *spelling == '[' ? JSON_ARRAY : JSON_OBJECT;
        value->text = "";
        build_children(state, value, item);
    } else {
        value->kind = JSON_NUMBER;
        value->text = larch_work_text(spelling, larch_json_number_length(spelling));
    }
    return value;
}

static void delete_items(void *root) {
    cJSON_Delete(root);
}

const json *larch_parse_json_into(arena *memory, findings *found, const source *file) {
    json_outline outline;
    const json *root = NULL;
    if (larch_outline_json(found, file, CJSON_NESTING_LIMIT, &outline)) {
        cJSON *items = cJSON_Parse(outline.text);
        if (!items) larch_work_out_of_memory(); /* the outline is valid, which leaves no other cause */
        larch_work_defer(delete_items, items);
        root = build(&(builder){found, file, memory, outline.offsets}, items);
    } else {
        found->stopped = true;
    }
    larch_work_release(outline.text);
    arrfree(outline.offsets);
    return root;
}

const json *larch_parse_json(findings *found, const source *file) {
    return larch_parse_json_into(larch_work_arena(), found, file);
}

const json *larch_json_member(const json *object, const char *name) {
    if (!json_is(object, JSON_OBJECT)) return NULL;
    const json *member = object->first;
    while (member && strcmp(member->name, name) != 0) member = member->next;
    return member;
}

attribute larch_json_attribute(const json *scalar) {
    attribute result = {scalar->name, scalar->text, json_name_at(scalar), json_at(scalar), NULL};
    if (scalar->kind != JSON_STRING) return result;
    result.value_at.column++;
    const char *text = scalar->file->text;
    size_t decoded = 0;
    for (size_t at = scalar->offset + 1;;) {
        size_t plain = strcspn(text + at, "\"\\");
        if (text[at + plain] == '"') return result;
        json_escape escape = larch_measure_json_escape(text + at + plain);
        at += plain + escape.length;
        decoded += plain + escape.decoded;
        position after = larch_source_position(scalar->file, at);
        text_anchor anchor = {(uint32_t)decoded, after.line, after.column};
        arrput(result.anchors, anchor);
    }
}

larch_type larch_json_scalar_type(const json *value) {
    switch (value->kind) {
    case JSON_BOOL: return LARCH_BOOL;
    case JSON_NUMBER: return strpbrk(value->text, ".eE") ? LARCH_FLOAT : LARCH_INT;
    case JSON_STRING: return LARCH_STRING;
    default: return LARCH_NONE;
    }
}

double larch_json_number(const json *number) {
    double result = 0;
    larch_scan_number(number->text, &result);
    return result;
}

const json *larch_parse_own_json(const char *text) {
    reader quiet = {.limits.file_bytes = SIZE_MAX, .found = WORK_NEW(findings)};
    const source *file = larch_open_source(&quiet, "", (larch_bytes){text, strlen(text)}, (position){0});
    const json *root = file ? larch_parse_json(quiet.found, file) : NULL;
    return quiet.found->error_count ? NULL : root;
}
