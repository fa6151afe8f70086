#include "formats/output/json_text.h"

#include "base/number.h"
#include "formats/json/syntax.h"

#include <math.h>

typedef struct json_level {
    char closer;
    bool on_line, has_parts;
    uint32_t indent; /* of the line that it was opened on */
} json_level;

static void new_line(json_text *out, size_t indent) {
    text_append(&out->text, "\n");
    for (size_t i = 0; i < indent; i++) text_append(&out->text, "  ");
}

static void begin_value(json_text *out, const char *name) {
    if (arrlen(out->open)) {
        json_level *level = &arrlast(out->open);
        if (level->has_parts) text_append(&out->text, level->on_line ? ", " : ",");
        if (!level->on_line) new_line(out, level->indent + 1);
        level->has_parts = true;
    }
    if (!name) return;
    larch_append_quoted(&out->text, name);
    text_append(&out->text, ": ");
}

static void open_level(json_text *out, const char *name, char opener, char closer) {
    begin_value(out, name);
    arrput(out->text, opener);
    json_level level = {closer};
    if (arrlen(out->open)) {
        level.on_line = arrlast(out->open).on_line;
        level.indent = arrlast(out->open).indent + !level.on_line;
    }
    arrput(out->open, level);
}

void larch_open_object(json_text *out, const char *name) {
    open_level(out, name, '{', '}');
}

void larch_open_array(json_text *out, const char *name) {
    open_level(out, name, '[', ']');
}

void larch_keep_on_line(json_text *out) {
    arrlast(out->open).on_line = true;
}

void larch_break_lines(json_text *out) {
    arrlast(out->open).on_line = false;
}

void larch_close_json(json_text *out) {
    json_level level = arrpop(out->open);
    if (level.has_parts && !level.on_line) new_line(out, level.indent);
    arrput(out->text, level.closer);
}

void larch_put_string(json_text *out, const char *name, const char *text) {
    if (!text) return;
    begin_value(out, name);
    larch_append_quoted(&out->text, text);
}

void larch_put_json(json_text *out, const char *name, const char *json) {
    begin_value(out, name);
    text_append(&out->text, json);
}

void larch_put_number(json_text *out, const char *name, double number) {
    bool whole = fabs(number) < 1e15 && number == floor(number); /* these would else get an exponent */
    if (whole)
        larch_put_json(out, name, larch_work_format("%lld", (long long)number));
    else
        larch_put_json(out, name, isfinite(number) ? larch_format_double(number).text : "null");
}

void larch_put_bool(json_text *out, const char *name, bool value) {
    larch_put_json(out, name, value ? "true" : "false");
}

bool larch_is_bare_json(const char *text) {
    size_t length = larch_json_number_length(text);
    return (length && !text[length]) || strcmp(text, "true") == 0 || strcmp(text, "false") == 0;
}

void larch_put_literal(json_text *out, const char *name, const char *text) {
    if (larch_is_bare_json(text))
        larch_put_json(out, name, text);
    else
        larch_put_string(out, name, text);
}

const char *larch_finish_json(json_text *out) {
    text_append(&out->text, "\n");
    return text_finish(&out->text);
}
