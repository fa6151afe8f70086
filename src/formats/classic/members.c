/* Members as the classic editors and their forks write them: optional, and of any type. */
#include "formats/classic/classic_reader.h"
#include "formats/json/literals.h"
#include "formats/json/shape.h"

const char *larch_classic_text(const json *object, const char *name) {
    const json *member = larch_json_member(object, name);
    return member && json_is_scalar(member) && *member->text ? member->text : NULL;
}

const json **larch_classic_properties(const json *owner) {
    const json *parameters = larch_json_member(owner, "parameters"), **all = NULL;
    name_table taken = {0};
    for (const json *each = json_first(parameters); each && each->name; each = each->next) {
        work_put(&taken, each->name, &taken);
        arrput(all, each);
    }
    for (const json *each = json_first(larch_json_member(owner, "properties")); each && each->name; each = each->next)
        if (!larch_names_get(&taken, each->name)) arrput(all, each);
    return all;
}

/* Such as JSON kept in a string. A port would take it for a `{key}`. */
static bool is_braced_text(const char *text) {
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length && text[length - 1] == ' ') length--;
    return *text == '{' && text[1] != '=' && text[length - 1] == '}' && strcspn(text + 1, "{}\"") < length - 2;
}

attribute larch_classic_attribute(const json *property) {
    if (!json_is_scalar(property)) {
        findings unheard = {0};
        const char *literal = larch_json_to_literal(&unheard, property);
        return (attribute){property->name, literal, json_name_at(property), json_at(property)};
    }
    attribute result = larch_json_attribute(property);
    if (larch_is_classic_quoted(result.value)) {
        result.value = larch_work_text(result.value + 1, strlen(result.value) - 2);
        result.anchors = NULL;
    } else if (is_braced_text(result.value)) {
        result.value = NULL;
    }
    return result;
}

bool larch_classic_flag(const json *property) {
    return property && (strcmp(property->text, "true") == 0 || strcmp(property->text, "1") == 0);
}

static void copy_json(json_text *out, const char *name, const json *value) {
    if (value->kind == JSON_STRING) {
        larch_put_string(out, name, value->text);
    } else if (value->kind == JSON_ARRAY || value->kind == JSON_OBJECT) {
        (value->kind == JSON_ARRAY ? larch_open_array : larch_open_object)(out, name);
        larch_keep_on_line(out);
        for (const json *part = value->first; part; part = part->next) copy_json(out, part->name, part);
        larch_close_json(out);
    } else {
        larch_put_json(out, name, value->text);
    }
}

void larch_keep_classic_extra(attribute **extras, const char *prefix, const json *member) {
    json_text copy = {0};
    copy_json(&copy, NULL, member);
    const char *line = larch_finish_json(&copy);
    attribute extra = {larch_work_format("%s%s", prefix, member->name), larch_work_text(line, strlen(line) - 1),
                       json_name_at(member), json_at(member)};
    arrput(*extras, extra);
}

void larch_keep_classic_members(attribute **extras, const char *prefix, const json *object, const char *const *known) {
    for (const json *member = json_first(object); member && member->name; member = member->next)
        if (larch_word_index(known, member->name) < 0) larch_keep_classic_extra(extras, prefix, member);
}
