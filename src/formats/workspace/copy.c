#include "formats/workspace/copy.h"

#include "formats/json/shape.h"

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

const json *larch_read_json_lines(reader *load, const json *lines) {
    if (!larch_json_expect(load->found, lines, JSON_ARRAY, "an array of lines of JSON") || !lines->first) return NULL;
    /* Blank lines in front make messages name the line that the editor puts each part on. */
    char *text = NULL;
    for (uint32_t line = json_at(lines->first).line; line > 1; line--) text_append(&text, "\n");
    for (const json *line = lines->first; line; line = line->next) {
        text_append(&text, line->text);
        text_append(&text, "\n");
    }
    const source *file = larch_open_source(load, lines->file->path, (larch_bytes){text, arrlenu(text)}, json_at(lines));
    arrfree(text);
    return file ? larch_parse_json(load->found, file) : NULL;
}
