#include "formats/json/syntax.h"

#include "base/number.h"

#include <math.h>
#include <stdlib.h>

typedef struct scanner {
    findings *found;
    const source *file;
    const char *at, *end;
    json_outline *outline;
    uint32_t depth, deepest;
    bool doubtful; /* some value is unreadable, though the structure around it holds */
} scanner;

static position place(const scanner *scan, const char *at) {
    return larch_source_position(scan->file, (size_t)(at - scan->file->text));
}

static void complain(const scanner *scan, const char *at, const char *message) {
    larch_error(scan->found, place(scan, at), "json-syntax", "%s", message);
}

static void doubt(scanner *scan, const char *at, const char *message) {
    complain(scan, at, message);
    scan->doubtful = true;
}

/* The outline never outgrows its room: it adds at most a comma for each character of the file. */
static void emit(scanner *scan, const char *text, size_t length) {
    memcpy(scan->outline->text + scan->outline->size, text, length);
    scan->outline->size += length;
}

static void mark(scanner *scan) {
    arrput(scan->outline->offsets, (size_t)(scan->at - scan->file->text));
}

static size_t count_digits(const char *text) {
    return strspn(text, "0123456789");
}

size_t larch_json_number_length(const char *text) {
    const char *at = text + (*text == '-');
    size_t digits = count_digits(at);
    if (!digits) return 0;
    at += *at == '0' ? 1 : digits;
    if (*at == '.' && count_digits(at + 1)) at += 1 + count_digits(at + 1);
    if (*at == 'e' || *at == 'E') {
        const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');
        if (count_digits(exponent)) at = exponent + count_digits(exponent);
    }
    return (size_t)(at - text);
}

/* The value of a \uXXXX, or -1. */
static long code_unit(const char *text) {
    if (text[0] != '\\' || text[1] != 'u') return -1;
    char digits[5] = {0};
    for (int i = 0; i < 4; i++) {
        if (!text[2 + i] || !strchr("0123456789abcdefABCDEF", text[2 + i])) return -1;
        digits[i] = text[2 + i];
    }
    return strtol(digits, NULL, 16);
}

json_escape larch_measure_json_escape(const char *text) {
    if (text[1] && strchr("\"\\/bfnrt", text[1])) return (json_escape){2, 1};
    long unit = code_unit(text);
    if (unit <= 0) return (json_escape){0, 0};
    if (unit < 0x80) return (json_escape){6, 1};
    if (unit < 0x800) return (json_escape){6, 2};
    if (unit < 0xD800 || unit > 0xDFFF) return (json_escape){6, 3};
    long second = code_unit(text + 6);
    return unit < 0xDC00 && second >= 0xDC00 && second <= 0xDFFF ? (json_escape){12, 4} : (json_escape){0, 0};
}

static const char *explain_escape(const char *text) {
    if (text[1] != 'u')
        return "unknown escape; expected one of \\\" \\\\ \\/ \\b \\f \\n \\r \\t \\uXXXX (a backslash itself is \\\\)";
    long unit = code_unit(text);
    if (unit < 0) return "expected four hexadecimal digits after \\u";
    if (unit == 0) return "a string cannot hold \\u0000, which would cut it short";
    return "this \\u escape is half of a surrogate pair; expected \\uD800-\\uDBFF, then \\uDC00-\\uDFFF";
}

