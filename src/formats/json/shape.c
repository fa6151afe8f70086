#include "formats/json/shape.h"

#include "model/spelling.h"

#include "formats/json/quote.h"

#include <inttypes.h>
#include <math.h>

static const char *describe(const json *value) {
    switch (value->kind) {
    case JSON_STRING: return larch_work_format("the string \"%s\"", larch_excerpt(value->text));
    case JSON_ARRAY: return value->count ? "an array" : "an empty array";
    case JSON_OBJECT: return value->count ? "an object" : "an empty object";
    default: return larch_excerpt(value->text);
    }
}

bool larch_json_mismatch(findings *found, const json *value, const char *expected) {
    const char *subject = value->name ? larch_work_format("\"%s\" is", larch_excerpt(value->name)) : "found";
    larch_error(found, json_at(value), "bad-value", "%s %s; expected %s", subject, describe(value), expected);
    return false;
}

const json *larch_json_expect(findings *found, const json *value, json_kind kind, const char *expected) {
    if (!value || value->kind == kind) return value;
    larch_json_mismatch(found, value, expected);
    return NULL;
}

const char *larch_json_get_text(findings *found, const json *object, const char *name) {
    const json *member = json_get(found, object, name, JSON_STRING, "a string");
    return member ? member->text : NULL;
}

bool larch_json_get_flag(findings *found, const json *object, const char *name) {
    return json_is_true(json_get(found, object, name, JSON_BOOL, "true or false"));
}

bool larch_json_whole(findings *found, const json *value, int64_t least, int64_t most, int64_t *result) {
    if (!value) return false;
    double number = value->kind == JSON_NUMBER ? larch_json_number(value) : NAN;
    if (number >= (double)least && number <= (double)most && number == floor(number)) {
        *result = (int64_t)number;
        return true;
    }
    return larch_json_mismatch(found, value,
                               larch_work_format("a whole number from %" PRId64 " to %" PRId64, least, most));
}

int larch_word_index(const char *const *words, const char *word) {
    for (int i = 0; words[i]; i++)
        if (strcmp(words[i], word) == 0) return i;
    return -1;
}

const char *larch_list_words(const char *const *words) {
    char *list = NULL;
    for (size_t i = 0; words[i]; i++) {
        if (i) text_append(&list, words[i + 1] ? ", " : " or ");
        larch_append_quoted(&list, words[i]);
    }
    return text_finish(&list);
}

int larch_json_choice(findings *found, const json *value, const char *const *words) {
    if (!value) return 0;
    int index = value->kind == JSON_STRING ? larch_word_index(words, value->text) : -1;
    if (index >= 0) return index;
    larch_json_mismatch(found, value, larch_list_words(words));
    return 0;
}

void larch_json_check_members(findings *found, const json *object, const char *what, const char *const *allowed) {
    static const char *const always[] = {"description", "$schema", NULL};
    for (const json *member = json_first(object); member; member = member->next) {
        if (larch_word_index(allowed, member->name) >= 0 || larch_word_index(always, member->name) >= 0) continue;
        speller guess = larch_speller(found, member->name);
        for (const char *const *name = allowed; *name; name++) larch_offer_name(&guess, *name);
        larch_error(found, json_name_at(member), "unknown-member", "%s has no member \"%s\"; expected %s%s", what,
                    larch_excerpt(member->name), larch_list_words(allowed), larch_suggest(&guess));
    }
}

static bool is_readable_version(findings *found, const json *version) {
    if (json_is(version, JSON_NUMBER) && larch_json_number(version) > JSON_FORMAT_VERSION) {
        larch_error(found, json_at(version), "format-version",
                    "this file has format version %s, but Larch " LARCH_VERSION " reads only up to \"larch\": %d",
                    larch_excerpt(version->text), JSON_FORMAT_VERSION);
        return false;
    }
    if (version && (version->kind != JSON_NUMBER || larch_json_number(version) != JSON_FORMAT_VERSION))
        larch_json_mismatch(found, version, larch_work_format("the format's version, %d", JSON_FORMAT_VERSION));
    return true;
}

const json *larch_check_larch_json(findings *found, const json *value, const char *what, const char *const *allowed) {
    const json *root =
        larch_json_expect(found, value, JSON_OBJECT, larch_work_format("%s, which is a JSON object", what));
    if (!root || !is_readable_version(found, larch_json_member(root, "larch"))) {
        found->stopped = true;
        return NULL;
    }
    larch_json_check_members(found, root, what, allowed);
    return root;
}
