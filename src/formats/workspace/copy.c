#include "formats/workspace/copy.h"

static void copy_value(json_text *out, const char *name, const json *value, bool on_line) {
    if (value->kind == JSON_STRING) {
        larch_put_string(out, name, value->text);
    } else if (value->kind != JSON_ARRAY && value->kind != JSON_OBJECT) {
        larch_put_json(out, name, value->text);
    } else {
        (value->kind == JSON_ARRAY ? larch_open_array : larch_open_object)(out, name);
        if (on_line) larch_keep_on_line(out);
        for (const json *part = value->first; part; part = part->next) copy_value(out, part->name, part, on_line);
        larch_close_json(out);
    }
}

void larch_copy_json(json_text *out, const char *name, const json *value) {
    if (value) copy_value(out, name, value, false);
}

attribute larch_json_extra(const json *member) {
    json_text out = {0};
    copy_value(&out, NULL, member, true);
    return (attribute){member->name, text_finish(&out.text), json_name_at(member), json_at(member)};
}