/* The length of what someone may have meant as a number or a bare word. */
static size_t word_length(const char *text) {
    const char *at = text;
    while ((unsigned char)*at > ' ' && !strchr("{}[]:,\"'/#=", *at)) at++;
    return (size_t)(at - text);
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *describe_next(const scanner *scan) {
    const char *at = scan->at;
    if (at == scan->end) return "the end of the file";
    if (*at == '"') return "a string";
    if ((unsigned char)*at < ' ') return larch_work_format("the control character U+%04X", (unsigned)*at);
    if (starts_with(at, "\u201C") || starts_with(at, "\u201D")) return "a curly quotation mark";
    if (starts_with(at, "\u00A0")) return "a no-break space (U+00A0)";
    if (starts_with(at, "\u3000")) return "a full-width space (U+3000)";
    if (starts_with(at, "\uFF0C")) return "a full-width comma";
    if (starts_with(at, "\uFF1A")) return "a full-width colon";
    size_t length = word_length(at);
    return larch_work_format("'%s'", larch_excerpt(larch_work_text(at, length ? length : 1)));
}

static bool unexpected(const scanner *scan, const char *expected) {
    complain(scan, scan->at, larch_work_format("found %s; expected %s", describe_next(scan), expected));
    return false;
}

static void skip_space(scanner *scan) {
    for (;;) {
        scan->at += strspn(scan->at, " \t\n\r");
        bool block = scan->at[0] == '/' && scan->at[1] == '*';
        if (!block && scan->at[0] != '#' && !(scan->at[0] == '/' && scan->at[1] == '/')) return;
        complain(scan, scan->at, "JSON has no comments; put the text in a \"description\" member");
        const char *close = scan->at + 1 + block;
        while (close < scan->end && (block ? close[0] != '*' || close[1] != '/' : *close != '\n')) close++;
        scan->at = close == scan->end ? close : close + 1 + block;
    }
}

static bool scan_string(scanner *scan) {
    const char *start = scan->at;
    char quote = *start;
    mark(scan);
    if (quote == '\'') doubt(scan, start, "found single quotes; expected a string in double quotes");
    for (scan->at++; *scan->at != quote; scan->at++) {
        if (scan->at == scan->end || *scan->at == '\n') {
            complain(scan, start, "this string is not closed on its line; expected '\"' (a line break in it is \\n)");
            return false;
        }
        if ((unsigned char)*scan->at < ' ') {
            doubt(
                scan, scan->at,
                larch_work_format("found a raw control character in a string; expected \\u%04x", (unsigned)*scan->at));
        } else if (*scan->at == '\\') {
            size_t length = larch_measure_json_escape(scan->at).length;
            if (length)
                scan->at += length - 1;
            else
                doubt(scan, scan->at, explain_escape(scan->at));
        }
    }
    scan->at++;
    emit(scan, start, (size_t)(scan->at - start));
    return true;
}

static void scan_number(scanner *scan, size_t length) {
    double number = 0;
    if (larch_json_number_length(scan->at) != length)
        doubt(scan, scan->at,
              larch_work_format("%s is no JSON number; expected a form such as 12, -0.5 or 2e3", describe_next(scan)));
    else if (larch_scan_number(scan->at, &number) && isinf(number))
        doubt(scan, scan->at, larch_work_format("the number %s is too large", describe_next(scan)));
    emit(scan, "0", 1);
}

static bool scan_word(scanner *scan) {
    static const char *const words[] = {"true", "false", "null"};
    size_t length = word_length(scan->at);
    bool known = false;
    for (size_t i = 0; i < COUNT_OF(words); i++) known |= length == strlen(words[i]) && starts_with(scan->at, words[i]);
    mark(scan);
    if (known)
        emit(scan, scan->at, length);
    else if (length && strchr("0123456789+-.", *scan->at))
        scan_number(scan, length);
    else
        return unexpected(scan, "a value: text in double quotes, a number, true, false, null, an array or an object");
    scan->at += length;
    return true;
}

static bool scan_name(scanner *scan) {
    static const char expected[] = "a member's name in double quotes";
    size_t length = word_length(scan->at);
    if (*scan->at == '"' || *scan->at == '\'') {
        if (!scan_string(scan)) return false;
    } else if (length && scan->at[length] == ':') {
        unexpected(scan, expected);
        scan->doubtful = true;
        scan->at += length;
    } else {
        return unexpected(scan, expected);
    }
    skip_space(scan);
    if (*scan->at != ':') return unexpected(scan, "':' after the member's name");
    emit(scan, scan->at++, 1);
    skip_space(scan);
    return true;
}

static bool could_start_item(const scanner *scan, bool in_object) {
    return *scan->at && strchr(in_object ? "\"" : "\"{[-0123456789tfn", *scan->at);
}

static bool scan_value(scanner *scan);

/* Passes what separates an item from the next one, or from the end of the container that began at `open`. */
static bool scan_separator(scanner *scan, const char *open, char close) {
    const char *item_end = scan->at;
    skip_space(scan);
    if (*scan->at == close) return true;
    if (*scan->at == ',') {
        const char *comma = scan->at++;
        skip_space(scan);
        if (*scan->at == close) {
            complain(scan, comma, larch_work_format("found a trailing comma; expected none before '%c'", close));
            return true;
        }
    } else if (could_start_item(scan, close == '}')) {
        complain(scan, item_end, larch_work_format("a comma is missing here; expected ',' or '%c'", close));
    } else {
        position from = place(scan, open);
        return unexpected(scan, larch_work_format("',' or the '%c' that closes the '%c' at line %u, column %u", close,
                                                  *open, from.line, from.column));
    }
    emit(scan, ",", 1);
    return true;
}

static bool scan_container(scanner *scan, char close) {
    const char *open = scan->at;
    if (++scan->depth > scan->deepest) {
        larch_error(scan->found, place(scan, open), "too-deep",
                    "arrays and objects are nested deeper than the limit of %u levels", scan->deepest);
        return false;
    }
    mark(scan);
    emit(scan, scan->at++, 1);
    skip_space(scan);
    while (*scan->at != close) {
        if (close == '}' && !scan_name(scan)) return false;
        if (!scan_value(scan) || !scan_separator(scan, open, close)) return false;
    }
    emit(scan, scan->at++, 1);
    scan->depth--;
    return true;
}

static bool scan_value(scanner *scan) {
    switch (*scan->at) {
    case '{': return scan_container(scan, '}');
    case '[': return scan_container(scan, ']');
    case '"':
    case '\'': return scan_string(scan);
    default: return scan_word(scan);
    }
}

bool larch_outline_json(findings *found, const source *file, uint32_t deepest, json_outline *outline) {
    *outline = (json_outline){.text = larch_work_resize(NULL, 2 * file->size + 1)};
    scanner scan = {found, file, file->text, file->text + file->size, outline, .deepest = deepest};
    skip_space(&scan);
    if (!scan_value(&scan)) return false;
    skip_space(&scan);
    if (scan.at != scan.end) return unexpected(&scan, "the end of the file, since the outermost value is complete");
    outline->text[outline->size] = '\0';
    return !scan.doubtful;
}
