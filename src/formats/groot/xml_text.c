#include "formats/groot/xml_text.h"

#include "formats/groot/kept.h"
#include "formats/groot/markup.h"
#include "formats/json/quote.h"

/* A parser would turn a line break or a tab in a value into a space, so they are escaped too. */
static void append_escaped(xml_text *out, const char *text) {
    static const char special[] = "<>&\"";
    static const char *const escapes[] = {"&lt;", "&gt;", "&amp;", "&quot;"};
    for (const char *at = text; *at; at++) {
        const char *known = strchr(special, *at);
        if (known)
            text_append(&out->text, escapes[known - special]);
        else if ((unsigned char)*at < ' ')
            text_append(&out->text, larch_work_format("&#%d;", *at));
        else
            arrput(out->text, *at);
    }
}

static void begin_line(xml_text *out) {
    if (out->in_tag) text_append(&out->text, ">\n");
    out->in_tag = false;
    for (size_t i = 0; i < arrlenu(out->open); i++) text_append(&out->text, "  ");
}

void larch_declare_xml(xml_text *out) {
    text_append(&out->text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
}

void larch_open_element(xml_text *out, const char *name) {
    begin_line(out);
    text_append(&out->text, "<");
    text_append(&out->text, name);
    arrput(out->open, name);
    out->in_tag = true;
}

void larch_put_attribute(xml_text *out, const char *name, const char *value) {
    if (!value) return;
    text_append(&out->text, " ");
    text_append(&out->text, name);
    text_append(&out->text, "=\"");
    append_escaped(out, value);
    text_append(&out->text, "\"");
}

static void append_end_tag(xml_text *out, const char *name) {
    text_append(&out->text, "</");
    text_append(&out->text, name);
    text_append(&out->text, ">\n");
}

void larch_close_with_text(xml_text *out, const char *text) {
    const char *name = arrpop(out->open);
    if (!out->in_tag) {
        begin_line(out);
        append_end_tag(out, name);
    } else if (text && *text) {
        text_append(&out->text, ">");
        append_escaped(out, text);
        append_end_tag(out, name);
    } else {
        text_append(&out->text, "/>\n");
    }
    out->in_tag = false;
}

void larch_close_element(xml_text *out) {
    larch_close_with_text(out, NULL);
}

/* Strict XML has no `--` in a comment. */
static void put_comment(xml_text *out, const char *text) {
    begin_line(out);
    text_append(&out->text, "<!--");
    for (const char *at = text; *at; at++) {
        arrput(out->text, *at);
        if (*at == '-' && (at[1] == '-' || !at[1])) arrput(out->text, ' ');
    }
    text_append(&out->text, "-->\n");
}

void larch_put_kept_comments(xml_text *out, const attribute *extras) {
    for (size_t i = 0; i < arrlenu(extras); i++)
        if (strcmp(extras[i].name, KEPT_COMMENT) == 0) put_comment(out, extras[i].value);
}

void larch_put_kept_attributes(xml_text *out, const attribute *extras) {
    for (size_t i = 0; i < arrlenu(extras); i++)
        if (larch_is_xml_name(extras[i].name)) larch_put_attribute(out, extras[i].name, extras[i].value);
}

void larch_put_kept_content(xml_text *out, const attribute *extras) {
    for (size_t i = 0; i < arrlenu(extras); i++) {
        if (strcmp(extras[i].name, KEPT_CLOSING_COMMENT) == 0) put_comment(out, extras[i].value);
        if (strcmp(extras[i].name, KEPT_ELEMENT) != 0) continue;
        begin_line(out);
        text_append(&out->text, extras[i].value);
        text_append(&out->text, "\n");
    }
}

bool larch_is_xml_name(const char *name) {
    return *name && !name[larch_measure_xml_name(name)];
}

const char *larch_finish_xml(xml_text *out) {
    return text_finish(&out->text);
}
