#include "formats/groot/xml_text.h"

#include "formats/groot/kept.h"
#include "formats/groot/markup.h"
#include "formats/json/quote.h"

/* The bytes of the character at `at`, or 0 if it is not UTF-8 or XML 1.0 forbids it, as it does even in an escape. */
static size_t measure_allowed(const char *at) {
    if ((unsigned char)*at < 0x80) return *at >= ' ' || *at == '\t' || *at == '\n' || *at == '\r';
    if (at[0] == '\xC2' && (at[1] & 0xC0) == 0x80) return 2;
    return at[0] == '\xEF' && at[1] == '\xBF' && (at[2] == '\xBE' || at[2] == '\xBF') ? 0 : larch_printable_length(at);
}

bool larch_fits_xml(const char *text) {
    while (measure_allowed(text)) text += measure_allowed(text);
    return !*text;
}

/* Appends the character at `at`, or U+FFFD for a forbidden one. Returns how many bytes it has dealt with. */
static size_t append_allowed(xml_text *out, const char *at) {
    size_t length = measure_allowed(at);
    if (length) {
        text_append_bytes(&out->text, at, length);
        return length;
    }
    text_append(&out->text, "\xEF\xBF\xBD");
    out->replaced++;
    return larch_printable_length(at) ? larch_printable_length(at) : 1;
}

void larch_report_replacements(const xml_text *out, findings *found, position at) {
    if (out->replaced)
        larch_warn(found, at, "lost", "XML cannot hold control characters; U+FFFD is written in place of %zu",
                   out->replaced);
}

/* A parser would turn a line break or a tab in a value into a space, so they are escaped too. */
static void append_escaped(xml_text *out, const char *text) {
    static const char special[] = "<>&\"\t\n\r";
    static const char *const escapes[] = {"&lt;", "&gt;", "&amp;", "&quot;", "&#9;", "&#10;", "&#13;"};
    for (const char *at = text; *at;) {
        const char *known = strchr(special, *at);
        if (known) text_append(&out->text, escapes[known - special]);
        at += known ? 1 : append_allowed(out, at);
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
    for (const char *at = text; *at;) {
        at += append_allowed(out, at);
        if (at[-1] == '-' && (*at == '-' || !*at)) arrput(out->text, ' ');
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
