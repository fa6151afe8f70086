#include "formats/groot/markup.h"

#define CDATA_OPEN "<![CDATA["

static bool is_space(char c) {
    return c == ' ' || c == '\n' || c == '\t';
}

static const char *skip_space(const char *at) {
    while (is_space(*at)) at++;
    return at;
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool starts_name(char c) {
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || c == ':' || (c & 0x80);
}

size_t larch_measure_xml_name(const char *text) {
    if (!starts_name(*text)) return 0;
    const char *at = text + 1;
    while (starts_name(*at) || (*at >= '0' && *at <= '9') || *at == '-' || *at == '.') at++;
    return (size_t)(at - text);
}

/* ---- The parts of an attribute ---- */

typedef struct attribute_span {
    const char *name, *name_end, *value, *value_end;
} attribute_span;

static bool ends_tag(const char *at) {
    return at[0] == '>' || (at[0] == '/' && at[1] == '>');
}

/* Moves `*at` past one attribute and the space after it. Returns null, or what was expected where `*at` then is. */
static const char *scan_attribute(const char **at, attribute_span *span) {
    const char *name = *at, *name_end = name + larch_measure_xml_name(name);
    if (name_end == name) return "an attribute, '>' or '/>'";
    *at = skip_space(name_end);
    if (**at != '=') return "'=' and a quoted value after the attribute's name";
    *at = skip_space(*at + 1);
    if (**at != '"' && **at != '\'') return "a value in straight quotes";
    const char *value_end = strchr(*at + 1, **at);
    if (!value_end) return "a value that has its closing quote";
    *span = (attribute_span){name, name_end, *at + 1, value_end};
    *at = skip_space(value_end + 1);
    return NULL;
}

/* ---- The outline ---- */

typedef struct outliner {
    const source *file;
    outline result;
} outliner;

static size_t offset_of(const source *file, const char *at) {
    return (size_t)(at - file->text);
}

static void blank(outliner *o, const char *from, const char *to) {
    memset(o->result.text + offset_of(o->file, from), ' ', (size_t)(to - from));
}

/* The functions that pass over markup return where it ends, or null from here. */
static const char *give_up(outliner *o, const char *at, const char *code, const char *message) {
    o->result.fault = (markup_fault){offset_of(o->file, at), code, message};
    return NULL;
}

static const char *unexpected(outliner *o, const char *at, const char *expected, const char *hint) {
    size_t length = *at != 0;
    while ((at[length] & 0xC0) == 0x80) length++;
    const char *found = !*at            ? "the end of the file"
                        : is_space(*at) ? "white space"
                                        : larch_work_format("'%s'", larch_excerpt(larch_work_text(at, length)));
    return give_up(o, at, "malformed-xml", larch_work_format("found %s; expected %s%s", found, expected, hint));
}

/* Not strstr, which under a sanitizer measures the rest of the file at each call. */
static const char *find_text(const char *from, const char *wanted) {
    const char *at = strchr(from, *wanted);
    while (at && !starts_with(at, wanted)) at = strchr(at + 1, *wanted);
    return at;
}

static const char *pass_enclosed(outliner *o, const char *at, const char *open, const char *close) {
    const char *end = find_text(at + strlen(open), close);
    if (!end)
        return give_up(o, at, "malformed-xml", larch_work_format("'%s' is never closed; expected '%s'", open, close));
    blank(o, at, end + strlen(close));
    return end + strlen(close);
}

/* A value that lacks its closing quote runs on to the next one, so the fault shows only after that. */
static const char *hint_at_open_quote(const outliner *o, attribute_span last) {
    if (!last.value || (last.value_end[-1] != '=' && !memchr(last.value, '\n', (size_t)(last.value_end - last.value))))
        return "";
    position at = larch_source_position(o->file, offset_of(o->file, last.value - 1));
    return larch_work_format(" (the value at line %u, column %u may lack its closing quote)", at.line, at.column);
}

static const char *pass_tag(outliner *o, const char *tag) {
    bool closing = tag[1] == '/';
    const char *name = tag + 1 + closing, *name_end = name + larch_measure_xml_name(name);
    if (name_end == name) return unexpected(o, name, "an element's name after '<'", "");
    const char *at = skip_space(name_end);
    if (closing && *at != '>') return unexpected(o, at, "'>' to finish the end tag", "");
    for (attribute_span last = {0}; !ends_tag(at);) {
        const char *expected = scan_attribute(&at, &last);
        if (expected) return unexpected(o, at, expected, hint_at_open_quote(o, last));
    }
    blank(o, name, at);
    o->result.text[offset_of(o->file, name)] = 'e';
    return at + 1;
}

static const char *pass_markup(outliner *o, const char *at) {
    if (*at == '&') { /* in text, where a bare one is allowed too */
        blank(o, at, at + 1);
        return at + 1;
    }
    if (at[1] == '?') return pass_enclosed(o, at, "<?", "?>");
    if (at[1] != '!') return pass_tag(o, at);
    if (starts_with(at, "<!--")) return pass_enclosed(o, at, "<!--", "-->");
    if (starts_with(at, CDATA_OPEN)) return pass_enclosed(o, at, CDATA_OPEN, "]]>");
    if (starts_with(at, "<!DOCTYPE") || starts_with(at, "<!doctype"))
        return give_up(o, at, "doctype", "a DOCTYPE is not allowed, as it can read other files; remove it");
    return unexpected(o, at + 2, "'--' after '<!', to begin a comment", "");
}

outline larch_outline_xml(const source *file) {
    outliner o = {file, {.text = larch_work_resize(NULL, file->size + 1)}};
    memcpy(o.result.text, file->text, file->size);
    for (const char *at = file->text; at;) {
        while (*at && *at != '<' && *at != '&') at++;
        o.result.size = offset_of(file, at);
        at = *at ? pass_markup(&o, at) : NULL;
    }
    o.result.text[o.result.size] = 0;
    return o.result;
}

/* ---- Values ---- */

enum { PAST_UNICODE = 0x110000 };

static uint32_t digit_value(char c) {
    if (c >= '0' && c <= '9') return (uint32_t)(c - '0');
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (uint32_t)((c | 0x20) - 'a' + 10) : UINT32_MAX;
}

/* Reads "&lt;", "&#60;" or "&#x3C;" and returns its length. 0 if the `&` begins none, and so stands for itself. */
static size_t scan_escape(const char *text, uint32_t *code) {
    static const struct {
        const char *spelling;
        unsigned char character;
    } named[] = {{"&lt;", '<'}, {"&gt;", '>'}, {"&amp;", '&'}, {"&quot;", '"'}, {"&apos;", '\''}};
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (!starts_with(text, named[i].spelling)) continue;
        *code = named[i].character;
        return strlen(named[i].spelling);
    }
    if (text[1] != '#') return 0;
    uint32_t base = text[2] == 'x' ? 16 : 10;
    const char *digits = text + (base == 16 ? 3 : 2), *at = digits;
    for (*code = 0; digit_value(*at) < base; at++)
        if (*code < PAST_UNICODE) *code = *code * base + digit_value(*at);
    return at > digits && *at == ';' ? (size_t)(at + 1 - text) : 0;
}

static bool is_character(uint32_t code) {
    return code && code < PAST_UNICODE && (code < 0xD800 || code > 0xDFFF);
}

static char *put_utf8(char *to, uint32_t code) {
    static const uint32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    unsigned tail = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *to++ = (char)(leads[tail] | code >> 6 * tail);
    while (tail--) *to++ = (char)(0x80 | (code >> 6 * tail & 0x3F));
    return to;
}

/* Sets the value and its anchors. Returns null, or the first escape that names no character, which stays as typed. */
static const char *unescape(const source *file, const char *from, const char *end, attribute *result) {
    const char *bad_escape = NULL;
    char *value = larch_work_allocate((size_t)(end - from) + 1), *to = value;
    while (from < end) {
        uint32_t code = 0;
        size_t length = *from == '&' ? scan_escape(from, &code) : 0;
        if (length && is_character(code)) {
            to = put_utf8(to, code);
            from += length;
        } else {
            if (length && !bad_escape) bad_escape = from;
            *to++ = *from++;
            if (to[-1] != '\n') continue;
        }
        position at = larch_source_position(file, offset_of(file, from));
        arrput(result->anchors, ((text_anchor){(uint32_t)(to - value), at.line, at.column}));
    }
    result->value = value;
    return bad_escape;
}

markup_fault larch_read_xml_attributes(const source *file, size_t *offset, attribute **attributes) {
    const char *at = skip_space(file->text + *offset);
    for (attribute_span span; !ends_tag(at) && !scan_attribute(&at, &span);) {
        attribute read = {.name = larch_work_text(span.name, (size_t)(span.name_end - span.name))};
        read.at = larch_source_position(file, offset_of(file, span.name));
        read.value_at = larch_source_position(file, offset_of(file, span.value));
        const char *bad_escape = unescape(file, span.value, span.value_end, &read);
        if (bad_escape)
            return (markup_fault){offset_of(file, bad_escape), "malformed-xml",
                                  "this escape names no character; expected a Unicode number other than 0"};
        arrput(*attributes, read);
    }
    *offset = offset_of(file, at);
    return (markup_fault){0};
}

const char *larch_read_xml_text(const source *file, size_t offset) {
    const char *start = skip_space(file->text + offset);
    bool verbatim = starts_with(start, CDATA_OPEN);
    if (verbatim) start = skip_space(start + strlen(CDATA_OPEN));
    const char *end = start;
    while (*end && (verbatim ? !starts_with(end, "]]>") : *end != '<')) end++;
    while (end > start && is_space(end[-1])) end--;
    if (end == start) return NULL;
    if (verbatim) return larch_work_text(start, (size_t)(end - start));
    attribute text = {0};
    (void)unescape(file, start, end, &text);
    return text.value;
}

attribute *larch_read_xml_comments(const source *file, size_t start, size_t end) {
    attribute *comments = NULL;
    for (const char *at = file->text + start; (at = memchr(at, '<', end - offset_of(file, at)));) {
        bool is_comment = starts_with(at, "<!--");
        const char *inside = at + (is_comment ? strlen("<!--") : 1);
        const char *close = find_text(inside, is_comment ? "-->" : at[1] == '?' ? "?>" : "]]>");
        if (!close || offset_of(file, close) > end) break;
        if (is_comment)
            arrput(comments, ((attribute){.value = larch_work_text(inside, (size_t)(close - inside)),
                                          .at = larch_source_position(file, offset_of(file, at))}));
        at = close;
    }
    return comments;
}
